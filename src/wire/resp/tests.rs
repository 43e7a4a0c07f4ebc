use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::engine::{CommandError, Reply};
use crate::testing::seeded;
use crate::wire::Limits;

type Words = Vec<Vec<u8>>;

/// Small, so that random input reaches every limit.
fn tight() -> Limits {
    Limits { line_bytes: 24, bulk_bytes: 16, arguments: 6, request_bytes: 60, ..Limits::default() }
}

/// Feeds `input` in pieces of `piece` bytes, as a connection would.
fn parse_all(input: &[u8], piece: usize, limits: &Limits) -> (Vec<Words>, Option<ProtocolError>) {
    let (mut parser, mut commands) = (Parser::default(), Vec::new());
    let (mut start, mut end) = (0, 0_usize);
    while end < input.len() {
        end = input.len().min(end.saturating_add(piece));
        loop {
            match parser.parse(&input[start..end], limits, true) {
                Ok(None) => break,
                Ok(Some(length)) => {
                    commands.push(parser.words(&input[start..end]).map(Vec::from).collect());
                    start += length;
                }
                Err(error) => return (commands, Some(error)),
            }
        }
    }
    (commands, None)
}

fn fragment() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "*",
        "$",
        "\r\n",
        "\r\n",
        "\r",
        "\n",
        "*1\r\n",
        "*2\r\n",
        "*6\r\n",
        "$0\r\n\r\n",
        "$1\r\na\r\n",
        "$16\r\n0123456789abcdef\r\n",
        "$3\r\n",
        "-1",
        "0",
        "7",
        "GET",
        " ",
        "\"",
        "'",
        "\\",
        "\\x4",
        "9223372036854775807",
        "-9223372036854775808",
        "18446744073709551616",
    ];
    prop_oneof![9 => prop::sample::select(pieces.to_vec()).prop_map(Vec::from), 1 => vec(any::<u8>(), 0..4)]
}

