//! No key press loses work: Ctrl-C, and `--resume`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use keyglass::script::Opening;
use keyglass::trace::Timestamp;
use keyglass::ui::event::{Event, KeyCode};
use keyglass::words::Message;
use keyglass::workbench::keeping::Kept;
use keyglass::workbench::{Setup, Workbench};
use tempfile::tempdir;

use crate::support::{app, control, press, run, screen, type_lines};

const LIVE: Setup = Setup { real_clock: true, ..Setup::TEXT };
const PINNED: &str = include_str!("../saved/kept-1.session");

fn kept_text(workbench: &Workbench) -> String {
    let work = workbench.own_work();
    work.inputs_from(0).fold(work.head(Timestamp(1)), |text, (_, line)| text + &line)
}

fn resumed(text: &str) -> Workbench {
    Kept::read(text).unwrap().resume(LIVE, || {})
}

/// Pipes lines into the binary, with its history in `folder`. Returns all that it printed.
fn piped(folder: &Path, args: &[&str], lines: &str) -> String {
    fs::write(folder.join("input"), lines).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_keyglass"))
        .args(args)
        .env("KEYGLASS_HISTORY", folder.join("history"))
        .stdin(Stdio::from(fs::File::open(folder.join("input")).unwrap()))
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn ctrl_c_leaves_only_when_there_is_nothing_else_to_stop() {
    let mut app = app();
    app.handle(&Event::Paste(":fill 1000000\nSET half".to_owned()));
    control(&mut app, 'c');
    assert!(app.workbench.progress().is_none() && screen(&mut app, 80, 24).contains("> SET half"));
    control(&mut app, 'c');
    assert!(!screen(&mut app, 80, 24).contains("SET half"));
    press(&mut app, KeyCode::Char('?'));
    control(&mut app, 'c');
    assert!(!app.has_quit());
    control(&mut app, 'c');
    assert!(app.has_quit());
}

#[test]
fn work_that_is_not_kept_takes_a_second_key_to_leave() {
    let mut app = app();
    app.unkept = Some(Message::verbatim("It would be lost."));
    for letter in ['d', 'c'] {
        type_lines(&mut app, "PING");
        control(&mut app, letter);
        assert!(!app.has_quit() && screen(&mut app, 120, 36).contains("It would be lost."));
    }
    control(&mut app, 'c');
    assert!(app.has_quit());
}

#[test]
fn a_session_comes_back_whole_with_its_clock_and_its_undo() {
    let mut live = Workbench::new(Opening { seed: 7, ..Opening::default() }, LIVE);
    for lines in [
        "SET \"# 한\" “x” EX 60\n:fill 50 ttl 1s..9s\n:expect-step table",
        ":traffic zipf keys 20 rate 50\n:lock job\nSET undone 1\n:undo",
        ":client ann\nAUTH default hunter2\n:wait 3s\nMULTI\nINCR n",
    ] {
        run(&mut live, lines);
        live.pass(1234);
    }
    run(&mut live, ":speed 2.5\n:pause");
    let text = kept_text(&live);
    assert!(!text.contains("hunter2") && !text.contains("undone"), "{text}");
    let mut back = resumed(&text);
    assert!(back.world() == live.world(), "{text}");
    assert_eq!((back.clock().speed, back.clock().is_paused), (2.5, true));
    assert_eq!((kept_text(&back), back.as_script()), (text, live.as_script()));
    assert_eq!(run(&mut back, ":undo")[1], "Undid INCR n");
}

#[test]
fn a_session_kept_in_its_first_format_still_comes_back() {
    let mut back = resumed(PINNED);
    assert_eq!(
        run(&mut back, "PTTL token\nLRANGE l 0 -1")[1..],
        ["(integer) 54350", "1) \"#\"", "2) \"한 글\""]
    );
    assert_eq!(back.world().client_name(), "ann");
}

#[test]
fn a_file_cut_anywhere_gives_its_whole_lines_and_a_damaged_one_says_so() {
    for end in (0..PINNED.len()).filter(|&end| PINNED.is_char_boundary(end)) {
        let (text, whole_lines) = (&PINNED[..end], PINNED[..end].matches('\n').count());
        assert_eq!(Kept::read(text).map(|kept| kept.len()), whole_lines.checked_sub(3));
    }
    let mut back = resumed(&PINNED.replace("4100 ", "41x0 "));
    assert!(run(&mut back, "DBSIZE")[0].starts_with("Only the first 1 of"));
}

#[test]
fn a_lesson_is_no_part_of_the_users_own_work() {
    let mut app = app();
    type_lines(&mut app, "PING\nGET a\nDBSIZE\n:view lru");
    assert!(!app.workbench.own_work().is_worth_keeping());
    type_lines(&mut app, "SET mine 1");
    let before = kept_text(&app.workbench);
    let tour = keyglass::script::lessons::find("tour").unwrap().script().unwrap();
    app.start_lesson(tour).unwrap();
    type_lines(&mut app, ":step 3\nSET detour 1");
    assert_eq!(kept_text(&app.workbench), before);
}

#[test]
fn pipes_and_scripts_are_never_kept() {
    let folder = tempdir().unwrap();
    for args in [&["repl"][..], &["run", "-"]] {
        assert_eq!(piped(folder.path(), args, "SET a 1"), "OK\n");
    }
    assert!(piped(folder.path(), &["--resume"], "").contains("there is no session to resume"));
    assert!(piped(folder.path(), &["run", "-", "--resume"], "").contains("no other subcommand"));
}

#[cfg(unix)]
mod at_a_terminal {
    use std::io::{Read, Write};
    use std::os::unix::fs::PermissionsExt;
    use std::path::PathBuf;

    use super::*;
    use crate::terminal::Terminal;

    const PROMPTS: [&[&str]; 2] = [&[], &["repl"]];

    fn files(folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder.join("history.sessions")).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    fn is_kept(folder: &Path, text: &str) -> bool {
        files(folder).iter().any(|path| fs::read_to_string(path).unwrap().contains(text))
    }

    #[test]
    fn work_comes_back_after_an_exit_a_hang_up_or_a_kill() {
        for args in PROMPTS {
            for ending in ["exit", "HUP", "TERM", "KILL"] {
                let folder = tempdir().unwrap();
                let mut terminal = Terminal::start(folder.path(), args);
                terminal.send(":pause\rSET a 1 EX 100\rSET gone 1\r:undo\r:wait 40s\r");
                terminal.wait_until("the kept wait", |_| is_kept(folder.path(), ":wait 40s"));
                match ending {
                    "exit" => terminal.send("exit\r"),
                    signal => terminal.signal(signal),
                };
                if ending != "KILL" {
                    terminal.wait_for("Bring it back with: keyglass --resume");
                    terminal.finish();
                }
                let printed = piped(folder.path(), &["--resume"], "DBSIZE\nPTTL a");
                assert!(
                    printed.starts_with("(integer) 1\n(integer) 60000\n"),
                    "{ending}: {printed}"
                );
            }
        }
    }

    #[test]
    fn the_clock_is_kept_while_nothing_is_typed() {
        for args in PROMPTS {
            let folder = tempdir().unwrap();
            let mut terminal = Terminal::start(folder.path(), args);
            terminal.send("SET a 1\r:speed 1000\r");
            let elapsed_ms = |path: &PathBuf| {
                let text = fs::read_to_string(path).unwrap();
                Kept::read(&text).map_or(0, |kept| kept.resume(LIVE, || {}).elapsed_ms())
            };
            terminal.wait_until("a later clock", |_| {
                files(folder.path()).iter().any(|path| elapsed_ms(path) > 200_000)
            });
        }
    }

    #[test]
    fn the_last_ten_are_kept_privately_and_the_last_to_leave_comes_back() {
        let folder = tempdir().unwrap();
        let mut first = Terminal::start(folder.path(), &["repl"]);
        first.send("SET who first\r").wait_until("its file", |_| is_kept(folder.path(), "first"));
        for number in 0..11 {
            let mut other = Terminal::start(folder.path(), &["repl"]);
            other.send(&format!("SET who other{number}\rexit\r"));
            other.finish();
        }
        assert!(!is_kept(folder.path(), "first"));
        first.send("exit\r");
        first.finish();
        let mut looker = Terminal::start(folder.path(), &["repl"]);
        looker.send("GET who\rSET x 1\r:undo\rexit\r");
        looker.finish();
        assert!(piped(folder.path(), &["--resume"], "GET who").starts_with("\"first\""));
        assert!(piped(folder.path(), &["--resume=2"], "GET who").starts_with("\"other10\""));
        let files = files(folder.path());
        assert!((9..=10).contains(&files.len()));
        let is_private =
            |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o077 == 0;
        assert!(files.iter().all(|path| is_private(path) && is_private(path.parent().unwrap())));
    }

    #[test]
    fn what_a_network_client_sent_is_not_kept_and_the_screen_says_so_before_leaving() {
        let folder = tempdir().unwrap();
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut terminal = Terminal::start(folder.path(), &["--listen", &port.to_string()]);
        terminal.send("SET typed 1\r").wait_until("its file", |_| is_kept(folder.path(), "typed"));
        let mut client = std::net::TcpStream::connect(("127.0.0.1", port)).unwrap();
        client.write_all(b"SET private 2\r\n").unwrap();
        client.read_exact(&mut [0; 5]).unwrap();
        terminal.send("\x03").wait_for("Press the same key again");
        terminal.send("\x03").wait_for("only the first part");
        assert_eq!(terminal.finish(), 0);
        assert!(!is_kept(folder.path(), "private"));
        assert!(piped(folder.path(), &["--resume"], "KEYS *").starts_with("1) \"typed\"\nYour"));
    }

    #[test]
    fn in_repl_ctrl_c_clears_then_interrupts_then_leaves() {
        let folder = tempdir().unwrap();
        let mut terminal = Terminal::start(folder.path(), &["repl"]);
        terminal.send("SET half\x03").wait_for("^C\n>");
        terminal.send("DBSIZE\r").wait_for("(integer) 0");
        terminal
            .send("CONFIG SET hash-function byte-sum\r:fill 5000000\rSET never 1\r")
            .wait_for("%");
        terminal.send("\x03").wait_for("Dropped 1 waiting line.");
        terminal.send("GET never\r").wait_for("(nil)");
        terminal.send("\x03");
        assert_eq!(terminal.finish(), 0);
    }

    #[test]
    fn ctrl_c_and_sigterm_are_seen_behind_a_paste_that_came_as_keys() {
        let paste = "EVAL \"for i=1,9e6 do end return 7\" 0\r".repeat(100);
        let folder = tempdir().unwrap();
        for args in PROMPTS {
            let mut terminal = Terminal::start(folder.path(), args);
            terminal.send(&paste).wait_for("(integer) 7");
            terminal.send("\x03").wait_for("waiting lines");
            terminal.send("clear\rECHO alive\r").wait_for("\"alive\"");
            terminal.send(&paste).signal("TERM");
            assert_eq!(terminal.finish(), 143);
        }
    }
}
