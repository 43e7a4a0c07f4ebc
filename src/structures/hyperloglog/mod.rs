//! HyperLogLog: counts distinct elements in 12 KB, without keeping any of them.
//!
//! **Idea.** A hash that ends in k zero bits turns up about once in 2^k distinct elements, so the
//! longest run of zeros seen says roughly how many there were; a repeated element has the same hash
//! and changes nothing. One such guess is wild, so 14 bits of the hash choose among 16,384
//! registers, each keeps its own record, and the estimate combines them all.
//!
//! **Invariant.** A register holds the highest rank ever sent to it. The union of two sketches is
//! therefore exactly their register-by-register maximum.
//!
//! **Cost.** O(1) to add or count, with a standard error of 1.04/√16384 = 0.81%.
//!
//! A sketch is a string, byte for byte as in Redis: `HYLL`, the form, three unused bytes, the last
//! estimate in eight, and then the registers in the [`sparse`] or the [`dense`] form.

mod dense;
mod estimate;
mod murmur;
mod sparse;
#[cfg(test)]
mod tests;

use self::estimate::Histogram;
use super::sds::Sds;
use crate::trace::hyperloglog::{
    DenseCause, HyperLogLogEvent, HyperLogLogWindow, Observation, REGISTERS, Run,
};
use crate::trace::{Label, Tracer, Work};

const MAGIC: &[u8] = b"HYLL";
const FORM_AT: usize = 4;
const DENSE: u8 = 0;
const SPARSE: u8 = 1;
const ESTIMATE_AT: usize = 8;
const HEADER_BYTES: usize = 16;
/// The top bit of the remembered estimate, set when a register has changed since.
const STALE: u8 = 0x80;
/// A large screen's worth.
const RUNS_SHOWN: usize = 256;
/// What one row of scrolling moves by.
const RUNS_PER_ROW: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// An ordinary string.
    NotASketch,
    /// Its runs do not add up to 16,384 registers.
    Corrupt,
}

/// A string that has a sketch's header.
#[derive(Clone, Copy)]
pub struct Sketch<'a>(&'a [u8]);

impl<'a> Sketch<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Flaw> {
        let body = bytes.len().checked_sub(HEADER_BYTES).filter(|_| bytes.starts_with(MAGIC));
        match (bytes.get(FORM_AT), body) {
            (Some(&DENSE), Some(dense::BYTES)) | (Some(&SPARSE), Some(_)) => Ok(Self(bytes)),
            _ => Err(Flaw::NotASketch),
        }
    }

    /// Anyone can SET or APPEND to the string, so its registers are checked before they are used.
    pub fn checked(self) -> Result<Intact<'a>, Flaw> {
        let intact = Intact(self.0);
        if intact.is_dense() || sparse::is_complete(intact.body()) {
            return Ok(intact);
        }
        Err(Flaw::Corrupt)
    }

    /// The last estimate, if no register has changed since.
    pub fn remembered(self) -> Option<i64> {
        let estimate = i64::from_le_bytes(*self.0[ESTIMATE_AT..].first_chunk()?);
        (estimate >= 0).then_some(estimate)
    }
}

/// A sketch whose registers can be read.
#[derive(Clone, Copy)]
pub struct Intact<'a>(&'a [u8]);

impl<'a> Intact<'a> {
    pub fn is_dense(self) -> bool {
        self.0[FORM_AT] == DENSE
    }

    fn body(self) -> &'a [u8] {
        &self.0[HEADER_BYTES..]
    }

    fn for_each_run(self, visit: impl FnMut(Run)) {
        if self.is_dense() {
            dense::runs(self.body()).for_each(visit);
        } else {
            sparse::runs(self.body()).for_each(visit);
        }
    }

    fn histogram(self) -> Histogram {
        let mut histogram = Histogram::default();
        self.for_each_run(|run| histogram.add(run.value, run.len));
        histogram
    }

    pub fn window(self, latest: Option<Observation>, scroll: usize) -> HyperLogLogWindow {
        let register = latest.map_or(0, Observation::register);
        let (mut histogram, mut len, mut before) = (Histogram::default(), 0, 0);
        self.for_each_run(|run| {
            histogram.add(run.value, run.len);
            (len, before) = (len + 1, before + usize::from(run.end() <= register));
        });
        let at = (before + scroll % len * RUNS_PER_ROW) % len;
        let start = at.saturating_sub(RUNS_SHOWN / 2).next_multiple_of(RUNS_PER_ROW);
        let runs: Vec<Run> = if self.is_dense() {
            dense::runs(self.body()).skip(start).take(RUNS_SHOWN).collect()
        } else {
            sparse::runs(self.body()).skip(start).take(RUNS_SHOWN).collect()
        };
        HyperLogLogWindow {
            dense: self.is_dense(),
            bytes: self.0.len(),
            estimate: histogram.estimate(),
            histogram: histogram.counts().to_vec(),
            focus: if scroll == 0 { register } else { runs[at - start].first },
            runs,
            latest,
        }
    }
}

/// The registers of several sketches together, unpacked to a byte each.
pub struct Union {
    registers: Vec<u8>,
    sketches: usize,
    any_dense: bool,
}

impl Default for Union {
    fn default() -> Self {
        Self { registers: vec![0; REGISTERS], sketches: 0, any_dense: false }
    }
}

