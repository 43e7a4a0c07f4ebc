//! `keyglass repl`, and piped input.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Read};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::files;
use super::printer::Printer;
use crate::script::{Directive, Line, MAX_SCRIPT_BYTES, Opening, Script, split_lines};
use crate::words::text::printable;
use crate::workbench::{Kind, Request, Setup, Workbench};

/// Lines read ahead of the one being run. Filming a line can cost a hundred times as much as
/// running it, so in a long pipe only those this close to a directive are filmed.
const READ_AHEAD: usize = 256;

struct Repl {
    workbench: Workbench,
    printer: Printer,
    lines: Receiver<io::Result<Vec<u8>>>,
    ahead: VecDeque<io::Result<Vec<u8>>>,
    /// How many of the lines ahead are directives.
    directives_ahead: usize,
    is_terminal: bool,
    began: Instant,
    passed_ms: u64,
}

/// Reads on a thread, so that the clock goes on while nobody types.
fn read_lines() -> Receiver<io::Result<Vec<u8>>> {
    let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let mut text = Vec::new();
            let error =
                match input.by_ref().take(MAX_SCRIPT_BYTES as u64).read_until(b'\n', &mut text) {
                    Ok(0) => return,
                    Ok(MAX_SCRIPT_BYTES) => io::Error::other(format!(
                        "a line is limited to {} MiB",
                        MAX_SCRIPT_BYTES >> 20
                    )),
                    Ok(_) => {
                        split_lines(text.strip_suffix(b"\n").unwrap_or(&text))
                            .for_each(|line| _ = sender.send(Ok(line.to_vec())));
                        continue;
                    }
                    Err(error) => error,
                };
            _ = sender.send(Err(error));
            return;
        }
    });
    receiver
}

fn is_directive(line: &io::Result<Vec<u8>>) -> bool {
    line.as_ref().is_ok_and(|line| Line::trim(line).starts_with(b":"))
}

pub fn run(mut opening: Opening, explain: bool) -> Result<ExitCode> {
    let is_terminal = io::stdin().is_terminal();
    let setup = Setup { explain, real_clock: true, ..Setup::TEXT };
    let workbench = Workbench::new(opening, setup);
    let mut repl = Repl {
        workbench,
        printer: Printer::new(is_terminal),
        lines: read_lines(),
        ahead: VecDeque::new(),
        directives_ahead: 0,
        is_terminal,
        began: Instant::now(),
        passed_ms: 0,
    };
    if is_terminal {
        repl.printer.show("keyglass: type a Redis command, :help or exit.\n")?;
    }
    let (mut code, mut has_begun) = (ExitCode::SUCCESS, false);
    for number in 1.. {
        let Some(typed) = repl.next_line(&repl.workbench.prompt())? else {
            repl.wait_while_blocked()?;
            break;
        };
        // A saved script that is piped in opens with its own preset, seed and start.
        if !has_begun
            && !is_terminal
            && let Ok(script) = Script::parse("", &typed, opening)
            && script.lines.is_empty()
        {
            opening = script.opening;
            repl.workbench = Workbench::new(opening, setup);
            continue;
        }
        has_begun = true;
        repl.workbench.set_filming(explain || repl.may_look_back());
        match repl.run_typed(&typed)? {
            Ok(true) => {}
            Ok(false) => break,
            Err(problem) if is_terminal => repl.printer.show(&format!("error: {problem}\n"))?,
            Err(problem) => {
                repl.printer.complain(&format!("keyglass: standard input:{number}: {problem}"))?;
                code = ExitCode::FAILURE;
                if matches!(Line::parse(&typed), Ok(Line::Directive(Directive::Format(_)))) {
                    break;
                }
            }
        }
    }
    repl.printer.show("")?;
    Ok(code)
}

impl Repl {
    fn read_ahead(&mut self) {
        for line in self.lines.try_iter().take(READ_AHEAD - self.ahead.len()) {
            self.directives_ahead += usize::from(is_directive(&line));
            self.ahead.push_back(line);
        }
    }

    fn may_look_back(&self) -> bool {
        self.is_terminal || self.directives_ahead > 0 || self.ahead.len() + 1 < READ_AHEAD
    }

