//! A workbench's log as plain text, for `run` and `repl`.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::script::{Directive, Line};
use crate::ui::keyboard_help;
use crate::workbench::{Kind, Problem, Request, Workbench};

/// Work that ends sooner than this needs no progress bar.
const QUIET_FOR: Duration = Duration::from_millis(300);

/// Lines that long work may gather before they are printed.
const LINES_HELD: usize = 1000;

/// This much of a line is printed even after an interruption.
const SHORT_LINE_BYTES: usize = 4096;

/// Raised by Ctrl-C or a signal, on another thread.
#[derive(Clone, Default)]
pub struct Interruption(Arc<AtomicBool>);

impl Interruption {
    pub fn raise(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn clear(&self) {
        self.0.store(false, Ordering::SeqCst);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

pub enum Audience {
    /// Standard output gets only the replies.
    Program,
    /// Everything is printed, and long work or a long reply can be interrupted.
    Person(Interruption),
}

impl Audience {
    fn has_interrupted(&self) -> bool {
        matches!(self, Self::Person(interruption) if interruption.is_raised())
    }
}

pub struct Printer {
    out: BufWriter<Stdout>,
    audience: Audience,
}

/// Passes one line on, until it is both long and interrupted.
struct Stoppable<'a> {
    printer: &'a mut Printer,
    written: usize,
}

impl Stoppable<'_> {
    fn has_stopped(&self) -> bool {
        self.written > SHORT_LINE_BYTES && self.printer.audience.has_interrupted()
    }
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.has_stopped() {
            return Err(io::ErrorKind::WriteZero.into());
        }
        self.printer.out.write(bytes).inspect(|count| self.written += count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.printer.out.flush()
    }
}

/// A bar on standard error, if that is a terminal, which clears itself when dropped.
pub fn progress_bar(what: &str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(total)
        .with_style(style.progress_chars("=> "))
        .with_message(what.to_owned());
    bar.with_finish(indicatif::ProgressFinish::AndClear)
}

impl Printer {
    pub fn new(audience: Audience) -> Self {
        Self { out: BufWriter::new(io::stdout()), audience }
    }

    /// Runs a line to its end and prints what came of it. Requests for help are answered here,
    /// and the others are passed on.
    pub fn run(
        &mut self,
        workbench: &mut Workbench,
        line: &Line,
        echo: &str,
    ) -> io::Result<Result<Option<Request>, Problem>> {
        let outcome = workbench.run(line, echo);
        self.finish_work(workbench)?;
        let moved = matches!(
            line,
            Line::Directive(Directive::Step(_) | Directive::Back(_) | Directive::Visit(_))
        ) && workbench.log.is_empty();
        if moved {
            workbench.log.add(Kind::Notice, workbench.describe_position());
        }
        self.print_log(workbench)?;
        match outcome {
            Ok(Some(Request::Show { lines, .. })) => {
                lines.iter().try_for_each(|line| self.print_line(line))?
            }
            Ok(Some(Request::KeyboardHelp)) => {
                keyboard_help().iter().try_for_each(|line| self.print_line(line))?
            }
            other => return Ok(other),
        }
        Ok(Ok(None))
    }

    fn finish_work(&mut self, workbench: &mut Workbench) -> io::Result<()> {
        let (began, mut bar) = (Instant::now(), None);
        while workbench.work() {
            if self.audience.has_interrupted() {
                workbench.interrupt();
            }
            // A monitor of a day's traffic would otherwise fill the memory.
            if workbench.log.len() > LINES_HELD {
                self.print_log(workbench)?;
            }
            if let Some(progress) = workbench.progress().filter(|_| began.elapsed() > QUIET_FOR) {
                self.out.flush()?;
                bar.get_or_insert_with(|| progress_bar(&progress.what, progress.total))
                    .set_position(progress.done);
            }
        }
        Ok(())
    }

    /// Returns whether anything was printed.
    pub fn print_log(&mut self, workbench: &mut Workbench) -> io::Result<bool> {
        let (mut printed, is_person) = (false, matches!(self.audience, Audience::Person(_)));
        for line in workbench.log.take() {
            match line.kind {
                Kind::Typed => continue,
                Kind::Reply | Kind::Error | Kind::Step => self.print_line(&line.text)?,
                Kind::Expired | Kind::Evicted if is_person => {
                    writeln!(self.out, "({})", line.text)?
                }
                _ if is_person => self.print_line(&line.text)?,
                Kind::Notice | Kind::Problem => {
                    self.out.flush()?;
                    writeln!(io::stderr(), "{}", line.text)?;
                }
                _ => continue,
            }
            printed = true;
        }
        Ok(printed)
    }

    fn print_line(&mut self, text: impl Display) -> io::Result<()> {
        let mut out = Stoppable { printer: self, written: 0 };
        match write!(out, "{text}") {
            Err(error) if !out.has_stopped() => Err(error),
            _ => writeln!(self.out),
        }
    }

    /// Writes at once, with no line end.
    pub fn show(&mut self, text: impl Display) -> io::Result<()> {
        write!(self.out, "{text}")?;
        self.out.flush()
    }
}
