//! Bytes and numbers as text that is safe to print.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{msg, ungrouped};
use crate::trace::{Figure, Label, Timestamp};

/// Characters that would act on a terminal, or reorder or hide what is around them.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn escape(bytes: &[u8], also: &[char]) -> String {
    let is_plain = |&byte: &u8| matches!(byte, b' '..=b'~') && !also.contains(&char::from(byte));
    if let Some(plain) = str::from_utf8(bytes).ok().filter(|_| bytes.iter().all(is_plain)) {
        return plain.to_owned();
    }
    let mut text = String::with_capacity(bytes.len());
    let as_hex = |text: &mut String, bytes: &[u8]| {
        let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
        bytes.iter().for_each(|byte| text.extend(['\\', 'x', digit(byte >> 4), digit(byte & 15)]));
    };
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                ' '..='~' if !also.contains(&character) => text.push(character),
                '\n' => text += "\\n",
                '\r' => text += "\\r",
                '\t' => text += "\\t",
                '\x07' => text += "\\a",
                '\x08' => text += "\\b",
                _ if also.contains(&character) => text.extend(['\\', character]),
                _ if is_unprintable(character) => {
                    as_hex(&mut text, character.encode_utf8(&mut [0; 4]).as_bytes())
                }
                _ => text.push(character),
            }
        }
        as_hex(&mut text, chunk.invalid());
    }
    text
}

/// Text as it is, with control bytes and invalid UTF-8 escaped.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes.as_ref(), &[])
}

/// In double quotes, as redis-cli prints and reads a string.
pub fn quoted(bytes: &[u8]) -> String {
    ["\"", &escape(bytes, &['"', '\\']), "\""].concat()
}

/// As one word of a command line: quoted only if it has to be.
pub fn word(bytes: &[u8]) -> String {
    let is_plain = |character: char| {
        !(character.is_whitespace()
            || is_unprintable(character)
            || matches!(character, '"' | '\'' | '\\'))
    };
    match std::str::from_utf8(bytes) {
        Ok(text) if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        _ => quoted(bytes),
    }
}

/// A key, member or value in a sentence or a panel.
pub fn name(label: &Label) -> String {
    let (start, Some(end)) = label.parts() else { return word(label.parts().0) };
    // The cuts may have fallen inside a character; drop the pieces rather than escape them.
    let torn = start.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
    let orphans = end.iter().take(3).take_while(|&&byte| byte & 0xc0 == 0x80).count();
    let (mut start, mut end) = (&start[..start.len() - torn], &end[orphans..]);
    // A decomposed Hangul syllable is several characters: a first consonant, and then the rest.
    let is_later_letter = |letter: char| matches!(letter, '\u{1160}'..='\u{11ff}');
    if let (Ok(before), Ok(after)) = (str::from_utf8(start), str::from_utf8(end)) {
        let unfinished = before.trim_end_matches(is_later_letter);
        let whole = unfinished.strip_suffix(|letter| matches!(letter, '\u{1100}'..='\u{115f}'));
        start = whole.unwrap_or(before).as_bytes();
        end = after.trim_start_matches(is_later_letter).as_bytes();
    }
    word(&[start, "…".as_bytes(), end].concat())
}

/// Columns on a terminal.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.graphemes(true).map(UnicodeWidthStr::width).sum()
    }
}

fn fitting<'a>(graphemes: impl Iterator<Item = &'a str>, columns: usize) -> usize {
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used <= columns
    };
    graphemes.take_while(fits).map(str::len).sum()
}

/// The longest start of `text` that fits in `columns`.
pub fn prefix(text: &str, columns: usize) -> &str {
    if text.len() <= columns {
        return text;
    }
    &text[..fitting(text.graphemes(true), columns)]
}

pub fn suffix(text: &str, columns: usize) -> &str {
    &text[text.len() - fitting(text.graphemes(true).rev(), columns)..]
}

/// Cuts the end off, if need be.
pub fn clip(text: &str, columns: usize) -> String {
    match columns {
        _ if prefix(text, columns).len() == text.len() => text.to_owned(),
        0 => String::new(),
        _ => format!("{}…", prefix(text, columns - 1)),
    }
}

/// Cuts the middle out, if need be, since names tend to differ at the end.
pub fn squeeze(text: &str, columns: usize) -> String {
    if columns < 4 || width(text) <= columns {
        return clip(text, columns);
    }
    let end = suffix(text, (columns - 1) / 2);
    format!("{}…{end}", prefix(text, columns - 1 - width(end)))
}

