//! Fitting labels into one row, so that none covers another.

use std::ops::Range;

/// The columns of one row that are in use.
pub struct Shelf {
    taken: Vec<Range<i32>>,
    width: i32,
}

impl Shelf {
    pub fn new(width: i32) -> Self {
        Self { taken: Vec::new(), width }
    }

    /// What touches the columns becomes one piece with them.
    pub fn take(&mut self, mut columns: Range<i32>) {
        self.taken.retain(|used| {
            let touches = used.start <= columns.end && columns.start <= used.end;
            if touches {
                columns = used.start.min(columns.start)..used.end.max(columns.end);
            }
            !touches
        });
        self.taken.push(columns);
    }

    /// Takes `width` columns at the first of these starts where they are free.
    pub fn place(&mut self, starts: impl IntoIterator<Item = i32>, width: i32) -> Option<i32> {
        let start = starts.into_iter().find(|&start| {
            let is_clear = |used: &Range<i32>| start > used.end || start + width < used.start;
            start >= 0 && start + width <= self.width && self.taken.iter().all(is_clear)
        })?;
        self.take(start..start + width);
        Some(start)
    }

    /// Where something centred on `x` starts, if it is kept inside the row.
    pub fn centred(&self, x: i32, width: i32) -> i32 {
        (x - width / 2).min(self.width - width).max(0)
    }

    /// The starts at which something lies just beside a column or what covers it: right, then left.
    pub fn beside(&self, x: i32, width: i32) -> [i32; 2] {
        let cover = self.taken.iter().find(|used| used.contains(&x)).cloned().unwrap_or(x..x + 1);
        [cover.end + 1, cover.start - 1 - width]
    }
}
