//! keyglass: a small, real Redis with see-through internals.
//!
//! A module uses only those above it. `docs/architecture.md` has the reasons.
//!
//! | Module | Its job |
//! |---|---|
//! | [`trace`] | Steps, windows and films as plain data |
//! | [`words`] | Messages from the catalogue; bytes and numbers as safe text |
//! | [`structures`] | The hand-written data structures |
//! | [`engine`] | Keyspace, values, expiry, eviction, clients, settings, commands |
//! | [`narration`] | A step as a sentence; a reply as redis-cli prints it |
//! | [`script`] | The line language of the prompt, scripts and lessons |
//! | [`answers`] | The files in which students hand in their answers |
//! | [`practice`] | Problems made from a seed, with the engine as the answer key |
//! | [`wire`] | RESP, and a connection without its socket |
//! | [`workbench`] | An engine with its clock, history and place in a lesson |
//! | [`net`], [`lab`] | The RESP server; side-by-side experiments |
//! | [`ui`] | The screen: state, update, view |
//! | [`tiles`] | A frame as a terminal would show it, and the codes that draw it |
//! | [`export`] | Frames as text, SVG, PNG, asciicast and GIF |
//! | [`cli`] | The subcommands, the terminal and the event loop |
//! | [`web`] | The same screen in a browser: links, storage and downloads |

pub mod answers;
#[cfg(feature = "native")]
pub mod cli;
pub mod engine;
#[cfg(feature = "native")]
pub mod export;
#[cfg(feature = "native")]
pub mod lab;
pub mod narration;
#[cfg(feature = "native")]
pub mod net;
pub mod practice;
pub mod script;
pub mod structures;
#[cfg(test)]
mod testing;
pub mod tiles;
pub mod trace;
pub mod ui;
pub mod web;
pub mod wire;
pub mod words;
pub mod workbench;

/// Whether this build runs in a browser, which keeps some keys for itself and has no command line.
const IS_IN_A_PAGE: bool = cfg!(target_os = "emscripten");
