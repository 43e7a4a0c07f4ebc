//! Every integration test, in one binary so that builds stay quick.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod cli;
mod collections;
mod differential;
mod endurance;
mod extremes;
mod generic;
mod lab;
mod lessons;
mod locks;
mod presenting;
mod prompt;
mod properties;
mod reference;
mod saving;
mod screen;
mod scripting;
mod scripts;
mod server;
mod strings;
mod support;
mod terminal;
mod time_travel;
mod transcripts;
