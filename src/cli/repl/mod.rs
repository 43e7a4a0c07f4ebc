//! `keyglass repl`, and piped input.

mod interrupting;
mod lines;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;

use self::lines::{Arrival, CtrlCEndsLine, READ_AHEAD, Typed};
use super::history::History;
use super::printer::{Audience, Interruption, Printer};
use super::sessions::{self, HEARTBEAT, Keeper};
use super::{files, problem_of};
use crate::script::network::Replay;
use crate::script::{Directive, Line, Meaning, Opening, Reader, Reading, SKIPPED_REPLIES};
use crate::words::msg;
use crate::words::text::printable;
use crate::workbench::{Kind, Problem, Request, Setup, Workbench};

struct Repl {
    workbench: Workbench,
    setup: Setup,
    /// Until a pipe's first line runs, its `:format`, `:preset`, `:seed` and `:start` change this.
    opening: Option<Opening>,
    printer: Printer,
    reader: Reader,
    keeper: Keeper,
    arrivals: Receiver<Arrival>,
    /// Filming a line can cost a hundred times as much as running it, so in a long pipe only
    /// those close to a directive are filmed.
    ahead: VecDeque<Arrival>,
    directives_ahead: usize,
    /// `None` for a pipe.
    terminal: Option<Terminal>,
    began: Instant,
    passed_ms: u64,
    code: ExitCode,
}

struct Terminal {
    ctrl_c: CtrlCEndsLine,
    interruption: Interruption,
    has_skipped_reply: bool,
    /// The last thing typed was a Ctrl-C that may have cleared a line.
    has_warned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    GoOn,
    Leave,
}

pub fn run(opening: Opening, resume: Option<usize>, setup: Setup) -> Result<ExitCode> {
    let setup = Setup { real_clock: true, ..setup };
    let workbench = match resume {
        Some(number) => sessions::resume(number, setup)?,
        None => Workbench::new(opening, setup),
    };
    let (is_terminal, interruption) = (io::stdin().is_terminal(), Interruption::default());
    let ctrl_c = is_terminal.then(CtrlCEndsLine::begin).transpose()?;
    let mut repl = Repl {
        workbench,
        setup,
        opening: (!is_terminal && resume.is_none()).then_some(opening),
        printer: Printer::new(if is_terminal {
            Audience::Person(interruption.clone())
        } else {
            Audience::Program
        }),
        reader: Reader::default(),
        keeper: Keeper::new(History::locate().sessions_folder().filter(|_| is_terminal)),
        arrivals: if is_terminal {
            lines::from_terminal(&interruption)?
        } else {
            lines::from_pipe()
        },
        ahead: VecDeque::new(),
        directives_ahead: 0,
        terminal: ctrl_c.map(|ctrl_c| Terminal {
            ctrl_c,
            interruption,
            has_skipped_reply: false,
            has_warned: false,
        }),
        began: Instant::now(),
        passed_ms: 0,
        code: ExitCode::SUCCESS,
    };
    let outcome = repl.converse();
    if let Some(farewell) = repl.keeper.close(&mut repl.workbench) {
        _ = repl.printer.show(format_args!("{farewell}\n"));
    }
    outcome?;
    repl.printer.show("")?;
    Ok(repl.code)
}

fn is_directive(arrival: &Arrival) -> bool {
    matches!(arrival, Arrival::Line(typed) if typed.is_directive())
}

impl Repl {
    fn converse(&mut self) -> Result<()> {
        if self.terminal.is_some() {
            self.printer.show(format_args!("{}\n", msg!("repl-greeting")))?;
        }
        self.printer.print_log(&mut self.workbench)?;
        for number in 1.. {
            let next = match self.next_arrival(&self.workbench.prompt())? {
                Arrival::Line(typed) => self.run_typed(&typed, number)?,
                Arrival::CtrlC { was_line_empty } => self.answer_ctrl_c(was_line_empty)?,
                Arrival::Signal(signal) => {
                    self.code = ExitCode::from(128 + signal);
                    self.end_prompt_line()
                }
                Arrival::Failure(error) => return Err(error.into()),
                Arrival::End => {
                    self.wait_while_blocked()?;
                    self.end_prompt_line()
                }
            };
            if next == Next::Leave {
                break;
            }
        }
        Ok(())
    }

