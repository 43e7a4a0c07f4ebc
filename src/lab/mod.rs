//! Side-by-side experiments on the real engine.
