//! Rebuilds the program when a file that is built into it changes.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
