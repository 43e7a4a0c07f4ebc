/// Rare enough to cost nothing, and often enough that a bar moves even on the slowest work.
const REPORT_EVERY: u64 = 256;

/// Counts an experiment's units of work for whoever shows a progress bar.
pub struct Progress<'a> {
    done: u64,
    total: u64,
    show: &'a dyn Fn(u64, u64),
}

impl<'a> Progress<'a> {
    /// `show` is given the units done and the units in all.
    pub fn new(show: &'a dyn Fn(u64, u64)) -> Self {
        Self { done: 0, total: 0, show }
    }

    pub fn unseen() -> Self {
        Self::new(&|_, _| {})
    }

    pub(super) fn plan(&mut self, units: u64) {
        self.total += units;
    }

    pub(super) fn advance(&mut self) {
        self.done += 1;
        if self.done.is_multiple_of(REPORT_EVERY) || self.done == self.total {
            (self.show)(self.done, self.total);
        }
    }
}
