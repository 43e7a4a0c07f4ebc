//! Sets: a key that holds distinct members, in no order.

mod algebra;
mod members;
mod moving;

pub(super) use self::moving::ensure_move;
use crate::engine::Reply;
use crate::engine::command::Command;
use crate::structures::bytes::Bytes;

pub const TABLES: &[&[Command]] = &[members::COMMANDS, moving::COMMANDS, algebra::COMMANDS];

fn set_reply(members: impl IntoIterator<Item = Bytes>) -> Reply {
    Reply::Set(members.into_iter().map(Reply::Bulk).collect())
}
