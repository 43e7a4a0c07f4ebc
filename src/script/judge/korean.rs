//! An answer as a Korean would give it: `3번 버킷`, `사과와 수박`, `5개입니다`, `없음`.
//!
//! A key may be any word, so a word is changed only if it is not one of those expected, and the
//! change makes it one.

use unicode_normalization::UnicodeNormalization;

/// What may follow a word with no space between: counters, particles and the ends of sentences.
const ENDINGS: [&str; 33] = [
    "입니다",
    "이에요",
    "예요",
    "이요",
    "이다",
    "요",
    "이랑",
    "랑",
    "하고",
    "와",
    "과",
    "번째",
    "번",
    "개",
    "명",
    "건",
    "대",
    "회",
    "원",
    "점",
    "밀리초",
    "초",
    "바이트",
    "비트",
    "키",
    "버킷",
    "슬롯",
    "노드",
    "인덱스",
    "님",
    "그리고",
    "및",
    "순서",
];
/// A word has at most this many endings, as in `3번버킷입니다`.
const MOST_ENDINGS: usize = 3;
const SYNONYMS: [(&str, &[&str]); 9] = [
    ("none", &["없음", "없다", "없습니다", "없어요"]),
    ("nil", &["닐", "널"]),
    ("error", &["오류", "에러"]),
    ("stop", &["멈춤", "정지", "끝"]),
    ("head", &["헤드"]),
    ("tail", &["테일"]),
    ("down", &["아래", "아래로"]),
    ("list", &["리스트"]),
    ("string", &["문자열"]),
];
/// What the keys A to I type while the keyboard is in Hangul mode.
const LETTER_KEYS: &str = "ㅁㅠㅊㅇㄷㄹㅎㅗㅑ";

/// With its syllables composed, and its full-width letters and digits made plain.
pub fn normalized(text: &str) -> String {
    text.nfkc().collect()
}

/// The words in the form in which they are expected, without those that only make a sentence.
pub fn plain_words(words: Vec<String>, is_expected: impl Fn(&str) -> bool) -> Vec<String> {
    let plain = |word: String| match stem(&word, &is_expected, MOST_ENDINGS) {
        Some(stem) => (!stem.is_empty()).then(|| stem.to_owned()),
        None => Some(word),
    };
    words.into_iter().filter_map(plain).collect()
}

/// Empty for a word that is nothing but endings.
fn stem<'a>(word: &'a str, is_expected: &impl Fn(&str) -> bool, endings: usize) -> Option<&'a str> {
    if word.is_empty() || is_expected(word) {
        return Some(word);
    }
    let synonym =
        SYNONYMS.iter().find(|(plain, words)| words.contains(&word) && is_expected(plain));
    synonym.map(|(plain, _)| *plain).or_else(|| {
        let mut shorter = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
        shorter.find_map(|rest| stem(rest, is_expected, endings.checked_sub(1)?))
    })
}

/// The label of a choice, also as `2번` or typed in Hangul mode.
pub fn plain_label(typed: &str) -> String {
    let typed = typed.strip_suffix('번').unwrap_or(typed);
    let letter = LETTER_KEYS.chars().zip('A'..).find(|(key, _)| typed.chars().eq([*key]));
    letter.map_or_else(|| normalized(typed), |(_, letter)| letter.into())
}
