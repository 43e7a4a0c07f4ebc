//! Practice as plain text, with one answer on each line of standard input.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::Result;

use super::Keeping;
use crate::export;
use crate::practice::{Key, Sitting, Standing};
use crate::script::without_byte_order_mark;
use crate::ui::Look;
use crate::ui::practice::still_picture;
use crate::words::{Message, msg, text, ungrouped};

const COLUMNS: usize = 78;
/// A longer line is no answer, and the rest of it is passed over.
const LONGEST_LINE_BYTES: u64 = 4096;

/// Ends early, with no error, if the input does.
pub fn run(sitting: &mut Sitting, keeping: &mut Keeping, look: Look) -> Result<()> {
    let (set, out) = (sitting.set, &mut io::stdout().lock());
    say(out, &msg!("practice-greeting", topic = set.topic.name, seed = ungrouped(set.seed)))?;
    loop {
        let (number, title) = (sitting.number(), sitting.problem.title.clone());
        writeln!(out)?;
        say(out, &msg!("practice-heading", number = number, count = set.count, title = title))?;
        say(out, &sitting.problem.statement)?;
        if !work_through(sitting, keeping, look, out)? {
            return Ok(writeln!(out)?);
        }
        if let Standing::Failed(turn) = sitting.standing() {
            explain(sitting, turn, out)?;
        }
        if !sitting.go_on()? {
            return Ok(writeln!(out)?);
        }
    }
}

/// Asks each turn of the problem, and returns whether the input lasted.
fn work_through(
    sitting: &mut Sitting,
    keeping: &mut Keeping,
    look: Look,
    out: &mut impl Write,
) -> Result<bool> {
    while let Standing::At(turn) = sitting.standing() {
        let problem = &sitting.problem;
        write!(out, "{}", without_empty_rows(&export::text(&still_picture(problem, turn, look))))?;
        say(out, &problem.turns[turn].question)?;
        say(out, &how_to_answer(&problem.turns[turn].key))?;
        let answer = loop {
            let Some(line) = read_line(out)? else { return Ok(false) };
            match sitting.answer(&line) {
                Ok(answer) => break answer,
                Err(objection) => say(out, &objection)?,
            }
        };
        keeping.keep(&answer)?;
        say(out, &sitting.verdict())?;
    }
    Ok(true)
}

/// A panel centres its drawing, and here the rows around it would only push the question away.
fn without_empty_rows(picture: &str) -> String {
    let has_content = |row: &&str| {
        !row.chars().all(|cell| matches!(cell, ' ' | '│' | '|'))
            || row.matches(['│', '|']).count() > 2
    };
    picture.lines().filter(has_content).flat_map(|row| [row, "\n"]).collect()
}

fn how_to_answer(key: &Key) -> Message {
    let choices = key.choices().map(String::as_str).collect::<Vec<_>>().join(" ");
    match choices.is_empty() {
        true => key.instruction(),
        false => msg!("practice-choices", instruction = key.instruction(), choices = choices),
    }
}

fn explain(sitting: &Sitting, turn: usize, out: &mut impl Write) -> io::Result<()> {
    let problem = &sitting.problem;
    let mut running = None;
    for &shot in &problem.explanation[problem.explanation_after(turn)..] {
        let index = problem.command_at(shot);
        if let Some(command) = index.filter(|_| index != running).map(|at| &problem.commands[at]) {
            writeln!(out, "  {}> {}", command.client.unwrap_or(""), command.text)?;
        }
        running = index;
        for row in text::wrap(&problem.sentence(shot).to_string(), COLUMNS - 4) {
            writeln!(out, "    {row}")?;
        }
    }
    Ok(())
}

fn say(out: &mut impl Write, words: &Message) -> io::Result<()> {
    text::wrap(&words.to_string(), COLUMNS).iter().try_for_each(|row| writeln!(out, "{row}"))
}

/// `None` at the end of the input. What a terminal did not show as it was typed is shown here.
fn read_line(out: &mut impl Write) -> io::Result<Option<String>> {
    write!(out, "> ")?;
    out.flush()?;
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(LONGEST_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
        return writeln!(out).map(|()| None);
    }
    if line.len() as u64 == LONGEST_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let line = String::from_utf8_lossy(without_byte_order_mark(&line)).into_owned();
    if !(input.is_terminal() && io::stdout().is_terminal()) {
        writeln!(out, "{}", text::clip(&text::printable(line.trim()), COLUMNS - 2))?;
    }
    Ok(Some(line))
}
