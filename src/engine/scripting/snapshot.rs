//! What a snapshot says of the cached scripts.

use super::Scripts;
use crate::engine::snapshot::Emit;
use crate::structures::random::Random;

impl Scripts {
    /// Those that only EVAL brought come in their order of use, which decides the next to go.
    pub(in crate::engine) fn describe(&self, emit: Emit) {
        for loaded in self.cached.values().filter(|cached| cached.last_use.is_none()) {
            emit(&[b"script", b"loaded", &loaded.script.source]);
        }
        for evaluated in self.evaluated.values().filter_map(|sha| self.cached.get(sha)) {
            emit(&[b"script", b"evaluated", &evaluated.script.source]);
        }
    }

    pub(in crate::engine) fn restore(&mut self, how: &[u8], source: &[u8]) -> Option<()> {
        match how {
            b"loaded" => self.load(source).ok().map(drop),
            b"evaluated" => self.remember(source).ok().map(drop),
            _ => None,
        }
    }

    pub(in crate::engine) fn random_state(&self) -> u128 {
        self.random.state()
    }

    pub(in crate::engine) fn set_random(&mut self, random: Random) {
        self.random = random;
    }
}
