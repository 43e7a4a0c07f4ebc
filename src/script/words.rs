//! Splitting a line into words, with redis-cli's quoting.

use super::reading::needs_quotes;
use crate::structures::bytes::Bytes;
use crate::words::{Message, msg, text};

/// As many as a network client may send. Each takes memory, however short it is.
pub(super) const MAX_WORDS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordError {
    Unclosed,
    Crowded,
    TooMany,
}

impl From<WordError> for Message {
    fn from(error: WordError) -> Self {
        match error {
            WordError::Unclosed => msg!("line-unclosed-quote"),
            WordError::Crowded => msg!("line-crowded-quote"),
            WordError::TooMany => msg!("line-too-many-words", most = MAX_WORDS),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// Where it starts in the line, its quotes included.
    pub start: usize,
    pub end: usize,
    pub bytes: Bytes,
    pub error: Option<WordError>,
}

pub fn split(line: &[u8]) -> Result<Vec<Bytes>, WordError> {
    let checked = |(index, word): (usize, Word)| {
        word.error
            .or((index == MAX_WORDS).then_some(WordError::TooMany))
            .map_or(Ok(word.bytes), Err)
    };
    let mut words: Vec<Bytes> = scan(line).enumerate().map(checked).collect::<Result<_, _>>()?;
    // A script keeps the words of all its lines.
    words.shrink_to_fit();
    Ok(words)
}

/// The words of a line that may still be half typed.
pub fn scan(line: &[u8]) -> impl Iterator<Item = Word> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + line[at..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        let (bytes, rest, error) = read_word(&line[start..]);
        at = line.len() - rest.len();
        Some(Word { start, end: at, bytes, error })
    })
}

/// An argument as text that every format reads back unchanged: quoted only if it has to be.
pub fn spell(word: &[u8]) -> String {
    match std::str::from_utf8(word) {
        Ok(bare) if !needs_quotes(bare) => text::word(word),
        _ => text::quoted(word),
    }
}

/// The 3 of `3 INCR c`, and the rest.
pub(super) fn count_in_front(line: &str) -> Option<(usize, &str)> {
    let (count, rest) = line.split_once([' ', '\t'])?;
    let is_count = !count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit());
    is_count.then(|| (count.parse().unwrap_or(usize::MAX), rest.trim_ascii_start()))
}

/// How far a text that starts with a quote is quoted.
pub(super) fn quoted_length(text: &[u8]) -> usize {
    text.len() - read_word(text).1.len()
}

fn read_word(text: &[u8]) -> (Bytes, &[u8], Option<WordError>) {
    let is_bare = |byte: &&u8| !byte.is_ascii_whitespace() && !matches!(byte, b'"' | b'\'');
    let (bare, rest) = text.split_at(text.iter().take_while(is_bare).count());
    if rest.first().is_none_or(u8::is_ascii_whitespace) {
        return (Bytes::new(bare), rest, None);
    }
    let (word, rest, error) = read_word_with_quotes(text);
    (Bytes::new(&word), rest, error)
}

fn read_word_with_quotes(mut rest: &[u8]) -> (Vec<u8>, &[u8], Option<WordError>) {
    let (mut word, mut quote) = (Vec::new(), None);
    loop {
        let byte;
        (byte, rest) = match (quote, rest) {
            (_, []) => return (word, rest, quote.map(|_| WordError::Unclosed)),
            (None, [space, ..]) if space.is_ascii_whitespace() => return (word, rest, None),
            (None, [opening @ (b'"' | b'\''), after @ ..]) => {
                (quote, rest) = (Some(*opening), after);
                continue;
            }
            (Some(opening), [closing, after @ ..]) if *closing == opening => {
                let crowded = after.first().is_some_and(|next| !next.is_ascii_whitespace());
                return (word, after, crowded.then_some(WordError::Crowded));
            }
            (Some(b'"'), [b'\\', escaped @ ..]) if !escaped.is_empty() => unescape(escaped),
            (Some(b'\''), [b'\\', byte @ b'\'', after @ ..]) | (_, [byte, after @ ..]) => {
                (*byte, after)
            }
        };
        word.push(byte);
    }
}

/// Reads what follows a backslash inside double quotes.
fn unescape(text: &[u8]) -> (u8, &[u8]) {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    if let [b'x', high, low, rest @ ..] = text
        && let (Some(high), Some(low)) = (digit(high), digit(low))
    {
        return ((high * 16 + low) as u8, rest);
    }
    match text {
        [b'n', rest @ ..] => (b'\n', rest),
        [b'r', rest @ ..] => (b'\r', rest),
        [b't', rest @ ..] => (b'\t', rest),
        [b'a', rest @ ..] => (0x07, rest),
        [b'b', rest @ ..] => (0x08, rest),
        [byte, rest @ ..] => (*byte, rest),
        [] => (b'\\', text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoting_is_that_of_redis_cli() {
        let words = split(br#" SET  "a b\x41\xZZ\n" 'it\'s \n' a"b c" "" "#).unwrap();
        assert_eq!(words, ["SET", "a bAxZZ\n", r"it's \n", "ab c", ""].map(Bytes::from));
        assert_eq!(split(br#"GET "a"#), Err(WordError::Unclosed));
        assert_eq!(split(br#"GET "a"b"#), Err(WordError::Crowded));
    }
}
