use super::{Directive, parse_directive, words};
use crate::engine::clients::without_secrets;
use crate::structures::bytes::Bytes;
use crate::words::text;

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    /// Blank, or a comment.
    Nothing,
    Command(Vec<Bytes>),
    Directive(Directive),
}

impl Line {
    pub fn parse(line: &[u8]) -> Result<Self, String> {
        if line.contains(&0) {
            return Err(r#"this line has a NUL byte: save the file as UTF-8 rather than UTF-16, or write the byte as "\x00""#.to_owned());
        }
        let line = Self::trim(line);
        match line {
            [] | [b'#', ..] => return Ok(Self::Nothing),
            [b':', directive @ ..] => {
                let text = std::str::from_utf8(directive)
                    .map_err(|_| "a directive must be UTF-8 text; save the file as UTF-8")?;
                return parse_directive::parse(text).map(Self::Directive);
            }
            _ => {}
        }
        let words = words::split(line).map_err(|error| error.to_string())?;
        Ok(match (&*words[0].to_ascii_lowercase(), words.len()) {
            (b"exit" | b"quit", 1) => Self::Directive(Directive::Quit),
            (b"clear", 1) => Self::Directive(Directive::Clear),
            (b"help" | b"?", _) => {
                let topic: Vec<_> =
                    words[1..].iter().map(|word| String::from_utf8_lossy(word)).collect();
                Self::Directive(Directive::Help(topic.join(" ")))
            }
            _ => Self::Command(words),
        })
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
    pub fn echo(typed: &[u8]) -> String {
        let typed = Self::trim(typed);
        if !typed.starts_with(b":") {
            let words: Vec<Bytes> = words::scan(typed).map(|word| word.bytes).collect();
            let public = without_secrets(&words.iter().map(|word| &**word).collect::<Vec<_>>());
            let is_printable =
                std::str::from_utf8(typed).is_ok_and(|typed| !typed.contains(text::is_unprintable));
            if public != words || !is_printable {
                return Self::spell(&public);
            }
        }
        text::printable(typed)
    }

    /// A command as a line that parses back to the same words.
    pub fn spell(words: &[impl AsRef<[u8]>]) -> String {
        let mut spelled: Vec<String> = words.iter().map(|word| text::word(word.as_ref())).collect();
        if let Some(first) =
            spelled.first_mut().filter(|first| first.starts_with([':', '#']) || first.contains('>'))
        {
            *first = text::quoted(words[0].as_ref());
        }
        spelled.join(" ")
    }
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
        fn any_words_survive_being_spelled(
            words in prop::collection::vec(prop_oneof![
                prop::collection::vec(any::<u8>(), 0..6),
                "[:#> a\"'\\\\\u{a0}\u{feff}한]{0,4}".prop_map(String::into_bytes),
            ], 1..4),
        ) {
            let spelled = Line::spell(&words);
            prop_assume!(words[0] != b"?" && words[0] != b"redis");
            let expected = words.iter().map(|word| Bytes::new(word)).collect();
            prop_assert_eq!(Line::parse(spelled.as_bytes()), Ok(Line::Command(expected)));
        }

        #[test]
        fn a_line_of_any_fragments_parses_or_gets_a_printable_error(
            name in prop::sample::select(crate::script::directive::DIRECTIVES.iter().map(|d| d.name).collect::<Vec<_>>()),
            rest in r#"( ?(ttl|keys|rate|zipf|on|-|\.\.|\.|ms|s|h|[0-9]{1,22}|e9|nan|inf|"|'|\\|한|\x1b)){0,6}"#,
        ) {
            if let Err(message) = Line::parse(format!(":{name} {rest}").as_bytes()) {
                prop_assert!(!message.is_empty() && !message.contains(text::is_unprintable));
            }
        }
    }
}
