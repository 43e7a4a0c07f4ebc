//! Every integration test, in one binary so that builds stay quick.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod cli;
mod collections;
mod complexity;
mod diagrams;
mod differential;
mod endurance;
mod extremes;
mod generic;
mod keyspace;
mod lab;
mod lanes;
mod lessons;
mod limits;
mod locks;
mod materials;
mod pasting;
mod practice;
mod presenting;
mod prompt;
mod properties;
mod reference;
mod resuming;
mod saving;
mod screen;
mod scripting;
mod scripts;
mod server;
mod shrinking;
mod stampede;
mod strings;
mod summaries;
mod support;
mod terminal;
mod time_travel;
mod transcripts;
