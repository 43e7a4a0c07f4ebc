//! The x86 `long double`, in software, for INCRBYFLOAT and HINCRBYFLOAT.
//!
//! Redis adds with a 64-bit significand and prints 17 decimal places. The eleven extra bits are
//! why 0.1 + 0.2 prints as 0.3 there, where an `f64` gives 0.30000000000000004. Rust has no such
//! type, so each result is worked out exactly with big integers and then rounded once.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

const SIGNIFICAND_BITS: i64 = 64;
/// The smallest positive number is two to this power.
const LEAST_EXPONENT: i64 = -16445;
/// Every finite number is below two to this power.
const OVERFLOW_EXPONENT: i64 = 16384;
const DECIMAL_PLACES: usize = 17;
/// Redis reads no longer a number.
const LONGEST_TEXT: usize = 5 * 1024 - 1;
/// No digits that fit in the text can bring a larger written exponent back into range.
const LARGEST_WRITTEN_EXPONENT: i64 = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtendedFloat {
    /// `significand` × 2^`exponent`.
    Finite { significand: i128, exponent: i64 },
    /// Of either sign: no sum with it can be stored.
    Infinite,
}

impl ExtendedFloat {
    pub const ZERO: Self = Self::Finite { significand: 0, exponent: 0 };

    /// Reads what C's `strtold` does, hexadecimal included. `None` for NaN, for stray characters,
    /// and for a number too large or too small to hold.
    pub fn parse(text: &[u8]) -> Option<Self> {
        if text.len() > LONGEST_TEXT {
            return None;
        }
        let text = std::str::from_utf8(text).ok()?.to_ascii_lowercase();
        let (sign, text) = split_sign(&text);
        if matches!(text, "inf" | "infinity") {
            return Some(Self::Infinite);
        }
        let (numerator, denominator, exponent) = match text.strip_prefix("0x") {
            Some(text) => {
                let (digits, places, exponent) = split_number(text, 16, 'p')?;
                (digits, BigUint::from(1_u8), exponent - 4 * places)
            }
            None => {
                let (digits, places, exponent) = split_number(text, 10, 'e')?;
                let tens = exponent - places;
                (digits * power_of_ten(tens), power_of_ten(-tens), 0)
            }
        };
        let is_zero = numerator.bits() == 0;
        Self::nearest(sign, numerator, &denominator, exponent)
            .filter(|number| is_zero || *number != Self::ZERO)
    }

    pub fn is_infinite(self) -> bool {
        self == Self::Infinite
    }

    /// `None` unless the sum is finite.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let ((a, a_exponent), (b, b_exponent)) = (self.parts()?, other.parts()?);
        let exponent = a_exponent.min(b_exponent);
        let exact = (a << (a_exponent - exponent)) + (b << (b_exponent - exponent));
        let (sign, magnitude) = exact.into_parts();
        Self::nearest(sign, magnitude, &BigUint::from(1_u8), exponent)
    }

    fn parts(self) -> Option<(BigInt, i64)> {
        let Self::Finite { significand, exponent } = self else { return None };
        Some((significand.into(), exponent))
    }

    /// Rounds `numerator` / `denominator` × 2^`exponent`. `None` if it overflows.
    fn nearest(
        sign: Sign,
        numerator: BigUint,
        denominator: &BigUint,
        exponent: i64,
    ) -> Option<Self> {
        // The quotient gets bits to spare, and a last one that says whether anything was left
        // over, so that a near tie is not mistaken for a tie.
        let extra = denominator.bits() as i64 + SIGNIFICAND_BITS + 2;
        let scaled = numerator << extra;
        let mut quotient = &scaled / denominator;
        if &quotient * denominator != scaled {
            quotient.set_bit(0, true);
        }
        let exponent = exponent - extra;
        let kept_exponent =
            (exponent + quotient.bits() as i64 - SIGNIFICAND_BITS).max(LEAST_EXPONENT);
        let rounded = shift_rounding(quotient, kept_exponent - exponent);
        if rounded.bits() == 0 {
            return Some(Self::ZERO);
        }
        let fits = kept_exponent + rounded.bits() as i64 <= OVERFLOW_EXPONENT;
        let significand = BigInt::from_biguint(sign, rounded).try_into().ok()?;
        fits.then_some(Self::Finite { significand, exponent: kept_exponent })
    }
}

