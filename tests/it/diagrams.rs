//! Diagrams, motion and the mouse.
