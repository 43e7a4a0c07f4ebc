//! Rendering a lesson to GIF, against its playing time.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use keyglass::script::lessons;

use crate::heading;
use crate::servers::{KEYGLASS, resident_bytes};

pub fn run() -> Result<()> {
    heading(&["At 120×36", "Plays for", "Renders in", "Size", "Peak memory"]);
    let folder = tempfile::tempdir()?;
    let (script, gif) = (folder.path().join("lesson.redis"), folder.path().join("lesson.gif"));
    let tour = lessons::find("tour").context("no tour")?.source;
    let narration: String = tour
        .lines()
        .filter(|line| line.starts_with(":say"))
        .flat_map(|line| [line, "\n"])
        .collect();
    for (name, source) in [
        ("The tour", tour.to_owned()),
        ("The tour, and its narration ten times more", tour.to_owned() + &narration.repeat(10)),
    ] {
        std::fs::write(&script, source)?;
        let (began, mut peak) = (Instant::now(), 0.0);
        let mut child =
            Command::new(KEYGLASS).arg("record").arg(&script).arg("-o").arg(&gif).spawn()?;
        while child.try_wait()?.is_none() {
            peak = resident_bytes(child.id(), "VmHWM").unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(2));
        }
        ensure!(child.wait()?.success(), "the recording failed");
        let (took, mut playing) = (began.elapsed().as_secs_f64(), 0.0);
        let mut frames = gif::Decoder::new(std::fs::File::open(&gif)?)?;
        while let Some(frame) = frames.read_next_frame()? {
            playing += f64::from(frame.delay) / 100.0;
        }
        let megabytes = std::fs::metadata(&gif)?.len() as f64 / 1e6;
        println!(
            "| {name} | {playing:.0} s | {took:.2} s | {megabytes:.2} MB | {:.0} MB |",
            peak / 1e6
        );
    }
    Ok(())
}
