//! Reading a command's arguments from left to right.

use super::Call;
use crate::engine::CommandError;
use crate::engine::glob::Pattern;
use crate::engine::keyspace::DATABASES;
use crate::engine::number::parse_double;
use crate::structures::bytes::canonical_integer;
use crate::trace::Timestamp;

type Parsed<T> = Result<T, CommandError>;

#[inline]
pub fn integer(word: &[u8]) -> Parsed<i64> {
    canonical_integer(word).ok_or(CommandError::NOT_AN_INTEGER)
}

/// The four ways to state a deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    Seconds,
    Milliseconds,
    UnixSeconds,
    UnixMilliseconds,
}

impl TimeUnit {
    pub const OPTIONS: [(&str, Self); 4] = [
        ("EX", Self::Seconds),
        ("PX", Self::Milliseconds),
        ("EXAT", Self::UnixSeconds),
        ("PXAT", Self::UnixMilliseconds),
    ];

    /// `None` if it does not fit the clock.
    pub fn deadline(self, amount: i64, now: Timestamp) -> Option<Timestamp> {
        let ms = match self {
            Self::Seconds => amount.checked_mul(1000)?.checked_add(now.0)?,
            Self::Milliseconds => amount.checked_add(now.0)?,
            Self::UnixSeconds => amount.checked_mul(1000)?,
            Self::UnixMilliseconds => amount,
        };
        Some(Timestamp(ms))
    }
}

/// What a scan lists, which decides the options that it takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scanned {
    Keys,
    Fields,
    Members,
}

/// What SCAN, HSCAN, SSCAN and ZSCAN take after the cursor.
pub struct ScanOptions<'a> {
    pub count: usize,
    pub pattern: Option<Pattern>,
    /// SCAN's `TYPE`.
    pub type_name: Option<&'a [u8]>,
    /// HSCAN's `NOVALUES`.
    pub no_values: bool,
}

impl ScanOptions<'_> {
    pub fn admits(&self, name: &[u8]) -> bool {
        self.pattern.as_ref().is_none_or(|pattern| pattern.matches(name))
    }
}

