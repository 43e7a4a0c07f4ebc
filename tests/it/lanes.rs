//! Clients and timers on the screen.
