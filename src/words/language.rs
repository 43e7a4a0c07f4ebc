//! The language in which messages become text.
//!
//! It belongs to the thread, as the screen does. So tests that run side by side can each have
//! their own.

use std::cell::Cell;
use std::str::FromStr;

use super::{Message, msg, text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    #[default]
    English,
    Korean,
}

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    /// As in `--lang`, and in the name of its folder of messages.
    pub const fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    /// What its speakers call it.
    pub const fn own_name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::Korean => "한국어",
        }
    }

    /// The language of a locale such as `ko`, `ko-KR` or `ko_KR.UTF-8`.
    pub fn of_locale(locale: &str) -> Option<Self> {
        let code = locale.split(['-', '_', '.', '@']).next()?;
        Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// `en (English), ko (한국어)`.
    pub fn listing() -> String {
        Self::ALL
            .map(|language| format!("{} ({})", language.code(), language.own_name()))
            .join(", ")
    }

    pub fn current() -> Self {
        CURRENT.get()
    }

    /// From now on, this thread shows every message in this language.
    pub fn choose(self) {
        CURRENT.set(self);
    }

    /// Does `work` in this language, and then returns to the one before.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self);
        let result = work();
        CURRENT.set(before);
        result
    }
}

impl FromStr for Language {
    type Err = Message;

    fn from_str(name: &str) -> Result<Self, Message> {
        let by_name = || Self::ALL.into_iter().find(|it| it.own_name().eq_ignore_ascii_case(name));
        Self::of_locale(name).or_else(by_name).ok_or_else(|| {
            let name = text::clip(&text::printable(name), 40);
            msg!("language-unknown", name = name, languages = Self::listing())
        })
    }
}
