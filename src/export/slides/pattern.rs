//! A path with a place for a number in its name, such as `slides/%03d.png`.

use std::path::{Path, PathBuf};

use crate::export::ExportError;

#[derive(Clone, Debug)]
pub struct Pattern {
    /// Empty for the current folder.
    pub(super) folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

/// The text before the first `%d` or `%03d`, its count of digits, and the text after it.
fn split(name: &str) -> Option<(&str, usize, &str)> {
    name.match_indices('%').find_map(|(at, _)| {
        let (digits, after) = name[at + 1..].split_once('d')?;
        let digits = match digits.as_bytes() {
            // `100%done.png` is an ordinary name.
            [] if !after.starts_with(char::is_alphabetic) => 1,
            [b'0', digit @ b'1'..=b'9'] | [digit @ b'1'..=b'9'] => digit - b'0',
            _ => return None,
        };
        Some((&name[..at], digits.into(), after))
    })
}

impl Pattern {
    /// `None` if the path names one file.
    pub fn of(path: &Path) -> Result<Option<Self>, ExportError> {
        let name = path.file_name().and_then(|name| name.to_str());
        let Some((before, digits, after)) = name.and_then(split) else { return Ok(None) };
        if split(after).is_some() {
            return Err(ExportError::TwoNumbers);
        }
        let folder = path.parent().unwrap_or(path).to_owned();
        Ok(Some(Self { folder, before: before.to_owned(), digits, after: after.to_owned() }))
    }

    pub(super) fn name(&self, number: usize) -> String {
        format!("{}{number:02$}{}", self.before, self.after, self.digits)
    }

    pub fn path(&self, number: usize) -> PathBuf {
        self.folder.join(self.name(number))
    }

    /// The number for which the pattern gives this very name.
    pub(super) fn number_in(&self, name: &str) -> Option<usize> {
        let number = name.strip_prefix(&self.before)?.strip_suffix(&self.after)?.parse().ok()?;
        (self.name(number) == name).then_some(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seventh(path: &str) -> Option<PathBuf> {
        Pattern::of(Path::new(path)).unwrap().map(|pattern| pattern.path(7))
    }

    #[test]
    fn only_a_number_in_the_files_name_makes_a_pattern() {
        assert_eq!(seventh("a/%03d.png"), Some("a/007.png".into()));
        assert_eq!(seventh("50%-%d.txt"), Some("50%-7.txt".into()));
        assert_eq!(seventh("키%2dx.svg"), Some("키07x.svg".into()));
        for plain in ["a.png", "100%.png", "100%done.png", "%03d/a.png", "%0999999999d.png"] {
            assert_eq!(seventh(plain), None, "{plain}");
        }
        assert!(Pattern::of(Path::new("%d-%03d.png")).is_err());
    }

    #[test]
    fn a_name_matches_only_as_the_pattern_would_spell_it() {
        let pattern = Pattern::of(Path::new("%03d.png")).unwrap().unwrap();
        let names = ["012.png", "1234.png", "12.png", "+12.png", "0012.png", "012.svg"];
        assert_eq!(
            names.map(|name| pattern.number_in(name)),
            [Some(12), Some(1234), None, None, None, None]
        );
    }
}
