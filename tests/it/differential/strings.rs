use super::harness::{Compare, Suite};

#[test]
fn set_and_its_options_match_redis() {
    Suite::new()
        .exact(&[
            "SET <key> <value>",
            "SET <key> <value> [NX|XX|GET|KEEPTTL|EX <seconds>|PX <ms>|EXAT <unix-seconds>|PXAT <unix-ms>]...",
            "GET <key>",
            "DEL <key>",
        ])
        .compared(Compare::SECONDS, &["TTL <key>"])
        .run();
}
