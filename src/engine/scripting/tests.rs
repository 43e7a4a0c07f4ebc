//! The limits, with a small budget so that reaching it is quick; and patterns against Lua's own.

use proptest::prelude::*;

use crate::engine::{ClientId, Engine, Origin, Preset, Reply};
use crate::testing::seeded;
use crate::trace::{Timestamp, Tracer};

struct Session(Engine, ClientId);

impl Session {
    fn with_step_limit(step_limit: u64) -> Self {
        let mut engine = Engine::new(Preset::Redis, 1, Timestamp(0));
        engine.scripts.step_limit = step_limit;
        let client = engine.connect(None, Origin::Local);
        Self(engine, client)
    }

    fn send(&mut self, words: &[&str]) -> Reply {
        let words: Vec<&[u8]> = words.iter().map(|word| word.as_bytes()).collect();
        self.0.execute(self.1, &words, Timestamp(0), &Tracer::off())
    }

    #[track_caller]
    fn is_stopped(&mut self, script: &str, why: &str) {
        let reply = self.send(&["EVAL", script, "0"]);
        let says = |text: &str| text.contains(why) && text.contains("earlier writes stand");
        assert!(matches!(&reply, Reply::Error(error) if says(&error.0)), "{script}: {reply:?}");
        assert_eq!(self.send(&["EVAL", "return 1", "0"]), Reply::Integer(1));
    }
}

#[test]
fn no_endless_script_escapes_the_step_limit() {
    let spin = "local function spin() while true do end end ";
    for script in [
        "spin()",
        "while true do pcall(spin) end",
        "local function f() pcall(f) pcall(f) end f()",
        "while true do xpcall(spin, spin) end",
        "xpcall(error, spin) return 1",
        "while true do coroutine.resume(coroutine.create(spin)) end",
        "local function f(n) if n > 0 then coroutine.wrap(f)(n - 1) coroutine.wrap(f)(n - 1) end end f(60)",
        "loadstring('while true do end')()",
        "pcall(load, function() return ' ' end) return 1",
        "pcall(string.gsub, 'a', 'a', spin) return 1",
        "table.sort({1, 2}, spin)",
        "return tostring(setmetatable({}, {__tostring = spin}))",
        "return ('a'):rep(99):find(('a*'):rep(99) .. 'b')",
        "for _ in ('a'):rep(99):gmatch(('a-'):rep(99) .. 'b') do end",
        "local s = '' while true do s = s .. 'x' end",
        "local s = ('x'):rep(1e6) while true do local same = s .. 'y' end",
        "local s = ('x'):rep(4000) for i = 1, 20000 do local other = s .. i end",
        "table.insert({}, -1e9, 1)",
        "while true do redis.pcall('nothing') end",
        "while true do redis.call('keys', '*') end",
        "local t = {} for i = 1, 60 do t = {t, t} end return t",
        "local t = {} for i = 1, 60 do t = {t, t} end return cjson.encode(t)",
        "local t = {} for i = 1, 60 do t = {t, t, t, t} end return cmsgpack.pack(t)",
        "cjson.encode_sparse_array(false, 0) return cjson.encode({[2^30] = 1})",
        "return cmsgpack.unpack('\\221\\255\\255\\255\\255' .. ('\\1'):rep(1e5))",
        "return struct.size(('x'):rep(1e5))",
        "for i = 1, 500 do cjson.new() end",
        "while os.clock() < 1 do end",
    ] {
        Session::with_step_limit(200_000).is_stopped(&format!("{spin}{script}"), "200000 steps");
    }
}

#[test]
fn values_passed_through_varargs_are_paid_for_one_by_one() {
    // Each of these runs few instructions.
    for script in [
        "local function f(...) for i = 1, 500 do select('#', ...) end end f(unpack({}, 1, 5000))",
        "local function f(n, ...) if n > 0 then return f(n - 1, n, ...) end end f(2000)",
        "loadstring('for i = 1, 500 do type(...) end')(unpack({}, 1, 5000))",
    ] {
        Session::with_step_limit(200_000).is_stopped(script, "200000 steps");
    }
}

#[test]
fn work_behind_few_instructions_is_paid_for() {
    for script in [
        "for i = 1, 40000 do local scrap = {} end",
        "for i = 1, 200 do redis.call('info') end",
        "for i = 1, 1000 do redis.call('zadd', 'z', i, i) end for i = 1, 9 do redis.call('zrangestore', 'd', 'z', 0, -1) end",
    ] {
        Session::with_step_limit(500_000).is_stopped(script, "500000 steps");
    }
}

