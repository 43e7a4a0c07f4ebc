//! A real Redis of the test's own, and connections to it.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::Frame;

/// Only a reply that will never come takes this long.
pub const PATIENCE: Duration = Duration::from_secs(5);
/// Another process may take a free port before the server binds it.
const START_ATTEMPTS: usize = 5;

pub struct RealServer {
    process: Child,
    port: u16,
    log: BufReader<ChildStdout>,
    _folder: TempDir,
}

impl RealServer {
    pub fn start(binary: &OsStr) -> Self {
        let mut attempts = std::iter::repeat_with(|| Self::try_start(binary)).take(START_ATTEMPTS);
        attempts.find_map(|server| server).expect("redis-server to start")
    }

    fn try_start(binary: &OsStr) -> Option<Self> {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).ok()?.local_addr().ok()?.port();
        let folder = TempDir::new().unwrap();
        let mut process = Command::new(binary)
            .args(["--bind", "127.0.0.1", "--save", "", "--port", &port.to_string(), "--dir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .expect("KEYGLASS_REDIS_SERVER to name a program");
        let log = BufReader::new(process.stdout.take().unwrap());
        let mut server = Self { process, port, log, _folder: folder };
        // Its own word that it listens, so that a stranger on that port is never flushed.
        let mut lines = (&mut server.log).lines().map_while(Result::ok);
        lines.any(|line| line.contains("Ready to accept connections")).then(|| {
            server.connect().ask(&["CONFIG", "SET", "loglevel", "nothing"]);
            server
        })
    }

    pub fn connect(&self) -> Connection {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Connection(BufReader::new(stream))
    }
}

impl Drop for RealServer {
    fn drop(&mut self) {
        // Either fails only if the process is already gone.
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn send(&mut self, words: &[impl AsRef<[u8]>]) {
        let mut request = format!("*{}\r\n", words.len()).into_bytes();
        for word in words.iter().map(AsRef::as_ref) {
            request.extend([format!("${}\r\n", word.len()).as_bytes(), word, b"\r\n"].concat());
        }
        self.0.get_mut().write_all(&request).expect("redis-server to be running");
    }

    /// The next frame. Silence becomes an error frame, to be reported like any other difference.
    pub fn receive(&mut self) -> Frame {
        Frame::read(&mut self.0).unwrap_or_else(|error| Frame::Error(format!("no reply: {error}")))
    }

    pub fn ask(&mut self, words: &[impl AsRef<[u8]>]) -> Frame {
        self.send(words);
        self.receive()
    }
}
