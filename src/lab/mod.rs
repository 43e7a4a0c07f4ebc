//! Side-by-side experiments: the real engine, run once for each alternative on the same work.
//!
//! | Module | Its job |
//! |---|---|
//! | [`hashes`], [`eviction`], [`expiry`], [`rehash`] | One experiment each, ending in a [`Report`] |
//! | [`key_file`], [`log_trace`], `collections`, [`requests`] | The work: keys from a file, a log or a seeded workload |
//! | [`rig`] | An engine with one client and a simulated clock |
//! | [`report`], [`chart`] | Results as text and as CSV |

pub mod chart;
mod collections;
pub mod eviction;
pub mod expiry;
pub mod hashes;
pub mod key_file;
pub mod log_trace;
mod optimal;
mod progress;
pub mod rehash;
pub mod report;
pub mod requests;
pub mod rig;

pub use progress::Progress;
pub use report::Report;
