use super::Caption;
use crate::trace::Panel;
use crate::trace::hyperloglog::{DenseCause, HyperLogLogEvent, REGISTERS};
use crate::words::text::{name, number, plural};
use crate::words::{Message, msg};

const ADD: Message = msg!("code-hyperloglog-add");
const COUNT: Message = msg!("code-hyperloglog-count");
const MERGE: Message = msg!("code-hyperloglog-merge");

pub fn caption_of(event: &HyperLogLogEvent) -> Caption {
    let value = |sentence: String| Caption::new(Panel::Value, sentence);
    match *event {
        HyperLogLogEvent::Hashed { element, seen } => {
            let (register, zeros) = (number(seen.register()), plural(seen.rank() - 1, "zero"));
            let (element, rank) = (name(&element), seen.rank());
            value(format!(
                "The hash of {element} picks register {register}. Its other bits end in {zeros}, which makes rank {rank}."
            ))
            .at(&ADD, 1)
        }
        HyperLogLogEvent::Raised { seen, from } => {
            let (register, rank) = (number(seen.register()), seen.rank());
            value(format!(
                "Register {register} rises from {from} to {rank}. The element itself is not kept."
            ))
            .at(&ADD, 4)
            .headline()
        }
        HyperLogLogEvent::Kept { seen, holds } => {
            let (register, rank) = (number(seen.register()), seen.rank());
            value(format!(
                "Register {register} already holds {holds}, so rank {rank} leaves it as it is."
            ))
            .at(&ADD, 2)
            .headline()
        }
        HyperLogLogEvent::TurnedDense { cause, bytes } => {
            let (why, size) = (why_dense(cause), plural(bytes, "byte"));
            value(format!("{why}, so the sketch turns dense: {size}.")).at(&ADD, 3).conversion()
        }
        HyperLogLogEvent::Added { elements, raised } => {
            let (elements, raised) = (plural(elements, "element"), number(raised));
            value(format!("{raised} of {elements} raised a register.")).headline()
        }
        HyperLogLogEvent::Estimated { estimate, registers_used } => {
            let (used, all, estimate) =
                (number(registers_used), number(REGISTERS), number(estimate));
            value(format!("With {used} of {all} registers in use, their values give an estimate of {estimate}."))
                .at(&COUNT, 2)
                .headline()
        }
        HyperLogLogEvent::Remembered { estimate } => {
            let estimate = number(estimate);
            value(format!("No register has changed since the last count, so the header still has it: {estimate}."))
                .at(&COUNT, 0)
                .headline()
        }
        HyperLogLogEvent::EstimatedUnion { sketches, estimate } => {
            let (sketches, estimate) = (plural(sketches, "HyperLogLog"), number(estimate));
            value(format!("Taking each register's highest value in {sketches} gives an estimate of {estimate}."))
                .at(&MERGE, 1)
                .headline()
        }
        HyperLogLogEvent::Merged { sketches, raised } => {
            let (sketches, raised) = (plural(sketches, "HyperLogLog"), plural(raised, "register"));
            value(format!(
                "Each register takes its highest value in {sketches}, which raises {raised}."
            ))
            .at(&MERGE, 1)
            .headline()
        }
    }
}

fn why_dense(cause: DenseCause) -> String {
    match cause {
        DenseCause::TooLarge { limit } => {
            format!("hll-sparse-max-bytes allows only {}", plural(limit, "byte"))
        }
        DenseCause::RankTooHigh { rank } => format!("A sparse run cannot hold rank {rank}"),
        DenseCause::MergedWithDense => "One of the sources is dense".to_owned(),
    }
}
