//! What a problem looks like, and answering it with keys and with the mouse.

use keyglass::answers::Answer;
use keyglass::export;
use keyglass::practice::{ProblemSet, Shape, Sitting, Standing, TOPICS};
use keyglass::ui::Options;
use keyglass::ui::event::{Event, KeyCode, MouseEvent, MouseEventKind};
use keyglass::ui::practice::{Desk, still_picture};
use keyglass::words::text::name;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{place, problems, right_answers, student};

/// At problem `number`, with the earlier ones skipped.
fn desk_at(set: ProblemSet, number: usize) -> Desk {
    let skip = |question| Answer { question, text: "skip".to_owned() };
    let sitting = Sitting::resume(set, &(1..number).map(skip).collect::<Vec<_>>()).unwrap();
    Desk::new(sitting, Options { has_motion: false, ..Options::default() })
}

fn screen_of(desk: &mut Desk, columns: u16, rows: u16) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
    desk.draw(&mut buffer, 0);
    export::text(&buffer)
}

fn screen(desk: &mut Desk) -> String {
    screen_of(desk, 80, 24)
}

fn press(desk: &mut Desk, code: KeyCode) -> Option<Answer> {
    desk.handle(&Event::Key(code.into())).unwrap()
}

fn answer(desk: &mut Desk, text: &str) -> Option<Answer> {
    text.chars().for_each(|letter| _ = press(desk, KeyCode::Char(letter)));
    press(desk, KeyCode::Enter)
}

