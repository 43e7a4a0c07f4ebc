//! The keys as RESP, for `:save FILE.resp`.

use super::Workbench;
use crate::engine::recreate;
use crate::wire::resp;

impl Workbench {
    /// Calls `write` with each of the commands that would make the keys again.
    pub fn keys_as_commands(&self, mut write: impl FnMut(&[u8])) {
        let mut frame = Vec::new();
        recreate::commands(self.engine().keyspace(), |words| {
            frame.clear();
            resp::write_command(&mut frame, words);
            write(&frame);
        });
    }
}
