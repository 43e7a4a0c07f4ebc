pub mod engine;
pub mod export;
pub mod net;
pub mod structures;
#[cfg(test)]
mod testing;
pub mod trace;
