//! Comments, on a line of their own or after a command.

use crate::engine::command;
use crate::script::words::{self, Word};
use crate::words::{Message, msg};

/// Slides start a remark with these too, but they are as likely to be data.
const DOUBTFUL_MARKS: [&str; 11] = ["--", "->", "-->", "=>", "<-", "<--", "/*", "→", "←", "⇒", "※"];

/// A comment, or the fence around a block of Markdown.
pub fn is_whole_line(line: &str) -> bool {
    line == "--" || ["#", "//", "-- ", "```"].iter().any(|mark| line.starts_with(mark))
}

fn starts_comment(word: &str) -> bool {
    word == "//" || word.bytes().all(|byte| byte == b'#')
}

pub fn is_mark(word: &str) -> bool {
    starts_comment(word) || DOUBTFUL_MARKS.contains(&word)
}

/// A comment starts at a mark that stands alone, outside quotes, with more text after it.
pub fn without_comment(line: &str) -> Result<&str, Message> {
    if !line.split_ascii_whitespace().any(|word| is_mark(word) || word == "\\") {
        return Ok(line);
    }
    let mut before: Vec<Word> = Vec::new();
    for word in words::scan(line.as_bytes()).take(words::MAX_WORDS + 1) {
        match (&line[word.start..word.end], word.end == line.len()) {
            ("\\", true) => {
                return Err(msg!("reading-continued-line"));
            }
            (_, true) => {}
            ("#", _) if is_sort_pattern(&before) => {}
            (mark, _) if starts_comment(mark) && is_whole_command(&before) => {
                return Ok(line[..word.start].trim_ascii_end());
            }
            (mark, _) if starts_comment(mark) => {
                return Err(msg!("reading-comment-cuts-command", mark = mark));
            }
            (mark, _) if is_mark(mark) && is_whole_command(&before) => {
                return Err(msg!("reading-doubtful-mark", mark = mark));
            }
            _ => {}
        }
        before.push(word);
    }
    Ok(line)
}

/// Whether these words are as many as their command takes.
fn is_whole_command(words: &[Word]) -> bool {
    let name: Vec<&[u8]> = words.iter().take(2).map(|word| &*word.bytes).collect();
    name.is_empty() || command::find(&name).is_none_or(|command| command.accepts(words.len()))
}

/// In `SORT list GET #`, the sign stands for the element itself.
fn is_sort_pattern(before: &[Word]) -> bool {
    let is = |word: &Word, name: &str| word.bytes.eq_ignore_ascii_case(name.as_bytes());
    matches!(before, [first, _, .., last]
        if (is(first, "SORT") || is(first, "SORT_RO")) && (is(last, "GET") || is(last, "BY")))
}
