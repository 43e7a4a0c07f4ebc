use super::harness::Suite;

/// Commands by way of a script, so that both conversions meet every kind of reply.
const RELAYS: &[&str] = &[
    "return redis.call(unpack(ARGV))",
    "return redis.pcall(unpack(ARGV))",
    "return {pcall(redis.call, unpack(ARGV))}",
    "return type(redis.pcall(unpack(ARGV)))",
    "redis.setresp(3) return redis.call(unpack(ARGV))",
    "redis.setresp(3) return type(redis.call(unpack(ARGV)))",
    "#!lua\nreturn redis.call(unpack(ARGV))",
    "#!lua flags=no-writes,allow-stale\nreturn redis.call(unpack(ARGV))",
    "redis.call('select', 1)\nlocal reply = redis.call(unpack(ARGV))\nreturn reply",
    "return coroutine.wrap(function() return (redis.pcall(unpack(ARGV))) end)()",
];

/// Each is given two arguments.
const COMPUTATIONS: &[&str] = &[
    "return {KEYS, ARGV, #KEYS, _VERSION}",
    "return {tonumber(ARGV[1]) or 'no', true, false, 'x', nil, 'lost'}",
    "return redis.call('echo', math.max(tonumber(ARGV[1]) or 0, -1))",
    "return {{ok = ARGV[1]}, {err = 'CODE ' .. #ARGV[2]}, {double = 1.5}, {big_number = '12'}, tostring}",
    "return {{map = {[ARGV[1]] = 1}}, {set = {a = true}}, {verbatim_string = {format = 'txt', string = 'a'}}}",
    "return {verbatim_string = {format = ('mkdown'):sub(1, #ARGV[2]), string = ARGV[1]}}",
    "redis.setresp(3) return {true, false}",
    "return {redis.error_reply('one'), redis.error_reply('-TWO words'), redis.error_reply(), redis.status_reply(1)}",
    "return redis.sha1hex(ARGV[1])",
    "local a, b = tonumber(ARGV[1]) or 7, #ARGV[2] if not (math.abs(a) < 2^50) then return end
     return {bit.band(a, b), bit.bor(a, b, 64), bit.bxor(a, b), bit.bnot(a), bit.lshift(a, b), bit.rshift(a, b),
       bit.arshift(a, b), bit.rol(a, b), bit.ror(a, b), bit.bswap(a), bit.tohex(a), bit.tohex(a, -b), bit.tobit(a)}",
    "return cjson.encode({ARGV[1], tonumber(ARGV[2]) or cjson.null, {}, {a = true}, [7] = '/'})",
    "return cjson.decode(cjson.encode(ARGV))",
    "return {ARGV[1]:find(ARGV[2], 1, true), ARGV[1]:gsub('%d', '<%0>'), ARGV[1]:match('(%a)(%a)')}",
    "table.insert(ARGV, 1, 'z') table.sort(ARGV) return {table.concat(ARGV, ','), table.remove(ARGV, 1), table.maxn(ARGV)}",
    "return loadstring('return ARGV[1]')()",
];

const MISTAKES: &[&str] = &[
    "return +",
    "return missing",
    "leak = 1",
    "redis.call = nil",
    "rawset(_G, 'leak', 1)",
    "setmetatable(_G, nil)",
    "table.insert(string, 1)",
    "getmetatable('').__index = nil",
    "return io",
    "return require('x')",
    "error('plain')",
    "\n\nerror('bare', 0)",
    "error({err = 'CODE mine'})",
    "error({})",
    "error()",
    "return {pcall(error, {err = 'x'})}",
    "return {xpcall(function() redis.call('nothing') end, type)}",
    "return {pcall(string.gsub, 'a', 'a', function() error({err = 'inner'}) end)}",
    "local function f() return 1 + f() end return f()",
    "return redis.call()",
    "return redis.call('get', {})",
    "return redis.call('config')",
    "return redis.sha1hex()",
    "return redis.setresp(4)",
    "return redis.log(9, 'x')",
    "return bit.band()",
    "return math.random(0)",
    "return string.find(nil, 'a')",
    "return ('a'):gsub('a', '%2')",
    "local text = table.concat({{}})\nreturn text",
    "return cjson.encode({[100] = 1})",
    "return cjson.encode({[true] = 1})",
    "return cjson.encode({type})",
    "return coroutine.yield()",
    "#!lua",
    "#!js\nreturn 1",
    "#!lua name=x\nreturn 1",
    "#!lua flags=fast\nreturn 1",
];

#[rustfmt::skip]
const JSON: &[&str] = &[
    "[]", "{}", " [1, 2.5e3, -0.1, true, null] ", r#"{"a":{"b":["\u00e9\ud83d\ude00\n"]}}"#, "0x10", "",
    "[1,", "[1 2]", "[1,]", "{a", r#"{"a" 1}"#, r#"{"a":1 1}"#, "1 1", "-", "nope", r#""a"#, r#""\q""#,
    r#""\u12""#, r#""\ud800x""#,
];

#[test]
fn scripts_agree_with_redis() {
    Suite::new()
        .pool("relay", RELAYS)
        .pool("computation", COMPUTATIONS)
        .pool("mistake", MISTAKES)
        .pool("json", JSON)
        .pool("recode", &["return cjson.encode(cjson.decode(ARGV[1]))"])
        .pool("cacheable", &["return 1", "return +"])
        .pool(
            "sha",
            &[
                "e0e1f9fabfc9d4800c877a703b823ac0578ff8db",
                "E0E1F9FABFC9D4800C877A703B823AC0578FF8DB",
                "e0",
            ],
        )
        .setup(&["SCRIPT FLUSH"])
        .exact(&[
            "!(EVAL|EVAL|EVAL_RO) <relay> 0 (GET|INCR|DEL|TYPE|TTL|LPOP|HGETALL|NOTHING) <key>",
            "!(EVAL|EVAL|EVAL_RO) <relay> 0 (SET|RPUSH|APPEND|PUBLISH|GET) <key> <value>",
            "!EVAL <relay> 0 (ZRANGE a-zset 0 -1 WITHSCORES|ZSCORE a-zset a|MGET k1 k2|BLPOP k4 0)",
            "!EVAL <relay> 0 (MULTI|EXEC|WATCH k1|SUBSCRIBE a|EVAL return 0|CONFIG GET a|PING)",
            "!EVAL <computation> 0 (<value>|<float>) <value>",
            "!EVAL <computation> 1 <key> <int> <member>",
            "!EVAL <mistake> 0",
            "!EVAL <recode> 0 <json>",
            "EVAL <cacheable> <count> [<key>...]",
            "(EVALSHA|EVALSHA_RO) <sha> <count> [<key>...]",
            "SCRIPT (LOAD <cacheable>|EXISTS <sha>...|FLUSH [SYNC|ASYNC]|KILL)",
        ])
        .run();
}
