//! Which rows of the log are in view.

use crate::workbench::{LogEnd, Moment, Row, Workbench};

/// Scrolling passes over each row for every frame. `:open` goes further.
const FARTHEST: usize = 20_000;
/// So many of a flood's latest commands show under its folded line, if there is room.
const TAIL_ROWS: i32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scroll {
    /// Rows up from the end, however they wrap. In the past, less than 0 is down among later ones.
    pub up: isize,
    /// Where the log ended when scrolling began, so that it holds still while commands come.
    end: Option<LogEnd>,
}

/// The commands after a selected one, oldest first, which show faintly below it.
fn later<'a>(bench: &'a Workbench, end: LogEnd) -> impl Iterator<Item = Row<'a>> {
    let is_browsing = !bench.capture().is_empty() || bench.filter().is_some();
    let is_chosen = bench.is_in_past() || bench.refused_command().is_some();
    let is_shown = is_browsing && is_chosen && !bench.is_in_slow_motion();
    bench.commands_after(if is_shown { end.number } else { u64::MAX - 1 }).map(Row::Command)
}

impl Scroll {
    pub fn moved(self, down: isize, bench: &Workbench) -> Self {
        let end = self.end.unwrap_or_else(|| bench.moment(&Default::default()).log_end);
        let wanted = self.up.saturating_sub(down);
        let rows = wanted.unsigned_abs().min(FARTHEST);
        let up = match wanted {
            0.. => bench.log_rows(end, 0).take(rows + 1).count().saturating_sub(1) as isize,
            _ => -(later(bench, end).take(rows).count() as isize),
        };
        Self { up, end: (up != 0).then_some(end) }
    }

    /// Newest first, from the bottom of a pane of this height.
    pub fn rows<'a>(
        self,
        bench: &'a Workbench,
        moment: &Moment,
        height: i32,
    ) -> impl Iterator<Item = Row<'a>> + use<'a> {
        let (end, moved) = (self.end.unwrap_or(moment.log_end), self.up.unsigned_abs());
        let (below, tail) = match self.up {
            0 => ((height - 1) / 2, TAIL_ROWS.min(height / 2).max(height / 4)),
            1.. => (0, 0),
            _ => ((height - 1) / 2 + moved as i32, 0),
        };
        let below: Vec<Row> = later(bench, end).take(below.max(0) as usize).collect();
        let above = bench.log_rows(end, tail.max(0) as usize);
        below.into_iter().rev().chain(above.skip(if self.up > 0 { moved } else { 0 }))
    }

    /// The command at the bottom of the pane, if the user has scrolled up through a capture.
    pub fn last_command(self, bench: &Workbench) -> Option<u64> {
        let end = self.end.filter(|_| self.up > 0 && !bench.capture().is_empty())?;
        bench.log_rows(end, 0).skip(self.up.unsigned_abs()).find_map(|row| row.number())
    }
}