#[test]
fn counting_varargs_does_not_change_what_a_script_means() {
    let script = r#"
        local function all(first, --[[ ) ]] ...) return...end -- it's ...
        local function old(...) return arg.n end
        local function two(...) local a, b = ...
            (all)() return b, (...) end
        return table.concat({"\"...", '...', [=[]]...]=], old(1, 2), select('#', ...),
            select('#', all(1, nil, nil)), loadstring("return 'x' .. ...")('y'), two(3, 4)}, ' ') --"#;
    let mut session = Session::with_step_limit(200_000);
    assert_eq!(session.send(&["EVAL", script, "0"]), Reply::bulk("\"... ... ]]... 2 0 2 xy 4 3"));
    let failure = session.send(&["EVAL", "local a = ...\nerror('here')", "0"]);
    assert!(matches!(failure, Reply::Error(error) if error.0.contains("user_script:2: here")));
}

#[test]
fn runaway_memory_is_stopped_even_inside_pcall() {
    for script in [
        "local s = 'x' while true do s = s .. s end",
        "while true do pcall(function() local s = 'x' while true do s = s .. s end end) end",
        "return pcall(string.rep, 'x', 2^40)",
        "local s = ('x'):rep(1e6) return s:gsub('.+', ('%0'):rep(100))",
        "local s, t = ('x'):rep(1e6), {} for i = 1, 99 do t[i] = s end return #cmsgpack.pack(t)",
        "local s, t = ('x'):rep(1e6), {} for i = 1, 99 do t[i] = s end return #struct.pack(('s'):rep(99), unpack(t))",
    ] {
        Session::with_step_limit(u64::MAX).is_stopped(script, "64 MiB of memory");
    }
}

#[test]
fn small_values_from_rust_cannot_pass_the_memory_limit() {
    // The table has its room already, so Lua's own instructions allocate nothing.
    let script =
        "local t = {} for i = 1, 2000 do t[i] = 0 end redis.call('setrange', 'k', 59999, 'x')
                  for i = 1, 2000 do t[i] = redis.call('getrange', 'k', i, -1) end";
    Session::with_step_limit(u64::MAX).is_stopped(script, "64 MiB of memory");
}

#[test]
fn garbage_does_not_count_as_memory() {
    for script in [
        "local s = ('x'):rep(1e5) for i = 1, 1000 do local garbage = s .. i end return 1",
        "redis.call('set', 'k', ('x'):rep(8e6)) for i = 1, 12 do redis.call('getrange', 'k', i, -1) end return 1",
    ] {
        assert_eq!(
            Session::with_step_limit(u64::MAX).send(&["EVAL", script, "0"]),
            Reply::Integer(1)
        );
    }
}

#[test]
fn a_reply_is_bounded_in_depth_and_size() {
    let mut session = Session::with_step_limit(u64::MAX);
    session.is_stopped("local t = {} t[1] = t return t", "contains itself");
    session.is_stopped("local t = {} t.map = {t} return t", "contains itself");
    let repeated = "local s, t = ('x'):rep(1e6), {} for i = 1, 99 do t[i] = s end return t";
    session.is_stopped(repeated, "larger than 64 MiB");
}

#[test]
fn a_stopped_script_keeps_its_writes_and_stops_at_the_same_point_whatever_ran_before() {
    let writes_after = |earlier: &str| {
        let mut session = Session::with_step_limit(300_000);
        session.send(&["EVAL", earlier, "0"]);
        session.is_stopped("for i = 1, 1e9 do redis.call('set', 'key:' .. i, i) end", "steps");
        session.0.keyspace().len()
    };
    let writes = writes_after("return 1");
    assert!(writes > 1000);
    assert_eq!(writes_after("local t = {} for i = 1, 9000 do t[i] = 'key:' .. i end"), writes);
}

#[test]
fn settings_and_the_clock_belong_to_the_engine_and_not_to_the_interpreter() {
    let mut session = Session::with_step_limit(u64::MAX);
    let probe = ["EVAL", "return cjson.encode(1 / 3) .. ' ' .. os.clock()", "0"];
    let untouched = Session(session.0.clone(), session.1).send(&probe);
    session.send(&["EVAL", "cjson.encode_number_precision(2) for i = 1, 1e5 do end", "0"]);
    let mut checkpoint = Session(session.0.clone(), session.1);
    let changed = session.send(&probe);
    assert!(
        matches!(&changed, Reply::Bulk(text) if text.starts_with(b"0.33 0.001")),
        "{changed:?}"
    );
    assert_eq!(Session::with_step_limit(u64::MAX).send(&probe), untouched);
    assert_eq!(checkpoint.send(&probe), changed);
    session.send(&["SCRIPT", "FLUSH"]);
    assert!(matches!(session.send(&probe), Reply::Bulk(text) if text.starts_with(b"0.333")));
}

