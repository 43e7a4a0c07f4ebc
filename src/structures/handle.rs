//! A way to point at an entry of one of several hash tables, and to keep a note per entry.

use super::arena::Id;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle {
    pub table: u8,
    pub id: Id,
}

/// One more field for every entry, kept apart so that it costs nothing while unused.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column<T>(Vec<Vec<T>>);

impl<T: Copy + Default> Column<T> {
    #[inline]
    pub fn get(&self, handle: Handle) -> T {
        let cells = self.0.get(usize::from(handle.table));
        cells.and_then(|cells| cells.get(handle.id.index())).copied().unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, handle: Handle, value: T) {
        let (table, index) = (usize::from(handle.table), handle.id.index());
        if self.0.len() <= table {
            self.0.resize(table + 1, Vec::new());
        }
        let cells = &mut self.0[table];
        if cells.len() <= index {
            cells.resize(index + 1, T::default());
        }
        cells[index] = value;
    }
}
