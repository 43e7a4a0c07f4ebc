//! Every encoding of a value, at every step of some commands, in panes of many sizes.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::engine::{Engine, Origin, Preset};
use crate::narration::steps::caption_of;
use crate::trace::{Film, Panel, Scene, Slot, Timestamp, Tracer};
use crate::ui::diagram::{Area, Point, paint};
use crate::ui::pane::Pane;

/// Inside the frame: large and aside, on screens of 80×24 and 120×36, and half of each.
const USUAL_SIZES: [(u16, u16); 6] = [(76, 9), (44, 5), (116, 19), (39, 10), (36, 9), (116, 8)];
const ODD_SIZES: [(u16, u16); 5] = [(0, 0), (1, 30), (200, 1), (7, 3), (20, 4)];

/// Commands that build a value, and commands to watch. `#` stands for the numbers from 1 to 300.
#[rustfmt::skip]
const CASES: &[(Preset, &str, &str)] = &[
    (Preset::Textbook, "SET k 41", "INCRBY k 9000000000000000000;SET k home;APPEND k ,한글;SETRANGE k 2000 x"),
    (Preset::Textbook, "SETBIT a 3 1", "SETBIT k 21 1;BITCOUNT k;BITOP OR c a k;GETBIT k 99;SETBIT k 999999 1"),
    (Preset::Textbook, "PFADD a #", "PFADD k ann;PFCOUNT k;PFADD a a-name-of-some-length-to-be-cut;PFMERGE k a"),
    (Preset::Redis, "HSET k name Ada city 서울", "HSET k name a-value-of-some-length-to-be-cut;HGET k x;HDEL k name"),
    (Preset::Redis, "RPUSH k #", "LINDEX k -40;LPOP k 2;LSET k 200 x"),
    (Preset::Redis, "SADD k #", "SISMEMBER k 77;SADD k -9000000000000000000;SREM k 1"),
    (Preset::Textbook, "SADD k 5 1 9", "SISMEMBER k 10;SADD k 70000;SREM k 5"),
    (Preset::Textbook, "RPUSH k a b c d e f g h a-name-of-some-length-to-be-cut", "LINSERT k AFTER f x;LPOP k 8"),
    (Preset::Textbook, "RPUSH k #", "LINDEX k 9;RPOP k 5"),
    (Preset::Textbook, "HSET k cat 1 eve 2 ivy 3 ann 4 bob 5 joe 6", "HDEL k eve;HSET k tom 1 a-name-of-some-length 2"),
    (Preset::Textbook, "HSET k #", "HGET k 77"),
    (Preset::Textbook, "ZADD k 1 a 2 b 3 c 4 한글 5.123456789 a-name-of-some-length", "ZADD k 2.5 x;ZREM k a;ZRANGE k 0 1 REV"),
    (Preset::Textbook, "ZADD k #", "ZINCRBY k 99 78;ZRANK k 200"),
    (Preset::Textbook, "GEOADD k 2.33 48.86 a", "GEOADD k 2.34 48.86 b;GEOHASH k a b;GEOSEARCH k FROMMEMBER a BYRADIUS 1 km"),
];

fn films(preset: Preset, setup: &str, watched: &str) -> Vec<Film> {
    let mut engine = Engine::new(preset, 1, Timestamp::default());
    let client = engine.connect(None, Origin::Local);
    let numbers: Vec<String> = (1..=300).map(|number| number.to_string()).collect();
    let mut run = |line: &str, tracer: Tracer| {
        let line = line.replace('#', &numbers.join(" "));
        let words: Vec<&[u8]> = line.split(' ').map(str::as_bytes).collect();
        engine.execute(client, &words, engine.now(), &tracer);
        Film { before: Scene::default(), trace: tracer.finish(), after: Scene::default() }
    };
    run(setup, Tracer::off());
    watched.split(';').map(|line| run(line, Tracer::filming())).collect()
}

#[test]
fn every_step_of_every_encoding_fits_the_usual_panes_and_survives_any() {
    let (mut drawn, mut clipped) = (0, Vec::new());
    for film in CASES.iter().flat_map(|&(preset, setup, watched)| films(preset, setup, watched)) {
        let mut told = Vec::new();
        for (index, step) in film.trace.steps.iter().enumerate().rev() {
            let is_own = step.windows.iter().any(|window| window.slot() == Slot::Value);
            if !is_own || matches!(step.event, crate::trace::Event::Table(_)) {
                continue;
            }
            let (scene, caption) =
                (film.scene_at(index), caption_of(&step.event, Timestamp::default()));
            // Of a step that repeats, the last stands for the rest.
            if told.contains(&caption.sentence.id()) {
                continue;
            }
            told.push(caption.sentence.id());
            for (width, height) in USUAL_SIZES.into_iter().chain(ODD_SIZES) {
                let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
                let room = Area::from(buffer.area);
                let pane = Pane {
                    event: Some(&step.event),
                    latest: Some(&step.event),
                    steps: &film.trace.steps[..=index],
                    marks: &caption.marks,
                    variables: &caption.variables,
                    ..Pane::at_rest(&scene, room)
                };
                let diagram = crate::ui::panels::draw(Panel::Value, &pane).diagram;
                paint(&diagram, Point::default(), room, room, &mut buffer);
                if USUAL_SIZES.contains(&(width, height)) && !diagram.fits(room.width, room.height)
                {
                    let (columns, rows) = (diagram.width(), diagram.height());
                    clipped.push(format!(
                        "{columns}×{rows} in {width}×{height}: {}",
                        caption.sentence
                    ));
                }
                drawn += 1;
            }
        }
    }
    assert!(drawn > 900, "only {drawn} pictures were drawn");
    assert!(clipped.is_empty(), "{}", clipped.join("\n"));
}
