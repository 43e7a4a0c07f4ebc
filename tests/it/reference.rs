//! The reference pages are made from the tables that the program itself uses.
//! `KEYGLASS_WRITE_DOCS=1 cargo test reference` rewrites them.

use std::fmt::Write;

use keyglass::engine::command;
use keyglass::engine::commands::{FAMILIES, OUT_OF_SCOPE, syntax};
use keyglass::narration::legend::legend;
use keyglass::script::directive::{DIRECTIVES, Directive};
use keyglass::script::ideas::IDEAS;
use keyglass::script::manual::{self, usage};
use keyglass::script::{Line, lessons};

const MARKER: &str = "<!-- Generated from here on, by tests/it/reference.rs -->\n";

fn check(page: &str, generated: &str) {
    let path = format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap();
    let (written, current) = text.split_once(MARKER).unwrap();
    if std::env::var_os("KEYGLASS_WRITE_DOCS").is_some() {
        return std::fs::write(path, format!("{written}{MARKER}{generated}")).unwrap();
    }
    assert!(
        current == generated,
        "{page} is out of date; run KEYGLASS_WRITE_DOCS=1 cargo test reference"
    );
}

fn row(cells: &[&str]) -> String {
    format!(
        "| {} |\n",
        cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | ")
    )
}

#[test]
fn the_command_reference_matches_the_command_table() {
    let mut page = String::new();
    for family in FAMILIES {
        write!(page, "\n## {}\n\n| Command | Does | Complexity |\n|---|---|---|\n", family.name)
            .unwrap();
        for command in family.commands() {
            page += &row(&[
                &format!("`{}`", usage(command.name, command.syntax)),
                &command.summary().to_string(),
                &command.complexity().to_string(),
            ]);
        }
    }
    page += "\n## Out of scope\n\nThese get an error that says so.\n\n| keyglass has no | Commands |\n|---|---|\n";
    OUT_OF_SCOPE.iter().for_each(|(feature, names)| page += &row(&[feature, names]));
    check("commands.md", &page);
}

#[test]
fn the_manual_lists_every_directive_and_key() {
    let mut page = "\n## Directives\n\n| Directive | Does |\n|---|---|\n".to_owned();
    for entry in DIRECTIVES {
        page +=
            &row(&[&format!("`:{}`", usage(entry.name, entry.syntax)), &entry.help.to_string()]);
    }
    write!(page, "\n## Keys\n\n```text\n{}\n```\n", keyglass::ui::keyboard_help().join("\n"))
        .unwrap();
    check("manual.md", &page);
}

fn help_on(topic: &str) -> String {
    manual::help(topic).unwrap().iter().map(|line| format!("{line}\n")).collect()
}

#[test]
fn every_idea_is_listed_answers_to_its_own_names_and_has_a_lesson_that_exists() {
    let (listed, topics) = (help_on("ideas"), Vec::from_iter(manual::topics()));
    for idea in IDEAS {
        assert!(lessons::find(idea.lesson).is_some(), "{}: {}", idea.name(), idea.lesson);
        assert!(listed.split_whitespace().any(|name| name == idea.name()), "{}", idea.name());
        let view = format!(":view {}", idea.view);
        assert_eq!(Line::parse(view.as_bytes()), Ok(Line::Directive(Directive::View(idea.view))));
        for name in idea.names {
            let help = help_on(name);
            assert!(help.contains(&format!("The idea: {}\n", idea.name())), "{name}: {help}");
            assert!(help.contains(&format!(":play {}", idea.lesson)) && help.contains(&view));
            assert!(topics.contains(name), "{name} cannot be completed");
        }
    }
}

#[test]
fn an_idea_is_found_however_it_is_spelled_and_beside_whatever_shares_its_name() {
    for (topic, parts) in [
        ("Load Factor", &["The idea: load-factor"][..]),
        ("load-factor", &["The idea: load-factor", "CONFIG SET load-factor"]),
        ("skiplists", &["The idea: skip-list"]),
        ("pubsub", &["The idea: pub/sub", "PUBSUB CHANNELS"]),
        ("TTL", &["The idea: ttl", "TTL key\n"]),
        ("watch", &["The idea: watch", "WATCH key"]),
        ("lock", &["The idea: lock", "\n:lock"]),
        ("expiry", &["The idea: expiry", "PERSIST key", "CONFIG SET expiry"]),
    ] {
        let help = help_on(topic);
        assert!(parts.iter().all(|part| help.contains(part)), "{topic}: {help}");
    }
    assert!(!help_on("@expiry").contains("The idea"));
    assert!(manual::help("evicton").unwrap_err().to_string().ends_with("did you mean eviction?"));
    let marks = help_on("marks");
    assert!(
        legend()
            .iter()
            .all(|(sign, meaning)| marks.contains(sign) && marks.contains(&meaning.to_string()))
    );
}

#[test]
fn a_syntax_names_a_key_exactly_where_the_table_has_one() {
    for command in command::all() {
        let arguments = syntax::parse(command.syntax);
        let required =
            arguments.iter().take_while(|argument| !argument.optional && !argument.repeats);
        let words = [vec!["1"; 13], vec!["STREAMS", "1", "1"]].concat();
        let places = command.keys.among(&words).unwrap();
        for (index, argument) in required.enumerate() {
            let is_key = places.contains(&(command.name_words() + index));
            assert_eq!(argument.is_key(), is_key, "{}, argument {index}", command.name);
        }
    }
}
