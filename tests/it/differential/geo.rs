use super::harness::Suite;

/// Each place has one name, so that no two are equally far from anywhere: Redis leaves the order
/// of a tie to its sorting routine.
const PLACES: &str = "(13.361389 38.115556 palermo|15.087269 37.502669 catania|13.583333 37.316667 agrigento|\
    15.0873 37.5027 next-door|12.758489 38.788135 sea|126.978 37.5665 seoul|0.0001 -0.0002 origin|\
    -0.003 0.001 near-origin|179.99 -16.5 fiji|-179.95 -16.6 over-the-line|15.6 78.2 svalbard|\
    -62.3 82.5 alert|180 85.05112878 corner|-180 -85.05112878 other-corner|181 0 nowhere)";
const POINT: &str = "(15 37|13.4 38.1|0 0|-179.9 -16|180 0|20 80|-60 84|126 37|0 86)";
const DETAILS: &str = "[WITHDIST] [WITHHASH] [WITHCOORD]";
const CHOICE: &str = "[ASC|DESC] [COUNT <count> [ANY]]";

fn suite() -> Suite {
    Suite::new()
        .pool("key", &["k1", "k1", "k1", "k2", "k3", "a-set"])
        .pool(
            "place",
            &["palermo", "catania", "seoul", "origin", "fiji", "alert", "corner", "nowhere"],
        )
        .pool(
            "length",
            &["0", "1", "5", "50", "100", "200", "700", "3000", "12000", "1e9", "-1", "x"],
        )
        .pool("unit", &["m", "km", "km", "KM", "mi", "mi", "ft", "yd"])
        .exact(&[
            &format!("!GEOADD <key> [NX|XX] [CH] {PLACES}..."),
            &format!("!GEOADD k1 {PLACES}..."),
        ])
}

#[test]
fn places_and_distances_match_redis() {
    suite()
        .exact(&[
            "GEOADD <key> [NX|XX|CH]... <float> <float> <place>",
            "ZADD <key> <float> <place>",
            "(GEOPOS|GEOHASH) <key> [<place>...]",
            "GEODIST <key> <place> <place> [<unit>]",
        ])
        .run();
}

#[test]
fn searches_match_redis() {
    let from = format!("(FROMMEMBER <place>|FROMLONLAT {POINT})");
    let by = "(BYRADIUS <length> <unit>|BYBOX <length> <length> <unit>)";
    suite()
        .exact(&[
            &format!("GEOSEARCH <key> {from} {by} {CHOICE} {DETAILS}"),
            &format!("GEOSEARCH k1 {by} {from} {CHOICE} {DETAILS}"),
            &format!("GEOSEARCH <key> ({from}|{by}|ANY|ASC)... {by}"),
            &format!("(GEORADIUS|GEORADIUS_RO) <key> {POINT} <length> <unit> {DETAILS} {CHOICE}"),
            &format!("(GEORADIUSBYMEMBER|GEORADIUSBYMEMBER_RO) <key> <place> <length> <unit> {DETAILS} {CHOICE}"),
            &format!("GEOSEARCHSTORE k2 <key> {from} {by} {CHOICE} [WITHDIST]"),
            &format!("(GEORADIUS|GEORADIUS_RO) <key> {POINT} <length> <unit> STORE k3 {CHOICE} [WITHHASH]"),
            &format!("!GEOSEARCHSTORE far <key> {from} {by} STOREDIST ; ZRANGE far 0 -1 WITHSCORES"),
            "!GEORADIUSBYMEMBER <key> <place> <length> <unit> STOREDIST far ; ZRANGE far 0 -1 WITHSCORES",
        ])
        .run();
}
