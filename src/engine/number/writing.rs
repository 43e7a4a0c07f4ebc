//! From a double to text.

use super::digits::{Decimal, decimal_of};

/// Up to this size, Redis prints a whole number by way of an integer.
const LARGEST_WHOLE: f64 = (1_u64 << 62) as f64;

/// Few digits, but enough to read back as the same double.
pub fn format_double(number: f64) -> String {
    if let Some(word) = special(number) {
        return word.to_owned();
    }
    if number.abs() <= LARGEST_WHOLE && (number as i64) as f64 == number {
        return itoa::Buffer::new().format(number as i64).to_owned();
    }
    let sign = if number < 0.0 { "-" } else { "" };
    let Decimal { significand, exponent } = decimal_of(number.abs());
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(significand);
    let magnitude = exponent + digits.len() as i32 - 1;
    // Redis's choice: no exponent for up to 7 added zeros, 6 decimals, or a moderate size.
    if (-6..=7).contains(&exponent) || (exponent < 0 && magnitude.abs() < 4) {
        return sign.to_owned() + &with_point(digits, magnitude);
    }
    format!("{sign}{}e{magnitude:+}", with_point(digits, 0))
}

/// C's `%.17g`, which ZSCAN still uses for a skip list: 0.1 is `0.10000000000000001`.
pub fn format_with_17_digits(number: f64) -> String {
    if let Some(word) = special(number) {
        return word.to_owned();
    }
    let sign = if number < 0.0 { "-" } else { "" };
    let scientific = format!("{:.16e}", number.abs()).replace('.', "");
    let (digits, magnitude) = scientific.split_once('e').unwrap_or_default();
    let digits = digits.trim_end_matches('0');
    match magnitude.parse().unwrap_or_default() {
        magnitude @ -4..17 => sign.to_owned() + &with_point(digits, magnitude),
        magnitude => format!("{sign}{}e{magnitude:+03}", with_point(digits, 0)),
    }
}

fn special(number: f64) -> Option<&'static str> {
    use std::num::FpCategory::{Infinite, Nan, Zero};
    match (number.classify(), number.is_sign_negative()) {
        (Nan, _) => Some("nan"),
        (Infinite, negative) => Some(if negative { "-inf" } else { "inf" }),
        (Zero, negative) => Some(if negative { "-0" } else { "0" }),
        _ => None,
    }
}

/// Writes `digits` out so that the first one counts 10^`magnitude`.
fn with_point(digits: &str, magnitude: i32) -> String {
    let Ok(whole_digits @ 1..) = usize::try_from(magnitude + 1) else {
        return format!("0.{}{digits}", "0".repeat(magnitude.unsigned_abs() as usize - 1));
    };
    match digits.split_at_checked(whole_digits) {
        Some((whole, fraction)) if !fraction.is_empty() => [whole, fraction].join("."),
        _ => format!("{digits:0<whole_digits$}"),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::number::parse_double;
    use crate::testing::seeded;

    #[test]
    fn both_formats_are_those_of_redis() {
        for (number, short, long) in [
            (-0.0, "-0", "-0"),
            (f64::NEG_INFINITY, "-inf", "-inf"),
            (-1.5, "-1.5", "-1.5"),
            (0.1, "0.1", "0.10000000000000001"),
            (1.5e-5, "0.000015", "1.5e-05"),
            (1.5e-6, "1.5e-6", "1.5e-06"),
            (0.00012345, "1.2345e-4", "0.00012344999999999999"),
            (12345.678901234, "1.2345678901234e+4", "12345.678901234"),
            (4e18, "4000000000000000000", "4e+18"),
            (5e18, "5e+18", "5e+18"),
            (1e23, "99999999999999990000000", "9.9999999999999992e+22"),
            (5e-324, "5e-324", "4.9406564584124654e-324"),
            (f64::MAX, "1.7976931348623157e+308", "1.7976931348623157e+308"),
        ] {
            assert_eq!(format_double(number), short);
            assert_eq!(format_with_17_digits(number), long);
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn what_is_written_reads_back_the_same(number in any::<f64>()) {
            for text in [format_double(number), format_with_17_digits(number)] {
                prop_assert_eq!(parse_double(text.as_bytes()), Some(number));
            }
        }
    }
}
