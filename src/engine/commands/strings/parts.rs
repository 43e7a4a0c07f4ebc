//! Reading and writing part of a string.

use std::ops::Range;

use crate::engine::call::{Call, as_count};
use crate::engine::command::{Class, Command, GROW, ONE_KEY, Outcome, READ, command};
use crate::engine::keyspace::{Place, Ttl};
use crate::engine::value::string::{Editable, LONGEST_STRING, LastWrite};
use crate::engine::value::{Contents, Edit, StringValue};
use crate::engine::{CommandError, Reply};
use crate::structures::sds::Sds;
use crate::trace::Work;
use crate::trace::string::StringEvent;
use crate::words::msg;

pub const TABLE: &[Command] = &[
    command("APPEND", "key value", 3, GROW, append)
        .about(ONE_KEY, Class::Extend, || msg!("command-append")),
    command("STRLEN", "key", 2, READ, strlen)
        .about(ONE_KEY, Class::Constant, || msg!("command-strlen")),
    command("GETRANGE", "key start end", 4, READ, getrange)
        .about(ONE_KEY, Class::AllBytes, || msg!("command-getrange")),
    command("SUBSTR", "key start end", 4, READ, getrange)
        .about(ONE_KEY, Class::AllBytes, || msg!("command-substr")),
    command("SETRANGE", "key offset value", 4, GROW, setrange).about(
        ONE_KEY,
        Class::AllBytes,
        || msg!("command-setrange"),
    ),
];

/// Lets `work` change a string's bytes and lengthen it to `len`. The length and the memory are
/// checked first, so a refusal allocates nothing. A missing key starts as `len` zero bytes.
pub fn edit_in_place<R>(
    call: &mut Call,
    place: Place,
    key: &[u8],
    len: usize,
    work: impl FnOnce(&mut Editable, &mut Edit) -> R,
) -> Result<R, CommandError> {
    let string = place.found().map(|handle| call.open_string(handle)).transpose()?;
    if len > LONGEST_STRING {
        return Err(CommandError::fixed(
            "ERR string exceeds maximum allowed size (proto-max-bulk-len)",
        ));
    }
    call.ensure_room([(key, StringValue::size_when_edited(string, len))])?;
    call.write_at(place, key, |string: &mut StringValue, edit| {
        if !edit.existed {
            *string = StringValue::edited(Sds::new(vec![0; len]), LastWrite::Bytes(0..0));
            edit.tracer.step(|| (StringEvent::Created { len }, string.window(0)));
        }
        Ok(string.edit(edit, work))
    })
}

fn write(
    call: &mut Call,
    place: Place,
    key: &[u8],
    (offset, data): (usize, &[u8]),
    event: &'static str,
) -> Outcome {
    let end = offset.saturating_add(data.len());
    edit_in_place(call, place, key, end, |string, edit| {
        string.sds.write(offset, data, edit.tracer);
        string.last_write = LastWrite::Bytes(offset..end);
        edit.changed(event);
        Reply::count(string.sds.len())
    })
}

fn append(call: &mut Call) -> Outcome {
    let (key, data) = (call.key()?, call.word()?);
    let place = call.locate(key);
    let Some(handle) = place.found() else {
        call.store_at(place, key, StringValue::new(data), Ttl::Keep, "append")?;
        return Ok(Reply::count(data.len()));
    };
    let end = call.open_string(handle)?.payload_bytes();
    write(call, place, key, (end, data), "append")
}

fn setrange(call: &mut Call) -> Outcome {
    let (key, offset, data) = (call.key()?, call.integer()?, call.word()?);
    let offset = as_count(offset).ok_or(CommandError::fixed("ERR offset is out of range"))?;
    if data.is_empty() {
        let len = call.modify(key, |string: &mut StringValue, _| Ok(string.payload_bytes()))?;
        return Ok(Reply::count(len.unwrap_or(0)));
    }
    let place = call.locate(key);
    write(call, place, key, (offset, data), "setrange")
}

fn strlen(call: &mut Call) -> Outcome {
    let (key, tracer) = (call.key()?, call.tracer);
    let Some(string) = call.read_string(key)? else { return Ok(Reply::count(0)) };
    let len = string.payload_bytes();
    tracer.step(|| {
        (StringEvent::Measured { len, layout: string.value().layout() }, string.value().window(0))
    });
    Ok(Reply::count(len))
}

/// The part of `0..len` from `first` to `last` inclusive, where a negative number counts from the
/// end. Unlike a list's range, one that ends before the start of the string still has element 0.
pub fn clamp_range(first: i64, last: i64, len: u64) -> Range<u64> {
    let from_start = |index: i64| u64::try_from(index).unwrap_or(len.saturating_add_signed(index));
    let end = len.min(from_start(last) + 1);
    from_start(first).min(end)..end
}

fn getrange(call: &mut Call) -> Outcome {
    let (key, first, last, tracer) = (call.key()?, call.integer()?, call.integer()?, call.tracer);
    let string = call.read_string(key)?.filter(|_| !(last < first && first < 0));
    let Some(string) = string else { return Ok(Reply::bulk("")) };
    let Range { start, end } = clamp_range(first, last, string.payload_bytes() as u64);
    let bytes = start as usize..end as usize;
    tracer.count(Work::Visited, bytes.len());
    tracer.step(|| {
        (StringEvent::Sliced { bytes: bytes.clone() }, string.value().text_window(bytes.clone(), 0))
    });
    Ok(Reply::bulk(&string.bytes()[bytes]))
}
