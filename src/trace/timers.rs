#[derive(Clone, Debug, Default, PartialEq)]
pub struct TimersWindow {}

impl TimersWindow {
    pub fn owned_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum TimersEvent {}
