//! The visualizer in a pseudo-terminal: idle, and under a pipelined load.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};

use crate::servers::{Client, KEYGLASS, Peer, Server, benchmark, cpu_seconds, free_port};
use crate::throughput::SET;
use crate::{heading, median, samples, share};

/// A round includes some checkpoints. Many short ones let both servers meet the same noise.
const REQUESTS: usize = 2_000_000;
const ROUNDS: usize = 15;
const IDLE: Duration = Duration::from_secs(10);

pub struct Visualizer {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    screen: Arc<Mutex<vt100::Parser>>,
    pub port: u16,
}

impl Visualizer {
    pub fn start(preset: &str) -> Result<Self> {
        let (port, size) = (free_port()?, PtySize { rows: 36, cols: 120, ..PtySize::default() });
        let pair = native_pty_system().openpty(size)?;
        let mut command = CommandBuilder::new(KEYGLASS);
        command.args(["--preset", preset, "--listen", &port.to_string()]);
        command.env("KEYGLASS_HISTORY", "");
        let child = pair.slave.spawn_command(command)?;
        let parser = vt100::Parser::new(
            NonZeroU16::try_from(size.rows)?,
            NonZeroU16::try_from(size.cols)?,
            0,
        );
        let (screen, mut reader) = (Arc::new(Mutex::new(parser)), pair.master.try_clone_reader()?);
        let shared = Arc::clone(&screen);
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let (Ok(len @ 1..), Ok(mut parser)) = (reader.read(&mut chunk), shared.lock()) {
                parser.process(&chunk[..len]);
            }
        });
        Ok(Self { child, keyboard: pair.master.take_writer()?, screen, port })
    }

    pub fn pid(&self) -> Result<u32> {
        self.child.process_id().context("no process id")
    }

    /// The time from typing the keys until the text is on the screen.
    pub fn time_until(&mut self, keys: &str, text: &str) -> Result<Duration> {
        let began = Instant::now();
        self.keyboard.write_all(keys.as_bytes())?;
        while !self.screen.lock().is_ok_and(|parser| parser.screen().contents().contains(text)) {
            ensure!(began.elapsed() < Duration::from_secs(5), "{text} never showed");
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(began.elapsed())
    }

    fn slowest_echo_under_load(&mut self) -> Result<Duration> {
        let port = self.port;
        let load = std::thread::spawn(move || benchmark(port, 64, 4 * REQUESTS, SET));
        let mut slowest = Duration::ZERO;
        for typed in (1..100).take_while(|_| !load.is_finished()) {
            std::thread::sleep(Duration::from_millis(37));
            slowest = slowest.max(self.time_until("x", &format!("> {}", "x".repeat(typed)))?);
        }
        load.join().ok().context("the load failed")??;
        Ok(slowest)
    }
}

impl Drop for Visualizer {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn run() -> Result<()> {
    heading(&[
        "Preset",
        "Idle, share of a core",
        "SETs a second",
        "serve's",
        "Share, and its range",
        "Slowest typed key",
    ]);
    for preset in ["textbook", "redis"] {
        let (mut visualizer, server) =
            (Visualizer::start(preset)?, Server::start(Peer::Keyglass { preset })?);
        for port in [visualizer.port, server.port] {
            Client::connect(port)?.load(1_000_000, 1000, "")?;
        }
        std::thread::sleep(Duration::from_secs(3));
        let pid = visualizer.pid()?;
        let before = cpu_seconds(pid)?;
        std::thread::sleep(IDLE);
        let idle = (cpu_seconds(pid)? - before) / IDLE.as_secs_f64() * 100.0;
        let [watched, served] = samples([visualizer.port, server.port], ROUNDS, |port| {
            Ok(REQUESTS as f64 / 1e6 / benchmark(port, 64, REQUESTS, SET)?)
        })?;
        let echo = visualizer.slowest_echo_under_load()?.as_millis();
        let (share, [watched, served]) = (share(&watched, &served), [watched, served].map(median));
        println!(
            "| {preset} | {idle:.2}% | {watched:.2} M | {served:.2} M | {share} | {echo} ms |"
        );
    }
    Ok(())
}
