//! `--lang`, `--words` and `--font`.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::support::keyglass;

/// All that it prints if it succeeds, and otherwise its errors.
fn outcome(folder: &Path, line: &str, input: &str) -> Result<String, String> {
    let output = keyglass(folder, &Vec::from_iter(line.split(' ')), input.as_bytes());
    let [out, error] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    if output.status.success() { Ok(out + &error) } else { Err(error) }
}

fn here(line: &str, input: &str) -> Result<String, String> {
    outcome(Path::new("."), line, input)
}

#[test]
fn explain_keeps_its_panel_names_and_gives_each_name_its_particle() {
    let script = "SET 사과 1\nSET 수박 2\nSET user:1 3\nDEL 사과 수박 user:1";
    let [english, korean] =
        ["en", "ko"].map(|code| here(&format!("run --explain --lang {code} -"), script).unwrap());
    let panels = |text: &str| {
        Vec::from_iter(text.lines().map(|line| line.split_whitespace().next().map(str::to_owned)))
    };
    assert_eq!(panels(&english), panels(&korean));
    for words in ["사과를", "수박을", "user:1 키를"] {
        assert!(korean.contains(words), "{words}: {korean}");
    }
}

#[test]
fn help_and_mistakes_are_in_the_language_asked_for() {
    for command in ["", "record ", "compare eviction "] {
        let help = here(&format!("{command}--lang ko --help"), "").unwrap();
        let help = help.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(help.contains("사용법:") && help.contains("[가능한 값: on, off]"), "{help}");
        assert!(
            ["Usage", "Options", "Print", "default"].iter().all(|it| !help.contains(it)),
            "{help}"
        );
    }
    for (line, words) in [
        ("--lang=ko run", "빠졌습니다: <SCRIPT>"),
        ("--lang ko recrod", "비슷한 이름: record"),
        ("--lang ko --seed x", "수가 아니거나"),
        ("--lang ko --theme x", "terminal, dark"),
        ("--lang ko run nowhere.redis", "그런 파일이나 폴더가 없습니다"),
        ("--lang fr", "en (English), ko (한국어)"),
    ] {
        let error = here(line, "").unwrap_err();
        assert!(error.contains(words), "{line}: {error}");
    }
}

#[test]
fn check_names_the_language_in_which_narration_does_not_fit() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a"), format!(":say Short.\n:ko {}", "아주 긴 말 ".repeat(30)))
        .unwrap();
    let output = keyglass(folder.path(), &["check", "a"], b"");
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stdout).starts_with("a:1: In 한국어: "), "{output:?}");
}

#[test]
fn a_teacher_finds_a_sentence_and_replaces_it() {
    let folder = tempdir().unwrap();
    let found = here("words --lang ko language-current", "").unwrap();
    let mended =
        format!("\u{feff}{}", found.replace("지금 언어는", "현재 언어는").replace('\n', "\r\n"));
    fs::create_dir_all(folder.path().join("mine/ko")).unwrap();
    fs::write(folder.path().join("mine/ko/a.ftl"), mended).unwrap();
    let printed = outcome(folder.path(), "run --words mine -", ":lang ko\n:lang").unwrap();
    assert!(printed.contains("현재 언어는 한국어입니다"), "{printed}");
}

#[test]
fn a_teachers_sentences_reach_neither_the_wire_nor_the_terminals_controls() {
    let folder = tempdir().unwrap();
    let own = "cli-run = Ours.\ncommand-get = Mine.\nlanguage-current = { \"\\u001b\" }[2J";
    fs::write(folder.path().join("en.ftl"), own).unwrap();
    let printed = |script| outcome(folder.path(), "run --words en.ftl -", script).unwrap();
    assert!(
        printed(":help get").contains("Mine.") && !printed("COMMAND DOCS get").contains("Mine.")
    );
    assert!(outcome(folder.path(), "--words en.ftl --help", "").unwrap().contains("Ours."));
    assert_eq!(printed(":lang").trim(), r"\x1b[2J");
}

#[test]
fn a_bad_file_of_sentences_is_refused_with_its_cause() {
    let folder = tempdir().unwrap();
    for (name, bytes, words) in [
        (
            "ko.ftl",
            &b"\nlist-and = { $first }"[..],
            "ko.ftl:2: list-and has no $first; it has $last",
        ),
        ("ko.ftl", b"list-and = \xb0\xa1", "not UTF-8"),
        ("ko.ftl", b"", "is empty"),
        ("mine.ftl", b"list-and = x", "cannot tell the language"),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
        let error = outcome(folder.path(), &format!("lessons --words {name}"), "").unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn record_draws_in_the_teachers_font_and_refuses_what_is_none() {
    let folder = tempdir().unwrap();
    let font = dejavu::serif::regular();
    for (name, bytes) in
        [("own", font), ("cut", &font[..font.len() / 50]), ("web", b"wOF2"), ("text", b"hello")]
    {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let record = |options: &str| outcome(folder.path(), &format!("record - {options}"), "SET 키 1");
    let [plain, own] = ["-o a.png", "-o a.png --font own"].map(|options| {
        record(options).unwrap();
        fs::read(folder.path().join("a.png")).unwrap()
    });
    assert!(plain != own);
    for (options, words) in [
        ("-o b.png --font none", "cannot read the font none"),
        ("-o b.png --font cut", "damaged"),
        ("-o b.png --font web", "WOFF"),
        ("-o b.gif --font text", "not a TrueType"),
        ("-o b.svg --font own", "only for .png"),
    ] {
        let error = record(options).unwrap_err();
        assert!(error.contains(words), "{options}: {error}");
    }
}

/// Elsewhere the system's language is not in the environment.
#[cfg(target_os = "linux")]
#[test]
fn the_screen_follows_the_system_and_run_does_not() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a"), ":lang\nECHO >").unwrap();
    let start =
        |args| crate::terminal::Terminal::start_in_locale(folder.path(), args, "ko_KR.UTF-8");
    start(&[]).wait_for("버킷");
    start(&["--lang", "en"]).wait_for("Buckets");
    start(&["run", "a"]).wait_for("The language is English");
}

#[test]
fn a_saved_file_of_sentences_still_applies() {
    let saved = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved"));
    let printed = outcome(saved, "run --lang ko --words words-1.ko.ftl -", ":lang").unwrap();
    assert_eq!(printed.trim(), "현재 언어: 한국어가 켜져 있습니다.");
}
