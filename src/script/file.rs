//! A whole script, checked before any of it runs.

use super::amounts::MAX_DURATION_MS;
use super::{Directive, Line, split_lines};
use crate::engine::Preset;
use crate::trace::Timestamp;
use crate::words::text::{number, printable};

/// The version of the language that `:save` writes, and the newest that is read.
pub const FORMAT_VERSION: u64 = 1;
/// Twice the most that `:save` keeps to write.
pub const MAX_SCRIPT_BYTES: usize = 256 << 20;
/// A checked line takes a few hundred bytes, however short it is.
const MAX_LINES: usize = 2_000_000;
/// What one script may fill and wait in all, so that a stranger's is safe to play.
const MAX_FILLED_KEYS: usize = 10_000_000;
const MAX_WAITED_MS: i64 = 10 * MAX_DURATION_MS;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}:{line}: {message}")]
pub struct ScriptError {
    pub name: String,
    pub line: usize,
    pub message: String,
}

/// What an engine starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub preset: Preset,
    pub seed: u64,
    pub start: Timestamp,
    /// The version of the language, which also decides the prices of `total` accounting.
    pub format: u64,
}

impl Default for Opening {
    /// Fixed, so that a demo repeats: the clock starts at 2026-01-01 00:00 UTC.
    fn default() -> Self {
        Self {
            preset: Preset::Textbook,
            seed: 6379,
            start: Timestamp(1_767_225_600_000),
            format: FORMAT_VERSION,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScriptLine {
    pub number: usize,
    pub line: Line,
    /// As it is shown when typed.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub name: String,
    pub opening: Opening,
    pub lines: Vec<ScriptLine>,
}

impl Script {
    /// The script's own `:preset`, `:seed` and `:start` lines override `opening`.
    pub fn parse(name: &str, source: &[u8], opening: Opening) -> Result<Self, ScriptError> {
        let mut script = Self { name: printable(name), opening, lines: Vec::new() };
        let mut demands = Demands::default();
        for (number, text) in (1..).zip(split_lines(source)) {
            Line::parse(text)
                .and_then(|line| demands.add(&line).and_then(|()| script.add(number, line, text)))
                .map_err(|message| script.error_at(number, message))?;
        }
        Ok(script)
    }

    pub fn error_at(&self, line: usize, message: String) -> ScriptError {
        ScriptError { name: self.name.clone(), line, message }
    }

    fn add(&mut self, number: usize, line: Line, text: &[u8]) -> Result<(), String> {
        match (&line, self.lines.is_empty()) {
            (Line::Nothing, _) => {}
            (Line::Directive(Directive::Format(version @ 1..=FORMAT_VERSION)), true) => {
                self.opening.format = *version
            }
            (Line::Directive(Directive::Format(version)), true) => {
                return Err(format!(
                    "this script is in format {version}, and keyglass {} reads format {FORMAT_VERSION}; \
                     a newer format needs a newer keyglass",
                    env!("CARGO_PKG_VERSION")
                ));
            }
            (Line::Directive(Directive::Preset(preset)), true) => self.opening.preset = *preset,
            (Line::Directive(Directive::Seed(seed)), true) => self.opening.seed = *seed,
            (Line::Directive(Directive::Start(start)), true) => self.opening.start = *start,
            (
                Line::Directive(Directive::Format(_) | Directive::Seed(_) | Directive::Start(_)),
                false,
            ) => {
                return Err(":format, :seed and :start must come before anything else".to_owned());
            }
            (Line::Directive(directive), _) if directive.needs_a_terminal() => {
                return Err(Directive::NEEDS_A_TERMINAL.to_owned());
            }
            _ => {
                let text = Line::echo(text);
                self.lines.push(ScriptLine { number, line, text });
            }
        }
        Ok(())
    }

    pub fn has(&self, wanted: impl Fn(&Directive) -> bool) -> bool {
        self.lines
            .iter()
            .any(|line| matches!(&line.line, Line::Directive(directive) if wanted(directive)))
    }
}

#[derive(Default)]
struct Demands {
    lines: usize,
    keys: usize,
    waited_ms: i64,
}

impl Demands {
    fn add(&mut self, line: &Line) -> Result<(), String> {
        match line {
            Line::Directive(Directive::Fill(fill)) => self.keys += fill.count,
            Line::Directive(Directive::Wait(ms)) => self.waited_ms += ms,
            _ => {}
        }
        self.lines += usize::from(*line != Line::Nothing);
        if self.lines > MAX_LINES {
            return Err(format!(
                "a script may have {} lines; piped into keyglass repl, it may have any number",
                number(MAX_LINES)
            ));
        }
        if self.keys > MAX_FILLED_KEYS {
            return Err(format!("a script may fill {} keys in all", number(MAX_FILLED_KEYS)));
        }
        if self.waited_ms > MAX_WAITED_MS {
            return Err("a script may wait ten years in all".to_owned());
        }
        Ok(())
    }
}
