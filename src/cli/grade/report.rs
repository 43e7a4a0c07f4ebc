//! The marks of a class, as a table for people or as CSV for a spreadsheet.

use std::collections::BTreeMap;

use anyhow::Result;

use super::marking::Marks;
use crate::words::{msg, text};

/// Programs read these, so they are the same in every language.
const COLUMNS: [&str; 5] = ["file", "name", "exercise", "score", "out_of"];
/// The columns from here on hold numbers.
const FIRST_NUMBER: usize = 3;
const MOST_MISSED_SHOWN: usize = 10;
const QUESTION_COLUMNS: usize = 64;

pub struct Row {
    pub file: String,
    pub name: String,
    pub marks: Marks,
}

impl Row {
    fn cells(&self) -> [String; 5] {
        let Marks { exercise, questions, .. } = &self.marks;
        let score = questions.iter().filter(|question| question.is_right).count();
        let (file, name) = (self.file.clone(), text::printable(&self.name));
        [file, name, exercise.clone(), score.to_string(), questions.len().to_string()]
    }
}

pub fn csv(rows: &[Row]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS)?;
    for row in rows {
        writer.write_record(row.cells().map(as_text))?;
    }
    Ok(writer.into_inner()?)
}

/// A spreadsheet takes a cell that starts with one of these signs for a formula, and an apostrophe
/// before it stops that. In many countries it also starts a new cell at a semicolon.
fn as_text(cell: String) -> String {
    let defused = cell.split(';').map(|part| {
        let start = part.trim_start_matches(|sign: char| sign.is_whitespace() || sign == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    });
    defused.collect::<Vec<_>>().join(";")
}

pub fn text(rows: &[Row]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let headings = [
        msg!("grade-column-file"),
        msg!("grade-column-name"),
        msg!("grade-column-exercise"),
        msg!("grade-column-score"),
        msg!("grade-column-out-of"),
    ];
    let lines = std::iter::once(headings.map(|heading| heading.to_string()))
        .chain(rows.iter().map(Row::cells));
    let lines: Vec<[String; 5]> = lines.collect();
    let widths: [usize; 5] = std::array::from_fn(|column| {
        lines.iter().map(|line| text::width(&line[column])).max().unwrap_or(0)
    });
    let mut report = String::new();
    for line in &lines {
        let cells =
            line.iter().zip(widths).enumerate().map(|(column, (cell, width))| match column {
                ..FIRST_NUMBER => text::pad(cell, width),
                _ => text::pad_before(cell, width),
            });
        report += &(cells.collect::<Vec<_>>().join("  ") + "\n");
    }
    report + "\n" + &most_missed(rows)
}

/// Files with the same questions are counted by question. Where a topic came with several seeds,
/// its problems differ from file to file, and are counted by their kind.
fn most_missed(rows: &[Row]) -> String {
    let mut exercises: BTreeMap<&str, Option<&str>> = BTreeMap::new();
    for Marks { subject, exercise, .. } in rows.iter().map(|row| &row.marks) {
        exercises.entry(subject).or_insert(Some(exercise)).take_if(|only| only != exercise);
    }
    // For each subject, number and title: how often it was missed, and how often it was set.
    let mut tallies: BTreeMap<(&str, Option<usize>, &str), (usize, usize)> = BTreeMap::new();
    for Marks { subject, questions, .. } in rows.iter().map(|row| &row.marks) {
        for (number, question) in (1..).zip(questions) {
            let number = exercises[subject.as_str()].map(|_| number);
            let (missed, set) = tallies.entry((subject, number, &question.title)).or_default();
            (*missed, *set) = (*missed + usize::from(!question.is_right), *set + 1);
        }
    }
    let mut tallies: Vec<_> = tallies.into_iter().filter(|(_, (missed, _))| *missed > 0).collect();
    tallies.sort_by_key(|(_, (missed, set))| (std::cmp::Reverse(*missed), *set));
    let heading =
        if tallies.is_empty() { msg!("grade-none-missed") } else { msg!("grade-most-missed") };
    let lines = tallies.into_iter().take(MOST_MISSED_SHOWN).map(
        |((subject, number, title), (missed, set))| {
            let title = text::clip(&text::printable(title), QUESTION_COLUMNS);
            let line = match number {
                Some(number) => msg!(
                    "grade-missed-question",
                    missed = missed,
                    set = set,
                    subject = subject,
                    number = number,
                    title = title
                ),
                None => msg!(
                    "grade-missed-kind",
                    missed = missed,
                    set = set,
                    subject = subject,
                    title = title
                ),
            };
            format!("  {line}\n")
        },
    );
    format!("{heading}\n") + &lines.collect::<String>()
}
