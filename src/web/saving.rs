//! `:save` and `:snapshot` in a page, which has downloads in place of files.

use serde_json::json;

use super::{Page, spell_bytes};
use crate::ui::FileKind;
use crate::words::text::printable;
use crate::words::{Message, msg};

impl Page {
    pub(super) fn save(&mut self, kind: FileKind, path: &str) -> Result<Message, Message> {
        if kind == FileKind::Snapshot {
            return Err(msg!("page-no-snapshots"));
        }
        let name = path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(path);
        if name.to_ascii_lowercase().ends_with(".resp") {
            let mut commands = Vec::new();
            self.app.workbench.keys_as_commands(|command| commands.extend_from_slice(command));
            self.download(name, &commands);
            return Ok(msg!("file-saved-keys", path = printable(name)));
        }
        let script = self.app.workbench.as_script()?;
        self.download(name, script.as_bytes());
        Ok(msg!("page-saved-script", name = printable(name)))
    }

    pub(super) fn download(&mut self, name: &str, bytes: &[u8]) {
        self.errands.push(json!({ "type": "download", "name": name, "bytes": spell_bytes(bytes) }));
    }
}
