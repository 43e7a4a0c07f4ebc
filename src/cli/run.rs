//! `keyglass run`.

use std::path::Path;

use anyhow::Result;

use super::printer::{Audience, Printer};
use super::script_source::{self, ScriptSource};
use super::what_if::WhatIfArgs;
use crate::script::network::Replay;
use crate::script::{Directive, Line, Meaning, Opening, Reader, Script, ScriptLine};
use crate::trace::Timestamp;
use crate::workbench::{Problem, Request, Setup, Workbench};

pub fn run(path: &Path, opening: Opening, what_if: &WhatIfArgs, setup: Setup) -> Result<()> {
    let script = match script_source::built_in(path)? {
        Some(lesson) => lesson,
        None => {
            let mut source = ScriptSource::open(path)?;
            match start_of_log(&mut source)? {
                Some(start) if !has_directives(path)? => {
                    return stream(source, Opening { start, ..opening }, what_if, setup);
                }
                _ => source.into_script(opening)?,
            }
        }
    };
    run_script(&what_if.apply(script), setup)
}

fn run_script(script: &Script, setup: Setup) -> Result<()> {
    use Directive::*;
    // Films and the journal cost time, so they are kept only for a script that uses them.
    let goes_back =
        script.has(|directive| matches!(directive, Step(_) | Back(_) | Branch | Open(_)));
    let films = setup.explain
        || goes_back
        || script.has(|directive| matches!(directive, Expect(check, _) if check.is_of_a_step()));
    let journal = (goes_back && script.is_replay())
        || script.has(|directive| {
            matches!(directive, Undo | Branch | Open(_) | Filter(_))
                || (goes_back && matches!(directive, Inspect(_)))
        });
    let mut runner = Runner::new(script.opening, Setup { films, journal, ..setup }, &script.name);
    for line in &script.lines {
        if !runner.run(line)? {
            break;
        }
    }
    Ok(runner.printer.show("")?)
}

/// The time of the first line, if the input is a MONITOR log with no command before it.
fn start_of_log(source: &mut ScriptSource) -> Result<Option<Timestamp>> {
    let mut reader = Reader::default();
    while let Some(typed) = source.peek_further()? {
        match reader.read(typed).meaning {
            Meaning::Skip | Meaning::Run { line: Line::Nothing, .. } => {}
            Meaning::Run { line, .. } if line.is_monitor() => {}
            Meaning::Run { line, .. } => return Ok(Replay::of(&line).and_then(Replay::logged_at)),
            Meaning::Refuse(_) | Meaning::Stop(_) => break,
        }
    }
    Ok(None)
}

/// Somebody may have added a line such as `:filter`, which needs the past. A pipe is not read twice.
fn has_directives(path: &Path) -> Result<bool> {
    if path.as_os_str() != "-" && path.is_file() {
        let mut source = ScriptSource::open(path)?;
        while let Some(line) = source.next_line()? {
            if line.trim_ascii_start().starts_with(b":") {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// A log may be endless, so each line runs as it is read, and none is kept.
fn stream(
    mut source: ScriptSource,
    opening: Opening,
    what_if: &WhatIfArgs,
    setup: Setup,
) -> Result<()> {
    let setup = Setup { films: setup.explain, journal: false, ..setup };
    let (mut runner, mut reader) = (Runner::new(opening, setup, &source.name), Reader::default());
    let unshown = |number, line| ScriptLine { number, line, text: String::new() };
    if let Some(plan) = what_if.split.clone() {
        runner.run(&unshown(1, Line::Directive(Directive::Split(Some(plan.held())))))?;
    }
    let mut number = 0;
    while let Some(typed) = source.next_line()? {
        number += 1;
        let goes_on = match reader.read(typed).meaning {
            Meaning::Run { line: Line::Directive(directive), .. }
                if directive.needs_a_terminal() =>
            {
                runner.fail(Directive::ONLY_AT_A_TERMINAL.into(), number)?
            }
            Meaning::Run { line, times } if !line.is_monitor() => {
                let line = unshown(number, line);
                (0..times).try_fold(true, |goes_on, _| anyhow::Ok(goes_on && runner.run(&line)?))?
            }
            Meaning::Run { .. } | Meaning::Skip => true,
            Meaning::Refuse(cause) | Meaning::Stop(cause) => runner.fail(cause.into(), number)?,
        };
        if !goes_on {
            break;
        }
        if !source.has_more_at_hand() {
            runner.printer.show("")?;
        }
    }
    Ok(runner.printer.show("")?)
}

struct Runner {
    workbench: Workbench,
    printer: Printer,
    name: String,
}

impl Runner {
    fn new(opening: Opening, setup: Setup, name: &str) -> Self {
        let mut workbench = Workbench::new(opening, setup);
        if !setup.films {
            workbench.engine_mut().forgo_chronicle();
        }
        workbench.begin_script();
        Self { workbench, printer: Printer::new(Audience::Program), name: name.to_owned() }
    }

    /// Returns whether to go on.
    fn run(&mut self, line: &ScriptLine) -> Result<bool> {
        let outcome = self.printer.run(&mut self.workbench, &line.line, &line.text)?;
        match outcome.and_then(|request| self.workbench.check_limits().map(|()| request)) {
            Ok(request) => Ok(request != Some(Request::Quit)),
            Err(problem) => self.fail(problem, line.number),
        }
    }

    fn fail(&self, problem: Problem, number: usize) -> Result<bool> {
        Err(problem.at(&self.name, number).into())
    }
}
