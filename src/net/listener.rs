//! The listening socket.

use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Poll, Registry, Token};
use socket2::{Domain, Socket, Type};

use super::Limits;
use crate::engine::clients::Password;
use crate::words::{Message, msg, system_error, ungrouped};

/// After a failure to accept: long enough not to spin, too short for anyone to notice.
const RETRY_AFTER: Duration = Duration::from_millis(100);
/// Connections that may wait to be accepted, as in Redis. One more must try again a second later.
const BACKLOG: i32 = 511;
/// File descriptors for everything but the connections.
const OTHER_DESCRIPTORS: u64 = 32;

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
#[error("{}", self.message())]
pub enum ListenError {
    NeedsPassword(IpAddr),
    Busy(SocketAddr),
    Failed(SocketAddr, io::Error),
}

impl ListenError {
    pub fn message(&self) -> Message {
        match self {
            Self::NeedsPassword(host) => msg!("listen-needs-password", host = host.to_string()),
            Self::Busy(address) => {
                msg!(
                    "listen-busy",
                    port = ungrouped(address.port()),
                    host = address.ip().to_string()
                )
            }
            Self::Failed(address, error) => {
                msg!("listen-failed", address = address.to_string(), reason = system_error(error))
            }
        }
    }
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
        // The soft limit is only 256 on macOS. Past the hard one, `accept` turns newcomers away.
        _ = rlimit::increase_nofile_limit(options.limits.connections as u64 + OTHER_DESCRIPTORS);
        let listening = listen(wanted).and_then(|mut socket| {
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

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    // Only Linux refuses one address of a port that another program holds on every address.
    // Elsewhere we would get the port, and with it that program's local clients.
    if !cfg!(target_os = "linux") && is_held_on_every_address(address) {
        return Err(ErrorKind::AddrInUse.into());
    }
    let socket = bound_socket(address)?;
    socket.listen(BACKLOG)?;
    socket.set_nonblocking(true)?;
    Ok(TcpListener::from_std(socket.into()))
}

/// The socket that finds out never listens, so nobody can reach it.
fn is_held_on_every_address(address: SocketAddr) -> bool {
    let every: IpAddr =
        if address.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    bound_socket(SocketAddr::new(every, address.port()))
        .is_err_and(|error| error.kind() == ErrorKind::AddrInUse)
}

fn bound_socket(address: SocketAddr) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Unix this allows a restart while old connections linger. On Windows it would steal ports.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&address.into())?;
    Ok(socket)
}

/// False for a shortage, such as of file descriptors, which has no portable name.
fn is_ordinary(error: &io::Error) -> bool {
    use ErrorKind::{ConnectionAborted, ConnectionReset, Interrupted, WouldBlock};
    matches!(error.kind(), WouldBlock | Interrupted | ConnectionAborted | ConnectionReset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_that_is_held_on_every_address_is_busy_on_loopback() {
        let other = std::net::TcpListener::bind((Ipv4Addr::UNSPECIFIED, 0)).unwrap();
        let wanted = SocketAddr::from((Ipv4Addr::LOCALHOST, other.local_addr().unwrap().port()));
        assert!(is_held_on_every_address(wanted));
        assert_eq!(listen(wanted).unwrap_err().kind(), ErrorKind::AddrInUse);
        assert!(!is_held_on_every_address((Ipv4Addr::LOCALHOST, 0).into()));
    }
}
