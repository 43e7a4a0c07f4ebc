//! Stand-ins for the characters that would act rather than show.

/// `text` without anything that commands a terminal, reorders a line or is invalid in XML.
pub fn harmless(text: &str) -> String {
    text.chars().map(stand_in).collect()
}

/// `text` as it can stand between the tags of SVG or HTML.
pub fn escaped(text: &str) -> String {
    harmless(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn stand_in(character: char) -> char {
    /// Unicode's pictures of the C0 controls (`␀`, `␛`) start here, in the same order.
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(character))
            .unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f' => '␡',
        '\u{80}'..='\u{9f}' // C1 controls, among them a one-character CSI
        | '\u{2028}'..='\u{202e}' // line separators and direction overrides
        | '\u{2066}'..='\u{2069}' // direction isolates
        | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_become_visible_and_text_is_kept() {
        assert_eq!(harmless("\x1b[2J\0\x7f\u{9b}\u{202e}\u{ffff} 키 <b>"), "␛[2J␀␡��� 키 <b>");
    }
}
