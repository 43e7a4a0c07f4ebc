//! Reading lines that may have come from a slide, a web page or a recorded session.
//!
//! Format 1 takes every word as redis-cli would. Format 2 first tidies the line into that plain
//! form: it does what was plainly meant, and refuses what could mean two things. Text inside
//! straight quotes is never touched, so quoting is always the way to say "this is data".

pub(super) mod foreign;
mod input_method;
mod prompts;
mod remarks;
mod replies;
mod shell;
#[cfg(test)]
mod tests;
mod typography;

use super::line::names_command;
use super::network::NetworkReader;
use super::{Directive, FORMAT_VERSION, Line, words};
use crate::words::{Message, msg, ungrouped};

/// Enough to fill a table, and few enough for each run to be filmed.
pub const MAX_REPEATS: usize = 10_000;
/// A terminal may paste by typing. Lines that come closer together than this are one paste.
pub const PASTE_GAP_MS: u64 = 250;
pub const SKIPPED_REPLIES: Message = msg!("reading-skipped-replies");

/// Reads lines in order. Earlier lines decide the format, and whether a line is a reply.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    mode: Mode,
    /// The number in front of the last command, if it had one.
    last_count: Option<usize>,
    network: NetworkReader,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Commands,
    /// After a line with a prompt, a line without one is a reply.
    Transcript,
    FormatOne,
    /// The input is not a script, so none of it may run.
    Stopped,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub meaning: Meaning,
    /// The line as it was understood, fit to show or keep: printable, and with no password.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Run {
        line: Line,
        times: usize,
    },
    /// A reply that was pasted along with its command.
    Skip,
    Refuse(Message),
    /// The whole input is something other than lines of this language.
    Stop(Message),
}

impl Reading {
    fn new(outcome: Result<Line, Message>, shown: &str) -> Self {
        Self::of_bytes(outcome, shown.as_bytes())
    }

    fn of_bytes(outcome: Result<Line, Message>, shown: &[u8]) -> Self {
        let text = if outcome == Ok(Line::Nothing) { String::new() } else { Line::show(shown) };
        let meaning = outcome.map_or_else(Meaning::Refuse, |line| Meaning::Run { line, times: 1 });
        Self { meaning, text }
    }

    fn unseen(meaning: Meaning) -> Self {
        Self { meaning, text: String::new() }
    }

    /// Bytes that are not UTF-8 do no harm in a comment or a reply, which are left out.
    fn uses_lost_bytes(&self) -> bool {
        let is_lost = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        match &self.meaning {
            Meaning::Run { line: Line::Command(words), .. } => {
                words.iter().any(|word| is_lost(&String::from_utf8_lossy(word)))
            }
            _ => is_lost(&self.text),
        }
    }

    /// What one run of the line is shown as: the text without its count.
    pub fn echo(&self) -> &str {
        match (&self.meaning, self.text.split_once(' ')) {
            (Meaning::Run { times: 2.., .. }, Some((_, command))) => command,
            _ => &self.text,
        }
    }
}

impl Reader {
    pub fn read(&mut self, typed: &[u8]) -> Reading {
        let may_be_networks = match self.mode {
            Mode::Stopped => false,
            Mode::FormatOne => typed.starts_with(b":"),
            Mode::Commands | Mode::Transcript => true,
        };
        if may_be_networks && let Some(outcome) = self.network.read(typed) {
            let meaning =
                outcome.map_or_else(Meaning::Refuse, |line| Meaning::Run { line, times: 1 });
            return Reading::unseen(meaning);
        }
        let mut reading = match self.mode {
            Mode::Stopped => Reading::unseen(Meaning::Skip),
            Mode::FormatOne => {
                let line = Line::trim(typed);
                Reading::of_bytes(Line::parse_trimmed(line), line)
            }
            Mode::Commands | Mode::Transcript => self.read_pasted(typed),
        };
        if let Meaning::Run { line: Line::Directive(Directive::Format(version)), .. } =
            reading.meaning
        {
            match version {
                1 => self.mode = Mode::FormatOne,
                FORMAT_VERSION => self.mode = Mode::Commands,
                _ => reading.meaning = Meaning::Stop(unknown_format(version)),
            }
        }
        if matches!(reading.meaning, Meaning::Stop(_)) {
            self.mode = Mode::Stopped;
        }
        reading
    }

    /// What comes next was typed, or pasted separately, so the lines before say nothing about it.
    pub fn end_paste(&mut self) {
        *self = Self::default();
    }

    /// Whether this unfinished line of a paste may be a reply, and so must not wait for Enter.
    pub fn expects_reply(&self, typed: &[u8]) -> bool {
        let text = String::from_utf8_lossy(typed);
        let text = typography::trim(&text);
        let is_typed_line = prompts::after_redis_prompt(text).is_some()
            || text.starts_with(':')
            || prompts::after_shell_prompt(text).is_some();
        let is_doubtful = self.mode == Mode::Transcript && !is_typed_line;
        !text.is_empty() && (is_doubtful || self.mode == Mode::Stopped)
    }

