//! Behaviour that takes several clients to show.
