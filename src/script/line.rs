//! One line in its plain form, with redis-cli's quoting and nothing guessed.

use super::{Directive, Meaning, Reader, parse_directive, words};
use crate::engine::clients::{may_take_secret, without_secrets};
use crate::engine::command;
use crate::structures::bytes::Bytes;
use crate::words::{Message, msg, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    /// Blank, or a comment.
    Nothing,
    Command(Vec<Bytes>),
    Directive(Directive),
}

impl Line {
    /// Reads a line of format 1. What people type or paste goes through a [`Reader`] instead.
    pub fn parse(line: &[u8]) -> Result<Self, Message> {
        Self::parse_trimmed(Self::trim(line))
    }

    pub(super) fn parse_trimmed(line: &[u8]) -> Result<Self, Message> {
        match line {
            _ if line.contains(&0) => return Err(msg!("line-has-nul")),
            [] | [b'#', ..] => return Ok(Self::Nothing),
            [b':', directive @ ..] => {
                let text =
                    std::str::from_utf8(directive).map_err(|_| msg!("line-directive-not-utf8"))?;
                return parse_directive::parse(text).map(Self::Directive);
            }
            _ => {}
        }
        let words = words::split(line)?;
        let Some((name, rest)) = words.split_first() else { return Ok(Self::Nothing) };
        let is = |word: &str| name.eq_ignore_ascii_case(word.as_bytes());
        Ok(match rest {
            [] if is("exit") => Self::Directive(Directive::Quit),
            [] if is("clear") => Self::Directive(Directive::Clear),
            _ if is("help") || is("?") => {
                let topic: Vec<_> = rest.iter().map(|word| String::from_utf8_lossy(word)).collect();
                Self::Directive(Directive::Help(topic.join(" ")))
            }
            _ => Self::Command(words),
        })
    }

    pub fn is_monitor(&self) -> bool {
        matches!(self, Self::Command(words) if command::find(words).is_some_and(|it| it.name == "MONITOR"))
    }

    /// The line without a byte order mark, surrounding space, or a prompt pasted along with it.
    pub fn trim(line: &[u8]) -> &[u8] {
        let mut line = without_byte_order_mark(line).trim_ascii();
        // Web pages put no-break spaces around and after their prompts.
        let no_break_space = "\u{a0}".as_bytes();
        if let Some(end) =
            line.iter().position(|&byte| byte == b'>').filter(|&end| is_prompt(&line[..end]))
        {
            line = &line[end + 1..];
        }
        while let Some(rest) = line.trim_ascii_start().strip_prefix(no_break_space) {
            line = rest;
        }
        line.trim_ascii_start()
    }

    /// A line's text, fit to show or keep: printable, and with no password even if it is mistyped.
    pub(super) fn show(typed: &[u8]) -> String {
        let is_plain = typed.iter().all(|byte| matches!(byte, b' '..=b'~'))
            && !words::scan(typed).next().is_some_and(|name| may_take_secret(&name.bytes));
        if !is_plain && !typed.starts_with(b":") {
            let words: Vec<Bytes> = words::scan(typed).map(|word| word.bytes).collect();
            let public = without_secrets(&words);
            let is_printable =
                std::str::from_utf8(typed).is_ok_and(|typed| !typed.contains(text::is_unprintable));
            if public != words || !is_printable {
                return Self::join(&public);
            }
        }
        text::printable(typed)
    }

    /// A command as people would type it, which is also how format 1 reads it back.
    pub fn join(words: &[impl AsRef<[u8]>]) -> String {
        let spelled = words.iter().map(AsRef::as_ref).enumerate().map(|(index, word)| {
            let is_like_markup = matches!(word, [b':' | b'#', ..]) || word.contains(&b'>');
            if index == 0 && is_like_markup { text::quoted(word) } else { words::spell(word) }
        });
        spelled.collect::<Vec<_>>().join(" ")
    }

    /// A command as a line that a [`Reader`] reads back as the same words.
    pub fn spell(words: &[impl AsRef<[u8]>]) -> String {
        let joined = Self::join(words);
        let Some((name, arguments)) = words.split_first() else { return joined };
        let name = name.as_ref();
        let is_read_back = || {
            let line = Self::Command(words.iter().map(|word| Bytes::new(word.as_ref())).collect());
            Reader::default().read(joined.as_bytes()).meaning == Meaning::Run { line, times: 1 }
        };
        if names_command(name) || is_read_back() {
            return joined;
        }
        // After a count, a quoted word cannot be taken for a reply, a prompt or a directive.
        format!("1 {} {}", text::quoted(name), Self::join(arguments)).trim_end().to_owned()
    }
}

pub(super) fn names_command(word: &[u8]) -> bool {
    command::find(&[word]).is_some() || !command::subcommands(word).is_empty()
}

/// `redis`, `127.0.0.1:6379`, `redis 127.0.0.1:6379[2]`, `localhost:6379(TX)`, or nothing at all.
fn is_prompt(text: &[u8]) -> bool {
    let text = text.strip_prefix(b"redis ").unwrap_or(text);
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b".:-_[]()".contains(byte);
    text.iter().all(is_name) && text.first() != Some(&b':')
}

pub fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// Lines that end in LF, CRLF or CR.
pub fn split_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.split(|&byte| byte == b'\n');
    lines.flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn a_pasted_prompt_is_not_part_of_the_command() {
        let get = Line::parse(b"GET a>b");
        assert_eq!(get, Ok(Line::Command(vec!["GET".into(), "a>b".into()])));
        for prompt in [
            "redis> ",
            "127.0.0.1:6379> ",
            "redis 127.0.0.1:6379[2]> ",
            "> ",
            "\u{feff}",
            "localhost:6379(TX)>\u{a0}",
        ] {
            assert_eq!(Line::parse(format!("{prompt}GET a>b").as_bytes()), get, "{prompt}");
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_line_of_any_fragments_parses_or_gets_a_printable_error(
            name in prop::sample::select(crate::script::directive::DIRECTIVES.iter().map(|d| d.name).collect::<Vec<_>>()),
            rest in r#"( ?(ttl|keys|rate|zipf|on|-|\.\.|\.|ms|s|h|[0-9]{1,22}|e9|nan|inf|"|'|\\|한|\x1b)){0,6}"#,
        ) {
            if let Err(message) = Line::parse(format!(":{name} {rest}").as_bytes()) {
                let message = message.to_string();
                prop_assert!(!message.is_empty() && !message.contains(text::is_unprintable));
            }
        }
    }
}