/// Clicks the first place, from `first_row` down, where the screen has this text.
fn click(desk: &mut Desk, text: &str, first_row: usize) -> Option<Answer> {
    let screen = screen(desk);
    let found = screen.lines().enumerate().skip(first_row).find_map(|(row, line)| {
        Some((line[..line.find(text)?].chars().count() + text.chars().count() / 2, row))
    });
    let (column, row) = found.unwrap_or_else(|| panic!("no {text} in\n{screen}"));
    let mouse = MouseEvent { kind: MouseEventKind::Click, column: column as u16, row: row as u16 };
    desk.handle(&Event::Mouse(mouse)).unwrap()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The rows of the panel, with its border.
fn panel(screen: &str) -> String {
    let rows = screen.lines().filter(|row| row.trim_start().starts_with(['╭', '│', '╰']));
    rows.collect::<Vec<_>>().join("\n")
}

/// Labels, formulas and marks that tell what happens next, and signs that something is left out.
const TELLING: [&str; 9] =
    ["next to go", "expires next", " mod ", "dirty", "▼ byte", "✗", "†", "…", "+1"];

fn check_question(desk: &mut Desk, turn: usize, place: &str) {
    let (screen, problem) = (screen(desk), &desk.sitting.problem);
    let (asked, words) = (&problem.turns[turn], squeezed(&screen));
    let hashes = problem.hashes.iter().map(|(key, hash)| format!("{} {hash}", name(key)));
    let commands = problem.commands.iter().map(|command| command.text.clone());
    let choices = asked.key.choices().cloned().collect::<Vec<_>>().join(" ");
    let texts =
        [&problem.statement, &asked.question, &asked.key.instruction()].map(ToString::to_string);
    for needed in hashes.chain(commands).chain(texts).chain([choices]) {
        assert!(words.contains(&needed), "{place}: no {needed:?} in\n{screen}");
    }
    let plain = export::text(&still_picture(problem, turn, Default::default()));
    for picture in [panel(&screen), panel(&plain)] {
        // The gauge names every key, so it could hide that the drawing leaves one out.
        let drawing: String = picture.lines().filter(|row| !row.contains("memory")).collect();
        let gone = problem.statement.arguments().first().map(|(_, key)| key.to_string());
        for key in student::names_in_picture(problem) {
            let has_left =
                problem.title.id() == Some("title-sift-down") && Some(&key) == gone.as_ref();
            assert!(has_left || drawing.contains(&key), "{place}: no {key} in\n{picture}");
        }
        for sign in TELLING {
            assert!(!picture.contains(sign), "{place}: {sign:?} in\n{picture}");
        }
        let is_subject = |item: &String| asked.subject.is_some_and(|key| name(&key) == *item);
        for item in asked.key.items.iter().filter(|item| !is_subject(item)) {
            let is_marked =
                ["▶", "▷", "»", "+"].iter().any(|sign| picture.contains(&format!("{sign}{item} ")));
            assert!(!is_marked, "{place}: {item} is marked in\n{picture}");
        }
        let replies_shown = picture.matches('→').count() - picture.matches("→ ?").count();
        assert!(problem.clients.is_empty() || replies_shown == turn, "{place}:\n{picture}");
    }
}

#[test]
fn a_small_screen_has_all_that_a_question_needs_and_not_its_answer() {
    for (set, number, problem) in problems(5) {
        let (mut desk, place) = (desk_at(set, number), place(set, number));
        for (turn, right) in right_answers(&problem).iter().enumerate() {
            check_question(&mut desk, turn, &place);
            assert_eq!(
                answer(&mut desk, right),
                Some(Answer { question: number, text: right.clone() })
            );
        }
        assert!(screen(&mut desk).contains("✓ Right."), "{place}");
    }
}

#[test]
fn a_large_screen_singles_out_no_chain_until_the_answer_is_given() {
    let mut desk = desk_at(ProblemSet::new("buckets", 1, 2).unwrap(), 2);
    assert!(!panel(&screen_of(&mut desk, 120, 36)).contains("bucket 6"));
    answer(&mut desk, "skip");
    assert!(panel(&screen_of(&mut desk, 120, 36)).contains("bucket 6"));
}

#[test]
fn a_wrong_answer_is_followed_by_each_step_and_then_by_the_next_problem() {
    for (set, number, problem) in problems(1) {
        let (mut desk, key) = (desk_at(set, number), &problem.turns[0].key);
        let wrong = match key.shape {
            Shape::Number => "12345".to_owned(),
            Shape::Pointer(_) => "head head".to_owned(),
            _ => key.choices().find(|choice| !key.accepts(choice)).unwrap().clone(),
        };
        answer(&mut desk, &wrong);
        let verdict = format!("\"{wrong}\", and the right one is \"{}\"", key.spelled());
        for &shot in &problem.explanation[problem.explanation_after(0)..] {
            let (screen, sentence) = (screen(&mut desk), problem.sentence(shot).to_string());
            let has = |text: &str| !text.is_empty() && squeezed(&screen).contains(text);
            assert!(
                has(&sentence) && has(&verdict),
                "{}: {sentence}\n{screen}",
                place(set, number)
            );
            assert_eq!(press(&mut desk, KeyCode::Enter), None);
        }
        assert_eq!(desk.has_quit(), number == set.count);
        assert_eq!(desk.sitting.number(), (number + 1).min(set.count));
    }
}

#[test]
fn every_choice_can_be_clicked_and_counts_only_at_enter() {
    for (set, number, problem) in problems(1) {
        let mut desk = desk_at(set, number);
        for key in problem.turns.iter().map(|turn| &turn.key) {
            for item in &key.items {
                if key.is_choice(item) {
                    assert_eq!(click(&mut desk, &format!(" {item}"), 21), None);
                } else {
                    desk.handle(&Event::Paste(item.clone())).unwrap();
                }
            }
            assert!(click(&mut desk, "[ Enter ]", 22).is_some());
        }
        assert_eq!(desk.sitting.standing(), Standing::Solved, "{}", place(set, number));
    }
}

#[test]
fn a_click_in_the_picture_chooses_and_a_second_click_replaces_the_first() {
    let mut desk = desk_at(ProblemSet::new("heap", 1, 1).unwrap(), 1);
    let right = right_answers(&desk.sitting.problem).remove(0);
    let other =
        student::names_in_picture(&desk.sitting.problem).into_iter().find(|key| *key != right);
    click(&mut desk, &other.unwrap(), 5);
    click(&mut desk, &right, 5);
    assert_eq!(press(&mut desk, KeyCode::Enter), Some(Answer { question: 1, text: right }));

    let mut desk = desk_at(ProblemSet::new("buckets", 1, 1).unwrap(), 1);
    click(&mut desk, " 4 ", 6);
    assert_eq!(press(&mut desk, KeyCode::Enter).unwrap().text, "4");
}

#[test]
fn a_slip_costs_nothing_and_escape_clears_the_line_before_it_leaves() {
    let mut desk = desk_at(ProblemSet::new("heap", 1, 1).unwrap(), 1);
    assert_eq!(answer(&mut desk, "bta"), None);
    assert!(screen(&mut desk).contains("\"bta\" is not one of the choices"));
    desk.handle(&Event::Paste("\x1b[2J\n한글".repeat(10_000))).unwrap();
    assert!(!screen(&mut desk).contains('\x1b'));
    press(&mut desk, KeyCode::Esc);
    assert_eq!((desk.has_quit(), desk.sitting.standing()), (false, Standing::At(0)));
    press(&mut desk, KeyCode::Esc);
    assert!(desk.has_quit());
}

#[test]
fn no_size_breaks_the_screen_and_a_small_one_says_what_it_needs() {
    for topic in &TOPICS {
        let mut desk = desk_at(ProblemSet::new(topic.name, u64::MAX, 100).unwrap(), 1);
        assert!(screen_of(&mut desk, 70, 20).contains("80×24"));
        for _ in 0..2 {
            for (columns, rows) in [(0, 0), (1, 1), (3, 40), (200, 2), (30, 9), (200, 60)] {
                assert!(screen_of(&mut desk, columns, rows).lines().count() <= rows.into());
            }
            answer(&mut desk, "skip");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_is_given_back_and_a_signal_loses_no_answer() {
    use crate::terminal::Terminal;
    let folder = tempfile::tempdir().unwrap();
    let args = ["practice", "buckets", "--seed", "1", "--count", "2", "--answers", "a.txt"];
    let mut terminal = Terminal::start(folder.path(), &args);
    terminal.send("2\r").wait_for("Right.");
    terminal.send("\r").wait_for("2 of 2");
    terminal.signal("TERM");
    assert_eq!(terminal.finish(), 143);

    let mut terminal = Terminal::start(folder.path(), &args);
    terminal.wait_for("2 of 2");
    terminal.send("none\r").wait_for("the right one is");
    terminal.send("\t").wait_for("You solved 1 of 2.");
    assert_eq!(terminal.finish(), 0);
}
