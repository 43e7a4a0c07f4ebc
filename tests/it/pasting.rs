//! Text from slides and web pages.