    fn read_pasted(&mut self, typed: &[u8]) -> Reading {
        if let Some(cause) = foreign::recognize(typed).filter(|_| self.mode == Mode::Commands) {
            return Reading::unseen(Meaning::Stop(cause));
        }
        let lossy = String::from_utf8_lossy(typed);
        let whole = typography::trim(&lossy);
        let prompted = prompts::after_redis_prompt(whole).map(typography::trim);
        let line = prompted.unwrap_or(whole);
        let reading = if line.starts_with(':') {
            let reading = read_directive(line);
            // No reply of an earlier command comes after a directive.
            if matches!(reading.meaning, Meaning::Run { .. }) {
                self.mode = Mode::Commands;
            }
            reading
        } else {
            self.read_command(&typography::straighten(line), prompted.map(|_| Mode::Transcript))
        };
        if typed.contains(&0) {
            Reading::unseen(Meaning::Refuse(msg!("line-has-nul")))
        } else if lossy.as_bytes() != typed && reading.uses_lost_bytes() {
            Reading::unseen(Meaning::Refuse(msg!("reading-not-utf8")))
        } else {
            reading
        }
    }

    /// `begins` is the mode that a prompt in front of the line has asked for.
    fn read_command(&mut self, line: &str, mut begins: Option<Mode>) -> Reading {
        if line.contains('\n') {
            return Reading::unseen(Meaning::Refuse(msg!("reading-soft-line-break")));
        }
        if line.is_empty() || remarks::is_whole_line(line) {
            return Reading::new(Ok(Line::Nothing), "");
        }
        let mut command = Ok(line);
        if !starts_with_command(line) && words::count_in_front(line).is_none() {
            if replies::is_evident(line) {
                return Reading::unseen(Meaning::Skip);
            }
            begins = begins.or(prompts::after_shell_prompt(line).map(|_| Mode::Transcript));
            command = undecorated(line);
        }
        if begins.is_none() && self.mode == Mode::Transcript {
            return match command {
                Ok(command) if replies::could_be_command(command) => {
                    Reading::new(Err(msg!("reading-no-prompt")), command)
                }
                _ => Reading::unseen(Meaning::Skip),
            };
        }
        // Starting redis-cli prints no reply.
        self.mode = begins.filter(|_| command != Ok("")).unwrap_or(self.mode);
        match command {
            Ok(command) => self.read_counted(command),
            // The rest may hold a password, in a place that only a shell would know.
            Err(cause) => {
                let first = line.split([' ', '\t', '=']).next().unwrap_or_default();
                Reading::new(Err(cause), &format!("{first} …"))
            }
        }
    }

    fn read_counted(&mut self, line: &str) -> Reading {
        let counted = words::count_in_front(line);
        let last_count = std::mem::replace(&mut self.last_count, counted.map(|(count, _)| count));
        let Some((count, command)) = counted else { return read_tidied(line) };
        let once = read_tidied(command);
        let meaning = match once.meaning {
            Meaning::Refuse(cause) => Meaning::Refuse(cause),
            _ if !(1..=MAX_REPEATS).contains(&count) => {
                Meaning::Refuse(msg!("reading-count-out-of-range", most = MAX_REPEATS))
            }
            _ if (last_count, count) == (Some(1), 2) => Meaning::Stop(msg!("reading-line-numbers")),
            Meaning::Run { line: line @ Line::Command(_), .. } => {
                Meaning::Run { line, times: count }
            }
            // In quotes, even `exit` is only a word to send.
            _ => match words::split(command.as_bytes()) {
                Ok(words) if command.starts_with('"') => {
                    Meaning::Run { line: Line::Command(words), times: count }
                }
                _ => Meaning::Refuse(msg!("reading-count-needs-command")),
            },
        };
        Reading { meaning, text: format!("{count} {}", once.text) }
    }
}

fn unknown_format(version: u64) -> Message {
    msg!(
        "script-unknown-format",
        version = ungrouped(version),
        program = env!("CARGO_PKG_VERSION"),
        newest = FORMAT_VERSION
    )
}

fn starts_with_command(line: &str) -> bool {
    line.split_ascii_whitespace().next().is_some_and(|first| names_command(first.as_bytes()))
}

/// The command in a line that starts with something else, such as a bullet or `$ redis-cli`.
fn undecorated(line: &str) -> Result<&str, Message> {
    if let Some(command) = shell::command_for_redis_cli(line) {
        return command;
    }
    input_method::check_first_word(line)?;
    match (prompts::after_bullet(line), prompts::after_shell_prompt(line)) {
        (Some(command), _) | (_, Some(command)) if starts_with_command(command) => Ok(command),
        (_, Some("")) => Ok(""),
        (_, Some(_)) => Err(msg!("reading-shell-command")),
        _ if replies::after_mark(line).is_some() => Err(msg!("reading-reply-or-command")),
        _ => Ok(line),
    }
}

fn read_directive(line: &str) -> Reading {
    match Line::parse_trimmed(line.as_bytes()) {
        // Narration and expected replies are text, whatever they hold.
        text @ Ok(Line::Directive(
            Directive::Say(_)
            | Directive::Ask(_)
            | Directive::Translation(..)
            | Directive::Expect(..),
        )) => Reading::new(text, line),
        Ok(Line::Directive(Directive::Teach(part))) if part.is_text() => {
            Reading::new(Ok(Line::Directive(Directive::Teach(part))), line)
        }
        _ => read_tidied(&typography::straighten(line)),
    }
}

/// Reads a line whose spaces and quotes are already plain.
fn read_tidied(line: &str) -> Reading {
    let tidied = remarks::without_comment(line).and_then(|command| {
        typography::check_leftovers(command)?;
        Ok(typography::with_plain_dashes(command))
    });
    match tidied {
        Ok(tidied) => Reading::new(Line::parse_trimmed(tidied.as_bytes()), &tidied),
        Err(cause) => Reading::new(Err(cause), line),
    }
}

/// Whether format 2 might change or refuse this word, were it written without quotes.
pub(super) fn needs_quotes(word: &str) -> bool {
    remarks::is_mark(word) || remarks::starts_like_comment(word) || typography::is_typeset(word)
}
