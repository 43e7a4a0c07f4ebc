use super::Contents;
use crate::trace::Window;
use crate::trace::listpack::ListpackWindow;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SortedSet {}

impl Contents for SortedSet {
    fn payload_bytes(&self) -> usize {
        0
    }
    fn allocated_bytes(&self) -> usize {
        0
    }
    fn encoding(&self) -> &'static str {
        "listpack"
    }
    fn is_spent(&self) -> bool {
        true
    }
    fn window(&self, _scroll: usize) -> Window {
        ListpackWindow::default().into()
    }
}
