//! A HyperLogLog's registers, and the hash that last reached one.

use super::Label;

/// The bits of a hash that choose a register.
pub const INDEX_BITS: u32 = 14;
pub const REGISTERS: usize = 1 << INDEX_BITS;

/// What one element's hash has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Observation {
    pub hash: u64,
}

impl Observation {
    /// The low 14 bits.
    pub fn register(self) -> usize {
        self.hash as usize % REGISTERS
    }

    /// One more than the zeros at the low end of the other 50 bits.
    pub fn rank(self) -> u8 {
        (self.hash >> INDEX_BITS).trailing_zeros().min(u64::BITS - INDEX_BITS) as u8 + 1
    }
}

/// Neighbouring registers that hold the same value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub first: usize,
    pub len: usize,
    pub value: u8,
}

impl Run {
    pub fn end(self) -> usize {
        self.first + self.len
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct HyperLogLogWindow {
    pub dense: bool,
    pub bytes: usize,
    pub estimate: i64,
    /// How many registers hold 0, 1, 2 and so on, up to the highest value held.
    pub histogram: Vec<u32>,
    /// The runs around `focus`. In the dense form each register is a run of its own.
    pub runs: Vec<Run>,
    /// The register to keep in view.
    pub focus: usize,
    pub latest: Option<Observation>,
}

impl HyperLogLogWindow {
    pub fn owned_bytes(&self) -> usize {
        size_of_val(&*self.histogram) + size_of_val(&*self.runs)
    }
}

/// Why the sparse form was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DenseCause {
    TooLarge { limit: usize },
    RankTooHigh { rank: u8 },
    MergedWithDense,
}

#[derive(Clone, Debug, PartialEq)]
pub enum HyperLogLogEvent {
    Hashed {
        element: Label,
        seen: Observation,
    },
    Raised {
        seen: Observation,
        from: u8,
    },
    Kept {
        seen: Observation,
        holds: u8,
    },
    TurnedDense {
        cause: DenseCause,
        bytes: usize,
    },
    /// What a PFADD of several elements came to.
    Added {
        elements: usize,
        raised: usize,
    },
    Estimated {
        estimate: i64,
        registers_used: usize,
    },
    /// The header still held the last estimate.
    Remembered {
        estimate: i64,
    },
    /// PFCOUNT of several keys.
    EstimatedUnion {
        sketches: usize,
        estimate: i64,
    },
    Merged {
        sketches: usize,
        raised: usize,
    },
}
