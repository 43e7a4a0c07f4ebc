//! The letters of `notify-keyspace-events`.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct EventClass: u16 {
        const GENERIC = 1;
        const STRING = 1 << 1;
        const LIST = 1 << 2;
        const SET = 1 << 3;
        const HASH = 1 << 4;
        const SORTED_SET = 1 << 5;
        const EXPIRED = 1 << 6;
        const EVICTED = 1 << 7;
        const STREAM = 1 << 8;
        const MODULE = 1 << 9;
        const NEW = 1 << 10;
        const KEYSPACE = 1 << 11;
        const KEYEVENT = 1 << 12;
        const MISS = 1 << 13;
        const ALL = Self::NEW.bits() - 1;
    }
}

const LETTERS: [(char, EventClass); 15] = [
    ('A', EventClass::ALL),
    ('g', EventClass::GENERIC),
    ('$', EventClass::STRING),
    ('l', EventClass::LIST),
    ('s', EventClass::SET),
    ('h', EventClass::HASH),
    ('z', EventClass::SORTED_SET),
    ('x', EventClass::EXPIRED),
    ('e', EventClass::EVICTED),
    ('t', EventClass::STREAM),
    ('d', EventClass::MODULE),
    ('n', EventClass::NEW),
    ('K', EventClass::KEYSPACE),
    ('E', EventClass::KEYEVENT),
    ('m', EventClass::MISS),
];

impl EventClass {
    pub(super) fn from_letters(letters: &str) -> Result<Self, String> {
        let class_of = |letter: char| LETTERS.iter().find(|(known, _)| *known == letter);
        let classes: Option<Self> =
            letters.chars().map(|letter| Some(class_of(letter)?.1)).collect();
        classes.ok_or_else(|| "Invalid event class character. Use 'Ag$lshzxeKEtmdn'.".to_owned())
    }

    pub(super) fn letters(mut self) -> String {
        let mut letters = String::new();
        for (letter, class) in LETTERS {
            if self.contains(class) {
                letters.push(letter);
                self.remove(class);
            }
        }
        letters
    }
}
