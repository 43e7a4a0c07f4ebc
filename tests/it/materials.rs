//! Slides, single panels, scales, handouts and video from `keyglass record`.

mod handouts;
mod slides;
#[cfg(unix)]
mod video;

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::support::keyglass;

/// Records a script from standard input, and returns what was said on standard error.
fn record(folder: &Path, args: &str, script: &str) -> Result<String, String> {
    let args = Vec::from_iter(["record", "-"].into_iter().chain(args.split(' ')));
    let output = keyglass(folder, &args, script.as_bytes());
    let said = String::from_utf8(output.stderr).unwrap();
    if output.status.success() { Ok(said) } else { Err(said) }
}

/// The text of a recording that is one file.
fn recorded(name: &str, args: &str, script: &str) -> String {
    let folder = tempdir().unwrap();
    record(folder.path(), format!("-o {name} {args}").trim(), script).unwrap();
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_scale_gives_each_format_its_size_in_pixels() {
    let folder = tempdir().unwrap();
    for name in ["a.png", "a.gif", "a.svg"] {
        record(folder.path(), &format!("-o {name} --size 30x8 --scale 641x360 --pace 100"), "PING")
            .unwrap();
    }
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    let png = png::Decoder::new(std::io::Cursor::new(read("a.png"))).read_info().unwrap();
    assert_eq!(png.info().size(), (641, 360));
    let first = gif::Decoder::new(&read("a.gif")[..]).unwrap().into_iter().next().unwrap().unwrap();
    assert_eq!((first.width, first.height), (641, 360));
    assert!(!first.buffer.contains(&first.transparent.unwrap()), "the margin is not painted");
    assert!(String::from_utf8(read("a.svg")).unwrap().contains(r#"width="641" height="360""#));
}

#[test]
fn a_panel_is_recorded_alone_in_every_kind_of_format() {
    let script = ":say Narration\nSET otp 1 EX 5\n:view lru\nSET page 2 EX 9";
    for name in ["a.txt", "a.svg", "a.cast", "a.md"] {
        let file = recorded(name, "--panel HEAP --pace 50", script);
        assert!(file.contains("heap") && file.contains("otp"), "{file}");
        assert!(!file.contains("allkeys") && !file.contains("Command"), "{file}");
    }
}

#[test]
fn what_cannot_work_is_refused_and_leaves_nothing() {
    let folder = tempdir().unwrap();
    for (args, complaint) in [
        ("-o a.gif --panel timers", "never appears"),
        ("-o a.png --panel hep", "heap"),
        ("-o a.png --scale 9", "from 1 to 8"),
        ("-o a.png --scale 8", "8192"),
        ("-o a.png --panel heap --scale 9000x900", "8192"),
        ("-o a.png --panel heap --size 500x30", "400x200"),
        ("-o a.mp4 --scale 4320p", "4096x2304"),
        ("-o a.txt --scale 2", "only for .png"),
        ("-o s/%03d.gif", "makes slides"),
        ("-o s/%d-%d.png", "only one number"),
        ("-o s/a.html", "folder"),
    ] {
        let said = record(folder.path(), args, "PING").unwrap_err();
        assert!(said.contains(complaint), "{args}: {said}");
    }
    assert_eq!(names_in(folder.path()), [""; 0]);
}

#[test]
fn a_strangers_script_is_limited_in_pictures_memory_and_work() {
    let folder = tempdir().unwrap();
    for output in ["s/%d.svg", "a.html"] {
        for (args, script, complaint) in [
            ("--pace 100", &*":say a\n".repeat(2001), "2,000 beats and steps"),
            ("--memory-limit 2", "PING\nSETRANGE k 3000000 x\nPING", "--memory-limit"),
            ("--work-limit 1 --size 400x200", "PING\nPING\nPING", "--work-limit"),
        ] {
            let said = record(folder.path(), &format!("-o {output} {args}"), script).unwrap_err();
            assert!(said.contains(complaint), "{output} {args}: {said}");
        }
    }
    let small = "-o %d.svg --work-limit 1 --size 20x5";
    assert!(record(folder.path(), &format!("{small} --scale 8192x8192"), "2 PING").is_err());
    assert_eq!(names_in(folder.path()), [""; 0]);
    record(folder.path(), small, "2 PING").unwrap();
}
