//! Seeded streams of requests, as a cache might see them.

use std::collections::VecDeque;

use crate::script::directive::Pattern;
use crate::structures::random::Random;

/// Between scans come this many requests for each key, enough for the hot ones to prove it.
const REQUESTS_PER_KEY_BETWEEN_SCANS: u64 = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Workload {
    pattern: Pattern,
    keys: u64,
    issued: u64,
    scanned: u64,
    random: Random,
    /// While it leads: the state of the stream before each key.
    trail: Option<VecDeque<Random>>,
    /// A leader's trail. Only a miss draws a TTL, so two caches would otherwise drift apart.
    to_follow: VecDeque<Random>,
}

impl Workload {
    pub fn new(pattern: Pattern, keys: usize, random: Random) -> Self {
        let (trail, to_follow) = Default::default();
        Self { pattern, keys: keys.max(1) as u64, issued: 0, scanned: 0, random, trail, to_follow }
    }

    /// Notes the keys from now on, until a copy follows them.
    pub(super) fn lead(&mut self) {
        self.trail = Some(VecDeque::new());
    }

    /// Makes the next keys those that the leader has just given.
    pub(super) fn follow(&mut self, leader: &mut Self) {
        self.to_follow = leader.trail.take().unwrap_or_default();
    }

    /// `zipf` asks for `page:n` about 1/n as often as for `page:1`. `loop` asks for each page in
    /// turn. `scan` is `zipf`, interrupted by runs through as many `row:` keys, each new.
    pub fn next_key(&mut self) -> String {
        if let Some(random) = self.to_follow.pop_front() {
            self.random = random;
        }
        self.trail.iter_mut().for_each(|trail| trail.push_back(self.random.clone()));
        let turn = self.issued;
        self.issued += 1;
        let calm = self.keys * REQUESTS_PER_KEY_BETWEEN_SCANS;
        match self.pattern {
            Pattern::Loop => format!("page:{}", turn % self.keys + 1),
            Pattern::Scan if turn % (calm + self.keys) >= calm => {
                self.scanned += 1;
                format!("row:{}", self.scanned)
            }
            Pattern::Zipf | Pattern::Scan => format!("page:{}", self.zipf_rank()),
        }
    }

    /// Picks a power of two, then a rank within it, and keeps that with odds power / rank. Only
    /// integers are involved, so every platform draws the same stream.
    fn zipf_rank(&mut self) -> usize {
        loop {
            let power = 1_usize << self.random.below(self.keys.ilog2() as usize + 1);
            let rank = power + self.random.below(power);
            if rank as u64 <= self.keys && self.random.below(rank) < power {
                return rank;
            }
        }
    }

    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zipf_asks_for_the_nth_page_one_nth_as_often() {
        let mut workload = Workload::new(Pattern::Zipf, 100, Random::new(1));
        let mut counts = [0.0_f64; 101];
        (0..200_000).for_each(|_| counts[workload.zipf_rank()] += 1.0);
        for rank in [2, 3, 7, 10, 33] {
            assert!((counts[1] / counts[rank] / rank as f64 - 1.0).abs() < 0.1, "rank {rank}");
        }
    }
}
