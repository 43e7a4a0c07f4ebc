//! Each file of `tests/transcripts/` is typed lines, each behind `> `, and what they must print.

use std::fs;

use crate::support::{run, workbench};

#[test]
fn every_transcript_prints_what_it_shows() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/transcripts")).unwrap();
    let mut checked = 0;
    for path in files.map(|file| file.unwrap().path()) {
        let (mut workbench, text) = (workbench(), fs::read_to_string(&path).unwrap());
        let mut lines = (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.is_empty() && !line.starts_with("##"))
            .peekable();
        while let Some((number, line)) = lines.next() {
            let typed = line.strip_prefix("> ").expect("a transcript starts with a typed line");
            let expected =
                std::iter::from_fn(|| lines.next_if(|(_, line)| !line.starts_with("> ")));
            let expected: Vec<&str> = expected.map(|(_, line)| line).collect();
            let mut printed = run(&mut workbench, typed);
            printed.retain(|line| !line.is_empty());
            assert_eq!(printed, expected, "{}:{number}: {typed}", path.display());
            checked += 1;
        }
    }
    assert!(checked > 0);
}
