//! The complexity of one run of a command: that of its class in the structure that served it, and
//! that of each mechanism that the film shows at work.

use crate::engine::command::{Bound, Class, Command, Structure, Unit};
use crate::trace::clients::{Deed, TransactionDeed};
use crate::trace::expiry::HeapEvent;
use crate::trace::hyperloglog::HyperLogLogEvent;
use crate::trace::keyspace::KeyEvent;
use crate::trace::probing::ProbingEvent;
use crate::trace::stream::LogEvent;
use crate::trace::string::StringEvent;
use crate::trace::table::{Rehash, Role, TableAction, TableEvent};
use crate::trace::{Event, Film, Reason, Slot, Step, Trace, Window, Work};
use crate::words::{Message, msg};

/// With a good hash function, few lookups compare this many keys.
const LONG_CHAIN: usize = 4;
/// Linear probing reads more slots than chaining reads nodes, even when all is well.
const LONG_PROBE: usize = 8;

/// One part of a sum, such as `O(1) per field in a hash table`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub bound: Bound,
    pub per: Option<Unit>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The command's own work, in which the encoding makes no difference.
    Own,
    In(Structure),
    Registers,
    Queueing,
    Resize,
    RehashStep,
    LongChain,
    LongProbe,
    Conversion,
    Rebuild,
    Heap,
    HeapRecords,
    StaleRecords,
    Compaction,
    Eviction,
    Expiry,
    Freeing,
    StringGrowth,
    ListpackShift,
    NodeShift,
    StreamPack,
    Trim,
}

impl Term {
    fn new(bound: Bound, cause: Cause) -> Self {
        Self { bound, per: None, cause }
    }

    pub fn label(self) -> Message {
        let bound = Message::verbatim(self.bound.to_string());
        let bound = match self.per {
            Some(unit) => msg!("complexity-repeated", bound = bound, per = unit.phrase()),
            None => bound,
        };
        match self.cause {
            Cause::Own => bound,
            Cause::In(Structure::HashTable) => msg!("complexity-hash-table", bound = bound),
            Cause::In(Structure::SkipList) => msg!("complexity-skip-list", bound = bound),
            Cause::In(Structure::Quicklist) => msg!("complexity-quicklist", bound = bound),
            Cause::In(Structure::Intset) => msg!("complexity-intset", bound = bound),
            Cause::In(Structure::Listpack) => msg!("complexity-listpack", bound = bound),
            Cause::In(Structure::RadixTree) => msg!("complexity-radix-tree", bound = bound),
            Cause::Registers => msg!("complexity-registers", bound = bound),
            Cause::Queueing => msg!("complexity-queueing", bound = bound),
            Cause::Resize => msg!("complexity-resize", bound = bound),
            Cause::RehashStep => msg!("complexity-rehash-step", bound = bound),
            Cause::LongChain => msg!("complexity-long-chain", bound = bound),
            Cause::LongProbe => msg!("complexity-long-probe", bound = bound),
            Cause::Conversion => msg!("complexity-conversion", bound = bound),
            Cause::Rebuild => msg!("complexity-rebuild", bound = bound),
            Cause::Heap => msg!("complexity-heap", bound = bound),
            Cause::HeapRecords => msg!("complexity-heap-records", bound = bound),
            Cause::StaleRecords => msg!("complexity-stale-records", bound = bound),
            Cause::Compaction => msg!("complexity-compaction", bound = bound),
            Cause::Eviction => msg!("complexity-eviction", bound = bound),
            Cause::Expiry => msg!("complexity-expiry", bound = bound),
            Cause::Freeing => msg!("complexity-freeing", bound = bound),
            Cause::StringGrowth => msg!("complexity-string-growth", bound = bound),
            Cause::ListpackShift => msg!("complexity-listpack-shift", bound = bound),
            Cause::NodeShift => msg!("complexity-node-shift", bound = bound),
            Cause::StreamPack => msg!("complexity-stream-pack", bound = bound),
            Cause::Trim => msg!("complexity-trim", bound = bound),
        }
    }
}

/// The terms whose sum bounds the film's work, the largest first. There are none for a script or a
/// transaction, whose work is that of the commands in it.
pub fn terms(command: &Command, film: &Film) -> Vec<Term> {
    let own = match command.class {
        _ if film.trace.events().any(is_queueing) => Term::new(Bound::One, Cause::Queueing),
        Class::Batch => return Vec::new(),
        _ => own_term(command, &film.trace),
    };
    let mut terms = mechanisms(film);
    terms.extend(shift(command.class, &film.trace));
    terms.extend(trim(command.class, &film.trace));
    terms.extend(freeing(command.class, &film.trace));
    if terms.iter().all(|term| term.bound == Bound::One) {
        terms.insert(0, own);
    } else if own != Term::new(Bound::One, Cause::Own) {
        // Of two equal bounds, the mechanism's is the news.
        terms.push(own);
    }
    terms.sort_by_key(|term| std::cmp::Reverse(term.bound));
    terms
}

