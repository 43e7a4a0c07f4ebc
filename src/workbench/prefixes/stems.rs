//! Where a key's name stops saying what kind of thing it is, and starts saying which one.

/// No application nests its names deeper, and a binary name costs no more than this to look at.
const LONGEST_STEM: usize = 96;
/// As short as a UUID's first part.
const SHORTEST_HASH: usize = 8;
const SHORTEST_TOKEN: usize = 16;
const LONGEST_WORD: usize = 32;

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b':' | b'|' | b'/' | b'.' | b'-' | b'_' | b'#' | b'=' | b'{' | b'}' | b' ')
}

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// A short number before any word is a version, as in Django's `:1:`.
fn is_identifier(part: &[u8], follows_word: bool) -> bool {
    let digits = part.iter().filter(|byte| byte.is_ascii_digit()).count();
    let is_number = digits > 0 && digits == part.len() && (follows_word || digits > 2);
    let is_hash = part.len() >= SHORTEST_HASH && part.iter().all(u8::is_ascii_hexdigit);
    let is_token = (digits > 0 && part.len() >= SHORTEST_TOKEN) || part.len() > LONGEST_WORD;
    let is_binary = part.iter().any(u8::is_ascii_control) || str::from_utf8(part).is_err();
    is_number || is_hash || is_token || is_binary
}

/// The longest prefix that a name could be grouped under: its parts before the first identifier,
/// and never its last part.
pub(super) fn stem(name: &[u8]) -> &[u8] {
    let (mut len, mut has_word) = (0, false);
    for part in name[..name.len().min(LONGEST_STEM)].split_inclusive(is_separator) {
        match part.split_last() {
            Some((last, text)) if is_separator(last) && !is_identifier(text, has_word) => {
                (len, has_word) = (len + part.len(), has_word || text.iter().any(is_letter));
            }
            _ => break,
        }
    }
    if len > 0 { &name[..len] } else { word_before_number(name) }
}

/// `user` of `user17`.
fn word_before_number(name: &[u8]) -> &[u8] {
    let start = &name[..name.len().min(LONGEST_STEM)];
    let (word, rest) = start.split_at(start.iter().take_while(|byte| is_letter(byte)).count());
    let number = rest.split(is_separator).next().unwrap_or_default();
    let is_number = !number.is_empty() && number.iter().all(u8::is_ascii_digit);
    let is_hash = start.len() >= SHORTEST_HASH && start.iter().all(u8::is_ascii_hexdigit);
    if is_number && !is_hash && !is_identifier(word, false) { word } else { b"" }
}

/// A stem up to the end of its first word after `len` bytes.
pub(super) fn one_word_longer(stem: &[u8], len: usize) -> &[u8] {
    let word = len + stem[len..].iter().take_while(|byte| !is_letter(byte)).count();
    let separator = stem[word..].iter().position(is_separator);
    &stem[..separator.map_or(stem.len(), |at| word + at + 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_ends_where_the_name_of_one_thing_begins() {
        let cases: &[(&[u8], &str)] = &[
            (b"session:ab12", "session:"),
            (b"user:17:name", "user:"),
            (b"bull:q:17", "bull:q:"),
            (b":1:greeting", ":1:"),
            (b":1:views.cache_page..GET.9e107d9d372bb6826bd81d35.en", ":1:views.cache_page..GET."),
            (b"celery-task-meta-0e8f1a52-aaaa-4bcd-8e1f-5c2a7d9b3e41", "celery-task-meta-"),
            (b"rate_limit:10.0.0.1", "rate_limit:"),
            (b"shop2024:cart:9", "shop2024:cart:"),
            (b"{user1000}.following", "{user1000}."),
            ("세션:7".as_bytes(), "세션:"),
            (b"key123", "key"),
            (b"leaderboard", ""),
            (b"0e8f1a52-aaaa-4bcd-8e1f-5c2a7d9b3e41", ""),
            (b"ab345678", ""),
            (b"\xff\x00:\x01", ""),
            (b"blob:\xff\x00:\x01", "blob:"),
            (b"", ""),
        ];
        for &(name, wanted) in cases {
            assert_eq!(stem(name), wanted.as_bytes(), "{}", name.escape_ascii());
        }
    }
}
