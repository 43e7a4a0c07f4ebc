//! Every integration test, in one binary so that builds stay quick.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod collections;
mod differential;
mod generic;
mod lab;
mod lessons;
mod locks;
mod scripting;
mod server;
mod strings;
mod support;
mod transcripts;
