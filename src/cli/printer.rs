//! A workbench's log as plain text, for `run` and `repl`.

use std::io::{self, BufWriter, Stdout, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::script::{Directive, Line};
use crate::ui::keyboard_help;
use crate::workbench::{Kind, Request, Workbench};

/// Work that ends sooner than this needs no progress bar.
const QUIET_FOR: Duration = Duration::from_millis(300);

/// Lines that long work may gather before they are printed.
const LINES_HELD: usize = 1000;

pub struct Printer {
    out: BufWriter<Stdout>,
    /// A person is reading. Otherwise standard output gets only the replies.
    is_chatty: bool,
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
    pub fn new(is_chatty: bool) -> Self {
        Self { out: BufWriter::new(io::stdout()), is_chatty }
    }

    /// Runs a line to its end and prints what came of it. Requests for help are answered here,
    /// and the others are passed on.
    pub fn run(
        &mut self,
        workbench: &mut Workbench,
        line: &Line,
        echo: &str,
    ) -> io::Result<Result<Option<Request>, String>> {
        let outcome = workbench.run(line, echo);
        self.finish_work(workbench)?;
        let moved = matches!(line, Line::Directive(Directive::Step(_) | Directive::Back(_)))
            && workbench.log.is_empty();
        if moved {
            workbench.log.add(Kind::Notice, workbench.describe_position());
        }
        self.print_log(workbench)?;
        let lines = match outcome {
            Ok(Some(Request::Show { lines, .. })) => lines,
            Ok(Some(Request::KeyboardHelp)) => keyboard_help(),
            other => return Ok(other),
        };
        writeln!(self.out, "{}", lines.join("\n"))?;
        Ok(Ok(None))
    }

    fn finish_work(&mut self, workbench: &mut Workbench) -> io::Result<()> {
        let (began, mut bar) = (Instant::now(), None);
        while workbench.work() {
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
        let mut printed = false;
        for line in workbench.log.take() {
            match line.kind {
                Kind::Typed => continue,
                Kind::Reply | Kind::Error | Kind::Step => writeln!(self.out, "{}", line.text)?,
                Kind::Expired | Kind::Evicted if self.is_chatty => {
                    writeln!(self.out, "({})", line.text)?
                }
                _ if self.is_chatty => writeln!(self.out, "{}", line.text)?,
                Kind::Notice | Kind::Problem => self.complain(&line.text)?,
                _ => continue,
            }
            printed = true;
        }
        Ok(printed)
    }

    /// Writes to standard error, after everything printed so far.
    pub fn complain(&mut self, text: &str) -> io::Result<()> {
        self.out.flush()?;
        writeln!(io::stderr(), "{text}")
    }

    /// Writes at once, with no line end.
    pub fn show(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())?;
        self.out.flush()
    }
}
