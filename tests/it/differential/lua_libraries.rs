use super::harness::Suite;

/// Each is given a Lua expression, or a list of them.
const USES: &[&str] = &[
    "return cmsgpack.pack(loadstring('return ' .. ARGV[1])())",
    "return {cmsgpack.unpack(cmsgpack.pack(loadstring('return ' .. ARGV[1])()))}",
    "return cjson.encode((loadstring('return ' .. ARGV[1])()))",
    "return cjson.new().encode((loadstring('return ' .. ARGV[1])()))",
];

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "", "nil, true, false", "1.5, 0.1, 1e300", "1234.5678", "{1 / 3, 1e-7}", "1 / 0", "{-1 / 0}", "cjson.null, type",
    "127, 128, 255, 256, 65535, 65536, 2^32, 2^53, 2^63", "-32, -33, -128, -129, -32769, -2^31 - 1, -2^63",
    "'', ('x'):rep(31), ('x'):rep(32), ('x'):rep(256), ('x'):rep(65536)", "{}", "{4, 5}", "{[20] = 1}",
    "{1, nil, 3}", "{[0] = 1}", "{[1.25] = 1}", "{[2^40] = 1}", "{[1 / 0] = 1}", "{a = {b = {c = {1}}}}",
    "{('x'):rep(20):byte(1, -1)}", "setmetatable({}, {__is_cjson_array = true})",
    "(function() local t = {} t[1] = t return cmsgpack.pack(t) end)()",
];

#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "return {cjson.encode_sparse_array(unpack(cjson.new().decode(ARGV[1])))}",
    "return cjson.encode_max_depth(unpack(cjson.new().decode(ARGV[1])))",
    "return cjson.decode_max_depth(unpack(cjson.new().decode(ARGV[1])))",
    "return cjson.encode_number_precision(unpack(cjson.new().decode(ARGV[1])))",
    "return cjson.encode_keep_buffer(unpack(cjson.new().decode(ARGV[1])))",
    "return cjson.encode_invalid_numbers(unpack(cjson.new().decode(ARGV[1])))",
    "return cjson.decode_invalid_numbers(unpack(cjson.new().decode(ARGV[1])))",
    "return cjson.decode_array_with_array_mt(unpack(cjson.new().decode(ARGV[1])))",
];

#[rustfmt::skip]
const CHOICES: &[&str] = &[
    "[]", "[true]", "[false]", r#"["on"]"#, r#"["off"]"#, r#"["null"]"#, "[0]", "[2]", "[3]", "[15]", "[{}]",
    "[true, 30]", "[false, 1, 2]", "[true, -1]", r#"[false, 2, "x"]"#, "[1, 2, 3, 4]",
];

#[rustfmt::skip]
const JSON: &[&str] = &[
    "inf", "-Infinity", "NaN", "+1", "0x1p4", "0x", "[0x.8, 1e+]", "01", "-.5", ".5", "1.", "1x", "1e999", "truex",
    "nul", "+", "[[], {}]", "[[[[1]]]]", "1.23456",
];

/// Bytes are given in hexadecimal.
const UNPACKING: &[&str] = &[
    "return {cmsgpack.unpack((ARGV[1]:gsub('..', function(h) return string.char(tonumber(h, 16)) end)))}",
    "return {cmsgpack.unpack_one(ARGV[1], ARGV[2])}",
    "return {cmsgpack.unpack_limit(ARGV[1], ARGV[2], ARGV[3])}",
];

#[rustfmt::skip]
const PACKED: &[&str] = &[
    "", "91", "c1", "c40161", "d40161", "81c001", "81cbfff800000000000001", "cfffffffffffffffff", "ca40490fdb",
    "d0ffd1ff00d2ff000000", "da000161", "db7fffffff61", "dc00020102", "ddffffffff01", "92c001", "df00000001a16101",
];

const STRUCTS: &[&str] = &[
    "return struct.pack(ARGV[1] .. ARGV[2] .. ARGV[3], ARGV[4], ARGV[5])",
    "return struct.size(ARGV[1] .. ARGV[2] .. ARGV[3])",
    "local all = {struct.unpack(ARGV[1] .. ARGV[2] .. ARGV[3], '\\2\\200ab\\0cdefghijklmnopqrs\\255\\0')}
     for i, value in ipairs(all) do all[i] = tostring(value) end return all",
    "return {struct.unpack(ARGV[1]:sub(1, 1) .. 'c1' .. ARGV[3], 'abcdefgh', #ARGV[4] - 2)}",
];

/// What Redis reads for a signed integer of more than eight bytes is undefined in C.
#[rustfmt::skip]
const OPTIONS: &[&str] = &[
    "b", "B", "h", "H", "l", "L", "T", "i", "I", "i3", "I2", "I9", "i33", "f", "d", "x", "c", "c0", "c3", "s", " ", "y",
    "=", "c99999999999",
];

#[rustfmt::skip]
const NUMBERS: &[&str] =
    &["0", "7", "-1", "255", "-3.9", "1767225600000", "-1767225600000", "1e19", "1e30", "0x10", "word"];

#[test]
fn json_and_its_settings_agree_with_redis() {
    Suite::new()
        .pool("use", USES)
        .pool("values", VALUES)
        .pool("setting", SETTINGS)
        .pool("choice", CHOICES)
        .pool("json", JSON)
        .pool(
            "decode",
            &[
                "return tostring(tonumber(cjson.decode(ARGV[1])))",
                "return cjson.encode(cjson.decode(ARGV[1]))",
            ],
        )
        .setup(&["SCRIPT FLUSH"])
        .exact(&[
            "!EVAL <use> 0 <values>",
            "!EVAL <setting> 0 <choice>",
            "!EVAL <decode> 0 <json>",
            "!(SCRIPT FLUSH|PING|PING|PING)",
        ])
        .run();
}

#[test]
fn binary_formats_and_integers_agree_with_redis() {
    Suite::new()
        .pool("unpacking", UNPACKING)
        .pool("packed", PACKED)
        .pool("struct", STRUCTS)
        .pool("layout", &["", "<", ">", "!", ">!4", "!2", "!3"])
        .pool("option", OPTIONS)
        .pool("number", NUMBERS)
        .pool("format", &["return {string.format('%%%s|%' .. table.concat(ARGV, '', 2) .. '|%d', 'a', ARGV[1], 2^33)}"])
        .pool("flags", &["", "", "-", "+", " ", "#", "0", "-0", "+0", "#0", "------"])
        .pool("width", &["", "", "5", "20", ".0", ".15", "20.15", "100"])
        .exact(&[
            "!EVAL <unpacking> 0 <packed> (-1|0|1|2|9) (0|1|3)",
            "!EVAL <struct> 0 <layout> <option> <option> <number> <number>",
            "!EVAL <format> 0 <number> <flags> <width> (d|i|o|u|x|X|f|s|y)",
        ])
        .run();
}