impl Union {
    pub fn include(&mut self, sketch: Intact, tracer: &Tracer) {
        sketch.for_each_run(|run| {
            if run.value > 0 {
                let registers = &mut self.registers[run.first..run.end()];
                registers.iter_mut().for_each(|register| *register = run.value.max(*register));
            }
        });
        self.sketches += 1;
        self.any_dense |= sketch.is_dense();
        tracer.count(Work::Visited, REGISTERS);
    }

    pub fn estimate(&self, tracer: &Tracer) -> i64 {
        let mut histogram = Histogram::default();
        self.registers.iter().for_each(|&value| histogram.add(value, 1));
        let estimate = histogram.estimate();
        tracer.note(|| HyperLogLogEvent::EstimatedUnion { sketches: self.sketches, estimate });
        estimate
    }
}

/// A sketch that has seen nothing: 18 bytes.
pub fn empty() -> Sds {
    let mut header = [0; HEADER_BYTES];
    header[..MAGIC.len()].copy_from_slice(MAGIC);
    header[FORM_AT] = SPARSE;
    header[HEADER_BYTES - 1] = STALE;
    Sds::new([&header[..], &sparse::ALL_ZERO].concat())
}

/// A sketch being changed.
pub struct HyperLogLog<'a> {
    string: &'a mut Sds,
    /// The most bytes that the sparse form may take, header included.
    sparse_limit: usize,
    /// Only for windows: the hash to show.
    pub latest: Option<Observation>,
}

impl<'a> HyperLogLog<'a> {
    pub fn open(string: &'a mut Sds, sparse_limit: usize) -> Result<Self, Flaw> {
        Sketch::new(string)?.checked()?;
        Ok(Self { string, sparse_limit, latest: None })
    }

    /// True if a register changed, and with it perhaps the estimate.
    pub fn add_all(&mut self, elements: &[&[u8]], tracer: &Tracer) -> bool {
        let raised = elements.iter().filter(|element| self.add(element, tracer)).count();
        if elements.len() > 1 {
            tracer.note(|| HyperLogLogEvent::Added { elements: elements.len(), raised });
        }
        raised > 0
    }

    fn add(&mut self, element: &[u8], tracer: &Tracer) -> bool {
        let seen = Observation { hash: murmur::hash(element) };
        self.latest = Some(seen);
        self.report(tracer, || HyperLogLogEvent::Hashed { element: Label::new(element), seen });
        let held = self.raise(seen.register(), seen.rank(), tracer);
        tracer.count(Work::Compared, 1);
        if held >= seen.rank() {
            self.report(tracer, || HyperLogLogEvent::Kept { seen, holds: held });
            return false;
        }
        self.forget_estimate();
        self.report(tracer, || HyperLogLogEvent::Raised { seen, from: held });
        true
    }

    pub fn merge(&mut self, union: &Union, tracer: &Tracer) {
        if union.any_dense && !self.intact().is_dense() {
            self.turn_dense(DenseCause::MergedWithDense, tracer);
        }
        let used = union.registers.iter().enumerate().filter(|(_, rank)| **rank > 0);
        let raised = used.filter(|&(index, &rank)| self.raise(index, rank, tracer) < rank).count();
        self.forget_estimate();
        self.report(tracer, || HyperLogLogEvent::Merged { sketches: union.sketches, raised });
    }

    /// Reads every register, and keeps the answer in the header for next time.
    pub fn count(&mut self, tracer: &Tracer) -> i64 {
        let histogram = self.intact().histogram();
        let (estimate, registers_used) = (histogram.estimate(), histogram.used());
        self.string[ESTIMATE_AT..HEADER_BYTES].copy_from_slice(&estimate.to_le_bytes());
        tracer.count(Work::Visited, REGISTERS);
        self.report(tracer, || HyperLogLogEvent::Estimated { estimate, registers_used });
        estimate
    }

    /// Makes a register at least `rank`. Gives what it held.
    fn raise(&mut self, register: usize, rank: u8, tracer: &Tracer) -> u8 {
        if !self.intact().is_dense() {
            match sparse::raise(self.string, register, rank, self.sparse_limit) {
                Ok(held) => return held,
                Err(cause) => self.turn_dense(cause, tracer),
            }
        }
        dense::raise(&mut self.string[HEADER_BYTES..], register, rank)
    }

    fn turn_dense(&mut self, cause: DenseCause, tracer: &Tracer) {
        let mut bytes = vec![0; HEADER_BYTES + dense::BYTES];
        let (header, body) = bytes.split_at_mut(HEADER_BYTES);
        header.copy_from_slice(&self.string[..HEADER_BYTES]);
        header[FORM_AT] = DENSE;
        for run in sparse::runs(self.intact().body()).filter(|run| run.value > 0) {
            for register in run.first..run.end() {
                dense::raise(body, register, run.value);
            }
        }
        *self.string = Sds::new(bytes);
        self.report(tracer, || HyperLogLogEvent::TurnedDense { cause, bytes: self.string.len() });
    }

    fn forget_estimate(&mut self) {
        self.string[HEADER_BYTES - 1] |= STALE;
    }

    fn intact(&self) -> Intact<'_> {
        Intact(self.string)
    }

    #[inline(always)]
    fn report(&self, tracer: &Tracer, event: impl FnOnce() -> HyperLogLogEvent) {
        tracer.step(|| (event(), self.intact().window(self.latest, 0)));
    }
}
