//! A queue of bytes that can be read as one slice.

/// Room that an empty buffer keeps. More goes back, so that one large value is not paid for
/// as long as the connection lasts.
const KEPT_BYTES: usize = 128 * 1024;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Buffer {
    bytes: Vec<u8>,
    start: usize,
}

impl Buffer {
    pub fn waiting(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    pub fn len(&self) -> usize {
        self.bytes.len() - self.start
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// For appending. What was consumed is dropped once it outweighs what would have to move,
    /// so a byte is moved once on average.
    #[inline]
    pub fn tail(&mut self) -> &mut Vec<u8> {
        if self.start > self.len() {
            self.bytes.drain(..std::mem::take(&mut self.start));
        }
        &mut self.bytes
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.start += count;
        if self.is_empty() {
            self.start = 0;
            self.bytes.clear();
            self.bytes.shrink_to(KEPT_BYTES);
        }
    }
}
