//! Files that people take for scripts, known by how a line of theirs starts.

use crate::script::without_byte_order_mark;
use crate::words::{Message, msg};

/// Zip (.docx, .pptx, .xlsx, .hwpx), the older Office container (.doc, .ppt, .hwp), PDF, RTF, HTML.
const DOCUMENTS: [&[u8]; 7] = [
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"%PDF-",
    br"{\rtf",
    b"<!DOCTYPE ",
    b"<!doctype ",
    b"<html",
];

/// Why input with this line in it cannot be run.
pub fn recognize(line: &[u8]) -> Option<Message> {
    let line = without_byte_order_mark(line);
    let is_followed_by_version =
        |name: &[u8]| line.strip_prefix(name).is_some_and(|rest| digits(rest) >= 3);
    match line {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(msg!("reading-utf16")),
        [0x1f, 0x8b, ..] => Some(msg!("reading-compressed")),
        [b'*', count @ ..] if !count.is_empty() && digits(count) == count.len() => {
            Some(msg!("reading-resp"))
        }
        _ if is_followed_by_version(b"REDIS") || is_followed_by_version(b"VALKEY") => {
            Some(msg!("reading-rdb"))
        }
        _ if DOCUMENTS.iter().any(|start| line.starts_with(start)) => {
            Some(msg!("reading-document"))
        }
        _ => None,
    }
}

fn digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}
