//! The Korean catalogue must say what the English one says, in sound Korean.

use super::*;

/// A particle whose form depends on the sound before it, with what may follow it in one word.
const VARYING: [&str; 19] = [
    "이",
    "가",
    "을",
    "를",
    "은",
    "는",
    "과",
    "와",
    "으로",
    "로",
    "로는",
    "으로는",
    "로도",
    "로만",
    "와의",
    "과의",
    "라는",
    "이라는",
    "이나",
];

fn is_hangul(character: char) -> bool {
    ('가'..='힣').contains(&character)
}

/// The varying particles that come straight after a placeable, a Latin word or a number.
fn bare_particles(line: &str) -> Vec<&str> {
    let is_uncertain = |before: &str| {
        // An included message, such as `{ count-keys }`, ends in words that the writer knows.
        let placed = before.strip_suffix('}').and_then(|inside| inside.rsplit_once('{'));
        if placed.is_some_and(|(_, inside)| !inside.contains('$')) {
            return false;
        }
        // After `글꼴(.ttf)`, a particle goes by the word before the brackets.
        let aside = before.strip_suffix(')').and_then(|inside| inside.rsplit_once('('));
        let before = aside.map_or(before, |(word, _)| word);
        let before = before.trim_end_matches(['\'', '"', ')', '`']);
        before.ends_with(|last: char| last == '}' || last == '%' || last.is_ascii_alphanumeric())
    };
    let starts = line.match_indices(is_hangul).filter(|(at, _)| is_uncertain(&line[..*at]));
    // The words inside JOSA's quotes follow an opening quote, and so no sound at all.
    let words = starts.filter_map(|(at, _)| line[at..].split(|it| !is_hangul(it)).next());
    words.filter(|word| VARYING.contains(word)).collect()
}

fn sources(language: Language) -> Vec<&'static str> {
    catalogue::sources(language).collect()
}

fn faults_of_translation(english: &[&str], korean: &[&str]) -> Vec<String> {
    let mut faults = Vec::new();
    let english = read_catalogue(english, &mut Vec::new());
    let translated = read_catalogue(korean, &mut faults);
    for (id, needs) in &translated {
        if !english.contains_key(id) {
            faults.push(format!("{id} is not an English message"));
            continue;
        }
        let read = gather(id, &translated, |it| &it.arguments);
        let (given, shown) =
            (gather(id, &english, |it| &it.arguments), gather(id, &english, |it| &it.shown));
        faults.extend(read.difference(&given).map(|name| format!("{id} is not given ${name}")));
        faults.extend(shown.difference(&read).map(|name| format!("{id} leaves out ${name}")));
        if is_listing(id, &english[id]) && needs.line_breaks != english[id].line_breaks {
            faults.push(format!("{id} has another number of lines"));
        }
        let absent = needs.messages.iter().filter(|inner| !translated.contains_key(*inner));
        faults.extend(absent.map(|inner| format!("{id} includes {inner}, which is missing")));
        faults.extend(needs.bad_calls.iter().map(|name| format!("{id} misuses {name}")));
    }
    let lines = korean.iter().flat_map(|source| source.lines()).filter(|it| !it.starts_with('#'));
    for line in lines {
        faults.extend(bare_particles(line).iter().map(|it| format!("bare {it} in: {line}")));
    }
    faults
}

#[test]
fn korean_messages_parse_use_the_english_arguments_and_leave_no_particle_to_chance() {
    let faults = faults_of_translation(&sources(Language::English), &sources(Language::Korean));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_message_has_a_korean_twin() {
    let [english, korean] = Language::ALL.map(|it| read_catalogue(&sources(it), &mut Vec::new()));
    let missing = Vec::from_iter(english.keys().filter(|id| !korean.contains_key(*id)));
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn each_fault_of_a_translation_is_found() {
    let english = "a = { $key } { $n ->\n *[other] keys\n }\nb = { $key }\nc = { $key }\n";
    let korean = "a = { JOSA($key, \"키\", \"가\") } { $n }개를\nb = { $name }이 SET을\n\
                  c = { JOSA($key) }\nd = 없음\n";
    let expected = [
        "b is not given $name",
        "b leaves out $key",
        "c misuses JOSA",
        "d is not an English message",
        "bare 이 in: b = { $name }이 SET을",
        "bare 을 in: b = { $name }이 SET을",
    ];
    assert_eq!(faults_of_translation(&[english], &[korean]), expected);
}

#[test]
fn no_lesson_leaves_a_particle_to_chance() {
    for lesson in crate::script::lessons::all() {
        let lines = lesson.source.lines().filter(|line| !bare_particles(line).is_empty());
        assert_eq!(Vec::from_iter(lines), [""; 0], "{}", lesson.name);
    }
}

#[test]
fn one_message_reads_in_whichever_language_is_current() {
    let message = msg!("translation-twice", code = "ko");
    assert_eq!(Language::Korean.during(|| message.to_string()), "윗줄에는 이미 :ko 줄이 있습니다.");
    assert_eq!(Language::Korean.during(|| message.in_english()), message.to_string());
    for language in Language::ALL {
        assert!(
            language.during(|| ["line above", "윗줄"].iter().all(|it| message.is_described_by(it)))
        );
    }
}
