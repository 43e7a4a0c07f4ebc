//! Lua scripts.

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Scripts {}

impl Scripts {
    pub fn new(_seed: u64) -> Self {
        Self {}
    }
}
