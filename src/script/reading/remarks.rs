//! Comments, on a line of their own or after a command.

use crate::engine::command::{self, Class, Command, Flags};
use crate::script::words::{self, Word};
use crate::words::text::{clip, printable};
use crate::words::{Message, msg};

/// Slides start a remark with these too, but they are as likely to be data.
const DOUBTFUL_MARKS: [&str; 12] =
    ["--", "->", "-->", "=>", "<-", "<--", "/*", "→", "←", "⇒", "※", "＃"];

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

/// `#redis` and `//host` are data wherever the command has room for them.
pub fn starts_like_comment(word: &str) -> bool {
    word.starts_with('#') || word.starts_with("//")
}

/// A comment starts outside quotes and after a whole command: at a mark that stands alone with
/// more text after it, or at any mark where the command can take no more data.
pub fn without_comment(line: &str) -> Result<&str, Message> {
    let is_notable = |word| is_mark(word) || starts_like_comment(word) || word == "\\";
    if !line.split_ascii_whitespace().any(is_notable) {
        return Ok(line);
    }
    let words: Vec<Word> = words::scan(line.as_bytes()).take(words::MAX_WORDS + 1).collect();
    let spelled = |word: &Word| &line[word.start..word.end];
    let name: Vec<&[u8]> = words.iter().take(2).map(|word| &*word.bytes).collect();
    let command = command::find(&name);
    for (place, word) in words.iter().enumerate() {
        let (mark, next) = (spelled(word), words.get(place + 1).map(spelled));
        let follows_whole_command = command.is_none_or(|command| command.accepts(place));
        let may_start_comment = follows_whole_command && starts_like_comment(mark);
        let uncommented = Ok(line[..word.start].trim_ascii_end());
        match next {
            _ if may_start_comment && command.is_some_and(takes_no_more_data) => {
                return uncommented;
            }
            None if mark == "\\" => return Err(msg!("reading-continued-line")),
            None => {}
            Some(_) if mark == "#" && is_sort_pattern(&words[..place]) => {}
            Some(_) if starts_comment(mark) && follows_whole_command => return uncommented,
            Some(_) if starts_comment(mark) => {
                return Err(msg!("reading-comment-cuts-command", mark = mark));
            }
            // To take `DEL a #keep the rest` for data would lose keys.
            Some(next)
                if follows_whole_command && is_mark(mark)
                    || may_start_comment
                        && command.is_some_and(deletes)
                        && !starts_like_comment(next) =>
            {
                return Err(msg!("reading-doubtful-mark", mark = clip(&printable(mark), 40)));
            }
            Some(_) => {}
        }
    }
    Ok(line)
}

/// Once it is whole.
fn takes_no_more_data(command: &Command) -> bool {
    command.arity > 0 || command.flags.contains(Flags::ENDS_IN_OPTIONS)
}

fn deletes(command: &Command) -> bool {
    command.class == Class::Delete
}

/// In `SORT list GET #`, the sign stands for the element itself.
fn is_sort_pattern(before: &[Word]) -> bool {
    let is = |word: &Word, name: &str| word.bytes.eq_ignore_ascii_case(name.as_bytes());
    matches!(before, [first, _, .., last]
        if (is(first, "SORT") || is(first, "SORT_RO")) && (is(last, "GET") || is(last, "BY")))
}
