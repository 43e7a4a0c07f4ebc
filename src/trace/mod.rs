//! Steps, windows and films as plain data.
//!
//! A *window* is a bounded description of one structure. A *step* is an event with the window
//! of the structure at that instant. A *film* is the scene before a command, and its steps.

pub mod bits;
pub mod clients;
pub mod entry;
mod event;
pub mod event_loop;
pub mod expiry;
mod film;
pub mod geo;
pub mod hyperloglog;
pub mod intset;
pub mod keyspace;
mod label;
pub mod listpack;
pub mod order;
mod panel;
pub mod prefixes;
pub mod probing;
pub mod quicklist;
mod scene;
pub mod scripting;
pub mod set;
pub mod skip_list;
pub mod story;
pub mod stream;
pub mod string;
pub mod table;
mod time;
pub mod timers;
mod tracer;
pub mod traffic;

pub use event::Event;
pub use film::{
    Cost, Departure, Depth, EngineId, Figure, Film, Rank, Reason, Step, Subject, Trace, Work,
};
pub use label::{Label, Tint};
pub(crate) use panel::panel_table;
pub use panel::{Panel, Window};
pub use scene::{Scene, Slot};
pub use time::Timestamp;
pub use tracer::Tracer;
