//! Rebuilds the program when a folder that is built into it changes.

fn main() {
    println!("cargo::rerun-if-changed=assets/lessons");
    println!("cargo::rerun-if-changed=assets/locales");
}
