//! Splitting a line into words, with redis-cli's quoting.

use crate::structures::bytes::Bytes;

/// As many as a network client may send. Each takes memory, however short it is.
const MAX_WORDS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WordError {
    #[error("a quote is opened and never closed")]
    Unclosed,
    #[error("a closing quote must be followed by a space")]
    Crowded,
    #[error("a line may have 1,048,576 words")]
    TooMany,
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
    scan(line).enumerate().map(checked).collect()
}

/// The words of a line that may still be half typed.
pub fn scan(line: &[u8]) -> impl Iterator<Item = Word> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + line[at..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        let (bytes, rest, error) = read_word(&line[start..]);
        at = line.len() - rest.len();
        Some(Word { start, end: at, bytes: Bytes::new(&bytes), error })
    })
}

fn read_word(mut rest: &[u8]) -> (Vec<u8>, &[u8], Option<WordError>) {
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
