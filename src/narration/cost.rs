//! What a command cost: its complexity, and the work that was counted.

use super::complexity::{self, Term};
use crate::engine::command::Command;
use crate::trace::{Cost, Film, Work};
use crate::words::{Message, msg};

/// Ways to say what a film cost, from the fullest to the shortest.
pub fn forms(command: Option<&Command>, film: &Film) -> Vec<Message> {
    let (all, largest) = (every_count(&film.trace.cost), largest_count(&film.trace.cost));
    let Some(command) = command else { return vec![all, largest] };
    let terms = complexity::terms(command, film);
    let told = |terms: &[Term], work: &Message| {
        let labels = terms.iter().map(|term| term.label());
        let (name, work) = (command.name, work.clone());
        match labels.reduce(|first, then| msg!("complexity-sum", first = first, then = then)) {
            Some(sum) => msg!("cost-of-command", command = name, complexity = sum, work = work),
            None => msg!("cost-of-batch", command = name, work = work),
        }
    };
    let fewest = terms.len().min(1);
    let mut forms: Vec<Message> =
        (fewest..=terms.len()).rev().map(|kept| told(&terms[..kept], &all)).collect();
    forms.push(told(&terms[..fewest], &largest));
    if let Some(term) = terms.first() {
        forms.push(msg!("cost-unnamed", complexity = term.label(), work = largest.clone()));
    }
    forms.push(largest);
    forms
}

fn count_of(work: Work, cost: &Cost) -> Message {
    let count = cost.of(work);
    match work {
        Work::Compared => msg!("cost-compared", count = count),
        Work::Swapped => msg!("cost-swapped", count = count),
        Work::Moved => msg!("cost-moved", count = count),
        Work::PointerWritten => msg!("cost-pointer-writes", count = count),
        Work::Visited => msg!("cost-visited", count = count),
    }
}

fn kinds_done(cost: &Cost) -> impl Iterator<Item = Work> {
    Work::ALL.into_iter().filter(|&work| cost.of(work) > 0)
}

fn every_count(cost: &Cost) -> Message {
    let counts = kinds_done(cost).map(|work| count_of(work, cost));
    let listed = counts.reduce(|first, then| msg!("cost-list", first = first, then = then));
    listed.unwrap_or(msg!("cost-nothing"))
}

fn largest_count(cost: &Cost) -> Message {
    match kinds_done(cost).max_by_key(|&work| cost.of(work)) {
        Some(work) if cost.of(work) < cost.total() => {
            msg!("cost-and-more", largest = count_of(work, cost))
        }
        _ => every_count(cost),
    }
}
