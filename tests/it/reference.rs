//! The reference pages are made from the tables that the program itself uses.
//! `KEYGLASS_WRITE_DOCS=1 cargo test reference` rewrites them.

use std::fmt::Write;

use keyglass::engine::commands::{FAMILIES, OUT_OF_SCOPE};
use keyglass::script::directive::DIRECTIVES;
use keyglass::script::manual::usage;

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
