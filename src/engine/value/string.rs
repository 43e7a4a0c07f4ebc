//! A string, kept as a number when it spells one.

use super::Contents;
use crate::structures::bytes::{Bytes, canonical_integer};
use crate::trace::Window;
use crate::trace::string::StringWindow;

#[derive(Clone, Debug, PartialEq)]
pub enum StringValue {
    Int(i64),
    Embedded(Bytes),
}

impl StringValue {
    #[inline]
    pub fn new(bytes: &[u8]) -> Self {
        canonical_integer(bytes).map_or_else(|| Self::Embedded(bytes.into()), Self::Int)
    }

    #[inline]
    pub fn to_bytes(&self) -> Bytes {
        match self {
            Self::Int(number) => (*number).into(),
            Self::Embedded(bytes) => bytes.clone(),
        }
    }
}

impl Default for StringValue {
    fn default() -> Self {
        Self::Embedded(Bytes::default())
    }
}

impl Contents for StringValue {
    fn payload_bytes(&self) -> usize {
        self.to_bytes().len()
    }

    fn allocated_bytes(&self) -> usize {
        self.to_bytes().allocated_bytes()
    }

    fn encoding(&self) -> &'static str {
        match self {
            Self::Int(_) => "int",
            Self::Embedded(_) => "embstr",
        }
    }

    fn is_spent(&self) -> bool {
        false
    }

    fn window(&self, _scroll: usize) -> Window {
        StringWindow::default().into()
    }
}
