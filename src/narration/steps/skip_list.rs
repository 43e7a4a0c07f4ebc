//! Levels are counted from 1 here, as on the screen.

use super::{Caption, Mark};
use crate::engine::number::format_double;
use crate::trace::Panel;
use crate::trace::skip_list::{Goal, Scored, SkipListEvent};
use crate::words::text::{name, number, plural};
use crate::words::{Message, msg};

const SEARCH: Message = msg!("code-skip-list-search");
const INSERT: Message = msg!("code-skip-list-insert");
const RESCORE: Message = msg!("code-skip-list-rescore");
const REMOVE: Message = msg!("code-skip-list-remove");
const RANGE: Message = msg!("code-skip-list-range");
const COUNT: Message = msg!("code-skip-list-count");
/// A longer sum would not fit in a sentence.
const TERMS_TOLD: usize = 8;

fn scored(entry: Scored) -> String {
    format!("{} ({})", name(&entry.member), format_double(entry.score))
}

fn describe(goal: Goal) -> String {
    match goal {
        Goal::Entry(entry) => format!("the place of {}", scored(entry)),
        Goal::Rank(usize::MAX) => "the end".to_owned(),
        Goal::Rank(rank) => format!("the place after {}", plural(rank, "member")),
        Goal::Score { score, past: false } => {
            format!("where scores reach {}", format_double(score))
        }
        Goal::Score { score, past: true } => format!("where scores pass {}", format_double(score)),
        Goal::Member { member, past: false } => format!("where names reach {}", name(&member)),
        Goal::Member { member, past: true } => format!("where names pass {}", name(&member)),
    }
}

pub fn caption_of(event: &SkipListEvent) -> Caption {
    let say = |sentence: String| Caption::new(Panel::Value, sentence);
    match *event {
        SkipListEvent::Began { goal, levels } => {
            say(format!("To find {}, start at the top of the head, on level {levels}.", describe(goal))).at(&SEARCH, 0)
        }
        SkipListEvent::Advanced { to, level, span, passed } => say(format!(
            "{} comes before the goal, so follow the level {} link. Its span is {}, which makes {} passed.",
            scored(to), level + 1, number(span), plural(passed, "member")
        ))
        .at(&SEARCH, 3)
        .marking(to.member, Mark::Touched),
        SkipListEvent::Stopped { next, level, passed } => stopped(next, level, passed),
        SkipListEvent::Ranked { member, len, ref spans } => {
            let rank: usize = spans.iter().sum();
            say(format!(
                "{} {} has rank {} from the lowest score, and {} from the highest.",
                sum_of(spans), name(&member), number(rank), number(len - 1 - rank)
            ))
            .at(&SEARCH, 4)
            .marking(member, Mark::Touched)
            .headline()
        }
        SkipListEvent::Counted { from, to } => say(format!(
            "The two searches passed {} and {}, so the range holds {}, with no need to walk through it.",
            number(from), plural(to, "member"), number(to.saturating_sub(from))
        ))
        .at(&COUNT, 2)
        .headline(),
        SkipListEvent::Read { entry, rank, backwards } => {
            let way = if backwards { "backwards" } else { "forwards" };
            say(format!("After one search, the range is a walk {way} along level 1, here to {} at rank {}.", scored(entry), number(rank)))
                .at(&RANGE, 2)
                .marking(entry.member, Mark::Touched)
                .headline()
        }
        SkipListEvent::Linked { entry, rank } => say(format!(
            "{} is linked into level 1 at rank {}, and every link over it gains 1 in span.",
            scored(entry), number(rank)
        ))
        .at(&INSERT, 1)
        .marking(entry.member, Mark::New),
        SkipListEvent::Raised { member, height } => say(format!(
            "Heads, a 1 in 4 chance: {} rises to level {height}, and cuts the link there in two.",
            name(&member)
        ))
        .at(&INSERT, 3)
        .marking(member, Mark::New),
        SkipListEvent::Settled { member, rank, height } => say(format!(
            "The coin shows {}tails, so {} keeps a tower of {}, at rank {}.",
            match height {
                ..=1 => String::new(),
                2 => "heads and then ".to_owned(),
                _ => format!("heads {} times and then ", height - 1),
            },
            name(&member), plural(height, "level"), number(rank)
        ))
        .at(&INSERT, 2)
        .marking(member, Mark::New)
        .headline(),
        SkipListEvent::Rescored { entry, old } => say(format!(
            "{} goes from {} to {} without passing a neighbour, so no link changes.",
            name(&entry.member), format_double(old), format_double(entry.score)
        ))
        .at(&RESCORE, 2)
        .marking(entry.member, Mark::Touched)
        .headline(),
        SkipListEvent::Unlinked { entry, height } => say(format!(
            "{} is unlinked from {}, and every link over its place loses 1 in span.",
            scored(entry), plural(height, "level")
        ))
        .at(&REMOVE, 1)
        .headline(),
    }
}

fn stopped(next: Option<Scored>, level: usize, passed: usize) -> Caption {
    let why = match next {
        Some(next) => {
            format!("Next on level {} is {}, which is not before the goal", level + 1, scored(next))
        }
        None => format!("Level {} has no more towers", level + 1),
    };
    let told = match level {
        0 => Caption::new(
            Panel::Value,
            format!("{why}, so this is the place, after {}.", plural(passed, "member")),
        )
        .at(&SEARCH, 4),
        _ => Caption::new(Panel::Value, format!("{why}, so drop to level {level}.")).at(&SEARCH, 1),
    };
    Caption { marks: Vec::from_iter(next.map(|next| (next.member, Mark::Other))), ..told }
}

fn sum_of(spans: &[usize]) -> String {
    let terms: Vec<String> = spans.iter().map(|&span| number(span)).collect();
    let total = number(spans.iter().sum::<usize>());
    match spans.len() {
        0 => "The search followed no link, so".to_owned(),
        1 => format!("The search followed one link, of span {total}, so"),
        2..=TERMS_TOLD => {
            format!("The spans followed add up to {} = {total}, so", terms.join(" + "))
        }
        links => format!("The spans of the {links} links followed add up to {total}, so"),
    }
}
