//! What a second language costs: start-up, `serve` and a frame.
//!
//! `KEYGLASS_EARLIER` may name another build of keyglass, which is then the peer. Otherwise this
//! build is, with no `--lang`.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::servers::{Client, KEYGLASS, free_port, resident_bytes};
use crate::{heading, medians};

/// A program, and the options that choose its language.
type Launch<'a> = (&'a OsString, &'a [&'a str]);
type Measure = fn(Launch) -> Result<f64>;

const ROUNDS: usize = 41;
/// Lines with no narration, so that each language gets the same frames.
const WORK: &str =
    ":fill 24 ttl 1h..2h\nGET key:3\n:view heap\nSET soon 1 EX 9\n:view lru\nGET key:7\n";
const MEASURES: [(&str, Measure); 4] = [
    ("Start-up to the first frame, ms", first_frame_ms),
    ("A frame at 120×36, recorded as asciicast, ms", frame_ms),
    ("`serve`: start-up to its first reply, ms", |launch| Ok(serve(launch)?.0)),
    ("`serve`: private memory when idle, KiB", |launch| Ok(serve(launch)?.1)),
];

fn first_frame_ms((program, options): Launch) -> Result<f64> {
    let pair =
        native_pty_system().openpty(PtySize { rows: 36, cols: 120, ..PtySize::default() })?;
    let (mut command, mut reader) = (CommandBuilder::new(program), pair.master.try_clone_reader()?);
    command.args(options);
    command.env("KEYGLASS_HISTORY", "");
    command.env("LANGUAGE", "en");
    let (began, mut child) = (Instant::now(), pair.slave.spawn_command(command)?);
    drop(pair.slave);
    let (mut seen, mut chunk) = (Vec::<u8>::new(), [0; 1 << 16]);
    while !seen.windows(3).any(|bytes| bytes == b"LRU") {
        let len = reader.read(&mut chunk)?;
        ensure!(len > 0, "the screen never showed");
        seen.extend(&chunk[..len]);
    }
    let elapsed = began.elapsed();
    child.kill()?;
    child.wait()?;
    Ok(elapsed.as_secs_f64() * 1e3)
}

fn frame_ms((program, options): Launch) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("work"), WORK.repeat(3))?;
    let (mut command, began) = (Command::new(program), Instant::now());
    command.args(["record", "work", "-o", "out.cast"]).args(options).current_dir(folder.path());
    ensure!(command.output()?.status.success(), "the recording failed");
    let elapsed = began.elapsed();
    let frames = std::fs::read_to_string(folder.path().join("out.cast"))?.lines().count();
    Ok(elapsed.as_secs_f64() * 1e3 / frames as f64)
}

fn serve((program, options): Launch) -> Result<(f64, f64)> {
    let (port, mut command) = (free_port()?, Command::new(program));
    command.args(["serve", "--port", &port.to_string()]).args(options).stdout(Stdio::piped());
    let (began, mut child) = (Instant::now(), command.spawn()?);
    let mut said = BufReader::new(child.stdout.take().context("no output")?);
    let mut measure = || {
        said.read_line(&mut String::new())?;
        Client::connect(port)?.round_trip(&["PING".to_owned()])?;
        Ok((began.elapsed().as_secs_f64() * 1e3, resident_bytes(child.id(), "RssAnon")? / 1024.0))
    };
    let figures = measure();
    child.kill()?;
    child.wait()?;
    figures
}

pub fn run() -> Result<()> {
    let own = OsString::from(KEYGLASS);
    let peer = std::env::var_os("KEYGLASS_EARLIER").unwrap_or_else(|| own.clone());
    let launches: [Launch; 3] =
        [(&peer, &[]), (&own, &["--lang", "en"]), (&own, &["--lang", "ko"])];
    heading(&["", "Peer", "English", "Korean", "English to peer", "Korean to peer"]);
    for (name, measure) in MEASURES {
        let [peer, english, korean] = medians(launches, ROUNDS, measure)?;
        let ratios = format!("{:.2}× | {:.2}×", english / peer, korean / peer);
        println!("| {name} | {peer:.2} | {english:.2} | {korean:.2} | {ratios} |");
    }
    Ok(())
}
