//! From text to a double: decimal, hexadecimal, or an infinity. NaN is never accepted.

use crate::structures::bytes::canonical_integer;

/// Far past what a double can hold either way, and far from overflowing an `i64`.
const EXPONENT_LIMIT: i64 = 1 << 40;
/// The smallest double is two to this power.
const LOWEST_BIT: i64 = -1074;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub number: f64,
    /// False if it was too large or too small, and became an infinity or zero.
    pub in_range: bool,
}

/// A score, an increment or a timeout: the number must be all there is, and must fit.
#[inline]
pub fn parse_double(text: &[u8]) -> Option<f64> {
    if let Some(whole) = canonical_integer(text) {
        return Some(whole as f64);
    }
    read(text).filter(|reading| reading.in_range).map(|reading| reading.number)
}

/// The looser reading of score ranges, where Redis takes what C's `strtod` gives:
/// leading spaces are skipped, a zero byte ends the text, and no text at all is 0.
pub fn read_like_c(text: &[u8]) -> Option<Reading> {
    let text = &text[..memchr::memchr(0, text).unwrap_or(text.len())];
    if text.is_empty() {
        return Some(Reading { number: 0.0, in_range: true });
    }
    let spaces = text.iter().take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).count();
    read(&text[spaces..])
}

fn read(text: &[u8]) -> Option<Reading> {
    let (negative, unsigned) = split_sign(text);
    if let [b'0', b'x' | b'X', rest @ ..] = unsigned {
        let (digits, exponent) = split_exponent(rest, b'p');
        let size = hexadecimal(digits, exponent)?;
        let in_range = size.is_finite() && (size > 0.0 || significant(digits) == 0);
        return Some(Reading { number: if negative { -size } else { size }, in_range });
    }
    let number: f64 = std::str::from_utf8(text).ok()?.parse().ok()?;
    let in_range = (number.is_finite() && number != 0.0) || may_saturate(unsigned);
    (!number.is_nan()).then_some(Reading { number, in_range })
}

/// Whether a decimal may read as zero or an infinity. Redis's fast path checks only the digits'
/// count and the exponent, so `2e308` passes as `inf` while `1e309` is refused.
fn may_saturate(unsigned: &[u8]) -> bool {
    let (digits, exponent) = split_exponent(unsigned, b'e');
    let decimals = digits.iter().skip_while(|&&byte| byte != b'.').skip(1).count();
    let scale = exponent.and_then(exponent_of).unwrap_or(0) - decimals as i64;
    significant(digits) == 0 || (significant(digits) <= 19 && (-342..=308).contains(&scale))
}

fn significant(digits: &[u8]) -> usize {
    digits.iter().filter(|&&byte| byte != b'.').skip_while(|&&byte| byte == b'0').count()
}

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn split_exponent(text: &[u8], mark: u8) -> (&[u8], Option<&[u8]>) {
    match text.iter().position(|byte| byte.eq_ignore_ascii_case(&mark)) {
        Some(at) => (&text[..at], Some(&text[at + 1..])),
        None => (text, None),
    }
}

/// `1.8` and `3` stand for 1.5 × 2³.
fn hexadecimal(digits: &[u8], exponent: Option<&[u8]>) -> Option<f64> {
    let mut exponent = exponent.map_or(Some(0), exponent_of)?;
    let mut parts = digits.splitn(2, |&byte| byte == b'.');
    let (whole, fraction) = (parts.next()?, parts.next().unwrap_or_default());
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    exponent -= 4 * fraction.len() as i64;
    let mut bits = 0_u64;
    for &byte in whole.iter().chain(fraction) {
        let digit = u64::from(char::from(byte).to_digit(16)?);
        if bits >> 60 == 0 {
            bits = bits << 4 | digit;
        } else {
            // Digits that do not fit still break a tie in rounding.
            bits |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    Some(nearest_double(bits, exponent))
}

fn exponent_of(text: &[u8]) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    let size = digits.iter().try_fold(0, |size: i64, &byte| {
        Some((size * 10 + i64::from(char::from(byte).to_digit(10)?)).min(EXPONENT_LIMIT))
    })?;
    (!digits.is_empty()).then_some(if negative { -size } else { size })
}

/// `bits` × 2^`exponent`, with a tie rounded to even.
fn nearest_double(bits: u64, exponent: i64) -> f64 {
    let Some(highest) = bits.checked_ilog2() else { return 0.0 };
    let last_kept = (exponent + i64::from(highest) - 52).max(LOWEST_BIT);
    if last_kept + 52 >= f64::MAX_EXP.into() {
        return f64::INFINITY;
    }
    // As a fixed-point number, whose fraction is the part to round away.
    let dropped = last_kept - exponent;
    let fixed = match u32::try_from(64 - dropped) {
        Ok(shift) => u128::from(bits) << shift,
        Err(_) => 0,
    };
    let (kept, rest) = ((fixed >> 64) as u64, fixed as u64);
    let rounded = kept + u64::from(rest > 1 << 63 || (rest == 1 << 63 && kept % 2 == 1));
    // The leading bit carries into the exponent field, which is just what the format wants.
    f64::from_bits((((last_kept - LOWEST_BIT) as u64) << 52) + rounded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_hexadecimals_and_infinities_are_read() {
        for (text, number) in [
            ("+1", 1.0),
            ("01", 1.0),
            (".5", 0.5),
            ("5.", 5.0),
            ("0e999", 0.0),
            ("1e-320", 1e-320),
            ("-INF", f64::NEG_INFINITY),
            ("infinity", f64::INFINITY),
            ("2e308", f64::INFINITY),
            ("0x10", 16.0),
            ("0X1p3", 8.0),
            ("-0x.8p1", -1.0),
            ("0x1p-1074", 5e-324),
            ("0x1.8p-1075", 5e-324),
            ("0x1.fffffffffffffp1023", f64::MAX),
            ("0x1.00000000000008", 1.0),
            ("0x1.000000000000080000000001", 1.0 + f64::EPSILON),
        ] {
            assert_eq!(parse_double(text.as_bytes()), Some(number), "{text}");
        }
    }

    #[test]
    fn spaces_nan_and_numbers_out_of_range_are_refused() {
        let malformed = ["", " 1", "1 ", "+-1", ".", "1e", "0x", "0x1p", "0x1.2.3", "nan", "1\0"];
        let extreme = ["1e309", "1e-400", "0x1p99999999999999999999", "0x1.fffffffffffff8p1023"];
        for text in malformed.into_iter().chain(extreme) {
            assert_eq!(parse_double(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn the_loose_reading_takes_what_c_takes() {
        let read = |text: &str| read_like_c(text.as_bytes()).map(|reading| reading.number);
        assert_eq!([read(""), read("\t 1"), read("2\0x")], [Some(0.0), Some(1.0), Some(2.0)]);
        assert_eq!([read("1e309"), read(" "), read("1 ")], [Some(f64::INFINITY), None, None]);
    }
}
