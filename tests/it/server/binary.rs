//! `keyglass serve` and `keyglass --listen` as processes.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::harness::{Client, Running};
use crate::support::keyglass;

const BINARY: &str = env!("CARGO_BIN_EXE_keyglass");

fn address_in(greeting: &str) -> SocketAddr {
    let (_, rest) = greeting.split_once("Listening on ").expect(greeting);
    rest.split_whitespace().next().unwrap().trim_end_matches('.').parse().unwrap()
}

struct Serving {
    child: Child,
    address: SocketAddr,
}

impl Serving {
    /// `prelude` is shell code that runs first, in the same process.
    fn start(prelude: &str, options: &[&str]) -> Self {
        let script =
            format!("unset KEYGLASS_PASSWORD; {prelude}; exec \"$0\" serve --port 0 \"$@\"");
        let mut shell = Command::new("sh");
        let mut child = shell
            .args(["-c", &script, BINARY])
            .args(options)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let serving = Self { child, address: address_in(&lines.next().unwrap()) };
        assert!(lines.next().unwrap().contains("memory only"));
        serving
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn serve_starts_on_loopback_with_the_redis_preset_and_ends_cleanly_on_a_signal() {
    for signal in ["INT", "TERM"] {
        let mut serving = Serving::start(":", &[]);
        assert!(serving.address.ip().is_loopback());
        Client::connect(serving.address).await_info("maxmemory_policy:noeviction");
        serving.signal(signal);
        assert!(serving.child.wait().unwrap().success());
    }
}

#[test]
fn serve_outlives_a_hangup_if_it_was_started_as_nohup_does() {
    let mut ignoring = Serving::start("trap '' HUP; exec 2>/dev/null", &[]);
    ignoring.signal("HUP");
    // Each round trip gives a handler, if there were one, a turn to stop the server.
    assert!((0..50).all(|_| Client::connect(ignoring.address).is_served()));
    assert!(ignoring.child.try_wait().unwrap().is_none());
}

#[test]
fn a_crowd_waits_in_the_backlog_and_is_served_past_the_soft_limit_on_descriptors() {
    // The other tests share this process's descriptors.
    rlimit::increase_nofile_limit(4096).unwrap();
    // macOS holds every backlog to 128.
    let crowd = if cfg!(target_os = "linux") { 400 } else { 120 };
    let serving = Serving::start("ulimit -S -n 64", &[]);
    serving.signal("STOP");
    let connect =
        |_| TcpStream::connect_timeout(&serving.address, Duration::from_secs(30)).unwrap();
    let mut waiting: Vec<TcpStream> = (0..crowd).map(connect).collect();
    serving.signal("CONT");
    for stream in &mut waiting {
        let mut reply = [0; 7];
        stream.write_all(b"PING\r\n").and_then(|()| stream.read_exact(&mut reply)).unwrap();
        assert_eq!(&reply, b"+PONG\r\n");
    }
}

#[test]
fn the_password_comes_from_a_file_or_else_the_environment() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(b"filed\r\n").unwrap();
    let from_file = ["--password-file", file.path().to_str().unwrap()];
    for (options, right, wrong) in [(&from_file[..], "filed", "set"), (&[], "set", "filed")] {
        let serving = Serving::start("export KEYGLASS_PASSWORD=set", options);
        let mut client = Client::connect(serving.address);
        assert!(client.send(format!("AUTH {wrong}\r\n")).line().starts_with("-WRONGPASS"));
        client.send(format!("AUTH {right}\r\n")).expect("+OK\r\n");
    }
}

#[test]
fn each_refusal_to_listen_names_the_way_out() {
    let (folder, busy) = (tempfile::tempdir().unwrap(), Running::start());
    std::fs::write(folder.path().join("empty"), "\n").unwrap();
    let port = busy.address.port().to_string();
    for (args, advice) in [
        (
            &["serve", "--port", &port][..],
            "is already in use; stop what is using it, or try --port",
        ),
        (&["serve", "--port", &port, "--password-file", "empty"], "first line is empty"),
        (&["--listen", &port], "keyglass serve --port"),
        (&["--bind", "127.0.0.1"], "go with --listen"),
    ] {
        let output = keyglass(folder.path(), args, b"");
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && complaint.contains(advice), "{args:?}: {complaint}");
    }
}

#[test]
fn out_of_file_descriptors_it_turns_newcomers_away_and_recovers() {
    let serving = Serving::start("ulimit -n 32", &[]);
    let mut first = Client::connect(serving.address);
    let mut crowd: Vec<Client> = (0..40).map(|_| Client::connect(serving.address)).collect();
    assert_eq!(crowd[39].rest(), "-ERR max number of clients reached\r\n");
    assert!(first.is_served());
    drop(crowd);
    first.await_info("connected_clients:1");
    assert!(Client::connect(serving.address).is_served());
}

#[test]
fn the_visualizer_shows_a_network_client_and_never_its_password() {
    let state = tempfile::tempdir().unwrap();
    let pty =
        native_pty_system().openpty(PtySize { rows: 36, cols: 120, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new(BINARY);
    command.args(["--listen", "0", "--lang", "en"]);
    command.env("XDG_STATE_HOME", state.path());
    command.env("KEYGLASS_PASSWORD", "hunter2");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let (mut output, mut keys) =
        (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());
    let mut terminal = vt100::Parser::new(36.try_into().unwrap(), 120.try_into().unwrap(), 0);
    let mut screen_with = |wanted: &str| loop {
        let screen = terminal.screen().contents();
        if screen.contains(wanted) {
            break screen;
        }
        let mut bytes = [0; 4096];
        let count = output.read(&mut bytes).ok().filter(|&count| count > 0).expect(&screen);
        terminal.process(&bytes[..count]);
    };
    let mut client = Client::connect(address_in(&screen_with("memory only")));
    client.send("AUTH hunter2\r\nCLIENT SETNAME app\r\nBLPOP q 0\r\n").expect("+OK\r\n+OK\r\n");
    assert!(!screen_with("app BLPOP q 0").contains("hunter2"));
    keys.write_all(b"RPUSH q typed\r").unwrap();
    client.expect("*2\r\n$1\r\nq\r\n$5\r\ntyped\r\n");
    child.kill().unwrap();
}
