#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClientsWindow {}

impl ClientsWindow {
    pub fn owned_bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ClientsEvent {}
