//! Commands typed while a Korean input method was in the wrong mode.

use crate::script::line::names_command;
use crate::words::{Message, msg};

/// The keys of the standard two-set layout that type each letter from ㄱ to ㅣ.
const LETTERS: &str = "r r rt s sw sg e e f fr fa fq ft fx fv fg a q q qt t t d w w c z x v g \
                       k o i o j p u p h hk ho hl y n nj np nl b m ml l";
/// A syllable is a first consonant, a vowel and perhaps a last consonant, numbered in these orders.
const FIRSTS: &str = "r r s e e f a q q t t d w w c z x v g";
const LASTS: &str = " r r rt s sw sg e f fr fa fq ft fx fv fg a q qt t t d w c z x v g";
/// Longer than the name of any command.
const LONGEST_NAME: usize = 32;

/// Refuses a first word that would have been a command in the other mode. The line cannot be
/// repaired, because its other words may be Korean on purpose.
pub fn check_first_word(line: &str) -> Result<(), Message> {
    let first = line.split_ascii_whitespace().next().unwrap_or_default();
    let respelled = |key: fn(char) -> Option<String>| {
        first.chars().take(LONGEST_NAME).map(key).collect::<Option<String>>()
    };
    let is_meant = |name: &String| names_command(name.as_bytes());
    if let Some(name) = respelled(hangul_keys).filter(is_meant) {
        return Err(msg!("reading-hangul-mode", command = name.to_uppercase()));
    }
    if first.starts_with('：') || respelled(narrow).filter(is_meant).is_some() {
        return Err(msg!("reading-full-width"));
    }
    Ok(())
}

fn narrow(wide: char) -> Option<String> {
    let offset = u32::from(wide).checked_sub('！'.into()).filter(|_| wide <= '～')?;
    char::from_u32(u32::from('!') + offset).map(String::from)
}

fn hangul_keys(typed: char) -> Option<String> {
    let place = |first: char| typed as usize - first as usize;
    let nth = |keys: &'static str, place| keys.split(' ').nth(place);
    match typed {
        'ㄱ'..='ㅣ' => nth(LETTERS, place('ㄱ')).map(String::from),
        '가'..='힣' => {
            let (syllable, first_vowel) = (place('가'), 'ㅏ' as usize - 'ㄱ' as usize);
            let vowel = nth(LETTERS, first_vowel + syllable / 28 % 21)?;
            Some([nth(FIRSTS, syllable / (28 * 21))?, vowel, nth(LASTS, syllable % 28)?].concat())
        }
        _ => None,
    }
}
