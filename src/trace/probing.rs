#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProbingWindow {}

impl ProbingWindow {
    pub fn owned_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ProbingEvent {}
