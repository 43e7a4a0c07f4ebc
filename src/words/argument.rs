use std::{fmt, io};

use super::catalogue::Edition;
use super::{Message, Prose, msg, text};
use crate::trace::stream::StreamId;
use crate::trace::{Figure, Label};

/// What fills a gap in a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// Text that is safe to print, and the same in every language.
    Text(String),
    /// Shown with its thousands apart. It can choose between singular and plural.
    Count(i128),
    /// A key, member or value.
    Name(Label),
    Message(Message),
    /// Shown as `a, b and c`.
    List(Vec<Argument>),
}

/// A number that names something, such as a hash or a port, and so has no commas.
pub fn ungrouped(number: impl fmt::Display) -> Argument {
    Argument::Text(number.to_string())
}

pub fn list(items: impl IntoIterator<Item = impl Into<Argument>>) -> Argument {
    Argument::List(items.into_iter().map(Into::into).collect())
}

/// For a sentence: `300 ms`, `4.2 s`, `119 s`, `2 h 5 min`.
pub fn duration(ms: i64) -> Message {
    let seconds = ms.unsigned_abs() / 1000;
    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
    match ms.unsigned_abs() {
        ms @ 1..1000 => msg!("duration-ms", ms = ms),
        ms @ ..10_000 => {
            msg!("duration-seconds", seconds = ungrouped((ms as f64 / 100.0).round() / 10.0))
        }
        ms @ ..3_600_000 => msg!("duration-seconds", seconds = ungrouped(ms.div_ceil(1000))),
        ..172_800_000 if minutes == 0 => msg!("duration-hours", hours = hours),
        ..172_800_000 => msg!("duration-hours-minutes", hours = hours, minutes = minutes),
        _ => msg!("duration-days", days = seconds / 86_400),
    }
}

/// Why the system refused something. Only its own errors have a kind that says it all.
pub fn system_error(error: &io::Error) -> Message {
    let kind = error.raw_os_error().map(|_| format!("{:?}", error.kind())).unwrap_or_default();
    msg!("system-error", kind = kind, reason = text::printable(error.to_string()))
}

impl Argument {
    pub(super) fn text_in(&self, edition: Edition) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Count(count) => text::signed_number(*count),
            Self::Name(label) => text::name(label),
            Self::Message(message) => message.text_in(edition),
            Self::List(items) => match items.split_last() {
                Some((last, others @ [_, ..])) => {
                    let others = Vec::from_iter(others.iter().map(|item| item.text_in(edition)));
                    msg!("list-and", others = others.join(", "), last = last.clone())
                        .text_in(edition)
                }
                Some((only, _)) => only.text_in(edition),
                None => String::new(),
            },
        }
    }

    /// One word that is the same in every language.
    pub(super) fn spelling(&self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::Message(message) => {
                message.id().map_or_else(|| message.in_english(), str::to_owned)
            }
            Self::List(items) => items.iter().map(Self::spelling).collect::<Vec<_>>().join(","),
            Self::Text(_) | Self::Name(_) => self.to_string(),
        }
        .replace(' ', "_")
    }

    /// A message also goes by its English text, as in `time=9_s`.
    pub(super) fn is_spelled(&self, word: &str) -> bool {
        self.spelling() == word
            || matches!(self, Self::Message(message) if message.in_english().replace(' ', "_") == word)
    }

    pub(super) fn messages(&self) -> Vec<&Message> {
        match self {
            Self::Message(message) => vec![message],
            Self::List(items) => items.iter().flat_map(Self::messages).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn owned_bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.capacity(),
            Self::Count(_) | Self::Name(_) => 0,
            Self::Message(message) => message.owned_bytes(),
            Self::List(items) => {
                items.iter().map(|item| size_of_val(item) + item.owned_bytes()).sum()
            }
        }
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_in(Edition::current()))
    }
}

macro_rules! arguments_from {
    ($($source:ty => $make:expr,)*) => {
        $(impl From<$source> for Argument {
            fn from(value: $source) -> Self {
                ($make)(value)
            }
        })*
    };
}

arguments_from! {
    String => Self::Text,
    &String => |text: &String| Self::Text(text.clone()),
    &str => |text: &str| Self::Text(text.to_owned()),
    Label => Self::Name,
    &Label => |label: &Label| Self::Name(*label),
    Message => Self::Message,
    StreamId => ungrouped,
    &Prose => |prose: &Prose| Self::Message(prose.into()),
    u8 => |count| Self::Count(i128::from(count)),
    u16 => |count| Self::Count(i128::from(count)),
    u32 => |count| Self::Count(i128::from(count)),
    u64 => |count| Self::Count(i128::from(count)),
    i32 => |count| Self::Count(i128::from(count)),
    i64 => |count| Self::Count(i128::from(count)),
    usize => |count: usize| Self::Count(count as i128),
    Figure => |figure| match figure {
        Figure::Exact(count) => Self::from(count),
        Figure::Estimate(_) => Self::Text(text::figure(figure)),
    },
}
