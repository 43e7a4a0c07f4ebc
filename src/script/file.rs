//! A whole script, checked before any of it runs.

use super::amounts::MAX_DURATION_MS;
use super::outline::Outline;
use super::teaching::Part;
use super::{Directive, LessonHash, Line, ScriptBuilder, split_lines, translation};
use crate::engine::Preset;
use crate::trace::Timestamp;
use crate::words::{Message, msg};

/// The version of the language that `:save` writes, and the newest that is read.
pub const FORMAT_VERSION: u64 = 2;
/// Twice the most that `:save` keeps to write.
pub const MAX_SCRIPT_BYTES: usize = 256 << 20;
/// A checked line takes a few hundred bytes, however short it is.
const MAX_LINES: usize = 2_000_000;
/// A word takes at least 24 bytes, so these take half a gigabyte.
const MAX_WORDS: usize = 20_000_000;
/// What one script may fill and wait in all, so that a stranger's is safe to play.
const MAX_FILLED_KEYS: usize = 10_000_000;
const MAX_WAITED_MS: i64 = 10 * MAX_DURATION_MS;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}:{line}: {message}")]
pub struct ScriptError {
    pub name: String,
    pub line: usize,
    pub message: Message,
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

impl Opening {
    /// Takes a directive that may open a script, and returns whether it was one.
    pub fn take(&mut self, directive: &Directive) -> bool {
        match *directive {
            Directive::Format(version) => self.format = version,
            Directive::Preset(preset) => self.preset = preset,
            Directive::Seed(seed) => self.seed = seed,
            Directive::Start(start) => self.start = start,
            _ => return false,
        }
        true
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
    pub hash: LessonHash,
    pub opening: Opening,
    /// In the order in which they are played.
    pub lines: Vec<ScriptLine>,
    pub outline: Outline,
}

impl Script {
    /// The script's own `:preset`, `:seed` and `:start` lines override `opening`.
    pub fn parse(name: &str, source: &[u8], opening: Opening) -> Result<Self, ScriptError> {
        let mut builder = ScriptBuilder::new(name, opening);
        split_lines(source).try_for_each(|typed| builder.add(typed))?;
        builder.finish()
    }

    /// Only a script that `may_open` takes a line such as `:seed`.
    pub(super) fn add(
        &mut self,
        line: ScriptLine,
        times: usize,
        may_open: bool,
    ) -> Result<(), Message> {
        match &line.line {
            Line::Directive(directive) if may_open && self.opening.take(directive) => {}
            Line::Directive(Directive::Translation(language, text)) => {
                match self.lines.last_mut() {
                    Some(above) => translation::attach(&mut above.line, *language, text)?,
                    // The second line translates the title in the first.
                    None if line.number == 2 => {}
                    None => return Err(translation::misplaced(*language)),
                }
            }
            Line::Directive(Directive::Format(_) | Directive::Seed(_) | Directive::Start(_)) => {
                return Err(msg!("script-opening-too-late"));
            }
            Line::Directive(directive) if directive.needs_a_terminal() => {
                return Err(Directive::ONLY_AT_A_TERMINAL);
            }
            _ => self.lines.extend(std::iter::repeat_n(line, times)),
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
pub(super) struct Demands {
    lines: usize,
    words: usize,
    bytes: usize,
    keys: usize,
    pub waited_ms: i64,
}

impl Demands {
    /// A repeated line counts as that many lines.
    pub fn add(&mut self, line: &Line, times: usize, bytes: usize) -> Result<(), Message> {
        match line {
            Line::Directive(Directive::Teach(Part::Then(inner) | Part::Solution(inner))) => {
                return self.add(&inner.line, times, bytes);
            }
            Line::Command(words) => {
                self.words = self.words.saturating_add(words.len().saturating_mul(times))
            }
            Line::Directive(Directive::Fill(fill)) => self.keys += fill.count,
            Line::Directive(Directive::Wait(ms)) => self.waited_ms += ms,
            _ => {}
        }
        self.lines += times;
        self.bytes = self.bytes.saturating_add(bytes.saturating_mul(times));
        if self.lines > MAX_LINES {
            Err(msg!("script-too-many-lines", most = MAX_LINES))
        } else if self.words > MAX_WORDS {
            Err(msg!("script-too-many-words", most = MAX_WORDS))
        } else if self.bytes > MAX_SCRIPT_BYTES {
            Err(msg!("script-repeats-too-much", mebibytes = MAX_SCRIPT_BYTES >> 20))
        } else if self.keys > MAX_FILLED_KEYS {
            Err(msg!("script-fills-too-much", most = MAX_FILLED_KEYS))
        } else if self.waited_ms > MAX_WAITED_MS {
            Err(msg!("script-waits-too-long"))
        } else {
            Ok(())
        }
    }
}