/// Never with an exponent, and without trailing zeros.
impl fmt::Display for ExtendedFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Finite { significand, exponent } = *self else { return f.write_str("inf") };
        let scaled = significand.unsigned_abs() * power_of_ten(DECIMAL_PLACES as i64);
        let scaled = shift_rounding(scaled, -exponent);
        let sign = if significand < 0 && scaled.bits() > 0 { "-" } else { "" };
        let digits = format!("{scaled:0width$}", width = DECIMAL_PLACES + 1);
        let (whole, fraction) = digits.split_at(digits.len() - DECIMAL_PLACES);
        match fraction.trim_end_matches('0') {
            "" => write!(f, "{sign}{whole}"),
            fraction => write!(f, "{sign}{whole}.{fraction}"),
        }
    }
}

fn split_sign(text: &str) -> (Sign, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (Sign::Minus, rest),
        None => (Sign::Plus, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// All the digits as one integer, how many stood after the point, and the exponent after `marker`.
fn split_number(text: &str, radix: u32, marker: char) -> Option<(BigUint, i64, i64)> {
    let (number, exponent) = text.split_once(marker).unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = BigUint::from_radix_be(&digit_values(&[whole, fraction].concat(), radix)?, radix)?;
    let (sign, exponent) = split_sign(exponent);
    let exponent = (digit_values(exponent, 10)?.into_iter())
        .fold(0, |sum, digit| (sum * 10 + i64::from(digit)).min(LARGEST_WRITTEN_EXPONENT));
    Some((digits, fraction.len() as i64, if sign == Sign::Minus { -exponent } else { exponent }))
}

/// `None` unless there are digits, and nothing else.
fn digit_values(text: &str, radix: u32) -> Option<Vec<u8>> {
    let values = text.chars().map(|digit| digit.to_digit(radix).map(|value| value as u8));
    values.collect::<Option<Vec<u8>>>().filter(|values| !values.is_empty())
}

/// 1 for a negative power.
fn power_of_ten(power: i64) -> BigUint {
    BigUint::from(10_u8).pow(u32::try_from(power).unwrap_or(0))
}

/// Divides by 2^`bits`, rounding to the nearest integer, and a tie to the even one.
fn shift_rounding(number: BigUint, bits: i64) -> BigUint {
    let Ok(half) = u64::try_from(bits - 1) else { return number << -bits };
    let is_tie = number.trailing_zeros() == Some(half);
    let rounds_up = number.bit(half) && (!is_tie || number.bit(half + 1));
    (number >> bits) + u8::from(rounds_up)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum(a: &str, b: &str) -> Option<String> {
        let [a, b] = [a, b].map(|text| ExtendedFloat::parse(text.as_bytes()));
        Some(a?.checked_add(b?)?.to_string())
    }

    #[test]
    fn sums_print_as_they_do_in_redis() {
        for (a, b, expected) in [
            ("0.1", "0.2", "0.3"),
            ("0.1", "1000.2", "1000.29999999999999999"),
            ("5.0e3", "2.0E2", "5200"),
            ("1e20", "1", "100000000000000000000"),
            ("0x1.8p1", "-.5", "2.5"),
            ("0", "-1e-30", "0"),
            ("-1.", "0e99999999999999999999", "-1"),
        ] {
            assert_eq!(sum(a, b).as_deref(), Some(expected), "{a} + {b}");
        }
    }

    #[test]
    fn a_tie_goes_to_the_even_neighbour() {
        let two_to_the_64 = "18446744073709551616";
        assert_eq!(sum(two_to_the_64, "1").as_deref(), Some(two_to_the_64));
        assert_eq!(sum(two_to_the_64, "3").as_deref(), Some("18446744073709551620"));
        assert_eq!(sum(two_to_the_64, "1.0001").as_deref(), Some("18446744073709551618"));
    }

    #[test]
    fn what_is_no_number_or_out_of_range_is_refused() {
        for text in ["", " 1", "1 ", ".", "1e", "--1", "1_0", "0x", "nan", "1e5000", "1e-4960"] {
            assert_eq!(ExtendedFloat::parse(text.as_bytes()), None, "{text}");
        }
        assert_eq!(ExtendedFloat::parse(b"-Inf"), Some(ExtendedFloat::Infinite));
        assert_eq!(sum("1e4932", "1e4932"), None);
    }
}
