//! Work that outlives the program.
