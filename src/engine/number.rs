//! Floating-point numbers as Redis reads and writes them.

pub fn parse_double(text: &[u8]) -> Option<f64> {
    std::str::from_utf8(text).ok()?.parse().ok().filter(|number: &f64| !number.is_nan())
}

pub fn format_double(number: f64) -> String {
    number.to_string()
}
