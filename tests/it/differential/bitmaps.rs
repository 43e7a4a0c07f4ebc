use super::harness::Suite;

const OFFSETS: &[&str] =
    &["0", "1", "5", "7", "8", "13", "63", "64", "100", "1000", "-1", "4294967296"];

#[test]
fn bits_match_redis() {
    Suite::new()
        .pool("offset", OFFSETS)
        .pool("bit", &["0", "0", "0", "1", "1", "1", "1", "2", "x"])
        .pool("full", &[&[0xFF; 1][..], &[0xFF; 20], &[0; 20], &[0xFF, 0xF0, 0]])
        .exact(&[
            "SETBIT <key> <offset> <bit>",
            "SETBIT <key> <offset> <bit>",
            "GETBIT <key> (<offset>|4294967295)",
            "BITCOUNT <key> [<index> (<index>|<offset>) [BYTE|BIT]]",
            "BITPOS <key> <bit> [<index> [(<index>|<offset>) [BYTE|BIT]]]",
            "BITOP (AND|OR|XOR|NOT) <key> <key>...",
            "SET <key> (<value>|<full>) [EX <seconds>]",
            "(GET|DEL) <key>",
        ])
        .run();
}

/// Amounts stop short of -2^63: there Redis's own arithmetic overflows, and OVERFLOW SAT sets a
/// signed field to its largest value.
#[test]
fn fields_match_redis() {
    Suite::new()
        .pool("int", &["0", "1", "-1", "2", "15", "-17", "127", "-129", "255", "70000", "4294967296", "9223372036854775807", "-4611686018427387904"])
        .pool("offset", &["0", "1", "7", "8", "13", "100", "#0", "#1", "#3", "0", "3", "#2", "#-1"])
        .pool("type", &["u1", "i1", "u4", "i5", "u8", "i8", "i16", "u32", "i63", "u63", "i64", "I8", "u64"])
        .exact(&[
            "BITFIELD <key> ([OVERFLOW (WRAP|SAT|FAIL)] (GET <type> <offset>|(SET|INCRBY) <type> <offset> <int>))...",
            "BITFIELD <key> OVERFLOW (WRAP|SAT|FAIL) (SET|INCRBY) <type> <offset> <int>",
            "BITFIELD_RO <key> [GET <type> (<offset>|4294967295|4294967296)]... [OVERFLOW SAT|SET u8 0 1]",
            "(GET <key>|DEL <key>|SET <key> <value>)",
        ])
        .run();
}
