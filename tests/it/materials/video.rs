//! All but the last test use a shell script in ffmpeg's place.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::tempdir;

use super::{names_in, record};

const HAS_ENCODER: &str = r#"[ "$2" = -encoders ] && { echo " V..... libx264 H.264"; exit; }"#;

/// Records over an old video, which must fail and leave no trace. Returns the complaint.
fn failure_with(ffmpeg: Option<&str>, script: &str) -> String {
    let [folder, programs, temporary] = [(); 3].map(|()| tempdir().unwrap());
    if let Some(body) = ffmpeg {
        // Written by another process: a file that this one had open could be too busy to run.
        let path = programs.path().join("ffmpeg");
        let write = ["-c", r#"printf '#!/bin/sh\nPATH=/bin:/usr/bin\n%s\n' "$0" > "$1""#, body];
        assert!(Command::new("sh").args(write).arg(&path).status().unwrap().success());
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    fs::write(folder.path().join("a.mp4"), "old").unwrap();
    fs::write(folder.path().join("a.redis"), script).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_keyglass"))
        .args("record a.redis -o a.mp4 --size 30x8 --scale 1 --work-limit 1".split(' '))
        .current_dir(folder.path())
        .envs([("PATH", programs.path()), ("TMPDIR", temporary.path())])
        .output()
        .unwrap();
    assert!(!output.status.success());
    assert_eq!(fs::read(folder.path().join("a.mp4")).unwrap(), b"old");
    assert_eq!(names_in(folder.path()), ["a.mp4", "a.redis"]);
    assert_eq!(names_in(temporary.path()), [""; 0]);
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_missing_ffmpeg_or_encoder_is_reported_before_the_script_runs() {
    let failing = "PING\n:expect no";
    assert!(failure_with(None, failing).contains("needs the program ffmpeg"));
    assert!(
        failure_with(Some("echo ' V..... libx264rgb mpeg4'"), failing)
            .contains("lacks the libx264")
    );
    assert!(failure_with(Some("echo no library >&2; exit 127"), failing).contains("no library"));
}

#[test]
fn ffmpeg_failing_at_any_point_leaves_nothing() {
    for (behaviour, complaint) in [
        ("head -c 200000 > encoded.mp4; echo disk full >&2; exit 1", "disk full"),
        ("cat > encoded.mp4; exit 3", "3"),
        ("exit 0", "ffmpeg failed"),
        ("cat > /dev/null", "ffmpeg failed"),
        ("kill -TERM $PPID; exec sleep 600", "interrupted"),
    ] {
        let said = failure_with(Some(&format!("{HAS_ENCODER}\n{behaviour}")), "PING");
        assert!(said.contains(complaint), "{behaviour}: {said}");
    }
}

#[test]
fn a_video_that_would_be_too_long_is_refused_before_any_encoding() {
    let script = format!(":say {}\n", "word ".repeat(700)).repeat(30);
    assert!(failure_with(Some(&format!("{HAS_ENCODER}\nexit 1")), &script).contains("1 hour"));
}

#[test]
fn holding_a_frame_counts_as_work() {
    // Few frames are drawn, but each remark is held for 84 seconds.
    let script = format!(":say {}\n", "word ".repeat(400)).repeat(2) + "PING";
    let said = failure_with(Some(&format!("{HAS_ENCODER}\ncat > /dev/null")), &script);
    assert!(said.contains("--work-limit"), "{said}");
}

#[test]
#[ignore = "needs ffmpeg; .ci/run installs it and runs this"]
fn a_real_ffmpeg_makes_a_playable_video_with_chapters() {
    let folder = tempdir().unwrap();
    let script = ":say Hi\n:section a=b; #1 한글 \\\nSET a 1\n:section Two\n:say Bye";
    record(folder.path(), "-o -pipe:1.mp4 --size 61x17 --scale 1 --pace 2", script).unwrap();
    let path = folder.path().join("-pipe:1.mp4");
    let asked = "-v error -of json -show_streams -show_chapters".split(' ');
    let probed = Command::new("ffprobe").args(asked).arg(&path).output().unwrap();
    let probed: serde_json::Value = serde_json::from_slice(&probed.stdout).unwrap();
    let stream = &probed["streams"][0];
    let facts = ["codec_name", "pix_fmt", "width", "height", "avg_frame_rate"]
        .map(|name| stream[name].to_string());
    assert_eq!(facts.join(" "), r#""h264" "yuv420p" 550 306 "25/1""#);

    let chapters = probed["chapters"].as_array().unwrap();
    let titles =
        Vec::from_iter(chapters.iter().map(|it| it["tags"]["title"].as_str().unwrap().trim()));
    assert_eq!(titles, ["A keyglass lesson", "a=b; #1 한글 \\", "Two"]);
    // "Hi" takes 984 ms to read, and a glide 320.
    let start: f64 = chapters[1]["start_time"].as_str().unwrap().parse().unwrap();
    assert_eq!(start, (984.0 + 320.0) / 2.0 / 1000.0);
    let file = fs::read(path).unwrap();
    let place_of = |name: &[u8]| file.windows(4).position(|bytes| bytes == name).unwrap();
    assert!(place_of(b"moov") < place_of(b"mdat"));
}
