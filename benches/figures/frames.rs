//! The cost of a frame at a million keys or elements against a thousand, and of a moving frame.

use std::time::Instant;

use anyhow::{Error, Result, ensure};
use keyglass::script::{Line, Opening};
use keyglass::ui::{self, App, Options};
use keyglass::workbench::{Setup, Workbench};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::{heading, median, medians};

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
        workbench.run(&Line::parse(typed.as_bytes()).map_err(Error::msg)?, "")?;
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

const SIZE: (u16, u16) = (120, 36);

/// Lays out one frame and paints it.
fn draw(app: &mut App, buffer: &mut Buffer) {
    buffer.reset();
    app.begin_frame(SIZE);
    std::hint::black_box(ui::draw(app, buffer));
}

fn frame_microseconds(app: &mut App) -> f64 {
    const FRAMES: u32 = 20;
    let (mut buffer, began) = (Buffer::empty(Rect::new(0, 0, SIZE.0, SIZE.1)), Instant::now());
    (0..FRAMES).for_each(|_| draw(app, &mut buffer));
    (began.elapsed() / FRAMES).as_secs_f64() * 1e6
}

/// The view, the lines to set up, and the line whose motion is timed.
#[rustfmt::skip]
const MOTIONS: &[(&str, &str, &str)] = &[
    ("all", ":fill 6 ttl 1h..2h", "GET key:0"),
    ("all", ":fill 24 ttl 1h..2h", "SET one-more 1 EX 1"),
    ("lru", ":fill 6
GET key:3
:back 6", ":step"),
    ("buckets", ":fill 6", "SET one-more 1"),
    ("heap", ":fill 15 ttl 1h..2h", "SET soon 1 EX 1"),
    ("value", "CONFIG SET zset-max-listpack-entries 0
ZADD k 1 a 2 b 3 c 4 d 5 e 6 f 7 g", "ZADD k 0 z"),
    ("clients", ":client ann
WATCH k
:client bob", "SET k 1"),
];

/// The median cost of the frames of one motion.
fn moving_microseconds(&(view, setup, line): &(&str, &str, &str)) -> Result<f64> {
    let mut workbench = Workbench::new(Opening::default(), Setup::SCREEN);
    run_lines(
        &mut workbench,
        &format!(
            ":pause
:view {view}
{setup}"
        ),
    )?;
    let mut app =
        App::new(workbench, Options { has_motion: true, ..Options::default() }, Vec::new());
    let (mut buffer, mut now_ms, mut samples) =
        (Buffer::empty(Rect::new(0, 0, SIZE.0, SIZE.1)), 0, Vec::new());
    draw(&mut app, &mut buffer);
    run_lines(&mut app.workbench, line)?;
    draw(&mut app, &mut buffer);
    while let Some(wake_ms) = app.next_wake_ms().filter(|_| app.is_moving()) {
        now_ms += wake_ms;
        let began = Instant::now();
        app.update(now_ms);
        draw(&mut app, &mut buffer);
        samples.push(began.elapsed().as_secs_f64() * 1e6);
    }
    ensure!(!samples.is_empty(), "{line} moved nothing in {view}");
    Ok(median(samples))
}

pub fn run_moving() -> Result<()> {
    heading(&["Moving frame at 120×36", "µs", "Share of a 60th of a second"]);
    for motion @ (view, _, line) in MOTIONS {
        let [cost] = medians([motion], 9, moving_microseconds)?;
        println!("| {view}: `{line}` | {cost:.0} | {:.0}% |", cost * 60.0 / 1e4);
    }
    Ok(())
}

/// The Keys panel looks at a sample, so its cost levels off where the sample is full.
fn run_sampled() -> Result<()> {
    const SIZES: [usize; 4] = [1000, 10_000, 1_000_000, 10_000_000];
    heading(&[
        "Frame at 120×36, µs",
        "1,000",
        "10,000",
        "1,000,000",
        "10,000,000",
        "Ratio to 10,000",
    ]);
    let fill = |size: usize| {
        let half = size / 2;
        let setup = format!(
            ":preset redis\n:fill {half} session:\n:fill {half} page:\n:traffic zipf rate 2000\n:wait 6s\n:traffic off"
        );
        let mut workbench =
            Workbench::new(Opening::default(), Setup { journal: false, ..Setup::SCREEN });
        run_lines(&mut workbench, &setup)?;
        Ok(App::new(workbench, Options::default(), Vec::new()))
    };
    let mut apps = SIZES.into_iter().map(fill).collect::<Result<Vec<_>>>()?;
    for line in [":view keys", ":inspect page:1"] {
        apps.iter_mut().try_for_each(|app| run_lines(&mut app.workbench, line))?;
        let [a, b, c, d] =
            medians([0, 1, 2, 3], 15, |which| Ok(frame_microseconds(&mut apps[which])))?;
        println!("| `{line}` | {a:.0} | {b:.0} | {c:.0} | {d:.0} | {:.2}× |", d / b);
    }
    Ok(())
}

pub fn run() -> Result<()> {
    heading(&["Frame at 120×36, µs", "1,000", "1,000,000", "Ratio"]);
    for case @ (name, _, _, views) in CASES {
        let mut apps = [prepared(case, 1000)?, prepared(case, 1_000_000)?];
        for view in *views {
            apps.iter_mut().try_for_each(|app| {
                run_lines(&mut app.workbench, &format!("clear\n:view {view}"))
            })?;
            let [small, large] =
                medians([0, 1], 15, |which| Ok(frame_microseconds(&mut apps[which])))?;
            println!("| {name}: {view} | {small:.0} | {large:.0} | {:.2}× |", large / small);
        }
    }
    println!();
    run_sampled()
}
