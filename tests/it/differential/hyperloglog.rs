use super::harness::Suite;

fn with_visitors() -> Suite {
    let visitors: Vec<String> = (0..20_000).map(|number| format!("user:{number}")).collect();
    Suite::new().pool("visitor", &visitors)
}

/// GET compares the sketches byte for byte.
#[test]
fn small_sketches_match_redis() {
    with_visitors()
        .exact(&[
            "PFADD <key> [<visitor>|<value>]...",
            "PFADD <key> <member>",
            "PFCOUNT <key> [<key>...]",
            "PFMERGE <key>...",
            "(GET|DEL|STRLEN) <key>",
            "EXPIRE <key> <seconds>",
        ])
        .run();
}

#[test]
fn sketches_that_outgrow_the_sparse_form_match_redis() {
    with_visitors()
        .exact(&["PFADD k1 (((<visitor>...)...)...)... ; PFCOUNT $1 ; GET $1"; 12])
        .exact(&["PFMERGE (k1 k2|k2 k1)"])
        .commands(60)
        .run();
}

#[test]
fn damaged_sketches_are_refused_as_in_redis() {
    let header = b"HYLL\x01\0\0\0\0\0\0\0\0\0\0\x80";
    let bodies: [&[u8]; 6] =
        [b"", b"\x7f\xff", b"\x7f\xfe", b"\x7f\xfe\x83", b"\x7f\xff\x00", b"\x83\x7f\xfb"];
    let mut strings = bodies.map(|body| [header, body].concat()).to_vec();
    strings.extend(
        [&header[..15], b"HYLL\0\0\0\0\0\0\0\0\0\0\0\0", b"HYLL\x02\0\0\0\0\0\0\0\0\0\0\0"]
            .map(Vec::from),
    );
    Suite::new()
        .pool("sketch", &strings)
        .exact(&[
            "SET <key> <sketch>",
            "!PFCOUNT <key> <key>",
            "PFCOUNT <key> ; GET $1 ; DEL $1",
            "PFMERGE k1 <key>",
        ])
        .commands(100)
        .run();
}
