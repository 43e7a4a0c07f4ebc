//! MONITOR: a copy of every command, for whoever asked.

use super::{Client, ClientId, Clients, MAX_UNREAD_BYTES, without_secrets};
use crate::engine::command::{Command, Flags};
use crate::engine::{Engine, Reply};

impl Clients {
    pub fn start_monitoring(&mut self, id: ClientId) {
        if let Some(client) = self.connected.get_mut(id) {
            client.monitoring = true;
            self.monitors.push(id);
        }
    }

    pub(super) fn stop_monitoring(&mut self, id: ClientId) {
        if self.connected.get_mut(id).is_some_and(|client| std::mem::take(&mut client.monitoring)) {
            self.monitors.retain(|&monitor| monitor != id);
        }
    }

    #[inline]
    pub fn is_monitored(&self) -> bool {
        !self.monitors.is_empty()
    }
}

impl Engine {
    #[cold]
    pub(in crate::engine) fn feed_monitors(
        &mut self,
        id: ClientId,
        command: &Command,
        args: &[&[u8]],
        from_script: bool,
    ) {
        let clients = &self.clients;
        let is_heard = clients.monitors.iter().any(|&monitor| clients.takes_messages(monitor));
        if command.flags.contains(Flags::ADMIN) || !is_heard {
            return;
        }
        let sender = self.clients.connected.get(id).map_or("", Client::address);
        let source = if from_script { "lua" } else { sender };
        let (now, database) = (self.now(), self.database_of(id));
        let mut line =
            format!("{}.{:06} [{database} {source}]", now.seconds(), self.microseconds());
        // Escaping can make a word four times as long, so stop once no monitor could take the line.
        for word in without_secrets(args) {
            line.push_str(" \"");
            for &byte in word.iter() {
                if line.len() > MAX_UNREAD_BYTES {
                    break;
                }
                push_escaped(&mut line, byte);
            }
            line.push('"');
        }
        for monitor in self.clients.monitors.clone() {
            self.clients.post(monitor, line.len(), || Reply::Status(line.clone().into()));
        }
    }
}

fn push_escaped(line: &mut String, byte: u8) {
    match byte {
        b'\'' => line.push('\''),
        0x07 => line.push_str("\\a"),
        0x08 => line.push_str("\\b"),
        _ => line.extend(byte.escape_ascii().map(char::from)),
    }
}
