//! Rebuilds the program when a folder that is built into it changes, and sizes its stack.

/// What Linux and macOS give the main thread. Windows gives 1 MiB, and Lua scripts nest deeply.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=assets/lessons");
    println!("cargo::rerun-if-changed=assets/locales");
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}");
    }
}
