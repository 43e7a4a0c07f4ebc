use std::fs;
use std::path::Path;

use tempfile::tempdir;

use super::{names_in, record};

const ARGS: &str = "-o s/%02d.txt --size 80x24";

/// Each slide's name and text.
fn slides_in(folder: &Path) -> Vec<(String, String)> {
    let names = names_in(folder).into_iter().filter(|name| name != ".keyglass-slides");
    names.map(|name| (name.clone(), fs::read_to_string(folder.join(name)).unwrap())).collect()
}

fn remarks(words: &str) -> String {
    words.split(' ').map(|word| format!(":say {word}\n")).collect()
}

#[test]
fn each_beat_and_step_gives_one_slide_at_rest() {
    let folder = tempdir().unwrap();
    let script = ":say Hello\nSET a 1 EX 5\n:slow on\nGET a\n:slow off\n:wait 6s\n:say Bye";
    record(folder.path(), "-o deep/er/%02d.txt --size 80x24", script).unwrap();
    let slides = slides_in(&folder.path().join("deep/er"));
    let steps = slides.len() - 5;
    assert!(steps > 1);
    for (index, (name, text)) in slides.iter().enumerate() {
        assert_eq!(*name, format!("{:02}.txt", index + 1));
        let prompt = text.lines().nth(21).unwrap();
        assert_eq!(prompt.trim_matches(['│', ' ']), ">", "{name} is half typed");
        assert!(
            text.contains("00:00.0") || text.contains("00:06.0"),
            "{name} is in the middle of a wait"
        );
        let step = format!("step {}/{steps}", index.saturating_sub(1));
        assert_eq!(text.contains(&step), (2..2 + steps).contains(&index), "{text}");
    }
    assert!(slides[0].1.contains("Hello") && slides[steps + 4].1.contains("Bye"));
}

#[test]
fn a_panels_slides_keep_one_size_and_none_repeats_the_last() {
    let folder = tempdir().unwrap();
    let script = "SET a 1\n:say One\n:say Two\n:view lru\nSET b 2\n:view heap\nSET c 3\n:say Three";
    record(folder.path(), &format!("{ARGS} --panel lru"), script).unwrap();
    let slides = slides_in(&folder.path().join("s"));
    assert_eq!(slides.len(), 3, "{slides:#?}");
    for (_, text) in slides {
        assert_eq!(Vec::from_iter(text.lines().map(|line| line.chars().count())), [80; 11]);
    }
}

#[test]
fn a_shorter_set_replaces_all_of_the_earlier_one_and_only_that() {
    let folder = tempdir().unwrap();
    let set = folder.path().join("s");
    record(folder.path(), ARGS, &remarks("a b c d")).unwrap();
    record(folder.path(), "-o s/other-%d.txt", &remarks("a b")).unwrap();
    fs::write(set.join("04.txt"), "edited").unwrap();
    fs::write(set.join("notes.txt"), "mine").unwrap();

    let said = record(folder.path(), ARGS, &remarks("Newer")).unwrap();
    assert!(said.contains("removed 2 slides") && said.contains("04.txt is not one of"), "{said}");
    let slides = slides_in(&set);
    let names = Vec::from_iter(slides.iter().map(|(name, _)| name));
    assert_eq!(names, ["01.txt", "04.txt", "notes.txt", "other-1.txt", "other-2.txt"]);
    assert!(slides[0].1.contains("Newer") && slides[1].1 == "edited");
    assert!(
        record(folder.path(), "-o s/other-%d.txt", &remarks("c")).unwrap().contains("removed 1")
    );
}

#[test]
fn a_file_that_is_not_ours_stops_the_run_unless_it_is_the_same() {
    let folder = tempdir().unwrap();
    let set = folder.path().join("s");
    record(folder.path(), ARGS, &remarks("a b")).unwrap();
    fs::write(set.join(".keyglass-slides"), "damaged").unwrap();
    let before = slides_in(&set);
    assert!(
        record(folder.path(), ARGS, &remarks("a c"))
            .unwrap_err()
            .contains("02.txt\" is in the way")
    );
    assert_eq!(slides_in(&set), before);
    record(folder.path(), ARGS, &remarks("a b")).unwrap();
}

#[test]
fn a_failed_run_leaves_the_earlier_set_as_it_was() {
    let folder = tempdir().unwrap();
    let set = folder.path().join("s");
    record(folder.path(), ARGS, &remarks("a b")).unwrap();
    let before = slides_in(&set);
    record(folder.path(), ARGS, ":say c\nPING\n:expect no").unwrap_err();
    assert_eq!(slides_in(&set), before);

    // The last move of all fails, after the slides have changed places.
    fs::remove_file(set.join(".keyglass-slides")).unwrap();
    fs::create_dir(set.join(".keyglass-slides")).unwrap();
    fs::remove_file(set.join("02.txt")).unwrap();
    assert!(record(folder.path(), ARGS, &remarks("a c")).unwrap_err().contains("cannot write"));
    assert_eq!(slides_in(&set), before[..1]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_nothing() {
    use rustix::process::{Pid, Signal, kill_process};

    let (folder, scripts) = (tempdir().unwrap(), tempdir().unwrap());
    let script = scripts.path().join("long.redis");
    fs::write(&script, ":say a\n".repeat(1500)).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_keyglass"));
    command.arg("record").arg(script).args(["-o", "s/%d.png"]).current_dir(folder.path());
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    while !names_in(folder.path())
        .iter()
        .any(|drafts| folder.path().join(drafts).join("1.png").exists())
    {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert!(
        String::from_utf8(child.wait_with_output().unwrap().stderr)
            .unwrap()
            .contains("interrupted")
    );
    assert_eq!(names_in(folder.path()), [""; 0]);
}