    fn end_prompt_line(&mut self) -> Next {
        // The terminal may be gone.
        _ = self.printer.show(if self.terminal.is_some() { "\n" } else { "" });
        Next::Leave
    }

    fn may_look_back(&self) -> bool {
        self.terminal.is_some() || self.directives_ahead > 0 || self.ahead.len() + 1 < READ_AHEAD
    }

    /// Moves the engine's clock up to the real one, and returns whether that printed anything.
    fn pass_time(&mut self) -> io::Result<bool> {
        let elapsed_ms = self.began.elapsed().as_millis() as u64;
        self.workbench.begin_frame(elapsed_ms);
        self.workbench.pass(elapsed_ms - std::mem::replace(&mut self.passed_ms, elapsed_ms));
        self.keep();
        self.printer.print_log(&mut self.workbench)
    }

    fn keep(&mut self) {
        if let Some(warning) = self.keeper.keep(&self.workbench) {
            self.workbench.log.add(Kind::Notice, warning);
        }
    }

    /// As redis-cli does in a pipe, waits out a blocking command that has a timeout.
    fn wait_while_blocked(&mut self) -> io::Result<()> {
        while self.terminal.is_none()
            && self.workbench.engine().blocked_until(self.workbench.world().client_id()).is_some()
            && let Some(sleep_ms) = self.workbench.real_ms_to_next_tick()
        {
            self.printer.show("")?;
            std::thread::sleep(Duration::from_millis(sleep_ms));
            self.pass_time()?;
        }
        Ok(())
    }

    fn next_arrival(&mut self, prompt: &str) -> io::Result<Arrival> {
        let prompt = if self.terminal.is_some() { prompt } else { "" };
        // Taking many lines at once spares the reading thread a wake for each.
        let wanted = if self.ahead.len() < READ_AHEAD { READ_AHEAD } else { 0 };
        for arrival in self.arrivals.try_iter().take(wanted) {
            self.directives_ahead += usize::from(is_directive(&arrival));
            self.ahead.push_back(arrival);
        }
        let mut received = self.ahead.pop_front().ok_or(RecvTimeoutError::Timeout);
        self.directives_ahead -= usize::from(received.as_ref().is_ok_and(is_directive));
        self.terminal.iter().for_each(|terminal| terminal.ctrl_c.renew());
        self.keep();
        if received.is_err() || self.terminal.is_some() {
            self.printer.show(prompt)?;
        }
        loop {
            if self.pass_time()? {
                self.printer.show(prompt)?;
            }
            match received {
                Ok(arrival) => return Ok(arrival),
                Err(RecvTimeoutError::Disconnected) => return Ok(Arrival::End),
                Err(RecvTimeoutError::Timeout) => {
                    let tick = self.workbench.real_ms_to_next_tick().map(Duration::from_millis);
                    let heartbeat = self.keeper.is_keeping().then_some(HEARTBEAT);
                    let sleep = tick.into_iter().chain(heartbeat).min().unwrap_or(Duration::MAX);
                    received = self.arrivals.recv_timeout(sleep);
                }
            }
        }
    }

    fn run_typed(&mut self, typed: &Typed, number: usize) -> Result<Next> {
        if let Some(terminal) = &mut self.terminal {
            terminal.has_warned = false;
            terminal.has_skipped_reply &= !typed.begins_paste;
        }
        if typed.begins_paste {
            self.reader.end_paste();
        }
        let reading = self.reader.read(&typed.text);
        let (problem, next) = match &reading.meaning {
            Meaning::Run { line, times } => match self.run_reading(&reading, line, *times)? {
                Ok(next) => return Ok(next),
                Err(problem) => (problem, Next::GoOn),
            },
            Meaning::Skip => {
                let mut terminal = self.terminal.iter_mut();
                if terminal
                    .any(|terminal| !std::mem::replace(&mut terminal.has_skipped_reply, true))
                {
                    self.printer.show(format_args!("{SKIPPED_REPLIES}\n"))?;
                }
                return Ok(Next::GoOn);
            }
            Meaning::Refuse(cause) => (cause.clone().into(), Next::GoOn),
            Meaning::Stop(cause) => (cause.clone().into(), Next::Leave),
        };
        if let Some(terminal) = &mut self.terminal {
            terminal.has_skipped_reply |= next == Next::Leave;
            self.printer
                .show(format_args!("{}\n", msg!("repl-problem", problem = problem.message)))?;
            problem
                .details
                .iter()
                .try_for_each(|line| self.printer.show(format_args!("{line}\n")))?;
            return Ok(Next::GoOn);
        }
        self.printer.show("")?;
        super::complain(&problem.at(files::standard_input(), number));
        self.code = ExitCode::FAILURE;
        Ok(next)
    }

