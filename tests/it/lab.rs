//! The keyspace's mechanisms, and the experiments that compare them.

mod compare;
mod policies;
mod switching;

use keyglass::engine::Preset;
use keyglass::lab::rig::Rig;
use keyglass::script::Opening;

fn rig(preset: Preset, settings: &[(&str, &str)]) -> Rig {
    Rig::new(Opening { preset, ..Opening::default() }, settings).unwrap()
}
