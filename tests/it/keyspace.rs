//! The entry, the policies and their windows.
