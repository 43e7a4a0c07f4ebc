//! The server through real sockets, mostly as raw bytes.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpStream};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use keyglass::engine::clients::Password;
use keyglass::engine::{Engine, Preset};
use keyglass::net::resp::write_command;
use keyglass::net::{Limits, ListenError, Options, Standalone, Stopper};
use keyglass::trace::Timestamp;

/// Only so that a failure does not hang.
const PATIENCE: Duration = Duration::from_secs(60);

fn engine() -> Engine {
    Engine::new(Preset::Redis, 1, Timestamp(1_000_000))
}

struct Running {
    address: SocketAddr,
    stopper: Stopper,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    fn start() -> Self {
        Self::limited(Limits::default())
    }

    fn limited(limits: Limits) -> Self {
        Self::with(Options { limits, ..Options::loopback(0) })
    }

    fn with(options: Options) -> Self {
        let mut server = Standalone::bind(options, engine()).unwrap();
        let (address, stopper) = (server.address(), server.stopper());
        Self { address, stopper, thread: Some(thread::spawn(move || server.run().unwrap())) }
    }

    fn client(&self) -> Client {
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

struct Client(BufReader<TcpStream>);

impl Client {
    fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
        self
    }

    fn command(&mut self, words: &[&[u8]]) -> &mut Self {
        let mut bytes = Vec::new();
        write_command(&mut bytes, words);
        self.send(bytes)
    }

    #[track_caller]
    fn expect(&mut self, expected: &str) -> &mut Self {
        let mut bytes = vec![0; expected.len()];
        self.0.read_exact(&mut bytes).unwrap();
        assert_eq!(String::from_utf8_lossy(&bytes), expected);
        self
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line
    }

    /// Everything up to the server's closing of the connection.
    fn rest(&mut self) -> String {
        let mut bytes = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut bytes) {
            assert!(matches!(
                error.kind(),
                ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted
            ));
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn is_served(&mut self) -> bool {
        self.0.get_mut().write_all(b"PING\r\n").is_ok()
            && self.0.read_line(&mut String::new()).is_ok_and(|length| length == "+PONG\r\n".len())
    }

    /// Asks until INFO has this line.
    #[track_caller]
    fn await_info(&mut self, wanted: &str) {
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
    fn store_big(&mut self) -> String {
        let value = "x".repeat(1 << 20);
        self.command(&[b"SET", b"big", value.as_bytes()]).expect("+OK\r\n");
        format!("${}\r\n{value}\r\n", value.len())
    }
}

#[test]
fn inline_and_framed_commands_can_be_pipelined_and_cut_anywhere() {
    let server = Running::start();
    let request = "*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$4\r\na\r\nb\r\n\r\n*0\r\nget k\nECHO \"a b\"\r\n";
    for piece in [1, 2, 7, request.len()] {
        let mut client = server.client();
        request.as_bytes().chunks(piece).for_each(|bytes| _ = client.send(bytes));
        client.expect("+OK\r\n$4\r\na\r\nb\r\n$3\r\na b\r\n");
    }
}

#[test]
fn hello_switches_the_protocol_and_reset_switches_back() {
    let server = Running::start();
    let replies =
        server.client().send("HELLO 3\r\nGET k\r\nRESET\r\nGET k\r\nQUIT\r\nPING\r\n").rest();
    assert!(replies.starts_with("%7\r\n$6\r\nserver\r\n"), "{replies}");
    assert!(replies.ends_with("*0\r\n_\r\n+RESET\r\n$-1\r\n+OK\r\n"), "{replies}");
}

#[test]
fn what_was_sent_before_a_half_close_is_answered() {
    let server = Running::start();
    let mut client = server.client();
    let big = client.store_big();
    client.send("GET big\r\n".repeat(20)).0.get_ref().shutdown(Shutdown::Write).unwrap();
    assert!(client.rest() == big.repeat(20));
}

#[test]
fn messages_reach_a_subscriber() {
    let server = Running::start();
    let mut listener = server.client();
    listener.send("SUBSCRIBE c\r\n").expect("*3\r\n$9\r\nsubscribe\r\n$1\r\nc\r\n:1\r\n");
    server.client().send("PUBLISH c hi\r\n").expect(":1\r\n");
    listener.expect("*3\r\n$7\r\nmessage\r\n$1\r\nc\r\n$2\r\nhi\r\n");
}

#[test]
fn a_blocked_clients_later_commands_wait_their_turn() {
    let server = Running::start();
    let (mut waiter, mut other) = (server.client(), server.client());
    waiter.send("BLPOP q 0\r\nBLPOP q 0.01\r\nPING\r\n");
    other.await_info("blocked_clients:1");
    other.send("RPUSH q a\r\n").expect(":1\r\n");
    waiter.expect("*2\r\n$1\r\nq\r\n$1\r\na\r\n*-1\r\n+PONG\r\n");
}

#[test]
fn a_waiter_that_hangs_up_takes_nothing() {
    let server = Running::start();
    let (mut waiter, mut other) = (server.client(), server.client());
    waiter.send("BLPOP q 0\r\nDEL q\r\n");
    other.await_info("blocked_clients:1");
    drop(waiter);
    other.await_info("connected_clients:1");
    other.send("RPUSH q a\r\nLLEN q\r\n").expect(":1\r\n:1\r\n");
}

#[test]
fn a_killed_client_is_closed() {
    let server = Running::start();
    let mut victim = server.client();
    let id = victim.send("CLIENT ID\r\n").line();
    server.client().send(format!("CLIENT KILL ID {}", &id[1..])).expect(":1\r\n");
    assert_eq!(victim.rest(), "");
}

#[test]
fn a_bad_client_gets_the_protocol_error_and_nobody_else_notices() {
    let server = Running::start();
    let mut bystander = server.client();
    for (request, error) in [
        ("*x\r\n", "invalid multibulk length"),
        ("*1048577\r\n", "invalid multibulk length"),
        ("*1\r\nPING\r\n", "expected '$', got 'P'"),
        ("*1\r\n$536870913\r\n", "invalid bulk length"),
        ("GET \"k\r\n", "unbalanced quotes in request"),
        (&"a".repeat(65_537), "too big inline request"),
    ] {
        let replies = server.client().send(format!("PING\r\n{request}")).rest();
        assert_eq!(replies, format!("+PONG\r\n-ERR Protocol error: {error}\r\n"));
        assert!(bystander.is_served());
    }
}

#[test]
fn a_web_pages_request_is_closed_before_its_body_runs() {
    let server = Running::start();
    for head in ["POST / HTTP/1.1\r\n", "PUT / HTTP/1.1\r\nhost: localhost\r\n"] {
        assert_eq!(server.client().send(format!("{head}\r\nSET k v\r\n")).rest(), "");
    }
    server.client().send("DBSIZE\r\n").expect(":0\r\n");
}

#[test]
fn the_network_has_no_directives_and_save_never_pretends() {
    let server = Running::start();
    let mut client = server.client();
    assert!(client.send(":fill 3\r\n").line().starts_with("-ERR unknown command ':fill'"));
    for command in ["SAVE", "BGSAVE", "BGREWRITEAOF", "SHUTDOWN", "CONFIG SET dir ."] {
        assert!(client.send(format!("{command}\r\n")).line().starts_with("-ERR"), "{command}");
    }
}

#[test]
fn a_stranger_may_only_give_the_password() {
    let password = Some(Password::new(b"pw"));
    let server = Running::with(Options { password, ..Options::loopback(0) });
    for (request, what) in [("*11\r\n", "multibulk"), ("*1\r\n$16385\r\n", "bulk")] {
        let error = format!("-ERR Protocol error: unauthenticated {what} length\r\n");
        assert_eq!(server.client().send(request).rest(), error);
    }
    let mut client = server.client();
    client.send("GET k\r\n").expect("-NOAUTH Authentication required.\r\n");
    client.send("AUTH pw\r\n").command(&[&b"DEL"[..]; 12]).expect("+OK\r\n:0\r\n");
}

#[test]
fn listening_beyond_loopback_needs_a_password_and_a_busy_port_is_named() {
    let open = Options { bind: Ipv4Addr::UNSPECIFIED.into(), ..Options::loopback(0) };
    assert!(matches!(Standalone::bind(open, engine()), Err(ListenError::NeedsPassword(_))));
    let server = Running::start();
    let error = Standalone::bind(Options::loopback(server.address.port()), engine()).err().unwrap();
    assert_eq!(
        error.to_string(),
        format!("port {} on 127.0.0.1 is already in use", server.address.port())
    );
}

#[test]
fn one_connection_too_many_is_told_so() {
    let server = Running::limited(Limits { connections: 2, ..Limits::default() });
    let (mut first, mut second) = (server.client(), server.client());
    assert!(first.is_served() && second.is_served());
    assert_eq!(server.client().rest(), "-ERR max number of clients reached\r\n");
    drop(second);
    first.await_info("connected_clients:1");
    assert!(server.client().is_served());
}

#[test]
fn a_client_that_reads_late_is_held_back_and_loses_nothing() {
    let server = Running::limited(Limits { hold_back_bytes: 1 << 16, ..Limits::default() });
    let (mut slow, mut other) = (server.client(), server.client());
    let big = slow.store_big();
    slow.send("GET big\r\n".repeat(64) + "SET done 1\r\n");
    other.send("EXISTS done\r\n").expect(":0\r\n");
    (0..64).for_each(|_| _ = slow.expect(&big));
    slow.expect("+OK\r\n");
}

#[test]
fn a_client_that_never_reads_is_closed() {
    let usual = Limits { hold_back_bytes: 1 << 16, ..Limits::default() };
    let gets = "GET big\r\n".repeat(64);
    for (limits, request) in [
        (Limits { stall: Duration::from_millis(20), ..usual }, gets.clone()),
        (Limits { backlog_bytes: 1000, ..usual }, gets.repeat(150)),
        (Limits { output_bytes: 4 << 20, ..usual }, format!("MULTI\r\n{gets}EXEC\r\n")),
    ] {
        let server = Running::limited(limits);
        let (mut deaf, mut other) = (server.client(), server.client());
        deaf.store_big();
        deaf.send(request);
        other.await_info("connected_clients:1");
    }
}

#[test]
fn a_subscriber_that_never_reads_is_closed() {
    let server = Running::limited(Limits { subscriber_output_bytes: 1 << 20, ..Limits::default() });
    let (mut deaf, mut publisher) = (server.client(), server.client());
    deaf.send("SUBSCRIBE c\r\n").line();
    let mut publish = || publisher.command(&[b"PUBLISH", b"c", &[0; 1 << 18]]).line();
    assert_eq!(publish(), ":1\r\n");
    assert!((0..1000).any(|_| publish() == ":0\r\n"));
}

#[test]
fn neither_a_flood_nor_half_a_command_starves_another_client() {
    let server = Running::start();
    let mut stalled = server.client();
    stalled.send("*2\r\n$4\r\nECHO\r\n$536870912\r\nsome");
    let mut flooder = server.client();
    flooder.send("CLIENT REPLY OFF\r\n");
    let mut socket = flooder.0.get_ref().try_clone().unwrap();
    let flood =
        thread::spawn(move || while socket.write_all(&b"SET k v\r\n".repeat(1000)).is_ok() {});
    let mut other = server.client();
    other.await_info("db0:keys=1,expires=0,avg_ttl=0");
    assert!((0..10).all(|_| other.is_served()));
    flooder.0.get_ref().shutdown(Shutdown::Both).unwrap();
    flood.join().unwrap();
}

#[test]
fn the_redis_crate_works_in_both_protocols() {
    use redis::Commands;
    let server = Running::start();
    for protocol in [2, 3] {
        let url = format!("redis://{}/{protocol}?protocol={protocol}", server.address);
        let client = redis::Client::open(url).unwrap();
        let (mut connection, mut listener) =
            (client.get_connection().unwrap(), client.get_connection().unwrap());
        let (total,): (i64,) = redis::transaction(&mut connection, &["n"], |connection, pipe| {
            let old: Option<i64> = connection.get("n")?;
            pipe.set("n", old.unwrap_or(40) + 2).ignore().get("n").query(connection)
        })
        .unwrap();
        assert_eq!(total, 42);
        let mut pubsub = listener.as_pubsub();
        pubsub.subscribe(protocol).unwrap();
        assert_eq!(connection.publish(protocol, "hi"), Ok(1));
        assert_eq!(pubsub.get_message().unwrap().get_payload_bytes(), b"hi");
    }
}
