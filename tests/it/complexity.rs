//! The columns of the command table.
