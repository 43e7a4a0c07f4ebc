//! The teacher's own font, for `record --font`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use ab_glyph::{Font, FontArc};

use crate::words::text::printable;
use crate::words::{Message, msg, system_error};

/// The largest in common use, a collection of every weight of Noto Sans CJK, has about half.
const MAX_FONT_BYTES: u64 = 256 << 20;
/// Any font for text has one of these.
const COMMON_CHARACTERS: [char; 6] = ['a', 'A', '0', '가', '一', 'あ'];

#[derive(Clone)]
pub struct OwnFont(pub(super) FontArc);

impl OwnFont {
    /// Of a collection, it takes the first font.
    pub fn open(path: &Path) -> Result<Self, Message> {
        let (name, mut bytes) = (printable(path.as_os_str().as_encoded_bytes()), Vec::new());
        File::open(path)
            .and_then(|file| file.take(MAX_FONT_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| {
                msg!("font-unreadable", path = &name, reason = system_error(&error))
            })?;
        if bytes.len() as u64 > MAX_FONT_BYTES {
            return Err(msg!("font-too-large", path = name, mebibytes = MAX_FONT_BYTES >> 20));
        }
        if bytes.starts_with(b"wOF") {
            return Err(msg!("font-is-for-the-web", path = name));
        }
        let font = FontArc::try_from_vec(bytes).map_err(|_| msg!("font-invalid", path = &name))?;
        let draws = |character: &char| {
            let id = font.glyph_id(*character);
            id.0 != 0 && font.outline(id).is_some()
        };
        if !COMMON_CHARACTERS.iter().any(draws) || font.height_unscaled() <= 0.0 {
            return Err(msg!("font-has-no-letters", path = name));
        }
        Ok(Self(font))
    }
}