fn is_queueing(event: &Event) -> bool {
    matches!(event, Event::Clients(event) if matches!(event.deed, Deed::Transaction(TransactionDeed::Queued { .. })))
}

fn own_term(command: &Command, trace: &Trace) -> Term {
    let used = command.class.bounds_by_structure().iter().filter(|(own, _)| uses(trace, *own));
    let (bound, cause) = match used.max_by_key(|(_, bound)| *bound) {
        Some(&(structure, bound)) => (bound, Cause::In(structure)),
        None if command.class == Class::Registers => (Bound::One, Cause::Registers),
        None if command.class == Class::StreamFind => (Bound::K, Cause::StreamPack),
        None => (command.class.bound(), Cause::Own),
    };
    Term { bound, per: command.per, cause }
}

fn structure_in(window: &Window) -> Option<Structure> {
    match window {
        Window::Table(table) if table.role == Role::Value => Some(Structure::HashTable),
        Window::Probing(_) => Some(Structure::HashTable),
        Window::SkipList(_) => Some(Structure::SkipList),
        Window::Quicklist(_) => Some(Structure::Quicklist),
        Window::Intset(_) => Some(Structure::Intset),
        Window::Listpack(_) => Some(Structure::Listpack),
        Window::Stream(_) => Some(Structure::RadixTree),
        _ => None,
    }
}

fn uses(trace: &Trace, structure: Structure) -> bool {
    trace.windows().any(|window| structure_in(window) == Some(structure))
}

/// What the keyspace or a value did beyond the work that the command asked for.
fn mechanisms(film: &Film) -> Vec<Term> {
    let trace = &film.trace;
    let mut terms: Vec<Term> = Vec::new();
    let left = |reason, cause| (trace.departed(reason) > 0).then(|| Term::new(Bound::One, cause));
    let found = (trace.events().filter_map(mechanism_of))
        .chain(long_search(trace))
        .chain(heap_work(trace))
        .chain(past_the_last_step(film))
        .chain(left(Reason::Evicted, Cause::Eviction))
        .chain(left(Reason::Expired, Cause::Expiry));
    for term in found {
        if !terms.iter().any(|known| known.cause == term.cause && known.bound >= term.bound) {
            terms.push(term);
        }
    }
    terms
}

fn mechanism_of(event: &Event) -> Option<Term> {
    let cause = match event {
        Event::Table(TableEvent { action, .. }) => match action {
            TableAction::ResizeBegan { rehash: Rehash::AllAtOnce, .. }
            | TableAction::KeyMoved { rehash: Rehash::AllAtOnce, .. } => Cause::Resize,
            TableAction::KeyMoved { .. } | TableAction::CursorAdvanced { .. } => {
                return Some(Term::new(Bound::One, Cause::RehashStep));
            }
            _ => return None,
        },
        Event::HyperLogLog(HyperLogLogEvent::TurnedDense { .. }) => {
            return Some(Term::new(Bound::One, Cause::Registers));
        }
        Event::Probing(ProbingEvent::RehashBegan { .. }) => Cause::Resize,
        Event::Key(KeyEvent::Converted { .. }) => Cause::Conversion,
        Event::Key(KeyEvent::Rebuilt { .. }) => Cause::Rebuild,
        Event::Heap(HeapEvent::Compacted { .. }) => Cause::Compaction,
        Event::String(
            StringEvent::Grew { .. } | StringEvent::Padded { .. } | StringEvent::Created { .. },
        ) => Cause::StringGrowth,
        _ => return None,
    };
    Some(Term::new(Bound::N, cause))
}

/// A lookup or a rehash step that met many keys in one place, as under a bad hash function.
fn long_search(trace: &Trace) -> Option<Term> {
    let (mut nodes, mut slots) = (0, 0);
    let mut moved_from = None;
    for event in trace.events() {
        match event {
            Event::Table(TableEvent { action, .. }) => match *action {
                TableAction::Hashed { .. } => (nodes, moved_from) = (0, None),
                TableAction::Compared { .. } => nodes += 1,
                TableAction::Scanned { keys, .. } => nodes = keys,
                TableAction::KeyMoved { from, rehash: Rehash::Incremental, .. } => {
                    nodes = if moved_from.replace(from) == Some(from) { nodes + 1 } else { 1 };
                }
                _ => {}
            },
            Event::Probing(ProbingEvent::Hashed { .. }) => slots = 0,
            Event::Probing(ProbingEvent::Probed { .. }) => slots += 1,
            _ => {}
        }
        if nodes >= LONG_CHAIN {
            return Some(Term::new(Bound::K, Cause::LongChain));
        }
        if slots >= LONG_PROBE {
            return Some(Term::new(Bound::K, Cause::LongProbe));
        }
    }
    None
}

