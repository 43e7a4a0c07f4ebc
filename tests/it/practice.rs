//! Practice problems, their screen, and answer files.
