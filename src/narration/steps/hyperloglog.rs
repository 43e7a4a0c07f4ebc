use super::Caption;
use crate::trace::Panel;
use crate::trace::hyperloglog::{DenseCause, HyperLogLogEvent, REGISTERS};
use crate::words::{Message, msg};

const ADD: Message = msg!("code-hyperloglog-add");
const COUNT: Message = msg!("code-hyperloglog-count");
const MERGE: Message = msg!("code-hyperloglog-merge");

pub fn caption_of(event: &HyperLogLogEvent) -> Caption {
    let say = |sentence| Caption::new(Panel::Value, sentence);
    match *event {
        HyperLogLogEvent::Hashed { element, seen } => {
            let (register, rank) = (seen.register(), seen.rank());
            say(msg!(
                "hyperloglog-hashed",
                element = element,
                register = register,
                zeros = rank - 1,
                rank = rank
            ))
            .at(&ADD, 1)
            .holding("index", register)
            .holding("rank", usize::from(rank))
        }
        HyperLogLogEvent::Raised { seen, from } => {
            let (register, rank) = (seen.register(), seen.rank());
            let sentence =
                msg!("hyperloglog-raised", register = register, from = from, rank = rank);
            say(sentence).at(&ADD, 4).headline()
        }
        HyperLogLogEvent::Kept { seen, holds } => {
            let (register, rank) = (seen.register(), seen.rank());
            let sentence =
                msg!("hyperloglog-kept", register = register, holds = holds, rank = rank);
            say(sentence).at(&ADD, 2).headline()
        }
        HyperLogLogEvent::TurnedDense { cause, bytes } => {
            let sentence = match cause {
                DenseCause::TooLarge { limit } => {
                    msg!("hyperloglog-dense-for-size", limit = limit, bytes = bytes)
                }
                DenseCause::RankTooHigh { rank } => {
                    msg!("hyperloglog-dense-for-rank", rank = rank, bytes = bytes)
                }
                DenseCause::MergedWithDense => msg!("hyperloglog-dense-for-merge", bytes = bytes),
            };
            say(sentence).at(&ADD, 3).conversion()
        }
        HyperLogLogEvent::Added { elements, raised } => {
            say(msg!("hyperloglog-added", raised = raised, elements = elements)).headline()
        }
        HyperLogLogEvent::Estimated { estimate, registers_used: used } => {
            let sentence = msg!(
                "hyperloglog-estimated",
                used = used,
                registers = REGISTERS,
                estimate = estimate
            );
            say(sentence).at(&COUNT, 2).headline()
        }
        HyperLogLogEvent::Remembered { estimate } => {
            say(msg!("hyperloglog-remembered", estimate = estimate)).at(&COUNT, 0).headline()
        }
        HyperLogLogEvent::EstimatedUnion { sketches, estimate } => {
            let sentence =
                msg!("hyperloglog-union-estimated", sketches = sketches, estimate = estimate);
            say(sentence).at(&MERGE, 1).headline()
        }
        HyperLogLogEvent::Merged { sketches, raised } => {
            let sentence = msg!("hyperloglog-merged", sketches = sketches, raised = raised);
            say(sentence).at(&MERGE, 1).headline()
        }
    }
}
