//! Making a script pay for `...`.
//!
//! `...` is one instruction however many values it copies, and the hook cannot see how many. So
//! a script that has it is compiled with each `...` passed through a function that counts them.

use memchr::memmem;

const COUNTED: &[u8] = b" _keyglass_counted(...)";

/// A chunk that takes the counting function and returns the script, with every line where it
/// was; or `None` if the script has no use of `...`. The source must be valid Lua.
pub fn counted(source: &[u8]) -> Option<Vec<u8>> {
    memmem::find(source, b"...")?;
    let mut chunk = b"local _keyglass_counted = ... return function(...) ".to_vec();
    let (mut rest, mut in_parameters, mut is_used, mut follows_use) = (source, false, false, false);
    while !rest.is_empty() {
        let token;
        (token, rest) = rest.split_at(token_len(rest).min(rest.len()));
        in_parameters = token == b"function" || (in_parameters && token != b")");
        let is_use = token == b"..." && !in_parameters;
        // A bracket that starts the next statement would now call the result.
        if follows_use && token == b"(" {
            chunk.push(b';');
        }
        chunk.extend(if is_use { COUNTED } else { token });
        let is_blank = token.trim_ascii().is_empty() || token.starts_with(b"--");
        follows_use = is_use || (follows_use && is_blank);
        is_used |= is_use;
    }
    chunk.extend(b"\nend");
    is_used.then_some(chunk)
}

/// Enough of Lua's lexer to tell code from strings and comments.
fn token_len(text: &[u8]) -> usize {
    let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    match text {
        [b'.', b'.', b'.', ..] => 3,
        [b'-', b'-', comment @ ..] => {
            let line_len = || memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len());
            2 + long_bracket_len(comment).unwrap_or_else(line_len)
        }
        [quote @ (b'"' | b'\''), ..] => {
            let mut at = 1;
            while let Some(&byte) = text.get(at).filter(|byte| *byte != quote) {
                at += 1 + usize::from(byte == b'\\');
            }
            at + 1
        }
        _ => {
            long_bracket_len(text).unwrap_or_else(|| text.iter().take_while(is_name).count().max(1))
        }
    }
}

/// `[[…]]`, or `[==[…]==]` with any number of `=`.
fn long_bracket_len(text: &[u8]) -> Option<usize> {
    let level = text.strip_prefix(b"[")?.iter().take_while(|&&byte| byte == b'=').count();
    text.get(level + 1).filter(|&&byte| byte == b'[')?;
    let closing = [b"]", &text[1..=level], b"]"].concat();
    Some(memmem::find(text, &closing)? + closing.len())
}
