//! The cost of a frame at a million keys or elements, against a thousand.

use std::time::Instant;

use anyhow::{Error, Result};
use keyglass::script::{Line, Opening};
use keyglass::ui::{self, App, Options};
use keyglass::workbench::{Setup, Workbench};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::{heading, medians};

/// A name; lines to set up, with `SIZE` for the size; a command's start and its words for each
/// element `#`, to fill a collection; and the views to time.
type Case = (&'static str, &'static str, (&'static str, &'static str), &'static [&'static str]);

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("textbook", ":fill SIZE ttl 1h..2h", ("", ""), &["all", "buckets", "lru", "heap", "memory", "replies", "code"]),
    ("redis", ":preset redis\nCONFIG SET maxmemory-policy allkeys-lru\n:fill SIZE ttl 1h..2h\n:wait 20s", ("", ""), &["all", "buckets", "pool", "expiry"]),
    ("exact LFU", "CONFIG SET maxmemory-policy allkeys-lfu\n:fill SIZE\n:traffic zipf\n:lock job\n:wait 9s", ("", ""), &["lfu", "traffic", "clients", "timers"]),
    ("hash, open addressing", "", ("HSET k", "f# v#"), &["value"]),
    ("hash, chained", ":preset redis", ("HSET k", "f# v#"), &["value"]),
    ("list", "", ("RPUSH k", "v#"), &["value"]),
    ("intset", "CONFIG SET set-max-intset-entries 2000000", ("SADD k", "#"), &["value"]),
    ("list, 8 KiB nodes", ":preset redis", ("RPUSH k", "#"), &["value"]),
    ("sorted set", "", ("ZADD k", "# m#"), &["value"]),
    ("HyperLogLog", "", ("PFADD k", "v#"), &["value"]),
    ("string", "SETRANGE k SIZE x", ("", ""), &["value"]),
    ("bitmap", "SETBIT k SIZE 1", ("", ""), &["value"]),
    ("geo", "", ("GEOADD k", "10.# 20.# m#"), &["value"]),
];

pub fn run_lines(workbench: &mut Workbench, lines: &str) -> Result<()> {
    for typed in lines.lines() {
        Line::parse(typed.as_bytes())
            .and_then(|line| workbench.run(&line, ""))
            .map_err(Error::msg)?;
        while workbench.work() {}
    }
    Ok(())
}

/// Commands that add `size` elements, a thousand at a time.
pub fn filling((start, each): (&str, &str), size: usize) -> impl Iterator<Item = String> {
    (0..if start.is_empty() { 0 } else { size }).step_by(1000).map(move |first| {
        let elements = (first..first + 1000).map(|number| each.replace('#', &number.to_string()));
        format!("{start} {}", elements.collect::<Vec<_>>().join(" "))
    })
}

fn prepared(&(_, setup, fill, _): &Case, size: usize) -> Result<App> {
    let mut workbench =
        Workbench::new(Opening::default(), Setup { journal: false, ..Setup::SCREEN });
    run_lines(&mut workbench, &setup.replace("SIZE", &size.to_string()))?;
    filling(fill, size).try_for_each(|line| run_lines(&mut workbench, &line))?;
    Ok(App::new(workbench, Options::default(), Vec::new()))
}

fn frame_microseconds(app: &App) -> f64 {
    const FRAMES: u32 = 20;
    let (mut buffer, began) = (Buffer::empty(Rect::new(0, 0, 120, 36)), Instant::now());
    for _ in 0..FRAMES {
        buffer.reset();
        std::hint::black_box(ui::draw(app, &mut buffer));
    }
    (began.elapsed() / FRAMES).as_secs_f64() * 1e6
}

pub fn run() -> Result<()> {
    heading(&["Frame at 120×36, µs", "1,000", "1,000,000", "Ratio"]);
    for case @ (name, _, _, views) in CASES {
        let mut apps = [prepared(case, 1000)?, prepared(case, 1_000_000)?];
        for view in *views {
            apps.iter_mut().try_for_each(|app| {
                run_lines(&mut app.workbench, &format!("clear\n:view {view}"))
            })?;
            let [small, large] = medians(apps.each_ref(), 15, |app| Ok(frame_microseconds(app)))?;
            println!("| {name}: {view} | {small:.0} | {large:.0} | {:.2}× |", large / small);
        }
    }
    Ok(())
}
