//! Which of a command's words are keys. The command's name is word 0.

/// Keys at fixed places, and the way to find any others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPlaces {
    /// 0 if no key has a fixed place.
    pub first: i8,
    /// Counted from the end if negative: -1 is the last word.
    pub last: i8,
    pub step: u8,
    movable: Option<Movable>,
}

/// Keys whose places depend on the other words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movable {
    /// The word at this place says how many keys follow it. There must be at least one.
    Counted(u8),
    /// As `Counted`, but there may be none, and a wrong count means none.
    MaybeCounted(u8),
    /// The word after the last of these options. Each option in `skipping` is followed by that
    /// many words that are not options.
    AfterLast { options: &'static [&'static str], skipping: &'static [(&'static str, usize)] },
    /// The word after each of these options, where it first comes from word `from` on.
    AfterEach { options: &'static [&'static str], from: u8 },
    /// The first half of the words after STREAMS, where it first comes from word `from` on.
    Streams { from: u8 },
}

pub const NO_KEY: KeyPlaces = KeyPlaces { first: 0, last: 0, step: 0, movable: None };
pub const ONE_KEY: KeyPlaces = KeyPlaces::between(1, 1);
pub const TWO_KEYS: KeyPlaces = KeyPlaces::between(1, 2);
pub const ALL_KEYS: KeyPlaces = KeyPlaces::between(1, -1);
/// `key value [key value ...]`
pub const KEY_PAIRS: KeyPlaces = KeyPlaces { step: 2, ..ALL_KEYS };
/// `key [key ...] timeout`
pub const KEYS_THEN_TIMEOUT: KeyPlaces = KeyPlaces::between(1, -2);
/// `OBJECT ENCODING key`
pub const SUBCOMMAND_KEY: KeyPlaces = KeyPlaces::between(2, 2);
/// `numkeys key [key ...]`
pub const COUNTED_KEYS: KeyPlaces = NO_KEY.and(Movable::Counted(1));
/// `timeout numkeys key [key ...]`
pub const TIMEOUT_THEN_COUNTED: KeyPlaces = NO_KEY.and(Movable::Counted(2));
/// `destination numkeys key [key ...]`
pub const KEY_THEN_COUNTED: KeyPlaces = ONE_KEY.and(Movable::Counted(2));

impl KeyPlaces {
    pub const fn between(first: i8, last: i8) -> Self {
        Self { first, last, step: 1, movable: None }
    }

    pub const fn and(self, movable: Movable) -> Self {
        Self { movable: Some(movable), ..self }
    }

    pub fn are_movable(self) -> bool {
        self.movable.is_some()
    }

    /// The places of the keys among a command's words. `None` if their number cannot be told.
    pub fn among(self, words: &[impl AsRef<[u8]>]) -> Option<Vec<usize>> {
        let end = match usize::try_from(self.last) {
            Ok(last) => words.len().min(last + 1),
            Err(_) => (words.len() + 1).saturating_sub(self.last.unsigned_abs().into()),
        };
        let first = usize::from(self.first.unsigned_abs()).max(1);
        let mut places: Vec<usize> = (first..end).step_by(self.step.max(1).into()).collect();
        match self.movable {
            None => {}
            Some(Movable::Counted(at)) => {
                places.extend(counted(words, at.into()).filter(|keys| !keys.is_empty())?);
            }
            Some(Movable::MaybeCounted(at)) => {
                places.extend(counted(words, at.into()).unwrap_or_default());
            }
            Some(Movable::AfterLast { options, skipping }) => {
                places.extend(after_last(words, end, options, skipping));
            }
            Some(Movable::AfterEach { options, from }) => {
                let after = |option| {
                    (usize::from(from) + 1..words.len()).find(|at| is(&words[at - 1], option))
                };
                places.extend(options.iter().copied().filter_map(after));
            }
            Some(Movable::Streams { from }) => {
                let first = 1 + (from.into()..words.len()).find(|&at| is(&words[at], "STREAMS"))?;
                let keys = first..first + (words.len() - first) / 2;
                places.extend(Some(keys).filter(|keys| !keys.is_empty())?);
            }
        }
        Some(places)
    }
}

fn counted(words: &[impl AsRef<[u8]>], at: usize) -> Option<std::ops::Range<usize>> {
    let count: usize = std::str::from_utf8(words.get(at)?.as_ref()).ok()?.parse().ok()?;
    (count < words.len() - at).then(|| at + 1..at + 1 + count)
}

fn is(word: &impl AsRef<[u8]>, option: &str) -> bool {
    word.as_ref().eq_ignore_ascii_case(option.as_bytes())
}

fn after_last(
    words: &[impl AsRef<[u8]>],
    mut at: usize,
    options: &[&str],
    skipping: &[(&str, usize)],
) -> Option<usize> {
    let mut found = None;
    while at + 1 < words.len() {
        let word = &words[at];
        if options.iter().any(|option| is(word, option)) {
            found = Some(at + 1);
            at += 2;
        } else {
            at += 1 + skipping.iter().find(|(option, _)| is(word, option)).map_or(0, |(_, n)| *n);
        }
    }
    found
}
