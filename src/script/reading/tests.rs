use proptest::prelude::*;

use super::*;
use crate::script::split_lines;
use crate::structures::bytes::Bytes;
use crate::testing::seeded;
use crate::words::text::is_unprintable;

/// What each line comes to: its words with `|` between them, `skip`, or the id of its refusal.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let mut reader = Reader::default();
    let outcome = |typed| {
        let reading = reader.read(typed);
        match reading.meaning {
            Meaning::Run { line: Line::Nothing, .. } => Vec::new(),
            Meaning::Run { line: Line::Directive(_), .. } => vec![reading.text],
            Meaning::Run { line: Line::Command(words), times } => {
                let words: Vec<_> =
                    words.iter().map(|word| String::from_utf8_lossy(word)).collect();
                vec![words.join("|"); times]
            }
            Meaning::Skip => vec!["skip".to_owned()],
            Meaning::Refuse(cause) => vec![cause.id().unwrap().to_owned()],
            Meaning::Stop(cause) => vec![format!("stop {}", cause.id().unwrap())],
        }
    };
    split_lines(text.as_ref()).flat_map(outcome).collect()
}

fn check(cases: &[(&str, &str)]) {
    let outcomes = cases.iter().map(|(typed, expected)| (typed, read(typed).join(", "), expected));
    let wrong: Vec<_> = outcomes.filter(|(_, got, expected)| got != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_comment_is_left_out_and_a_sign_in_data_is_kept() {
    check(&[
        ("DEL a # keep the rest", "DEL|a"),
        ("DEL a\t// don't “keep", "DEL|a"),
        ("DBSIZE ## 세어 보기", "DBSIZE"),
        (":wait 5s # until it expires", ":wait 5s"),
        (":say Step # 1 is “easy”", ":say Step # 1 is “easy”"),
        ("// note\n-- note\n```redis\n  # note", ""),
        ("SORT l GET # GET w_* # both", "SORT|l|GET|#|GET|w_*"),
        ("SET tag #redis", "SET|tag|#redis"),
        ("SET tag #redis #메모\nGET a //read it\nGET a #", "SET|tag|#redis, GET|a, GET|a"),
        ("SADD tags #a #b c\nDEL a #b #c\nDEL #a b", "SADD|tags|#a|#b|c, DEL|a|#b|#c, DEL|#a|b"),
        ("DEL a #keep the rest", "reading-doubtful-mark"),
        ("SET sign #", "SET|sign|#"),
        ("SET url http://a/#b", "SET|url|http://a/#b"),
        (r##"RPUSH l "#" 'a # b' "->" c"##, "RPUSH|l|#|a # b|->|c"),
        ("SET arrow -> EX 5", "SET|arrow|->|EX|5"),
        ("SET k # EX 10", "reading-comment-cuts-command"),
        ("DEL a -- keep the rest", "reading-doubtful-mark"),
        ("DEL a → 1", "reading-doubtful-mark"),
        ("HSET h a 1 \\", "reading-continued-line"),
    ]);
}

#[test]
fn curly_quotes_group_words_and_an_apostrophe_stays() {
    check(&[
        ("RPUSH q “job one” “job two”", "RPUSH|q|job one|job two"),
        ("RPUSH q ‘a b’ ”c d” „e f“ “g h\" “”", "RPUSH|q|a b|c d|e f|g h|"),
        ("EVAL “return redis.call(‘get’, ‘a’)” 0", "EVAL|return redis.call('get', 'a')|0"),
        ("SET j ‘{“a”: “b c”}’", r#"SET|j|{"a": "b c"}"#),
        (r"SET j “{\”a\”: 1}”", r#"SET|j|{"a": 1}"#),
        ("SET q “say “hi” now”", r#"SET|q|say "hi" now"#),
        ("RPUSH l it’s ’90s 5” “it’s so” ‘it’s so’", "RPUSH|l|it’s|’90s|5”|it’s so|it’s so"),
        ("RPUSH l \"a “b” c\" '‘d' 「e」", "RPUSH|l|a “b” c|‘d|「e」"),
        (":lock “my lock”", ":lock \"my lock\""),
        ("RPUSH q “job one", "reading-unpaired-curly-quote"),
        ("RPUSH q “a”, “b”", "reading-unpaired-curly-quote"),
        ("RPUSH q name=“a b”", "reading-unpaired-curly-quote"),
        ("RPUSH q \"job one”", "line-unclosed-quote"),
        ("SET a &quot;b c&quot;", "reading-html-escape"),
    ]);
}

#[test]
fn odd_spaces_separate_words_and_invisible_characters_vanish_outside_quotes() {
    for space in ['\u{a0}', '\u{2009}', '\u{202f}', '\u{3000}', '\u{3164}'] {
        assert_eq!(read(format!("{space}GET{space}c{space}")), ["GET|c"], "{space:?}");
    }
    for hidden in ['\u{200b}', '\u{200c}', '\u{200d}', '\u{ad}', '\u{200e}', '\u{2060}', '\u{feff}']
    {
        assert_eq!(read(format!("{hidden}GET a:{hidden}1{hidden}")), ["GET|a:1"], "{hidden:?}");
    }
    check(&[
        ("SET \"a\u{a0}\u{200b}\" 👩\u{200d}💻", "SET|a\u{a0}\u{200b}|👩\u{200d}💻"),
        (":wait\u{a0}5s\u{200b}", ":wait 5s"),
        ("\x1b[32mGET a\x1b[0m", "reading-terminal-codes"),
        ("SET a '\x1b[0m'", "SET|a|\x1b[0m"),
        ("DEL a\x0bGET b", "reading-soft-line-break"),
        ("# first\u{2028}GET b", "reading-soft-line-break"),
    ]);
}

#[test]
fn a_dash_is_a_minus_only_where_nothing_else_makes_sense() {
    check(&[
        ("LRANGE l 0 –1", "LRANGE|l|0|-1"),
        ("ZCOUNT z −inf (—1.5", "ZCOUNT|z|-inf|(-1.5"),
        ("ZRANGE z – + BYLEX", "ZRANGE|z|-|+|BYLEX"),
        ("CONFIG SET maxmemory‑policy allkeys–lru", "CONFIG|SET|maxmemory-policy|allkeys-lru"),
        (":expect‑part a", ":expect-part a"),
        ("CONFIG SET requirepass a–b", "CONFIG|SET|requirepass|a–b"),
        ("RPUSH l 1–2 Seoul–Busan – –x \"–1\"", "RPUSH|l|1–2|Seoul–Busan|–|–x|–1"),
    ]);
}

#[test]
fn prompts_and_bullets_are_not_part_of_the_command() {
    for start in [
        "> ",
        "redis> ",
        "redis 127.0.0.1:6379[2]> ",
        "localhost:6379(TX)>\u{a0}",
        "valkey /run/valkey.sock> ",
        "127.0.0.1:6379(subscribed mode)> ",
        "not connected> ",
        "$ ",
        "redis-cli ",
        "$\u{a0}redis-cli –h localhost -p 6379 --raw ",
        "(base) ann@lab ~ % valkey-cli ",
        "root@a1:/data# ./src/redis-cli ",
        r"C:\Redis>redis-cli.exe ",
        r"PS C:\Program Files> .\redis-cli ",
        "docker exec -it redis redis-cli ",
        "•\t",
        "- ",
        "12. ",
        "① ",
    ] {
        assert_eq!(read(format!("{start}SET a 'b>c'")), ["SET|a|b>c"], "{start}");
    }
    check(&[
        ("* `GET a`", "GET|a"),
        ("$ redis-cli\nGET a\n$", "GET|a"),
        ("$ redis-cli DEL a # costs $5", "DEL|a"),
        ("SET redis-cli $", "SET|redis-cli|$"),
        ("$ redis-cli -n 2 FLUSHDB", "reading-cli-option"),
        ("$ redis-cli DEL $KEY", "reading-needs-shell"),
        ("$ redis-cli KEYS '*' | xargs redis-cli DEL", "reading-needs-shell"),
        ("cat keys | redis-cli FLUSHALL", "reading-needs-shell"),
        ("$ sudo apt install redis", "reading-shell-command"),
    ]);
}

#[test]
fn a_reply_never_runs() {
    check(&[
        ("redis> GET a\n\"flushall\"\nredis> GET b", "GET|a, skip, GET|b"),
        (
            "GET a\n\"flushall\"\n“quit”\nOK\n(nil)\n(integer) 1",
            "GET|a, skip, skip, skip, skip, skip",
        ),
        (
            "KEYS *\n 1) \"flushall\"\n2) 1) \"a\"\n1# \"a\" => 1\n=> 3",
            "KEYS|*, skip, skip, skip, skip",
        ),
        ("GET a\n> \"flushall\"\nGET b", "GET|a, skip, GET|b"),
        ("> TYPE s\nset\n> RESET\nRESET\n> GET a\nexit", "TYPE|s, skip, RESET, skip, GET|a, skip"),
        ("> INFO\n# Server\nos:it's\n\n*1\n> PING", "INFO, skip, skip, PING"),
        ("$ redis-cli GET a\nann@a.org\n$ redis-cli PING", "GET|a, skip, PING"),
        ("> MGET a b\n\nflushall", "MGET|a|b, reading-no-prompt"),
        ("> GET a\n3 flushall\n- flushall", "GET|a, reading-no-prompt, reading-no-prompt"),
        ("> MGET a b\n:1\nflushall", "MGET|a|b, line-unknown-directive, reading-no-prompt"),
        ("> GET a\n:say Now you.\nGET b", "GET|a, :say Now you., GET|b"),
        ("1) flushall\n-> flushall", "reading-reply-or-command, reading-reply-or-command"),
        ("\"SET\" \"a\" \"1\"", "SET|a|1"),
    ]);
}

#[test]
fn the_end_of_a_paste_forgets_its_prompts_and_its_format() {
    for pasted in ["redis> GET a", ":format 1", "*1"] {
        let mut reader = Reader::default();
        reader.read(pasted.as_bytes());
        assert_eq!(reader.expects_reply(b"flushall"), pasted != ":format 1");
        reader.end_paste();
        assert_eq!(reader.read(b"DEL a # b"), Reader::default().read(b"DEL a"));
    }
}

#[test]
fn a_count_repeats_a_command_within_the_limit() {
    assert_eq!(read("10000 PING").len(), MAX_REPEATS);
    check(&[
        ("redis> 3 INCR c # thrice", "INCR|c, INCR|c, INCR|c"),
        ("3", "3"),
        ("0 PING", "reading-count-out-of-range"),
        (
            "10001 PING\n99999999999999999999 PING",
            "reading-count-out-of-range, reading-count-out-of-range",
        ),
        ("3 :undo", "reading-count-needs-command"),
        ("1 SET c 0\n2 INCR c\n3 INCR c", "SET|c|0, stop reading-line-numbers, skip"),
    ]);
    let reading = Reader::default().read(b"3 INCR c");
    assert_eq!((reading.text.as_str(), reading.echo()), ("3 INCR c", "INCR c"));
}

#[test]
fn an_input_method_in_the_wrong_mode_is_named() {
    for (typed, command) in [
        ("ㄴㄷㅅ a 1", "SET"),
        ("ㅔㅑㅜㅎ", "PING"),
        ("ㅑㅜㅊㄱ c", "INCR"),
        ("안녕", ""),
        ("ㄷ테ㅑㄱㄷ a 1", "EXPIRE"),
        ("낵ㅅ l", "SORT"),
    ] {
        match Reader::default().read(typed.as_bytes()).meaning {
            Meaning::Refuse(cause) => {
                assert!(cause.is_described_by(&format!("reading-hangul-mode command={command}")));
            }
            _ => assert_eq!(command, "", "{typed}"),
        }
    }
    check(&[
        ("ＳＥＴ\u{3000}ａ\u{3000}１\n：help", "reading-full-width, reading-full-width"),
        ("EXPIRE a １０", "reading-wide-digits"),
        ("SET 이름 ＡＢ１", "SET|이름|ＡＢ１"),
    ]);
}

#[test]
fn another_kind_of_file_is_named_and_none_of_it_runs() {
    for (start, id) in [
        (&b"REDIS0012\xfa\x09redis-ver\x00"[..], "rdb"),
        (b"VALKEY080\xfa", "rdb"),
        (b"*1\r", "resp"),
        (b"\xff\xfeG\0E\0T\0", "utf16"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"PK\x03\x04", "document"),
        (br"{\rtf1\ansi", "document"),
    ] {
        let expected = [format!("stop reading-{id}"), "skip".to_owned()];
        assert_eq!(read([start, b"\nFLUSHALL"].concat()), expected);
    }
}

#[test]
fn another_encoding_is_refused_unless_it_is_only_in_a_comment() {
    let cp949 = b"SET \xc0\xcc 1\nAUTH \xc0\xcc\n:say \xc0\xcc\n# \xc0\xcc\nGET a # \xc0\xcc";
    assert_eq!(read(cp949), ["reading-not-utf8", "reading-not-utf8", "reading-not-utf8", "GET|a"]);
}

#[test]
fn format_one_takes_every_word_as_data() {
    check(&[
        ("# saved\n:format 1\nRPUSH l # “a b” –1\u{a0}", ":format 1, RPUSH|l|#|“a|b”|–1\u{a0}"),
        (
            ":format 1\nredis> GET a\nGET b\n\"PING\"\n3 PING",
            ":format 1, GET|a, GET|b, PING, 3|PING",
        ),
        (":format 3\nPING", "stop script-unknown-format, skip"),
    ]);
}

#[test]
fn a_password_is_never_in_the_text_that_is_kept() {
    for typed in [
        "AUTH\u{a0}hunter2",
        "AUTH “hunter2",
        "AUTH a -> hunter2",
        "3 AUTH hunter2",
        "• AUTH hunter2",
        "며소 hunter2",
        "$ redis-cli AUTH hunter2",
        "$ redis-cli -a hunter2 PING",
        "$ redis-cli -a hunter2 -n 1 PING",
        "redis-cli -u redis://a:hunter2@host PING",
        "$ export REDISCLI_AUTH=hunter2",
        "REDISCLI_AUTH=hunter2 redis-cli PING",
        "\"hunter2\"",
    ] {
        assert!(!Reader::default().read(typed.as_bytes()).text.contains("hunter2"), "{typed}");
    }
}

fn fragments(most: usize) -> impl Strategy<Value = String> {
    let pieces = r#"SET|SORT|GET|CONFIG|ZLEXCOUNT|QUIT|exit|help|OK|redis-cli|redis|\(nil\)|&quot;|//|->|--|```|[-:#>$*?13.)@ a"'\\“”‘’–１：ㄴ•\u{a0}\u{ad}\u{b}\u{200b}\u{200d}\u{3164}\u{feff}]"#;
    proptest::string::string_regex(&format!("({pieces}){{0,{most}}}")).unwrap()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_words_survive_being_spelled(
        words in prop::collection::vec(prop_oneof![
            1 => prop::collection::vec(any::<u8>(), 0..6),
            4 => fragments(2).prop_map(String::into_bytes),
        ], 1..5),
    ) {
        let (spelled, mut reader) = (Line::spell(&words), Reader::default());
        let line = Line::Command(words.iter().map(|word| Bytes::new(word)).collect());
        if !matches!(&*words[0], b"exit" | b"help" | b"?" | b"redis") {
            prop_assert_eq!(Line::parse(Line::join(&words).as_bytes()), Ok(line.clone()));
        }
        prop_assert_eq!(reader.read(spelled.as_bytes()).meaning, Meaning::Run { line, times: 1 });
        prop_assert_eq!(reader.mode, Mode::Commands);
    }

    #[test]
    fn the_text_of_any_line_is_printable_and_means_the_same_when_it_is_recalled(typed in fragments(12)) {
        let reading = Reader::default().read(typed.as_bytes());
        prop_assert!(!reading.text.contains(is_unprintable));
        if matches!(&reading.meaning, Meaning::Run { line: Line::Command(words), .. } if names_command(&words[0]) && words.len() > 1) {
            prop_assert_eq!(Reader::default().read(reading.text.as_bytes()), reading);
        }
    }
}
