//! A server on a thread, and a client that deals in raw bytes.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use keyglass::engine::{Engine, Preset};
use keyglass::net::resp::write_command;
use keyglass::net::{Limits, Options, Standalone, Stopper};
use keyglass::trace::Timestamp;

/// Only so that a failure does not hang.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn engine() -> Engine {
    Engine::new(Preset::Redis, 1, Timestamp(1_000_000))
}

pub struct Running {
    pub address: SocketAddr,
    stopper: Stopper,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    pub fn start() -> Self {
        Self::limited(Limits::default())
    }

    pub fn limited(limits: Limits) -> Self {
        Self::with(Options { limits, ..Options::loopback(0) })
    }

    pub fn with(options: Options) -> Self {
        let mut server = Standalone::bind(options, engine()).unwrap();
        let (address, stopper) = (server.address(), server.stopper());
        Self { address, stopper, thread: Some(thread::spawn(move || server.run().unwrap())) }
    }

    pub fn client(&self) -> Client {
        Client::connect(self.address)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stopper.stop().unwrap();
        let ended = self.thread.take().unwrap().join();
        assert!(ended.is_ok() || thread::panicking());
    }
}

pub struct Client(pub BufReader<TcpStream>);

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
        self
    }

    pub fn command(&mut self, words: &[&[u8]]) -> &mut Self {
        let mut bytes = Vec::new();
        write_command(&mut bytes, words);
        self.send(bytes)
    }

    #[track_caller]
    pub fn expect(&mut self, expected: &str) -> &mut Self {
        let mut bytes = vec![0; expected.len()];
        self.0.read_exact(&mut bytes).unwrap();
        assert_eq!(String::from_utf8_lossy(&bytes), expected);
        self
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line
    }

    /// Everything up to the server's closing of the connection.
    pub fn rest(&mut self) -> String {
        let mut bytes = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut bytes) {
            assert!(matches!(
                error.kind(),
                ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted
            ));
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub fn is_served(&mut self) -> bool {
        self.0.get_mut().write_all(b"PING\r\n").is_ok()
            && self.0.read_line(&mut String::new()).is_ok_and(|length| length == "+PONG\r\n".len())
    }

    /// Asks until INFO has this line.
    #[track_caller]
    pub fn await_info(&mut self, wanted: &str) {
        for _ in 0..PATIENCE.as_millis() / 5 {
            let length: usize = self.send("INFO\r\n").line()[1..].trim().parse().unwrap();
            let mut info = vec![0; length + 2];
            self.0.read_exact(&mut info).unwrap();
            if String::from_utf8_lossy(&info).lines().any(|line| line == wanted) {
                return;
            }
            thread::sleep(Duration::from_millis(5));
        }
        panic!("INFO never said {wanted}");
    }

    /// Stores a megabyte under `big`, and returns the reply that a GET of it gives.
    pub fn store_big(&mut self) -> String {
        let value = "x".repeat(1 << 20);
        self.command(&[b"SET", b"big", value.as_bytes()]).expect("+OK\r\n");
        format!("${}\r\n{value}\r\n", value.len())
    }
}
