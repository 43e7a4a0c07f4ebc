//! Saved captures and MONITOR logs, wherever a script or a trace is taken.

mod captures;
mod logs;
mod traces;

use keyglass::script::{Opening, Script};
use keyglass::ui::App;
use keyglass::workbench::{Kind, Setup, Workbench};

use crate::support::{app, keyglass};

fn parse(text: &str) -> Script {
    Script::parse("file", text.as_bytes(), Opening::default()).unwrap()
}

/// The replies in the log since it was last looked at.
fn replies(bench: &mut Workbench) -> Vec<String> {
    let lines = bench.log.take().into_iter();
    let replies = lines.filter(|line| matches!(line.kind, Kind::Reply | Kind::Error));
    replies.map(|line| line.text.to_string()).collect()
}

fn played(script: &Script) -> Workbench {
    let mut bench = Workbench::new(script.opening, Setup::TEXT);
    for line in &script.lines {
        assert_eq!(bench.run(&line.line, &line.text), Ok(None), "line {}", line.number);
        while bench.work() {}
    }
    bench
}

/// The screen, with the script played to its end.
fn on_screen(script: Script) -> App {
    let (mut app, beats) = (app(), script.outline.beats.len());
    app.start_lesson_at(script, beats).unwrap();
    settle(&mut app);
    app
}

fn settle(app: &mut App) {
    while app.next_wake_ms() == Some(0) {
        app.update(0);
    }
}

/// Standard output, standard error, and whether the program succeeded.
fn output(args: &[&str], input: &str) -> (String, String, bool) {
    let output = keyglass(&std::env::temp_dir(), args, input.as_bytes());
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (out, err, output.status.success())
}

/// A MONITOR log from lines such as `0.5 0 a:1 SET k v`: seconds, database, sender and words.
fn log(lines: &str) -> String {
    let line = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let at = 1_700_000_000.0 + words[0].parse::<f64>().unwrap();
        format!("{at:.6} [{} {}] \"{}\"\n", words[1], words[2], words[3..].join("\" \""))
    };
    lines.lines().map(line).fold("OK\n".to_owned(), |log, line| log + &line)
}
