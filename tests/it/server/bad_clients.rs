//! Clients that are wrong, hostile or slow, and what stops them.

use std::io::Write;
use std::net::{Ipv4Addr, Shutdown};
use std::thread;
use std::time::Duration;

use keyglass::engine::clients::Password;
use keyglass::net::{Limits, ListenError, Options, Standalone};

use super::harness::{Running, engine};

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
