//! What scripts promise beyond their replies, which the differential test compares with Redis.

use keyglass::engine::{Preset, Reply};
use keyglass::trace::scripting::Answer;
use keyglass::trace::{Event, Label, Tracer};

use crate::support::Session;

impl Session {
    fn eval(&mut self, script: &str) -> Reply {
        self.send(&["EVAL", script, "0"])
    }

    #[track_caller]
    fn fails(&mut self, script: &str, part: &str) {
        let reply = self.eval(script);
        assert!(
            matches!(&reply, Reply::Error(error) if error.0.contains(part)),
            "{script}: {reply:?}"
        );
    }
}

#[test]
fn the_compare_and_delete_script_releases_only_its_own_lock() {
    let script = "if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) end return 0";
    let mut session = Session::seeded(Preset::Redis, 0);
    session.send(&["SET", "job", "mine", "NX", "EX", "30"]);
    assert_eq!(session.send(&["EVAL", script, "1", "job", "theirs"]), Reply::Integer(0));
    assert_eq!(session.send(&["EVAL", script, "1", "job", "mine"]), Reply::Integer(1));
}

#[test]
fn a_script_sees_one_instant() {
    let script =
        "redis.call('set', 'k', 'v', 'px', 1) for i = 1, 1e5 do end return redis.call('pttl', 'k')";
    assert_eq!(Session::seeded(Preset::Redis, 0).eval(script), Reply::Integer(1));
}

#[test]
fn the_sandbox_has_no_way_out() {
    let mut session = Session::seeded(Preset::Redis, 0);
    for name in
        "io require package dofile loadfile debug print setfenv getfenv newproxy module".split(' ')
    {
        session.fails(&format!("return {name}"), "nonexistent global variable");
        session
            .fails(&format!("return loadstring('return {name}')()"), "nonexistent global variable");
    }
    session.fails("return assert(loadstring('\\27Lua'))", "binary chunk");
    session.fails("\x1bLuaQ", "Error compiling script");
}

#[test]
fn a_script_leaves_nothing_for_the_next() {
    let mut session = Session::seeded(Preset::Redis, 0);
    for script in [
        "left = 1",
        "loadstring('left = 1')()",
        "rawset(_G, 'left', 1)",
        "string.len = nil",
        "getmetatable('').__index.len = nil",
        "select(2, pairs(math)).pi = 3",
        "select(2, next(getmetatable(''))).len = nil",
        "table.insert(cjson, 1)",
        "setmetatable(redis, {})",
    ] {
        session.fails(script, "Attempt to modify a readonly table");
    }
    session.eval("KEYS.left = 1 redis.setresp(3) redis.call('select', 5)");
    session.send(&["SET", "here", "1"]);
    assert!(session.engine.keyspace().peek(0, b"here").is_some());
    assert_eq!(
        session.eval("return {KEYS.left == nil, redis.call('get', 'no') == false}"),
        Reply::Array(vec![Reply::Integer(1); 2])
    );
}

#[test]
fn random_numbers_come_from_the_engines_seed_and_addresses_stay_hidden() {
    let script = "return math.random(1e9) .. tostring({}) .. tostring(type) .. tostring(coroutine.create(function() end))";
    let mut session = Session::seeded(Preset::Redis, 1);
    let mut copy = session.clone();
    let (first, second) = (session.eval(script), session.eval(script));
    assert_ne!(first, second);
    assert_ne!(first, Session::seeded(Preset::Redis, 2).eval(script));
    assert_eq!((copy.eval(script), copy.eval(script)), (first, second));
    assert!(copy.engine == session.engine);
    assert_eq!(session.eval("return tostring({})"), Reply::bulk("table: 0x00000001"));
}

#[test]
fn deep_recursion_is_an_error() {
    let mut session = Session::seeded(Preset::Redis, 0);
    session.fails("local function f() return 1 + f() end return f()", "stack overflow");
    session
        .fails("local function f() return (('a'):gsub('a', f)) end return f()", "stack overflow");
    session.fails("local function f() coroutine.wrap(f)() end f()", "stack overflow");
    session.fails(&format!("return {}", "(".repeat(10_000)), "too many syntax levels");
    session.fails("local t = {} t.t = t return cjson.encode(t)", "excessive nesting");
    session.fails("return cjson.decode(('['):rep(1e5))", "too many nested");
    session.fails("return ('a'):rep(1e4):match(('a?'):rep(1e4))", "too complex");
    session.fails("return unpack({}, -2^31, 2^31 - 1)", "too many results");
}

#[test]
fn a_call_takes_thousands_of_arguments() {
    let script = "local t = {} for i = 1, 7900 do t[i] = 'e' .. i end return redis.call('rpush', 'k', unpack(t))";
    assert_eq!(Session::seeded(Preset::Redis, 0).eval(script), Reply::Integer(7900));
}

#[test]
fn a_full_server_refuses_a_script_only_before_its_first_write() {
    let mut session = Session::seeded(Preset::Redis, 0);
    session.send(&["SET", "filler", "x"]);
    session.send(&["CONFIG", "SET", "maxmemory", "1"]);
    session.fails("redis.call('get', 'a') return redis.call('set', 'a', 1)", "OOM");
    session.fails("#!lua\nreturn 1", "OOM");
    assert_eq!(session.eval("#!lua flags=no-writes\nreturn 1"), Reply::Integer(1));
    assert_eq!(session.eval("#!lua flags=allow-oom\nreturn redis.call('set', 'a', 1)"), Reply::OK);
    assert_eq!(
        session.eval("redis.call('del', 'none') return redis.call('set', 'a', 1)"),
        Reply::OK
    );
}

#[test]
fn eval_keeps_the_latest_500_scripts_and_load_keeps_all() {
    let mut session = Session::seeded(Preset::Redis, 0);
    let name_of =
        |source: &str| keyglass::engine::scripting::Sha::of(source.as_bytes()).to_string();
    session.send(&["SCRIPT", "LOAD", "return 0"]);
    for number in (0..=500).chain([1, 501]) {
        session.eval(&format!("return {number}"));
    }
    let names = ["return 0", "return 1", "return 2", "return 3"].map(name_of);
    let cached = session.send(&["SCRIPT", "EXISTS", &names[0], &names[1], &names[2], &names[3]]);
    assert_eq!(cached, Reply::Array([1, 1, 0, 1].map(Reply::Integer).into()));
}

#[test]
fn each_call_is_a_step_with_its_reply() {
    let tracer = Tracer::filming();
    Session::seeded(Preset::Redis, 0)
        .watch(&["EVAL", "redis.call('sadd', 'n', 1) redis.pcall('lpop', 'n')", "0"], &tracer);
    let trace = tracer.finish();
    let calls = trace.events().filter_map(|event| match event {
        Event::Scripting(event) => event.log_line().map(|(words, answer)| (words.first[0], answer)),
        _ => None,
    });
    let expected = [
        (Label::new(b"sadd"), Answer::Integer(1)),
        (Label::new(b"lpop"), Answer::Error(Label::new(b"WRONGTYPE"))),
    ];
    assert_eq!(calls.collect::<Vec<_>>(), expected);
}
