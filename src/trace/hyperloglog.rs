#[derive(Clone, Debug, Default, PartialEq)]
pub struct HyperLogLogWindow {}

impl HyperLogLogWindow {
    pub fn owned_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum HyperLogLogEvent {}
