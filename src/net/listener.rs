//! The listening socket.

use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Poll, Registry, Token};

use super::Limits;
use crate::engine::clients::Password;

/// After a failure to accept: long enough not to spin, too short for anyone to notice.
const RETRY_AFTER: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub struct Options {
    pub bind: IpAddr,
    /// 0 lets the system choose.
    pub port: u16,
    pub password: Option<Password>,
    pub limits: Limits,
}

impl Options {
    pub fn loopback(port: u16) -> Self {
        Self { bind: Ipv4Addr::LOCALHOST.into(), port, password: None, limits: Limits::default() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error("other machines could reach {0}, so it needs a password")]
    NeedsPassword(IpAddr),
    #[error("port {} on {} is already in use", .0.port(), .0.ip())]
    Busy(SocketAddr),
    #[error("cannot listen on {0}: {1}")]
    Failed(SocketAddr, io::Error),
}

pub(super) struct Listener {
    socket: TcpListener,
    pub address: SocketAddr,
    /// When to call `accept` next, if anyone may be waiting.
    pub due: Option<Instant>,
    /// Held only for its file descriptor. When there are no others, giving this one up lets us
    /// tell a newcomer so, rather than leave it hanging.
    spare: Option<Poll>,
}

impl Listener {
    pub fn bind(options: &Options, registry: &Registry, token: Token) -> Result<Self, ListenError> {
        if !options.bind.to_canonical().is_loopback() && options.password.is_none() {
            return Err(ListenError::NeedsPassword(options.bind));
        }
        let wanted = SocketAddr::new(options.bind, options.port);
        let listening = TcpListener::bind(wanted).and_then(|mut socket| {
            registry.register(&mut socket, token, Interest::READABLE)?;
            Ok(Self { address: socket.local_addr()?, socket, due: None, spare: Poll::new().ok() })
        });
        listening.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => ListenError::Busy(wanted),
            _ => ListenError::Failed(wanted, error),
        })
    }

    /// Deals with one newcomer, and returns it unless it was turned away.
    pub fn accept(&mut self, has_room: bool) -> Option<(TcpStream, SocketAddr)> {
        let mut accepted = self.socket.accept();
        let is_short = accepted.as_ref().is_err_and(|error| !is_ordinary(error));
        if is_short && self.spare.take().is_some() {
            accepted = self.socket.accept();
        }
        match accepted {
            Ok(newcomer) if has_room && !is_short => return Some(newcomer),
            Ok((mut stream, _)) => drop(stream.write(b"-ERR max number of clients reached\r\n")),
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.due = None,
            Err(error) if is_ordinary(&error) => {}
            Err(_) => self.due = Some(Instant::now() + RETRY_AFTER),
        }
        if self.spare.is_none() {
            self.spare = Poll::new().ok();
        }
        None
    }
}

/// False for a shortage, such as of file descriptors, which has no portable name.
fn is_ordinary(error: &io::Error) -> bool {
    use ErrorKind::{ConnectionAborted, ConnectionReset, Interrupted, WouldBlock};
    matches!(error.kind(), WouldBlock | Interrupted | ConnectionAborted | ConnectionReset)
}