#[test]
fn what_is_unpacked_is_bounded_in_depth_and_number() {
    let mut session = Session::with_step_limit(u64::MAX);
    let mut count = |piece: &str, times: &str| {
        let script = "return select('#', cmsgpack.unpack(cmsgpack.pack(cjson.decode(ARGV[1])):sub(1, 1):rep(ARGV[2]) .. '\\1'))";
        session.send(&["EVAL", script, "0", piece, times])
    };
    assert_eq!(count("[1]", "200"), Reply::Integer(1));
    assert_eq!(count("\"\"", "7899"), Reply::Integer(7900));
    for refused in [count("[1]", "201"), count("\"\"", "7900")] {
        assert!(matches!(refused, Reply::Error(error) if error.0.contains("stack overflow")));
    }
}

const PATTERN_PIECES: [&str; 28] = [
    "a", "b", "1", " ", ".", "%a", "%D", "%s", "%", "[ab]", "[^a]", "[a-c%d]", "[]", "]", "*", "+",
    "-", "?", "(", ")", "()", "(a*)", "(.)", "^", "$", "%1", "%b()", "%f[%w]",
];

const EVERY_USE_OF_A_PATTERN: &str = "
    local text, pattern, out = ARGV[1], ARGV[2], {}
    local function note(succeeded, ...)
      for i = 1, select('#', ...) do
        out[#out + 1] = (tostring((select(i, ...))):gsub('^.*:%d+: ', ''))
      end
    end
    note(pcall(string.find, text, pattern))
    note(pcall(string.match, text, pattern, -4))
    note(pcall(string.gsub, text, pattern, '<%0%1>'))
    note(pcall(string.gsub, text, pattern, {a = 'A'}, 2))
    note(pcall(string.gsub, text, pattern, function(...) return select('#', ...) end))
    note(pcall(function() for a, b in text:gmatch(pattern) do note(true, a, b) end end))
    return table.concat(out, '|')";

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn patterns_agree_with_those_of_lua(
        text in prop::collection::vec(prop::sample::select(&["a", "a", "b", "1", " ", "(", ")"][..]), 0..9),
        pattern in prop::collection::vec(prop::sample::select(&PATTERN_PIECES[..]), 0..5),
    ) {
        let (text, pattern, lua) = (text.concat(), pattern.concat(), mlua::Lua::new());
        lua.globals().set("ARGV", [&*text, &*pattern]).unwrap();
        let expected: String = lua.load(EVERY_USE_OF_A_PATTERN).eval().unwrap();
        let words = ["EVAL", EVERY_USE_OF_A_PATTERN, "0", &text, &pattern];
        prop_assert_eq!(Session::with_step_limit(u64::MAX).send(&words), Reply::bulk(expected));
    }
}

#[test]
fn the_scripts_of_a_transaction_share_one_budget() {
    let mut session = Session::with_step_limit(200_000);
    let mut outcomes_of = |script: &str, times: usize| {
        session.send(&["MULTI"]);
        (0..times).for_each(|_| _ = session.send(&["EVAL", script, "0"]));
        session.send(&["SET", "after", "1"]);
        let Reply::Array(mut replies) = session.send(&["EXEC"]) else { panic!("{script}") };
        assert_eq!(replies.pop(), Some(Reply::OK));
        let outcome = |reply: &Reply| match reply {
            Reply::Error(error) if error.0.contains("not run") => "not run",
            Reply::Error(error) if error.0.contains("this transaction took") => "stopped together",
            Reply::Error(error) if error.0.contains("it took") => "stopped",
            _ => "ran",
        };
        replies.iter().map(outcome).collect::<Vec<_>>()
    };
    assert_eq!(outcomes_of("while true do end", 3), ["stopped", "not run", "not run"]);
    let two_fifths = "for i = 1, 80000 do end";
    assert_eq!(outcomes_of(two_fifths, 4), ["ran", "ran", "stopped together", "not run"]);
    assert_eq!(outcomes_of(two_fifths, 2), ["ran", "ran"]);
}
