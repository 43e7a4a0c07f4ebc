//! Moving about in a lesson.

use keyglass::script::lessons;
use keyglass::ui;
use keyglass::ui::event::KeyCode;

use super::class::{CACHE, Class, TASK, script, shows};
use crate::support::press;

#[test]
fn space_and_the_arrows_step_unless_something_would_be_lost() {
    let mut class = Class::at(1, &format!(":say One\n{CACHE}:ask Which?\nGET ann\n{TASK}"));
    class.presses(KeyCode::Char(' '));
    class.presses(KeyCode::Right);
    shows(class.presses(KeyCode::Left), "PAST");
    class.presses(KeyCode::Esc);
    for (line, beat) in [("SET mine 1", 3), (":goto 4", 4), (":goto 6", 6)] {
        class.types(line);
        for key in [KeyCode::Char(' '), KeyCode::Right, KeyCode::Left] {
            shows(class.presses(key), "would give up");
        }
        assert!(class.beat() == beat && !class.app.workbench.is_in_past());
    }
    shows(class.presses(KeyCode::Enter), "It is your turn");
    shows(class.presses(KeyCode::PageDown), "One solution");
    assert_eq!(class.answers(), [""]);
}

#[test]
fn spaces_in_a_paste_that_is_typed_do_not_step() {
    let mut class = Class::at(1, ":say One\n:say Two");
    for typed in "  :view lru\n  :view all\n ".chars() {
        press(&mut class.app, if typed == '\n' { KeyCode::Enter } else { KeyCode::Char(typed) });
    }
    shows(class.settle(), "One");
}

const SECTIONS: &str = ":section First things\n:say One\nSET a 1 EX 9\n:section Heap\n:view heap\n:say Two\n\
    :wait 10s\n:section Heap again\n:say Three\nSET b 2";

#[test]
fn goto_gives_the_same_screen_as_stepping_there_from_either_side() {
    for (place, beat) in [("4", 4), ("heap", 3), ("AGAIN", 5), ("first", 1)] {
        let mut stepped = Class::at(1, SECTIONS);
        (1..beat).for_each(|_| _ = stepped.presses(KeyCode::PageDown));
        for start in [1, 6] {
            let mut class = Class::at(start, SECTIONS);
            class.types("SET mine 1");
            assert_eq!(
                class.types(&format!(":goto {place}")),
                stepped.settle(),
                "{place} from {start}"
            );
        }
    }
}

#[test]
fn a_place_that_is_not_there_is_refused_with_what_is() {
    let outline = script(SECTIONS).outline;
    for (place, cause) in
        [("0", "1 to 6"), ("7", "1 to 6"), ("hea", "such as 3 or 5"), ("lru", ":goto lists")]
    {
        assert!(outline.find(place).unwrap_err().to_string().contains(cause), "{place}");
    }
}

#[test]
fn sections_and_lessons_are_picked_by_key_or_by_click() {
    let mut class = Class::at(1, SECTIONS);
    class.types(":goto");
    class.presses(KeyCode::Down);
    shows(class.presses(KeyCode::Enter), "Two");
    class.types(":goto");
    shows(class.clicks("Heap again"), "Three");
    class
        .app
        .start_lesson_at(lessons::find("tour").unwrap().script().unwrap(), usize::MAX)
        .unwrap();
    class.settle();
    assert!(class.app.finished_lessons.is_empty(), "a jump to the end finishes nothing");
    let last = class.beat();
    class.types(&format!(":goto {}\n:step", last - 1));
    let shown = class.types(":lessons");
    assert!(
        ["1. The textbook", "✓ tour", "▶   one-set"].iter().all(|it| shown.contains(it)),
        "{shown}"
    );
    class.app.take_effects();
    class.presses(KeyCode::Enter);
    assert!(class.app.take_effects().contains(&ui::Effect::Play("one-set".into())));
}

#[test]
fn a_new_text_goes_on_at_the_same_place_and_a_broken_one_changes_nothing() {
    for (edited, words) in [
        (SECTIONS.replace("Two", "Two, mended"), "Two, mended"),
        (SECTIONS.replace(":say One", ":say One\n:say New\nPING"), "Two"),
        (SECTIONS.replace(":say One\n", "").replace("Three", "Four"), "Two"),
        (":say Short".to_owned(), "Short"),
    ] {
        let mut class = Class::at(3, SECTIONS);
        class.app.reload_lesson(Ok(script(&edited)));
        shows(class.settle(), words);
    }
    let mut class = Class::at(3, SECTIONS);
    class.app.reload_lesson(Err(keyglass::words::Message::verbatim("demo:2: broken").into()));
    shows(class.settle(), "the old one goes on. demo:2: broken");
    class.presses(KeyCode::PageDown);
    assert_eq!(class.beat(), 4);
}

#[cfg(unix)]
#[test]
fn play_begins_at_a_section_follows_the_file_and_remembers_a_finished_lesson() {
    use crate::terminal::Terminal;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("demo.redis");
    std::fs::write(&path, SECTIONS).unwrap();
    let mut terminal = Terminal::start(folder.path(), &["play", "demo.redis", "--from", "again"]);
    terminal.wait_for("Three");
    std::fs::write(&path, SECTIONS.replace(":say Three", ":sya Three")).unwrap();
    terminal.wait_for("the old one goes on");
    std::fs::write(&path, SECTIONS.replace("Three", "Three, mended")).unwrap();
    terminal.wait_for("Three, mended");
    terminal.send(":play one-set\r").wait_for("one-set");
    terminal.send(":step 1000\r").wait_for("the end");
    Terminal::start(folder.path(), &[]).send(":lessons\r").wait_for("✓ one-set");
}

#[cfg(unix)]
#[test]
fn answers_are_written_as_they_are_given() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("demo.redis"), format!(":ask Which?\n{CACHE}DBSIZE\n{TASK}"))
        .unwrap();
    let args = ["play", "demo.redis", "--answers", "mine", "--name", "Ada"];
    let mut terminal = crate::terminal::Terminal::start(folder.path(), &args);
    terminal.send("three\r").wait_for("You said three");
    terminal.send(":goto 5\r").wait_for("Keep ann");
    terminal.send("GET bob\rTOUCH ann\r").wait_for("Solved");
    let sheet = keyglass::answers::Sheet::read(&std::fs::read(folder.path().join("mine")).unwrap())
        .unwrap();
    let answers =
        Vec::from_iter(sheet.answers.iter().map(|answer| (answer.question, &*answer.text)));
    assert_eq!(
        (&*sheet.header.name, &*answers),
        ("Ada", &[(1, "three"), (2, "GET bob\nTOUCH ann")][..])
    );
}
