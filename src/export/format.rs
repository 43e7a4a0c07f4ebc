//! The file formats, and the extension that picks each.

use std::path::Path;

use super::ExportError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Svg,
    Png,
    Cast,
    Gif,
}

const BY_EXTENSION: [(&str, Format); 5] = [
    ("txt", Format::Text),
    ("svg", Format::Svg),
    ("png", Format::Png),
    ("cast", Format::Cast),
    ("gif", Format::Gif),
];

impl Format {
    /// The format that the extension names, in any letter case.
    pub fn from_path(path: &Path) -> Result<Self, ExportError> {
        let extension = path.extension().unwrap_or_default();
        BY_EXTENSION
            .into_iter()
            .find_map(|(known, format)| extension.eq_ignore_ascii_case(known).then_some(format))
            .ok_or_else(|| ExportError::UnknownExtension { path: path.to_owned() })
    }

    /// Whether the file holds every frame, or only the last.
    pub fn is_animated(self) -> bool {
        matches!(self, Self::Cast | Self::Gif)
    }

    pub(super) fn extensions() -> String {
        BY_EXTENSION.map(|(extension, _)| format!(".{extension}")).join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extension_picks_the_format_in_any_case() {
        assert_eq!(Format::from_path(Path::new("a.b/Tour.GiF")).unwrap(), Format::Gif);
        assert_eq!(Format::from_path(Path::new("tour.gif.txt")).unwrap(), Format::Text);
    }

    #[test]
    fn an_unknown_extension_is_answered_with_the_known_ones() {
        for name in ["tour.mp4", "gif", "", "\x1b[2J.x"] {
            let message = Format::from_path(Path::new(name)).unwrap_err().to_string();
            assert!(message.ends_with(".txt, .svg, .png, .cast, .gif"), "{message}");
            assert!(!message.contains('\x1b'));
        }
    }
}
