//! What a command cost: its complexity, and the work that was counted.

use super::complexity::{self, Term};
use crate::engine::command::Command;
use crate::trace::{Cost, Film, Work};
use crate::words::{Message, msg};

/// Ways to say what a film cost, from the fullest to the shortest.
pub fn forms(command: Option<&Command>, film: &Film) -> Vec<Message> {
    let counts = counts(&film.trace.cost);
    let Some(command) = command else { return counts };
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
    let with_more_terms = (fewest + 1..=terms.len()).rev().map(|kept| &terms[..kept]);
    let mut forms: Vec<Message> = with_more_terms.map(|kept| told(kept, &counts[0])).collect();
    forms.extend(counts.iter().map(|work| told(&terms[..fewest], work)));
    if let Some(term) = terms.first() {
        let unnamed =
            |work: &Message| msg!("cost-unnamed", complexity = term.label(), work = work.clone());
        forms.extend(counts.iter().map(unnamed));
    }
    forms.extend(counts);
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

/// Every kind of work that was done, and then ever fewer of them.
fn counts(cost: &Cost) -> Vec<Message> {
    let mut kinds: Vec<Work> = Work::ALL.into_iter().filter(|&work| cost.of(work) > 0).collect();
    // Any use of a key writes a few pointers of the LRU list, so they say the least about a command.
    kinds.sort_by_key(|&work| work == Work::PointerWritten);
    let listing = |kept: usize| {
        let counts = kinds[..kept].iter().map(|&work| count_of(work, cost));
        match counts.reduce(|first, then| msg!("cost-list", first = first, then = then)) {
            Some(listed) if kept < kinds.len() => msg!("cost-and-more", listed = listed),
            Some(listed) => listed,
            None => msg!("cost-nothing"),
        }
    };
    (kinds.len().min(1)..=kinds.len()).rev().map(listing).collect()
}