    fn run_reading(
        &mut self,
        reading: &Reading,
        line: &Line,
        times: usize,
    ) -> Result<Result<Next, Problem>> {
        // A saved script that is piped in opens with its own preset, seed and start.
        if let (Some(opening), Line::Directive(directive)) = (&mut self.opening, line)
            && opening.take(directive)
        {
            self.workbench = Workbench::new(*opening, self.setup);
            return Ok(Ok(Next::GoOn));
        }
        if let Some(replay) = Replay::of(line).filter(|_| self.terminal.is_none()) {
            self.hand_clock_to(replay);
        }
        self.opening.take_if(|_| *line != Line::Nothing);
        self.workbench.set_filming(self.setup.explain || self.may_look_back());
        for left in (0..times).rev() {
            let outcome = self.run_line(line, reading.echo())?;
            if self.is_interrupted() && outcome != Ok(Next::Leave) {
                self.drop_typed_ahead(left)?;
                return Ok(outcome);
            }
            if outcome != Ok(Next::GoOn) {
                return Ok(outcome);
            }
        }
        Ok(Ok(Next::GoOn))
    }

    /// A piped capture or log has times of its own. If it comes first, so has its date.
    fn hand_clock_to(&mut self, replay: &Replay) {
        if let Some(opening) = self.opening {
            let start = replay.logged_at().unwrap_or(opening.start);
            self.workbench = Workbench::new(Opening { start, ..opening }, self.setup);
        }
        self.workbench.stop_real_clock();
    }

    fn run_line(&mut self, line: &Line, echo: &str) -> Result<Result<Next, Problem>> {
        let is_terminal = self.terminal.is_some();
        match line {
            Line::Directive(directive) if directive.needs_a_terminal() && !is_terminal => {
                return Ok(Err(Directive::ONLY_AT_A_TERMINAL.into()));
            }
            // Nothing would play the steps, and looking at them would hold the clock.
            Line::Directive(Directive::Slow(Some(_))) if is_terminal => {
                return Ok(Err(msg!("repl-slow").into()));
            }
            Line::Directive(Directive::Slow(_)) => return Ok(Ok(Next::GoOn)),
            _ if self.workbench.must_wait_for_reply(line) => self.wait_while_blocked()?,
            _ => {}
        }
        Ok(match self.printer.run(&mut self.workbench, line, echo)? {
            Ok(None) => Ok(Next::GoOn),
            Ok(Some(Request::Quit)) => Ok(Next::Leave),
            Ok(Some(Request::Save(path))) => {
                self.save(&path).map(|()| Next::GoOn).map_err(problem_of)
            }
            Ok(Some(_)) => Err(msg!("repl-needs-the-screen").into()),
            Err(problem) => Err(problem),
        })
    }

    fn save(&mut self, typed_path: &str) -> Result<()> {
        let (path, shown) = (files::typed_path(typed_path), printable(typed_path));
        if path.is_file() {
            let question = format!("{} ", msg!("repl-overwrite", path = &shown));
            match self.next_arrival(&question)? {
                Arrival::Line(answer) if matches!(answer.text.trim_ascii(), [b'y' | b'Y', ..]) => {}
                answer => {
                    if !matches!(answer, Arrival::Line(_)) {
                        self.ahead.push_front(answer);
                    }
                    return Err(msg!("repl-not-overwritten", path = shown).into());
                }
            }
        }
        let notice = files::save(&mut self.workbench, &path)?;
        self.workbench.log.add(Kind::Notice, notice);
        self.printer.print_log(&mut self.workbench)?;
        Ok(())
    }
}