    /// Moves the engine's clock up to the real one, and returns whether that printed anything.
    fn pass_time(&mut self) -> io::Result<bool> {
        let elapsed_ms = self.began.elapsed().as_millis() as u64;
        self.workbench.begin_frame(elapsed_ms);
        self.workbench.pass(elapsed_ms - std::mem::replace(&mut self.passed_ms, elapsed_ms));
        self.printer.print_log(&mut self.workbench)
    }

    /// As redis-cli does in a pipe, waits out a blocking command that has a timeout.
    fn wait_while_blocked(&mut self) -> io::Result<()> {
        while !self.is_terminal
            && self.workbench.engine().blocked_until(self.workbench.world().client_id()).is_some()
            && let Some(sleep_ms) = self.workbench.real_ms_to_next_tick()
        {
            self.printer.show("")?;
            std::thread::sleep(Duration::from_millis(sleep_ms));
            self.pass_time()?;
        }
        Ok(())
    }

    fn next_line(&mut self, prompt: &str) -> Result<Option<Vec<u8>>> {
        let prompt = if self.is_terminal { prompt } else { "" };
        self.read_ahead();
        let mut received = self.ahead.pop_front().ok_or(RecvTimeoutError::Timeout);
        self.directives_ahead -= usize::from(received.as_ref().is_ok_and(is_directive));
        if received.is_err() || self.is_terminal {
            self.printer.show(prompt)?;
        }
        loop {
            if self.pass_time()? {
                self.printer.show(prompt)?;
            }
            match received {
                Ok(line) => return Ok(Some(line?)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {
                    let sleep = self
                        .workbench
                        .real_ms_to_next_tick()
                        .map_or(Duration::MAX, Duration::from_millis);
                    received = self.lines.recv_timeout(sleep);
                }
            }
        }
    }

    /// Returns whether to go on, or what was wrong with the line.
    fn run_typed(&mut self, typed: &[u8]) -> Result<Result<bool, String>> {
        let line = match Line::parse(typed) {
            Ok(Line::Directive(directive)) if directive.needs_a_terminal() && !self.is_terminal => {
                Err(Directive::NEEDS_A_TERMINAL.to_owned())
            }
            Ok(Line::Directive(Directive::Format(_))) => {
                Script::parse("", typed, Opening::default())
                    .map(|_| Line::Nothing)
                    .map_err(|error| error.message)
            }
            // Nothing would play the steps, and looking at them would hold the clock.
            Ok(Line::Directive(Directive::Slow(Some(_)))) if self.is_terminal => {
                Err(":slow needs the screen; repl --explain prints each step".to_owned())
            }
            Ok(Line::Directive(Directive::Slow(_))) => Ok(Line::Nothing),
            other => other,
        };
        if matches!(&line, Ok(Line::Command(words)) if !words[0].eq_ignore_ascii_case(b"RESET")) {
            self.wait_while_blocked()?;
        }
        let outcome = match line {
            Ok(line) => self.printer.run(&mut self.workbench, &line, &Line::echo(typed))?,
            Err(problem) => Err(problem),
        };
        Ok(match outcome {
            Ok(Some(Request::Quit)) => Ok(false),
            Ok(Some(Request::Save(path))) => {
                self.save(&path).map(|()| true).map_err(|error| printable(format!("{error:#}")))
            }
            Ok(Some(_)) => {
                Err("that needs the screen: start keyglass with no subcommand".to_owned())
            }
            Ok(None) => Ok(true),
            Err(problem) => Err(problem),
        })
    }

    fn save(&mut self, typed_path: &str) -> Result<()> {
        let path = files::typed_path(typed_path);
        if path.is_file() {
            let answer =
                self.next_line(&format!("{} exists. Overwrite it? (y/n) ", printable(typed_path)))?;
            if !answer.is_some_and(|answer| matches!(answer.trim_ascii(), [b'y' | b'Y', ..])) {
                return Err(anyhow!("{typed_path} was left as it is"));
            }
        }
        let notice = files::save(&self.workbench, &path)?;
        self.workbench.log.add(Kind::Notice, printable(notice));
        self.printer.print_log(&mut self.workbench)?;
        Ok(())
    }
}
