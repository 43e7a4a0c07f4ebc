//! The decimal digits of a double, by Florian Loitsch's Grisu2.
//!
//! Every number between a double's two midpoints reads back as that double. Scale the interval
//! by a power of ten, and take digits of its upper end until they land inside it.
//!
//! Rust's own formatting always finds the fewest digits. Grisu2, which Redis uses, narrows the
//! interval to allow for its rounding, and now and then needs more: 1e23 comes out as
//! 9.999999999999999e22. Replies are compared as text, so we take the same way.

use std::sync::LazyLock;

use num_bigint::BigUint;

/// Powers of ten eight apart, from this one up, are enough to scale any double.
const LOWEST_POWER: i32 = -348;
const POWER_STEP: usize = 8;
/// A scaled number has at most this many bits after its point, so that ten times those fits.
const FRACTION_BITS: i32 = 60;

/// `significand` × 10^`exponent`.
pub(super) struct Decimal {
    pub significand: u64,
    pub exponent: i32,
}

/// 10^`decimal`, as `bits` × 2^`binary` with the top bit set.
struct Power {
    decimal: i32,
    bits: u64,
    binary: i32,
}

static POWERS: LazyLock<Vec<Power>> =
    LazyLock::new(|| (LOWEST_POWER..-LOWEST_POWER).step_by(POWER_STEP).map(Power::new).collect());

impl Power {
    fn new(decimal: i32) -> Self {
        /// Leaves more than 64 bits after dividing by the largest power.
        const HEADROOM: i32 = 1300;
        let (one, ten_to) = (BigUint::from(1_u8) << HEADROOM, BigUint::from(10_u8));
        let ten_to = ten_to.pow(decimal.unsigned_abs());
        let exact = if decimal < 0 { one / ten_to } else { one * ten_to };
        let excess = exact.bits() as i32 - 64;
        let rounded: BigUint = ((exact >> (excess - 1)) + 1_u8) >> 1;
        let bits = rounded.iter_u64_digits().next().unwrap_or_default();
        Self { decimal, bits, binary: excess - HEADROOM }
    }

    /// The upper half of the product, rounded.
    fn times(&self, bits: u64) -> u64 {
        ((u128::from(self.bits) * u128::from(bits) + (1 << 63)) >> 64) as u64
    }
}

/// `number` is finite and above zero.
pub(super) fn decimal_of(number: f64) -> Decimal {
    let (field, fraction) = ((number.to_bits() >> 52) as i32, number.to_bits() & ((1 << 52) - 1));
    let whole = if field == 0 { fraction } else { fraction | 1 << 52 };
    // In quarters of the last place: below a power of two, doubles are twice as close.
    let (exact, binary) = (whole * 4, field.max(1) - 1077);
    let (low, high) = (exact - if fraction == 0 { 1 } else { 2 }, exact + 2);
    let shift = high.leading_zeros();
    let bits_after_point = |power: &Power| -(binary - shift as i32 + power.binary + 64);
    let power = &POWERS[POWERS.partition_point(|power| bits_after_point(power) > FRACTION_BITS)];
    let [low, exact, high] = [low, exact, high].map(|bits| power.times(bits << shift));
    let digits = digits_between(low + 1, exact, high - 1, bits_after_point(power) as u32);
    Decimal { exponent: digits.exponent - power.decimal, ..digits }
}

/// The three are fixed-point numbers, with `point` bits after the point.
fn digits_between(low: u64, exact: u64, high: u64, point: u32) -> Decimal {
    let [mut rest, mut width, mut to_exact] = [high, high - low, high - exact].map(u128::from);
    let (mut significand, mut exponent) = (0, (high >> point).ilog10() as i32);
    let mut unit = 10_u128.pow(exponent.unsigned_abs()) << point;
    loop {
        significand = significand * 10 + (rest / unit) as u64;
        rest %= unit;
        if rest < width || (rest == width && exponent >= 0) {
            break;
        }
        if exponent > 0 {
            unit /= 10;
        } else {
            (rest, width, to_exact) = (rest * 10, width * 10, to_exact * 10);
        }
        exponent -= 1;
    }
    // The last digit steps down while that stays inside and comes closer to the exact value.
    while rest + unit <= width && (rest + unit).abs_diff(to_exact) < rest.abs_diff(to_exact) {
        significand -= 1;
        rest += unit;
    }
    Decimal { significand, exponent }
}
