#[derive(Clone, Debug, PartialEq)]
pub enum ScriptingEvent {}