fn heap_work(trace: &Trace) -> Option<Term> {
    let moves_a_record = |event: &&Event| {
        matches!(event, Event::Heap(HeapEvent::Pushed { .. } | HeapEvent::Popped { .. }))
    };
    let is_push = |event: &Event| matches!(event, Event::Heap(HeapEvent::Pushed { .. }));
    // Then the work is the sweep's before the command, and not the command's own.
    let only_pops = !trace.events().any(is_push) && trace.omitted == 0;
    match trace.events().filter(moves_a_record).count() {
        // Only the heap swaps, and its steps may lie past the film's limit.
        0 if trace.cost.of(Work::Swapped) == 0 => None,
        1.. if only_pops && trace.departed(Reason::Expired) > 0 => {
            Some(Term::new(Bound::LogN, Cause::Expiry))
        }
        1.. if only_pops && trace.departed(Reason::Evicted) == 0 => {
            Some(Term::new(Bound::LogN, Cause::StaleRecords))
        }
        0 | 1 => Some(Term::new(Bound::LogN, Cause::Heap)),
        _ => Some(Term::new(Bound::LogN, Cause::HeapRecords)),
    }
}

/// What the scenes tell of a film that was cut short.
fn past_the_last_step(film: &Film) -> Vec<Term> {
    if film.trace.omitted == 0 || film.before.database != film.after.database {
        return Vec::new();
    }
    let size_at_rest = |window: Option<&Window>| match window {
        Some(Window::Table(table)) if table.old.is_none() => Some(table.current.size),
        _ => None,
    };
    let [from, to] =
        [&film.before, &film.after].map(|scene| size_at_rest(scene.window(Slot::Buckets)));
    let was_resized = from.zip(to).is_some_and(|(from, to)| from != to);
    let filmed = film.trace.steps.last().and_then(|step| step.subject);
    let was_converted = filmed.zip(film.trace.subject).is_some_and(|(then, now)| {
        then.key == now.key && then.holds.zip(now.holds).is_some_and(|(then, now)| then != now)
    });
    let causes = [(was_resized, Cause::Resize), (was_converted, Cause::Conversion)];
    causes
        .into_iter()
        .filter(|(ran, _)| *ran)
        .map(|(_, cause)| Term::new(Bound::N, cause))
        .collect()
}

/// A push or pop at the head of a list moves the elements that follow it in the same block.
fn shift(class: Class, trace: &Trace) -> Option<Term> {
    let is_rehashed = |event: &&Event| {
        matches!(event, Event::Table(TableEvent { action: TableAction::KeyMoved { .. }, .. }))
    };
    let rehashed = trace.events().filter(is_rehashed).count() as u64;
    if class != Class::ListEnd || trace.cost.of(Work::Moved) <= rehashed {
        None
    } else if uses(trace, Structure::Listpack) {
        Some(Term::new(Bound::N, Cause::ListpackShift))
    } else {
        uses(trace, Structure::Quicklist).then(|| Term::new(Bound::K, Cause::NodeShift))
    }
}

/// An XADD that also removed old entries.
fn trim(class: Class, trace: &Trace) -> Option<Term> {
    let removes = |event: &Event| {
        matches!(event, Event::Log(LogEvent::PackDropped { .. } | LogEvent::Flagged { .. }))
    };
    (class == Class::StreamAppend && trace.events().any(removes))
        .then(|| Term::new(Bound::M, Cause::Trim))
}

/// A value that is many allocations takes as many steps to free, though none of them is counted.
fn freeing(class: Class, trace: &Trace) -> Option<Term> {
    let is_linked = |held| !matches!(held, Structure::Intset | Structure::Listpack);
    let frees_many = |step: &Step| {
        let encoding = step.subject.and_then(|subject| Structure::of_encoding(subject.holds?.1));
        matches!(step.event, Event::Key(KeyEvent::Released { .. }))
            && encoding.is_some_and(is_linked)
    };
    (class == Class::Delete && trace.steps.iter().any(frees_many))
        .then(|| Term::new(Bound::N, Cause::Freeing))
}
