//! A way to point at an entry of one of several hash tables, and to keep a note per entry.

use super::arena::{Id, Renumbering};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle {
    pub table: u8,
    pub id: Id,
}

/// The handle that each entry has after every table was compacted.
pub struct NewHandles(pub Vec<Renumbering>);

impl NewHandles {
    /// `None` if the entry is gone.
    pub fn get(&self, old: Handle) -> Option<Handle> {
        Some(Handle { id: self.0[usize::from(old.table)].get(old.id)?, ..old })
    }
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

    pub fn renumber(&mut self, new: &NewHandles) {
        self.0.iter_mut().zip(&new.0).for_each(|(cells, ids)| ids.close_gaps(cells));
    }

    /// The memory of all its cells, less that of the `used` ones.
    pub fn bytes_beyond(&self, used: usize) -> usize {
        self.0.iter().map(Vec::len).sum::<usize>().saturating_sub(used) * size_of::<T>()
    }
}