impl<'a> Call<'a> {
    /// The next argument.
    #[inline]
    pub fn word(&mut self) -> Parsed<&'a [u8]> {
        self.optional_word().ok_or(CommandError::SYNTAX)
    }

    #[inline]
    pub fn optional_word(&mut self) -> Option<&'a [u8]> {
        self.unread.split_off_first().copied()
    }

    #[inline]
    pub fn key(&mut self) -> Parsed<&'a [u8]> {
        self.word()
    }

    pub fn words(&mut self, count: usize) -> Parsed<&'a [&'a [u8]]> {
        self.unread.split_off(..count).ok_or(CommandError::SYNTAX)
    }

    /// All the arguments not yet read.
    pub fn rest(&mut self) -> &'a [&'a [u8]] {
        std::mem::take(&mut self.unread)
    }

    /// The rest, two at a time. An odd one out is an error of arity.
    pub fn pairs(&mut self) -> Parsed<&'a [[&'a [u8]; 2]]> {
        match self.rest().as_chunks() {
            (pairs, []) => Ok(pairs),
            _ => Err(CommandError::wrong_arity(self.command.name)),
        }
    }

    #[inline]
    pub fn remaining(&self) -> usize {
        self.unread.len()
    }

    /// Refuses arguments that were not read.
    pub fn end(&self) -> Parsed<()> {
        if self.unread.is_empty() { Ok(()) } else { Err(CommandError::SYNTAX) }
    }

    /// Reads the next argument if it is this keyword, in any letter case.
    #[inline]
    pub fn option(&mut self, keyword: &str) -> bool {
        let found =
            self.unread.first().is_some_and(|word| word.eq_ignore_ascii_case(keyword.as_bytes()));
        if found {
            self.optional_word();
        }
        found
    }

    /// Reads the next argument if it is one of these keywords.
    pub fn one_of<T: Copy>(&mut self, keywords: &[(&str, T)]) -> Option<T> {
        keywords.iter().find(|(keyword, _)| self.option(keyword)).map(|(_, meaning)| *meaning)
    }

    #[inline]
    pub fn integer(&mut self) -> Parsed<i64> {
        integer(self.word()?)
    }

    /// An integer of at least `least`; anything else is `error`.
    pub fn count_from(&mut self, least: usize, error: CommandError) -> Parsed<usize> {
        let count = integer(self.word()?).ok().and_then(as_count);
        count.filter(|&count| count >= least).ok_or(error)
    }

    pub fn double(&mut self) -> Parsed<f64> {
        parse_double(self.word()?).ok_or(CommandError::NOT_A_FLOAT)
    }

    pub fn database_index(&mut self) -> Parsed<usize> {
        let index = self.integer()?;
        if i32::try_from(index).is_err() {
            return Err(CommandError::fixed(
                "ERR value is out of range, value must between -2147483648 and 2147483647",
            ));
        }
        usize::try_from(index)
            .ok()
            .filter(|&index| index < DATABASES)
            .ok_or(CommandError::NO_SUCH_DATABASE)
    }

    /// A positive amount of time as SET and its relatives take it.
    pub fn positive_deadline(&self, amount: &[u8], unit: TimeUnit) -> Parsed<Timestamp> {
        let amount = Some(integer(amount)?).filter(|&amount| amount > 0);
        (amount.and_then(|amount| unit.deadline(amount, self.now())))
            .ok_or_else(|| CommandError::invalid_expire_time(self.command.name))
    }

    /// When a blocking command gives up, from its timeout in seconds. Zero means never.
    pub fn block_deadline(&self, timeout: &[u8]) -> Parsed<Option<Timestamp>> {
        let seconds = parse_double(timeout)
            .ok_or(CommandError::fixed("ERR timeout is not a float or out of range"))?;
        let ms = (seconds * 1000.0).ceil();
        if ms < 0.0 {
            return Err(CommandError::fixed("ERR timeout is negative"));
        }
        let deadline = TimeUnit::Milliseconds.deadline(ms as i64, self.now());
        let deadline = deadline.ok_or(CommandError::fixed("ERR timeout is out of range"))?;
        Ok((ms > 0.0).then_some(deadline))
    }

    /// `numkeys key [key ...] END [COUNT count]`, as LMPOP and ZMPOP take it.
    pub fn multi_pop<T: Copy>(&mut self, ends: &[(&str, T)]) -> Parsed<(&'a [&'a [u8]], T, usize)> {
        let keys =
            self.count_from(1, CommandError::fixed("ERR numkeys should be greater than 0"))?;
        let (keys, end) = (self.words(keys)?, self.one_of(ends).ok_or(CommandError::SYNTAX)?);
        let mut count = 1;
        if self.option("COUNT") {
            count =
                self.count_from(1, CommandError::fixed("ERR count should be greater than 0"))?;
        }
        self.end().map(|()| (keys, end, count))
    }

    pub fn cursor(&mut self) -> Parsed<u64> {
        let text = std::str::from_utf8(self.word()?).ok();
        text.and_then(|text| text.parse().ok()).ok_or(CommandError::fixed("ERR invalid cursor"))
    }

    pub fn scan_options(&mut self, scanned: Scanned) -> Parsed<ScanOptions<'a>> {
        let mut options =
            ScanOptions { count: 10, pattern: None, type_name: None, no_values: false };
        while self.remaining() > 0 {
            if self.option("COUNT") {
                let count = as_count(self.integer()?).filter(|&count| count > 0);
                options.count = count.ok_or(CommandError::SYNTAX)?;
            } else if self.option("MATCH") {
                options.pattern = Some(Pattern::new(self.word()?)?);
            } else if scanned == Scanned::Keys && self.option("TYPE") {
                options.type_name = Some(self.word()?);
            } else if self.option("NOVALUES") {
                if scanned != Scanned::Fields {
                    return Err(CommandError::fixed(
                        "ERR NOVALUES option can only be used in HSCAN",
                    ));
                }
                options.no_values = true;
            } else {
                return Err(CommandError::SYNTAX);
            }
        }
        Ok(options)
    }
}

/// `None` if it is negative. A browser's `usize` has 32 bits, and nothing there has more elements.
pub fn as_count(number: i64) -> Option<usize> {
    (number >= 0).then(|| usize::try_from(number).unwrap_or(usize::MAX))
}