fn encoded(reply: &Reply, protocol: u8) -> String {
    let mut out = Vec::new();
    write_reply(&mut out, reply, protocol, usize::MAX).unwrap();
    String::from_utf8(out).unwrap().replace("\r\n", "|")
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_bytes_mean_the_same_however_they_are_cut(fragments in vec(fragment(), 0..24), piece in 1..9_usize) {
        let input = fragments.concat();
        for limits in [tight(), Limits::default()] {
            prop_assert_eq!(parse_all(&input, piece, &limits), parse_all(&input, usize::MAX, &limits));
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn written_commands_are_read_back(commands in vec(vec(fragment(), 0..6), 0..6), piece in 1..40_usize) {
        let mut input = Vec::new();
        for words in &commands {
            write_command(&mut input, &words.iter().map(Vec::as_slice).collect::<Vec<_>>());
        }
        prop_assert_eq!(parse_all(&input, piece, &Limits::default()), (commands, None));
    }
}

#[test]
fn inline_commands_take_quotes_and_either_line_ending() {
    let (commands, error) = parse_all(b" GET  a\r\n\nSET 'a b' \"\\x41\\n\"\n", 1, &tight());
    let expected: [&[&[u8]]; 3] = [&[b"GET", b"a"], &[], &[b"SET", b"a b", b"A\n"]];
    assert_eq!(
        (commands, error),
        (expected.map(|words| words.iter().map(|word| word.to_vec()).collect()).to_vec(), None)
    );
}

#[test]
fn each_fault_has_its_error() {
    use ProtocolError::*;
    let long = "1".repeat(30);
    let sixteen = "$16\r\n0123456789abcdef\r\n";
    for (input, error) in [
        (long.clone(), LongInline),
        (format!("{long}\n"), LongInline),
        ("GET \"a\n".into(), UnbalancedQuotes),
        (format!("*{long}"), LongCount),
        ("*7\r\n".into(), InvalidCount),
        ("*01\r\n".into(), InvalidCount),
        ("*\r\n".into(), InvalidCount),
        ("*1\r\n:1\r\n".into(), NotBulk(':')),
        ("*1\r\n\r\n".into(), NotBulk(' ')),
        (format!("*1\r\n${long}"), LongLength),
        ("*1\r\n$17\r\n".into(), InvalidLength),
        ("*1\r\n$-1\r\n".into(), InvalidLength),
        (format!("*3\r\n{sixteen}{sixteen}$16\r\n"), LongRequest),
    ] {
        assert_eq!(parse_all(input.as_bytes(), 1, &tight()), (vec![], Some(error)), "{input:?}");
    }
}

/// Starting again at each byte would take some 10^10 steps.
#[test]
fn the_quick_path_reads_lengths_of_up_to_three_digits_and_leaves_longer_ones() {
    let limits = Limits::default();
    for size in [0, 9, 10, 99, 100, 101, 120, 345, 999, 1000, 1001, 12_345] {
        let long_word = vec![b"SET".to_vec(), vec![b'\r'; size], b"next".to_vec()];
        for words in [long_word, vec![b"a".to_vec(); size]] {
            let (mut input, mut found) = (Vec::new(), Vec::new());
            write_command(&mut input, &words.iter().map(Vec::as_slice).collect::<Vec<_>>());
            let length = usual_command(&input, &limits, |span| found.push(input[span].to_vec()));
            assert_eq!(length, (size < 1000).then_some(input.len()), "{size}");
            assert!(length.is_none() || found == words, "{size}");
            assert_eq!(usual_command(&input[..input.len() - 1], &limits, |_| {}), None, "{size}");
            assert_eq!(parse_all(&input, usize::MAX, &limits), (vec![words], None), "{size}");
        }
    }
    let padded = [&b"*1\r\n$010\r\n0123456789\r\n"[..], b"*001\r\n$1\r\na\r\n"];
    assert_eq!(padded.map(|input| usual_command(input, &limits, |_| {})), [None, None]);
}

#[test]
fn a_long_command_can_arrive_a_byte_at_a_time() {
    let mut input = [&[b'a'; 60_000][..], b"\n"].concat();
    write_command(&mut input, &[&b"word"[..]; 50_000]);
    let (commands, _) = parse_all(&input, 1, &Limits::default());
    assert_eq!(commands.iter().map(Vec::len).collect::<Vec<_>>(), [1, 50_000]);
}

#[test]
fn every_reply_has_a_spelling_in_both_protocols() {
    let (one, pair) = (Reply::Integer(1), vec![(Reply::bulk("a"), Reply::Double(1.5))]);
    for (reply, resp2, resp3) in [
        (Reply::status("a\r\n+b"), "+a  +b|", "+a  +b|"),
        (Reply::Error(CommandError::SYNTAX), "-ERR syntax error|", "-ERR syntax error|"),
        (Reply::Nil, "$-1|", "_|"),
        (Reply::NilArray, "*-1|", "_|"),
        (Reply::Boolean(true), ":1|", "#t|"),
        (Reply::BigNumber("12".into()), "$2|12|", "(12|"),
        (Reply::text("hi"), "$2|hi|", "=6|txt:hi|"),
        (Reply::Set(vec![one.clone()]), "*1|:1|", "~1|:1|"),
        (Reply::Push(vec![one.clone()]), "*1|:1|", ">1|:1|"),
        (Reply::Map(pair.clone()), "*2|$1|a|$3|1.5|", "%1|$1|a|,1.5|"),
        (Reply::Keyed(pair.clone()), "*1|*2|$1|a|$3|1.5|", "%1|$1|a|,1.5|"),
        (Reply::Pairs(pair), "*2|$1|a|$3|1.5|", "*1|*2|$1|a|,1.5|"),
        (Reply::Several(vec![one.clone(), Reply::Silence, one]), ":1|:1|", ":1|:1|"),
    ] {
        assert_eq!([encoded(&reply, 2), encoded(&reply, 3)], [resp2, resp3]);
        assert_eq!(encoded(&reply.into_resp2(), 2), resp2);
    }
}

#[test]
fn writing_stops_soon_after_the_limit() {
    let (mut out, reply) = (Vec::new(), Reply::Array(vec![Reply::bulk([0; 1000]); 1000]));
    assert_eq!(write_reply(&mut out, &reply, 2, 5000), Err(TooLarge));
    assert!(out.len() < 6100);
}
