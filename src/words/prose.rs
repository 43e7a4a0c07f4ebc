//! An author's own words, such as a lesson's narration, with their translations.

use std::fmt;

use super::Language;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Prose {
    /// For every language that has no translation.
    original: String,
    translations: Vec<(Language, String)>,
}

impl Prose {
    /// The text must already be safe to print.
    pub fn new(original: impl Into<String>) -> Self {
        Self { original: original.into(), translations: Vec::new() }
    }

    /// What `write` gives in each language, for text that cannot be kept as a message.
    pub fn in_every_language(write: impl Fn() -> String) -> Self {
        let [original, others @ ..] =
            Language::ALL.map(|language| (language, language.during(&write)));
        Self { original: original.1, translations: others.into() }
    }

    /// Returns false, and changes nothing, if it has that language already.
    pub fn translate(&mut self, language: Language, text: &str) -> bool {
        let is_new = self.translation(language).is_none();
        self.translations.extend(is_new.then(|| (language, text.to_owned())));
        is_new
    }

    pub fn original(&self) -> &str {
        &self.original
    }

    pub fn translation(&self, language: Language) -> Option<&str> {
        self.translations().find(|(own, _)| *own == language).map(|(_, text)| text)
    }

    pub fn translations(&self) -> impl Iterator<Item = (Language, &str)> {
        self.translations.iter().map(|(language, text)| (*language, text.as_str()))
    }

    /// The original, and then each translation.
    pub fn versions(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.original()).chain(self.translations().map(|(_, text)| text))
    }

    pub fn in_language(&self, language: Language) -> &str {
        self.translation(language).unwrap_or(&self.original)
    }

    /// In the current language.
    pub fn shown(&self) -> &str {
        self.in_language(Language::current())
    }

    pub fn owned_bytes(&self) -> usize {
        self.versions().map(str::len).sum()
    }
}

impl fmt::Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.shown())
    }
}
