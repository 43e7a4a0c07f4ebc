//! Whether a typed answer means the same as the right one.
//!
//! An answer is a list of words. Case, commas, quotes, arrows and the decoration that redis-cli
//! prints do not matter: `19, 63`, `[19 63]` and `1) "19" 2) "63"` are all the same.

pub mod korean;

use self::korean::{normalized, plain_words};

/// How much the order of the right answer's items matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Matters,
    Free,
    /// Fields with their values. The pairs may come in any order.
    Pairs,
}

const TYPE_NAMES: [&str; 3] = ["(integer)", "(double)", "(error)"];
const ARROWS: [&str; 5] = ["<->", "->", "=>", "→", "⇄"];
const WORDS_FOR_NOTHING: [&str; 6] =
    ["empty", "none", "nothing", "empty array", "empty set", "empty hash"];

/// The words of an answer, in lower case and without decoration.
pub fn items(given: &str) -> Vec<String> {
    let spaced = ARROWS.iter().fold(given.to_lowercase(), |text, arrow| text.replace(arrow, " "));
    let is_numbering = |word: &str| word.strip_suffix([')', '~', '#']).is_some_and(is_digits);
    // In `(19, 63)` the last word only closes the bracket.
    let is_numbered = spaced.split_whitespace().next().is_some_and(is_numbering);
    spaced
        .split(|character: char| character.is_whitespace() || ",;，、".contains(character))
        .filter(|word| !(TYPE_NAMES.contains(word) || (is_numbered && is_numbering(word))))
        .map(|word| word.trim_matches(|character| "\"'`“”‘’()[]{}".contains(character)))
        .filter(|word| !word.is_empty())
        .map(|word| word.replace('−', "-"))
        .collect()
}

pub fn same_meaning(given: &str, expected: &[String], order: Order) -> bool {
    let expected = expected.join(" ");
    if items(&expected).is_empty() {
        let is_bare_punctuation = items(given).is_empty() && !given.trim().is_empty();
        let said =
            plain_words(as_prose(&normalized(given)), |word| WORDS_FOR_NOTHING.contains(&word));
        return is_bare_punctuation || WORDS_FOR_NOTHING.contains(&&*said.join(" "));
    }
    [items, as_prose].iter().any(|read| are_same(read(given), read(&expected), order))
        || (!given.is_ascii() && is_said_in_korean(given, &expected, order))
}

fn is_said_in_korean(given: &str, expected: &str, order: Order) -> bool {
    let [given, expected] = [given, expected].map(|text| as_prose(&normalized(text)));
    are_same(plain_words(given, |word| expected.iter().any(|it| it == word)), expected, order)
}

/// Read as a sentence: `1,024` is one number, and "and" and a full stop are no part of the answer.
/// A key may be called `and`, so this is only the second way to read an answer.
fn as_prose(text: &str) -> Vec<String> {
    let words = text.trim().trim_end_matches('.').split_whitespace().map(|word| {
        // A Korean counter follows its number with no space.
        let number = word.trim_end_matches(|last: char| last == ',' || !last.is_ascii());
        let mut groups = number.trim_start_matches('-').split(',');
        let is_grouped = groups.next().is_some_and(|first| first.len() <= 3 && is_digits(first))
            && groups.all(|group| group.len() == 3 && is_digits(group));
        if is_grouped { word.replace(',', "") } else { word.to_owned() }
    });
    let items = items(&words.collect::<Vec<_>>().join(" "));
    let plain = |item: String| if item == "null" { "nil".to_owned() } else { item };
    items.into_iter().filter(|item| item != "and").map(plain).collect()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn are_same(given: Vec<String>, expected: Vec<String>, order: Order) -> bool {
    let size = match order {
        Order::Matters => return !given.is_empty() && given == expected,
        Order::Free => 1,
        Order::Pairs => 2,
    };
    let [given, expected] = [&given, &expected].map(|words| {
        let mut groups: Vec<&[String]> = words.chunks(size).collect();
        groups.sort();
        groups
    });
    !given.is_empty() && given == expected
}

#[cfg(test)]
mod tests {
    use super::Order::*;
    use super::*;

    fn judge(given: &str, expected: &[&str], order: Order) -> bool {
        same_meaning(given, &Vec::from_iter(expected.iter().map(|&item| item.to_owned())), order)
    }

    #[test]
    fn decoration_case_and_commas_do_not_matter() {
        for given in
            ["19 ann", "19,ANN", "(19, ann)", r#"1) "19" 2) "ann""#, "19->ann", "19 and ann."]
        {
            assert!(judge(given, &["19", "ann"], Matters), "{given}");
        }
        assert!(judge("(integer) −2", &["-2"], Matters) && judge("null", &["nil"], Matters));
        assert!(judge("(19, 63)", &["19", "63"], Matters));
    }

    #[test]
    fn an_answer_may_be_put_as_a_korean_would() {
        use unicode_normalization::UnicodeNormalization;
        for given in ["3번", "3번 버킷", "3개입니다.", "버킷 3", "３"] {
            assert!(judge(given, &["3"], Matters) && !judge(given, &["4"], Matters), "{given}");
        }
        let decomposed = String::from_iter("수박이랑 사과".nfd());
        for given in ["사과와 수박", "수박 그리고 사과요", &decomposed] {
            assert!(judge(given, &["사과", "수박"], Free), "{given}");
        }
        assert!(
            judge("ann과 bob 키", &["ann", "bob"], Matters) && judge("1,000명", &["1000"], Matters)
        );
        assert!(judge("없음", &[], Free) && judge("오류", &["error"], Matters));
        assert!(!judge("3분", &["3"], Matters) && !judge("사과", &["사과", "수박"], Free));
        assert!(
            !judge("없음", &["a"], Free) && !judge("키", &[], Free) && judge("키", &["키"], Free)
        );
    }

    #[test]
    fn order_matters_only_where_there_is_one() {
        assert!(judge("19, 63", &["63", "19"], Free) && !judge("19, 63", &["63", "19"], Matters));
        assert!(judge("b 2, a 1", &["a", "1", "b", "2"], Pairs));
        assert!(!judge("a 2, b 1", &["a", "1", "b", "2"], Pairs));
    }

    #[test]
    fn a_comma_may_group_digits_or_part_two_numbers() {
        assert!(judge("10,000", &["10000"], Matters) && judge("100,200", &["100", "200"], Matters));
        assert!(!judge("1,2", &["12"], Matters));
    }

    #[test]
    fn a_missing_extra_or_different_item_is_wrong() {
        for given in ["", "a", "a b b", "a c", "none", ","] {
            assert!(!judge(given, &["a", "b"], Free), "{given}");
        }
        assert!(!judge("2", &["-2"], Matters) && !judge("7", &["007"], Matters));
        assert!(!judge(".", &["and"], Matters));
    }

    #[test]
    fn an_empty_list_has_several_names_but_silence_is_not_one() {
        assert!(["none", "Empty.", "(empty array)", "[]"].iter().all(|it| judge(it, &[], Free)));
        assert!(!judge("", &[], Free) && !judge("a", &[], Free));
    }
}
