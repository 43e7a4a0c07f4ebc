//! Values give their memory back.
