//! Counting distinct elements. The commands start with PF for Philippe Flajolet, who found how.

use crate::engine::call::Call;
use crate::engine::command::{
    ALL_KEYS, Class, Command, Flags, GROW, ONE_KEY, Outcome, Price, READ, Unit, command,
};
use crate::engine::keyspace::Place;
use crate::engine::value::string::LastWrite;
use crate::engine::value::{Contents, Edit, StringRef, StringValue};
use crate::engine::{CommandError, Reply};
use crate::structures::hyperloglog::{self, Flaw, HyperLogLog, Intact, Sketch, Union};
use crate::trace::hyperloglog::HyperLogLogEvent;
use crate::words::msg;

pub const TABLES: &[&[Command]] = &[&[
    command("PFADD", "key [element ...]", -2, GROW, pfadd)
        .about(ONE_KEY, Class::Constant, || msg!("command-pfadd"))
        .per(Unit::Element),
    command("PFCOUNT", "key [key ...]", -2, READ.union(Flags::REPLICATED), pfcount)
        .about(ALL_KEYS, Class::Registers, || msg!("command-pfcount"))
        .per(Unit::Key)
        .priced(Price::NamedValues),
    command("PFMERGE", "destination [source ...]", -2, GROW, pfmerge)
        .about(ALL_KEYS, Class::Registers, || msg!("command-pfmerge"))
        .per(Unit::Key)
        .priced(Price::NamedValues),
]];

fn refusal(flaw: Flaw) -> CommandError {
    CommandError::fixed(match flaw {
        Flaw::NotASketch => "WRONGTYPE Key is not a valid HyperLogLog string value.",
        Flaw::Corrupt => "INVALIDOBJ Corrupted HLL object detected",
    })
}

fn intact(bytes: &[u8]) -> Result<Intact<'_>, CommandError> {
    Sketch::new(bytes).and_then(Sketch::checked).map_err(refusal)
}

/// Lets `work` change the sketch at `place`, or a new one.
fn edit_sketch<R>(
    call: &mut Call,
    place: Place,
    key: &[u8],
    work: impl FnOnce(&mut HyperLogLog, &mut Edit) -> R,
) -> Result<R, CommandError> {
    call.write_at(place, key, |string: &mut StringValue, edit| {
        if !edit.existed {
            *string = StringValue::edited(hyperloglog::empty(), LastWrite::Bytes(0..0));
            edit.changed("pfadd");
        } else if !matches!(string, StringValue::Edited(_)) {
            // A string that is refused keeps its encoding.
            intact(&string.bytes())?;
        }
        string.edit(edit, |string, edit| {
            let mut sketch = HyperLogLog::open(&mut string.sds, edit.settings.hll_sparse_max_bytes)
                .map_err(refusal)?;
            if let LastWrite::Observed(seen) = string.last_write {
                sketch.latest = Some(seen);
            }
            let result = work(&mut sketch, edit);
            string.last_write = sketch.latest.map_or(LastWrite::Bytes(0..0), LastWrite::Observed);
            Ok(result)
        })
    })
}

fn pfadd(call: &mut Call) -> Outcome {
    let (key, elements) = (call.key()?, call.rest());
    let place = call.locate(key);
    edit_sketch(call, place, key, |sketch, edit| {
        let raised = sketch.add_all(elements, edit.tracer);
        if raised {
            edit.changed("pfadd");
        }
        Reply::flag(raised || !edit.existed)
    })
}

fn union_of(call: &mut Call, keys: &[&[u8]]) -> Result<Union, CommandError> {
    let (mut union, tracer) = (Union::default(), call.tracer);
    for key in keys {
        if let Some(bytes) = call.read_string(key)?.map(StringRef::bytes) {
            union.include(intact(&bytes)?, tracer);
        }
    }
    Ok(union)
}

fn pfcount(call: &mut Call) -> Outcome {
    let keys = call.rest();
    let [key] = keys else {
        return Ok(Reply::Integer(union_of(call, keys)?.estimate(call.tracer)));
    };
    let Some(handle) = call.inspect(key) else { return Ok(Reply::count(0)) };
    let string = call.open_string(handle)?;
    let Some(estimate) = Sketch::new(&string.bytes()).map_err(refusal)?.remembered() else {
        return edit_sketch(call, Place::Found(handle), key, |sketch, edit| {
            Reply::Integer(sketch.count(edit.tracer))
        });
    };
    call.tracer.step(|| (HyperLogLogEvent::Remembered { estimate }, string.value().window(0)));
    call.touch(handle);
    Ok(Reply::Integer(estimate))
}

fn pfmerge(call: &mut Call) -> Outcome {
    // The destination is among the sources, so it keeps what it had seen.
    let keys = call.rest();
    let (union, destination) = (union_of(call, keys)?, keys[0]);
    let place = call.locate(destination);
    edit_sketch(call, place, destination, |sketch, edit| {
        sketch.latest = None;
        sketch.merge(&union, edit.tracer);
        edit.changed("pfadd");
        Reply::OK
    })
}