/// Fills with spaces on the right.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// Fills with spaces on the left.
pub fn pad_before(text: &str, columns: usize) -> String {
    format!("{}{text}", " ".repeat(columns.saturating_sub(width(text))))
}

/// Breaks at spaces where it can, which suits Korean too: it has spaces between its words.
pub fn wrap(mut text: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    loop {
        let fits = prefix(text, columns);
        if fits.len() == text.len() {
            lines.push(text);
            return lines;
        }
        let at_space =
            if text[fits.len()..].starts_with(' ') { Some(fits.len()) } else { fits.rfind(' ') };
        let one_grapheme = text.graphemes(true).next().map_or(text.len(), str::len);
        let (line, rest) = match at_space.filter(|&at| at > fits.len() / 3) {
            Some(at) => (&text[..at], &text[at + 1..]),
            None => text.split_at(fits.len().max(one_grapheme)),
        };
        lines.push(line);
        if rest.is_empty() {
            return lines;
        }
        text = rest;
    }
}

/// `1,234,567`.
pub fn number(number: impl TryInto<u64>) -> String {
    let digits = number.try_into().unwrap_or(u64::MAX).to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

pub(super) fn signed_number(count: i128) -> String {
    format!("{}{}", if count < 0 { "-" } else { "" }, number(count.unsigned_abs()))
}

/// Exact up to 99,999 bytes, and marked as rounded beyond.
pub fn bytes(count: impl TryInto<u64>) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    match count {
        0..100_000 => format!("{} B", number(count)),
        100_000..0x10_0000 => format!("≈{} KiB", (count + 512) / 1024),
        _ => format!("≈{:.1} MiB", count as f64 / f64::from(1 << 20)),
    }
}

pub fn figure(figure: Figure) -> String {
    match figure {
        Figure::Exact(count) => number(count),
        Figure::Estimate(count) => format!("≈{}", number(count)),
    }
}

/// Whole seconds, so that a running clock redraws a panel once a second.
pub fn seconds_left(deadline: Timestamp, now: Timestamp) -> u64 {
    u64::try_from(deadline.ms_since(now)).unwrap_or(0).div_ceil(1000)
}

/// For a panel.
pub fn countdown(deadline: Timestamp, now: Timestamp) -> String {
    match seconds_left(deadline, now) {
        0 => msg!("countdown-due"),
        seconds @ ..=7200 => msg!("countdown-seconds", seconds = ungrouped(seconds)),
        seconds @ ..172_800 => {
            let minutes = format!("{:02}", seconds / 60 % 60);
            msg!("countdown-hours", hours = seconds / 3600, minutes = minutes)
        }
        seconds => msg!("countdown-days", days = ungrouped(seconds / 86_400)),
    }
    .to_string()
}

/// Time since the session began: `04:09`, or `1:04:09`.
pub fn clock(ms: i64) -> String {
    let seconds = ms / 1000;
    let hours = if seconds >= 3600 { format!("{}:", seconds / 3600) } else { String::new() };
    format!("{hours}{:02}:{:02}", seconds / 60 % 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn text_stays_text_and_everything_else_is_escaped() {
        assert_eq!(quoted("한글 🦀".as_bytes()), "\"한글 🦀\"");
        assert_eq!(quoted(b"\x1b[2J\xff\n\"\\"), r#""\x1b[2J\xff\n\"\\""#);
        assert_eq!(printable("a\u{202e}b\u{9b}"), r"a\xe2\x80\xaeb\xc2\x9b");
    }

    #[test]
    fn a_long_name_is_not_cut_inside_a_character() {
        let name = name(&Label::new("가".repeat(40).as_bytes()));
        assert_eq!(name, format!("{}…{}", "가".repeat(9), "가".repeat(4)));
    }

    #[test]
    fn nor_inside_a_decomposed_syllable() {
        use unicode_normalization::UnicodeNormalization;
        let letters = String::from_iter(format!("abc{}", "값".repeat(20)).nfd());
        assert_eq!(String::from_iter(name(&Label::new(letters.as_bytes())).nfc()), "abc값값…값");
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn nothing_overflows_its_columns(text in "[a 한🦀é]{0,30}", columns in 2..20_usize) {
            prop_assert!(width(&clip(&text, columns)) <= columns);
            prop_assert!(width(&squeeze(&text, columns)) <= columns);
            let lines = wrap(&text, columns);
            prop_assert!(lines.iter().all(|line| width(line) <= columns));
            prop_assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }
}
