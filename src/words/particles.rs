//! Korean particles, whose form depends on the last sound of the word before them.

/// How a word ends, as far as a particle cares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Vowel,
    /// ㄹ is a consonant to every particle but 으로.
    Rieul,
    Consonant,
}

/// Each particle after a consonant, and after a vowel. The longer ones come first.
const FORMS: [(&str, &str); 10] = [
    ("으로", "로"),
    ("이라", "라"),
    ("이나", "나"),
    ("이며", "며"),
    ("이면", "면"),
    ("이었", "였"),
    ("이", "가"),
    ("을", "를"),
    ("은", "는"),
    ("과", "와"),
];
/// Unicode orders the syllables by their last consonant: none, and then 27 of them.
const FINALS: u32 = 28;
const FINAL_RIEUL: u32 = 8;

/// `None` unless the word ends in Hangul. A closing quote or bracket is not pronounced.
fn ending(word: &str) -> Option<Ending> {
    let last = word.trim_end_matches(['"', '\'', '”', '’', ')', ']', '}']).chars().next_back()?;
    Some(match last {
        '가'..='힣' => match (u32::from(last) - u32::from('가')) % FINALS {
            0 => Ending::Vowel,
            FINAL_RIEUL => Ending::Rieul,
            _ => Ending::Consonant,
        },
        // A syllable that is spelled letter by letter, as macOS writes it, or a lone letter.
        '\u{1161}'..='\u{1175}' | 'ㅏ'..='ㅣ' => Ending::Vowel,
        '\u{11af}' | 'ㄹ' => Ending::Rieul,
        '\u{11a8}'..='\u{11c2}' | 'ㄱ'..='ㅎ' => Ending::Consonant,
        _ => return None,
    })
}

/// A name with the right form of `particle`, which may be given in either form and may go on, as
/// in 으로는. Nobody can know how `user:1` is read, so such a name gets `noun` to carry the particle.
pub(super) fn attach(name: &str, noun: &str, particle: &str) -> String {
    let word = match ending(name) {
        None if !noun.is_empty() => format!("{name} {noun}"),
        _ => name.to_owned(),
    };
    let found = FORMS.iter().find_map(|&(closed, open)| {
        Some((closed, open, particle.strip_prefix(closed).or(particle.strip_prefix(open))?))
    });
    let Some((closed, open, rest)) = found else { return word + particle };
    match ending(&word) {
        Some(Ending::Vowel) => format!("{word}{open}{rest}"),
        Some(Ending::Rieul) if open == "로" => format!("{word}{open}{rest}"),
        Some(_) => format!("{word}{closed}{rest}"),
        None => format!("{word}{closed}({open}){rest}"),
    }
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    #[test]
    fn a_hangul_name_takes_the_form_that_its_last_sound_asks_for() {
        for (name, particle, expected) in [
            ("사과", "이", "사과가"),
            ("수박", "가", "수박이"),
            ("귤", "를", "귤을"),
            ("귤", "으로", "귤로"),
            ("수박", "로는", "수박으로는"),
            ("사과", "과의", "사과와의"),
            ("수박", "라는", "수박이라는"),
            ("수박", "의", "수박의"),
            ("\"사과 한 상자\"", "은", "\"사과 한 상자\"는"),
            ("ㅋㅋ", "가", "ㅋㅋ이"),
        ] {
            assert_eq!(attach(name, "키", particle), expected);
        }
    }

    #[test]
    fn every_syllable_ends_alike_whole_and_decomposed() {
        for syllable in ('가'..='힣').map(String::from) {
            let letters: String = syllable.nfd().collect();
            assert!(ending(&letters) == ending(&syllable), "{syllable}");
        }
    }

    #[test]
    fn any_other_name_gets_a_noun_to_carry_the_particle() {
        assert_eq!(attach("user:1", "키", "이"), "user:1 키가");
        assert_eq!(attach("사과:1", "값", "를"), "사과:1 값을");
        assert_eq!(attach("\"\"", "채널", "으로"), "\"\" 채널로");
        assert_eq!(attach("a", "", "가"), "a이(가)");
    }
}
