use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::trace::Window;

/// Integers of every width and texts on both sides of every length boundary.
fn text() -> impl Strategy<Value = Vec<u8>> {
    let lengths = prop::sample::select(vec![0, 1, 63, 64, 125, 126, 4095, 4096, 16_378, 16_379]);
    prop_oneof![
        (any::<i64>(), 0..64_u32)
            .prop_map(|(bits, shift)| (bits >> shift).to_string().into_bytes()),
        lengths.prop_map(|len| vec![b'x'; len]),
        "[-+0-9a]{1,3}".prop_map(String::into_bytes),
    ]
}

#[test]
fn the_bytes_are_those_that_redis_writes() {
    let mut pack = Listpack::default();
    pack.push(&[b"hi", b"7", b"-1", b"40000"], &Tracer::off());
    let expected = b"\x15\0\0\0\x04\0\x82hi\x03\x07\x01\xdf\xff\x02\xf2\x40\x9c\0\x04\xff";
    assert_eq!(pack.as_bytes(), expected);
}

#[test]
fn a_search_among_pairs_skips_the_values() {
    let (mut pack, tracer) = (Listpack::new(Layout::Fields), Tracer::off());
    pack.push(&[b"a", b"b", b"b", b"c"], &tracer);
    assert_eq!(pack.find(b"b", &tracer).map(Cursor::index), Some(2));
    assert_eq!(pack.find(b"c", &tracer), None);
    assert_eq!(pack.pairs().next_back().map(|pair| pair.value), Some(Element::Text(b"c")));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn agrees_with_a_vector(operations in prop::collection::vec((0..6, 0..40_usize, text()), 0..50)) {
        let (mut pack, mut model) = (Listpack::default(), Vec::<Vec<u8>>::new());
        for (operation, place, text) in operations {
            let (index, tracer) = (place % (model.len() + 1), Tracer::filming());
            let at = pack.seek(index, &Tracer::off());
            match operation {
                0 if index < model.len() => {
                    pack.replace(at, &text, &tracer);
                    model[index] = text;
                }
                1 if index < model.len() => {
                    pack.remove(at, 2, &tracer);
                    model.drain(index..model.len().min(index + 2));
                }
                _ => {
                    let back = pack.split_off(at);
                    pack.append(&back);
                    pack.insert(at, &[&text], &tracer);
                    model.insert(index, text);
                }
            }
            let texts = || model.iter().map(|text| Element::of(text));
            prop_assert!(pack.iter().eq(texts()) && pack.iter().rev().eq(texts().rev()));
            prop_assert_eq!(pack.payload_bytes(), model.iter().map(Vec::len).sum::<usize>());
            prop_assert_eq!(&pack.as_bytes()[..4], (pack.as_bytes().len() as u32).to_le_bytes());
            prop_assert!(pack.bytes.capacity() <= pack.bytes.len() * 5 / 4);
            let (trace, fresh) = (tracer.finish(), Window::from(pack.window_at(at)));
            prop_assert_eq!(trace.windows().last().map(|window| &**window), Some(&fresh));
        }
    }
}
