use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::*;
use crate::testing::seeded;

fn painted(diagram: &Diagram, width: u16, height: u16) -> Vec<String> {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let room = Area::from(buffer.area);
    paint(diagram, Point::default(), room, room, &mut buffer);
    let row =
        |y| (0..width).map(|x| buffer[(x, y)].symbol()).collect::<String>().trim_end().to_owned();
    (0..height).map(row).collect()
}

fn chips_at(places: &[(&str, i32)]) -> Diagram {
    let mut diagram = Diagram::new();
    for (name, x) in places {
        diagram.chip((*x, 0), Chip::of_key(&Label::new(name.as_bytes())));
    }
    diagram
}

#[test]
fn boxes_that_share_an_edge_are_joined() {
    let mut diagram = Diagram::new();
    diagram.boxed(Area::new(0, 0, 4, 3), Stroke::CELL);
    diagram.boxed(Area::new(3, 0, 4, 3), Stroke::CELL);
    diagram.boxed(Area::new(6, 0, 4, 3), Stroke::ACTION);
    assert_eq!(painted(&diagram, 10, 3), ["┌──┬──┲━━┓", "│  │  ┃  ┃", "└──┴──┺━━┛"]);
}

#[test]
fn an_arrow_goes_around_the_box_in_its_way() {
    let mut diagram = Diagram::new();
    let [first, _, last] =
        [0, 6, 12].map(|x| diagram.boxed(Area::new(x, 2, 5, 3), Stroke::PLAIN).area());
    diagram.arrow(first.port(Side::Top), last.port(Side::Top), Stroke::PLAIN).labelled("next");
    assert_eq!(
        painted(&diagram, 17, 3),
        ["  ╭── next ───╮", "  │           ▼", "╭─┴─╮ ╭───╮ ╭───╮"]
    );
}

#[test]
fn half_of_a_wide_character_is_never_left_behind() {
    let mut diagram = Diagram::new();
    diagram.text((0, 0), "한글");
    diagram.text((1, 0), "x");
    assert_eq!(painted(&diagram, 3, 1), [" x"]);
}

#[test]
fn a_key_glides_to_its_new_place_and_a_click_finds_it_there() {
    let (before, after) = (chips_at(&[("a", 0), ("b", 20)]), chips_at(&[("b", 0), ("a", 4)]));
    let halfway = tween(&before, &after, 0.5);
    assert_eq!(painted(&halfway, 24, 1), ["   a       b"]);
    assert_eq!(halfway.key_at((12, 0).into()), Some(Label::new(b"b")));
    assert_eq!((moving_shapes(&before, &after), moving_shapes(&after, &after)), (2, 0));
    assert_eq!((tween(&before, &after, 0.0), tween(&before, &after, 1.0)), (before, after));
}

#[test]
fn the_key_that_overtakes_is_never_hidden() {
    let before = chips_at(&[("a", 0), ("b", 4), ("c", 8), ("key", 12)]);
    let after = chips_at(&[("key", 0), ("a", 6), ("b", 10), ("c", 14)]);
    for tenths in 0..=10 {
        assert!(painted(&tween(&before, &after, tenths as f32 / 10.0), 20, 1)[0].contains("key"));
    }
}

fn any_diagram() -> impl Strategy<Value = Diagram> {
    let shape = (0..5_u8, 0..4_u8, -9..30, -9..20, -3..30, -3..12, 0..4_usize);
    prop::collection::vec(shape, 0..8).prop_map(|shapes| {
        let mut diagram = Diagram::new();
        for (kind, id, x, y, width, height, side) in shapes {
            let (area, side) = (
                Area::new(x, y, width, height),
                [Side::Top, Side::Right, Side::Bottom, Side::Left][side],
            );
            let shape = match kind {
                0 => diagram.chip((x, y), Chip::new("한글 key").sized(width)),
                1 => diagram.text((x, y), "🦀 text"),
                2 => diagram.boxed(area, Stroke::ACTION),
                3 => diagram.line([(x, y), (width, height)], Stroke::FAINT),
                _ => diagram
                    .arrow(area.port(side), Point::from((height, width)).port(side), Stroke::PLAIN)
                    .labelled("x"),
            };
            shape.id(Id::of(id)).hopping((0, -2));
        }
        diagram
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn nothing_is_painted_outside_the_clip(from in any_diagram(), to in any_diagram(), fraction in 0.0..1.0_f32, width in 0..20, height in 0..10) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 24, 14));
        let clip = Area::new(0, 0, width, height);
        paint(&tween(&from, &to, fraction), (2, 2).into(), clip, clip, &mut buffer);
        for (index, cell) in buffer.content.iter().enumerate() {
            let at = Point::from((index as i32 % 24 - 2, index as i32 / 24 - 2));
            prop_assert!(clip.contains(at) || *cell == ratatui::buffer::Cell::EMPTY);
        }
    }
}
