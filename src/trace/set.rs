#[derive(Clone, Debug, PartialEq)]
pub enum SetEvent {}
