//! Levels are counted from 1 here, as on the screen.

use super::{Caption, Held, Mark};
use crate::engine::number::format_double;
use crate::trace::skip_list::{Goal, Pointer, Scored, SkipListEvent};
use crate::trace::{Label, Panel};
use crate::words::{Argument, Message, msg, text};

const SEARCH: Message = msg!("code-skip-list-search");
const INSERT: Message = msg!("code-skip-list-insert");
const RESCORE: Message = msg!("code-skip-list-rescore");
const REMOVE: Message = msg!("code-skip-list-remove");
const RANGE: Message = msg!("code-skip-list-range");
const COUNT: Message = msg!("code-skip-list-count");
/// A longer sum would not fit in a sentence.
const TERMS_TOLD: usize = 8;

fn say(sentence: Message) -> Caption {
    Caption::new(Panel::Value, sentence)
}

fn spelled(score: f64) -> String {
    format_double(score).to_string()
}

/// `None` is the head.
fn held(node: Option<Label>) -> Held {
    node.map_or_else(|| Held::Value(Message::verbatim("head")), Held::Node)
}

pub fn caption_of(event: &SkipListEvent) -> Caption {
    match *event {
        SkipListEvent::Began { goal, levels } => {
            say(began(goal, levels)).at(&SEARCH, 0).holding("node", held(None)).holding("rank", 0)
        }
        SkipListEvent::Advanced { to: Scored { member, score }, level, span, passed } => {
            let (score, level) = (spelled(score), level + 1);
            say(msg!(
                "skip-list-advanced",
                member = member,
                score = score,
                level = level,
                span = span,
                members = passed
            ))
            .at(&SEARCH, 3)
            .holding("node", member)
            .holding("rank", passed)
            .marking(member, Mark::Touched)
        }
        SkipListEvent::Stopped { at, next, level, passed } => {
            let marks = Vec::from_iter(next.map(|next| (next.member, Mark::Other)));
            Caption { marks, ..stopped(next, level, passed) }
                .holding("node", held(at))
                .holding("node.next", next.map(|next| next.member))
                .holding("rank", passed)
        }
        SkipListEvent::Ranked { member, len, ref spans } => {
            say(ranked(member, len, spans)).at(&SEARCH, 4).marking(member, Mark::Touched).headline()
        }
        SkipListEvent::Counted { from, to } => {
            let count = to.saturating_sub(from);
            let sentence = msg!("skip-list-counted", from = from, members = to, count = count);
            say(sentence).at(&COUNT, 2).holding("low", from).holding("high", to).headline()
        }
        SkipListEvent::StartedAtEnd { tail: None } => {
            say(msg!("skip-list-from-head")).at(&RANGE, 0)
        }
        SkipListEvent::StartedAtEnd { tail: Some(member) } => {
            say(msg!("skip-list-from-tail", member = member))
                .at(&RANGE, 0)
                .marking(member, Mark::Touched)
        }
        SkipListEvent::Read { entry: Scored { member, score }, rank, backwards } => {
            let score = spelled(score);
            let sentence = if backwards {
                msg!("skip-list-read-backwards", member = member, score = score, rank = rank)
            } else {
                msg!("skip-list-read", member = member, score = score, rank = rank)
            };
            say(sentence)
                .at(&RANGE, 3)
                .holding("node", member)
                .marking(member, Mark::Touched)
                .headline()
        }
        SkipListEvent::Relinked { pointer, level, before, node, after } => {
            relinked(pointer, level + 1, before, node, after)
        }
        SkipListEvent::Linked { entry: Scored { member, score }, rank } => {
            let sentence =
                msg!("skip-list-linked", member = member, score = spelled(score), rank = rank);
            say(sentence).at(&INSERT, 1).marking(member, Mark::New)
        }
        SkipListEvent::Raised { member, height } => {
            let sentence = msg!("skip-list-raised", member = member, level = height);
            say(sentence).at(&INSERT, 3).marking(member, Mark::New)
        }
        SkipListEvent::Settled { member, rank, height } => {
            let heads = height - 1;
            let sentence = msg!(
                "skip-list-settled",
                member = member,
                heads = heads,
                levels = height,
                rank = rank
            );
            say(sentence).at(&INSERT, 2).marking(member, Mark::New).headline()
        }
        SkipListEvent::Rescored { entry: Scored { member, score }, old } => {
            let (old, score) = (spelled(old), spelled(score));
            let sentence = msg!("skip-list-rescored", member = member, old = old, score = score);
            say(sentence).at(&RESCORE, 2).marking(member, Mark::Touched).headline()
        }
        SkipListEvent::Unlinked { entry: Scored { member, score }, height } => {
            let score = spelled(score);
            let sentence =
                msg!("skip-list-unlinked", member = member, score = score, levels = height);
            say(sentence).at(&REMOVE, 2).headline()
        }
    }
}

