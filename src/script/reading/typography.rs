//! Undoing what word processors and web pages do to spaces, quotes and dashes.

use std::borrow::Cow;

use crate::engine::clients::without_secrets;
use crate::script::words::{self, Word};
use crate::words::text::{clip, printable};
use crate::words::{Message, msg};

const DOUBLE_QUOTES: [char; 4] = ['“', '”', '„', '＂'];
const SINGLE_QUOTES: [char; 2] = ['‘', '’'];
const DASHES: [char; 7] = ['‐', '‑', '‒', '–', '—', '−', '－'];
/// It starts the colour codes in a saved terminal session.
const ESCAPE: char = '\x1b';
const HTML_ESCAPES: [&str; 3] = ["&quot;", "&#34;", "&#39;"];

/// Any kind of space. Korean input methods type the Hangul filler as a blank.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{3164}'
}

/// Shift-Enter on a slide, and the line ends of Unicode.
fn is_soft_line_break(c: char) -> bool {
    matches!(c, '\x0b' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Zero-width spaces, soft hyphens, byte order marks, and marks of writing direction.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// Invisible too, but part of the spelling of emoji and of some languages.
fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}')
}

fn is_wide_digit(c: char) -> bool {
    ('０'..='９').contains(&c)
}

/// Whether a word holds anything that this module looks at.
pub fn is_typeset(word: &str) -> bool {
    let is_special = |c: char| {
        is_blank(c) || is_invisible(c) || is_joiner(c) || is_wide_digit(c) || DASHES.contains(&c)
    };
    word.contains(is_special)
        || word.contains(DOUBLE_QUOTES)
        || word.contains(SINGLE_QUOTES)
        || HTML_ESCAPES.iter().any(|escape| word.starts_with(escape))
}

pub fn trim(line: &str) -> &str {
    line.trim_matches(|c| is_blank(c) || is_invisible(c))
}

/// Outside straight quotes, makes every space plain, drops what is invisible, and turns each pair
/// of curly quotes into straight ones. A soft line break becomes a line feed.
pub fn straighten(line: &str) -> Cow<'_, str> {
    if line.is_ascii() && !line.contains(is_soft_line_break) {
        return line.into();
    }
    let (mut plain, mut rest, mut may_pair) = (String::with_capacity(line.len()), line, true);
    while let Some(c) = rest.chars().next() {
        let mut used = c.len_utf8();
        let starts_word = plain.is_empty() || plain.ends_with(|c: char| c.is_ascii_whitespace());
        match c {
            '"' | '\'' => {
                used = words::quoted_length(rest.as_bytes());
                plain += &rest[..used];
            }
            _ if starts_word && may_pair && (c == '‘' || DOUBLE_QUOTES.contains(&c)) => {
                match straighten_pair(c, &rest[used..]) {
                    Some((quoted, length)) => (plain, used) = (plain + &quoted, used + length),
                    // Looking again at each later word would take quadratic time.
                    None => (may_pair, used) = (false, 0),
                }
            }
            _ if is_soft_line_break(c) => plain.push('\n'),
            _ if is_blank(c) => plain.push(' '),
            _ if is_invisible(c) => {}
            _ if is_joiner(c) && plain.chars().next_back().is_none_or(|last| last.is_ascii()) => {}
            _ => plain.push(c),
        }
        rest = &rest[used..];
    }
    plain.trim_ascii().to_owned().into()
}

/// The text up to the quote that closes `opening`, in straight quotes, and how much of `text`
/// that took. What curled the outer quotes curled the inner ones too, such as those of Lua or JSON.
fn straighten_pair(opening: char, text: &str) -> Option<(String, usize)> {
    let outer = if opening == '‘' { '\'' } else { '"' };
    let (mut quoted, mut depth, mut previous) = (String::from(outer), 0_usize, opening);
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let next = text[end..].chars().next();
        let is_apostrophe = previous.is_alphanumeric() && next.is_some_and(char::is_alphanumeric);
        let straight = match c {
            _ if DOUBLE_QUOTES.contains(&c) => '"',
            _ if SINGLE_QUOTES.contains(&c) && !is_apostrophe => '\'',
            _ => c,
        };
        if straight == outer && previous != '\\' {
            let ends_word = next.is_none_or(|next| is_blank(next) || is_invisible(next));
            match c {
                _ if ends_word && depth == 0 => return Some((format!("{quoted}{outer}"), end)),
                '“' | '‘' if !ends_word => depth += 1,
                _ => depth = depth.saturating_sub(1),
            }
            quoted.push('\\');
        }
        quoted.push(straight);
        // An escaped backslash escapes nothing itself.
        previous = if (previous, c) == ('\\', '\\') { ' ' } else { c };
    }
    None
}

fn bare_words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_bare = |word: &Word| line.as_bytes()[word.start..word.end] == *word.bytes;
    words::scan(line.as_bytes())
        .filter(is_bare)
        .map(|word| (word.start, &line[word.start..word.end]))
}

/// Refuses typeset words whose meaning is not plain.
pub fn check_leftovers(line: &str) -> Result<(), Message> {
    if line.is_ascii() && !line.contains(['&', ESCAPE]) {
        return Ok(());
    }
    bare_words(line).try_for_each(|(_, word)| {
        let opens_quote = word.starts_with(DOUBLE_QUOTES)
            || word.starts_with('‘')
            || word.matches('“').count() > word.matches('”').count();
        if opens_quote {
            Err(msg!("reading-unpaired-curly-quote"))
        } else if HTML_ESCAPES.iter().any(|escape| word.starts_with(escape)) {
            Err(msg!("reading-html-escape"))
        } else if word.contains(ESCAPE) {
            Err(msg!("reading-terminal-codes"))
        } else if word.chars().all(is_wide_digit) {
            Err(msg!("reading-wide-digits", word = clip(&printable(word), 40)))
        } else {
            Ok(())
        }
    })
}

/// Turns a dash into `-` where no other sign makes sense: in front of a number, as the lowest bound
/// of a range of text, and in the names of settings and directives.
pub fn with_plain_dashes(line: &str) -> Cow<'_, str> {
    if line.is_ascii() || !line.contains(DASHES) {
        return line.into();
    }
    let all: Vec<_> = words::scan(line.as_bytes()).map(|word| word.bytes).collect();
    let name = all.first().map(|name| name.to_ascii_uppercase()).unwrap_or_default();
    let takes_settings = name == b"CONFIG" && without_secrets(&all) == all;
    let takes_text_range = name.starts_with(b"Z")
        && (name.windows(3).any(|part| part == b"LEX")
            || all.iter().any(|word| word.eq_ignore_ascii_case(b"BYLEX")));
    let (mut plain, mut copied) = (String::with_capacity(line.len()), 0);
    for (start, word) in bare_words(line) {
        let hyphenated = word.replace(DASHES, "-");
        let magnitude = hyphenated.strip_prefix('(').unwrap_or(&hyphenated).strip_prefix('-');
        let is_meant = takes_settings
            || start == 0
            || magnitude
                .is_some_and(|number| number.parse::<f64>().is_ok() && !number.starts_with('-'))
            || takes_text_range && hyphenated == "-";
        if is_meant {
            plain.extend([&line[copied..start], &hyphenated]);
            copied = start + word.len();
        }
    }
    (plain + &line[copied..]).into()
}
