//! The server through real sockets, mostly as raw bytes.

mod bad_clients;
#[cfg(unix)]
mod binary;
mod harness;

use std::net::Shutdown;

use self::harness::Running;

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
