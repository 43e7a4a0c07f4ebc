//! The file formats, and the extension that picks each.

use std::path::Path;

use super::ExportError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Still(Still),
    Animation(Animation),
    Handout(Markup),
}

/// A format that holds one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Still {
    Text,
    Svg,
    Png,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Animation {
    Cast,
    Gif,
    Mp4,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Html,
    Markdown,
}

const BY_EXTENSION: [(&str, Format); 8] = [
    ("txt", Format::Still(Still::Text)),
    ("svg", Format::Still(Still::Svg)),
    ("png", Format::Still(Still::Png)),
    ("cast", Format::Animation(Animation::Cast)),
    ("gif", Format::Animation(Animation::Gif)),
    ("mp4", Format::Animation(Animation::Mp4)),
    ("html", Format::Handout(Markup::Html)),
    ("md", Format::Handout(Markup::Markdown)),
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

    /// Whether it has a size in pixels, which a scale can change.
    pub fn has_pixels(self) -> bool {
        !matches!(
            self,
            Self::Still(Still::Text) | Self::Animation(Animation::Cast) | Self::Handout(_)
        )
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
        assert_eq!(
            Format::from_path(Path::new("a.b/Tour.GiF")).unwrap(),
            Format::Animation(Animation::Gif)
        );
        assert_eq!(
            Format::from_path(Path::new("tour.gif.txt")).unwrap(),
            Format::Still(Still::Text)
        );
    }

    #[test]
    fn an_unknown_extension_is_answered_with_the_known_ones() {
        for name in ["tour.avi", "gif", "", "\x1b[2J.x"] {
            let message = Format::from_path(Path::new(name)).unwrap_err().to_string();
            assert!(
                message.ends_with(".txt, .svg, .png, .cast, .gif, .mp4, .html, .md"),
                "{message}"
            );
            assert!(!message.contains('\x1b'));
        }
    }
}
