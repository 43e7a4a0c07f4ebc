//! Starting a server on loopback, talking to it, and reading what it has used.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use keyglass::net::resp::write_command;

pub const KEYGLASS: &str = env!("CARGO_BIN_EXE_keyglass");

#[derive(Clone, Copy)]
pub enum Peer {
    Keyglass { preset: &'static str },
    Redis,
    Valkey,
}

pub const PEERS: [Peer; 3] = [Peer::Keyglass { preset: "redis" }, Peer::Redis, Peer::Valkey];

pub struct Server {
    child: Child,
    pub port: u16,
}

fn program(variable: &str) -> Result<PathBuf> {
    Ok(std::env::var_os(variable)
        .with_context(|| format!("set {variable} to that server's program"))?
        .into())
}

pub fn free_port() -> Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

impl Server {
    pub fn start(peer: Peer) -> Result<Self> {
        let in_memory = vec!["--bind", "127.0.0.1", "--save", "", "--appendonly", "no"];
        let (program, args) = match peer {
            Peer::Keyglass { preset } => (KEYGLASS.into(), vec!["serve", "--preset", preset]),
            Peer::Redis => (program("KEYGLASS_REDIS_SERVER")?, in_memory),
            Peer::Valkey => (program("KEYGLASS_VALKEY_SERVER")?, in_memory),
        };
        let port = free_port()?;
        let mut command = Command::new(program);
        command.args(args).args(["--port", &port.to_string()]).current_dir(std::env::temp_dir());
        let server = Self { child: command.stdout(Stdio::null()).spawn()?, port };
        Client::connect(port)?;
        Ok(server)
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// User and system time of all a process's threads.
pub fn cpu_seconds(pid: u32) -> Result<f64> {
    let mut nanoseconds = 0.0;
    for thread in std::fs::read_dir(format!("/proc/{pid}/task"))? {
        let stat = std::fs::read_to_string(thread?.path().join("schedstat"))?;
        nanoseconds += stat.split(' ').next().unwrap_or_default().parse::<f64>()?;
    }
    Ok(nanoseconds / 1e9)
}

/// `VmRSS` for now, `VmHWM` for the peak.
pub fn resident_bytes(pid: u32, field: &str) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status"))?;
    let kibibytes = status
        .lines()
        .find(|line| line.starts_with(field))
        .and_then(|line| line.split_whitespace().nth(1));
    Ok(kibibytes.context("no such field")?.parse::<f64>()? * 1024.0)
}

/// Runs redis-benchmark with 20 clients over a million keys, and returns the seconds it took.
pub fn benchmark(port: u16, pipeline: usize, requests: usize, words: &str) -> Result<f64> {
    let mut command =
        Command::new(program("KEYGLASS_REDIS_SERVER")?.with_file_name("redis-benchmark"));
    command.args(
        format!("-h 127.0.0.1 -p {port} -q -c 20 -r 1000000 -P {pipeline} -n {requests} {words}")
            .split(' '),
    );
    let began = Instant::now();
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "redis-benchmark failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(began.elapsed().as_secs_f64())
}

/// For commands whose reply is one line of text, or a number.
pub struct Client(BufReader<TcpStream>);

impl Client {
    pub fn connect(port: u16) -> Result<Self> {
        let began = Instant::now();
        loop {
            match TcpStream::connect(("127.0.0.1", port)) {
                Ok(stream) => {
                    stream.set_nodelay(true)?;
                    return Ok(Self(BufReader::new(stream)));
                }
                Err(error) => {
                    ensure!(began.elapsed() < Duration::from_secs(10), "no server: {error}")
                }
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn reply(&mut self) -> Result<String> {
        let mut reply = String::new();
        self.0.read_line(&mut reply)?;
        ensure!(reply.starts_with(['+', ':', '$']), "unexpected reply {reply:?}");
        if reply.starts_with('$') && !reply.starts_with("$-1") {
            self.0.read_line(&mut reply)?;
        }
        Ok(reply)
    }

    /// Sends the commands at once, and returns the last reply and the time until it came.
    pub fn round_trip(&mut self, commands: &[String]) -> Result<(String, Duration)> {
        let mut frames = Vec::new();
        for command in commands {
            write_command(&mut frames, &command.split(' ').map(str::as_bytes).collect::<Vec<_>>());
        }
        let began = Instant::now();
        self.0.get_mut().write_all(&frames)?;
        let reply = commands.iter().try_fold(String::new(), |_, _| self.reply())?;
        Ok((reply, began.elapsed()))
    }

    pub fn load_script(&mut self, source: &str) -> Result<()> {
        let mut frame = Vec::new();
        write_command(&mut frame, &["SCRIPT", "LOAD", source].map(str::as_bytes));
        self.0.get_mut().write_all(&frame)?;
        self.reply().map(drop)
    }

    /// Sends the command for each number below `count`, `batch` at a time. Returns the slowest
    /// round trip.
    pub fn send_each(
        &mut self,
        count: usize,
        batch: usize,
        command: impl Fn(usize) -> String,
    ) -> Result<Duration> {
        let mut slowest = Duration::ZERO;
        for first in (0..count).step_by(batch) {
            let commands: Vec<_> = (first..count.min(first + batch)).map(&command).collect();
            slowest = slowest.max(self.round_trip(&commands)?.1);
        }
        Ok(slowest)
    }

    /// Sets keys of 16 bytes to values of 16, as redis-benchmark names them.
    pub fn load(&mut self, keys: usize, batch: usize, options: &str) -> Result<Duration> {
        self.send_each(keys, batch, |number| {
            format!("SET key:{number:012} value:{number:010}{options}")
        })
    }
}