fn began(goal: Goal, level: usize) -> Message {
    match goal {
        Goal::Entry(Scored { member, score }) => {
            msg!("skip-list-seeking-member", member = member, score = spelled(score), level = level)
        }
        Goal::Rank(usize::MAX) => msg!("skip-list-seeking-end", level = level),
        Goal::Rank(rank) => msg!("skip-list-seeking-rank", members = rank, level = level),
        Goal::Score { score, past: false } => {
            msg!("skip-list-seeking-score", score = spelled(score), level = level)
        }
        Goal::Score { score, past: true } => {
            msg!("skip-list-seeking-past-score", score = spelled(score), level = level)
        }
        Goal::Member { member, past: false } => {
            msg!("skip-list-seeking-name", member = member, level = level)
        }
        Goal::Member { member, past: true } => {
            msg!("skip-list-seeking-past-name", member = member, level = level)
        }
    }
}

fn stopped(next: Option<Scored>, below: usize, passed: usize) -> Caption {
    let (next, level) = (next.map(|next| (next.member, spelled(next.score))), below + 1);
    let sentence = match (next, below) {
        (Some((member, score)), 0) => {
            msg!("skip-list-arrived", member = member, score = score, members = passed)
        }
        (None, 0) => msg!("skip-list-arrived-at-end", members = passed),
        (Some((member, score)), _) => {
            msg!("skip-list-dropped", level = level, member = member, score = score, below = below)
        }
        (None, _) => msg!("skip-list-dropped-at-end", level = level, below = below),
    };
    say(sentence).at(&SEARCH, if below == 0 { 4 } else { 2 })
}

fn ranked(member: Label, len: usize, spans: &[usize]) -> Message {
    let (rank, links) = (spans.iter().sum::<usize>(), spans.len());
    let reverse = len - 1 - rank;
    if (2..=TERMS_TOLD).contains(&links) {
        let sum = spans.iter().map(|&span| text::number(span)).collect::<Vec<_>>().join(" + ");
        return msg!(
            "skip-list-spans-added",
            sum = sum,
            member = member,
            rank = rank,
            reverse = reverse
        );
    }
    msg!("skip-list-ranked", links = links, member = member, rank = rank, reverse = reverse)
}

fn relinked(
    pointer: Pointer,
    level: usize,
    left: Option<Label>,
    member: Label,
    right: Option<Label>,
) -> Caption {
    let before = left.map_or_else(|| msg!("skip-list-the-head").into(), Argument::from);
    let after = right.map_or_else(|| "nil".into(), Argument::from);
    // The tail pointer stands in for the back link of a node that is not there.
    let (link, unlink) = match (level, right) {
        (1, None) => (msg!("code-skip-list-link-last"), msg!("code-skip-list-unlink-last")),
        _ => (msg!("code-skip-list-link"), msg!("code-skip-list-unlink")),
    };
    let caption = match (pointer, right) {
        (Pointer::OutOfNode, _) => {
            let sentence = msg!(
                "skip-list-node-points-on",
                member = member,
                level = level,
                before = before,
                after = after
            );
            say(sentence).at(&link, 1)
        }
        (Pointer::IntoNode, _) => {
            let sentence = msg!(
                "skip-list-points-at-node",
                member = member,
                level = level,
                before = before,
                after = after
            );
            say(sentence).at(&link, 2)
        }
        (Pointer::BackOutOfNode, _) => {
            say(msg!("skip-list-node-points-back", member = member, before = before)).at(&link, 4)
        }
        (Pointer::BackIntoNode, Some(_)) => {
            let sentence = msg!(
                "skip-list-points-back-at-node",
                member = member,
                before = before,
                after = after
            );
            say(sentence).at(&link, 5)
        }
        (Pointer::BackIntoNode, None) => {
            say(msg!("skip-list-becomes-tail", member = member)).at(&link, 5)
        }
        (Pointer::AroundNode, _) => {
            let sentence = msg!(
                "skip-list-points-around",
                member = member,
                level = level,
                before = before,
                after = after
            );
            say(sentence).at(&unlink, 2)
        }
        (Pointer::BackAroundNode, Some(_)) => {
            let sentence = msg!(
                "skip-list-points-back-around",
                member = member,
                before = before,
                after = after
            );
            say(sentence).at(&unlink, 3)
        }
        (Pointer::BackAroundNode, None) => {
            say(msg!("skip-list-tail-moved-back", member = member, before = before)).at(&unlink, 3)
        }
    };
    let is_leaving = matches!(pointer, Pointer::AroundNode | Pointer::BackAroundNode);
    caption
        .holding("before", held(left))
        .holding("node", member)
        .holding("node.next", right)
        .marking(member, if is_leaving { Mark::Touched } else { Mark::New })
}
