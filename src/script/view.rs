//! What fills the screen.

use std::fmt;

use crate::trace::Panel;

/// Each panel is the one that names its place, so `:view lfu` and `:view lru` are the same view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    All,
    One(Panel),
    Two(Panel, Panel),
}

impl View {
    pub fn of(panel: Panel) -> Self {
        Self::One(panel.place())
    }

    pub fn of_both(first: Panel, second: Panel) -> Self {
        match (first.place(), second.place()) {
            (first, second) if first == second => Self::One(first),
            (first, second) => Self::Two(first, second),
        }
    }

    /// Every word that `:view` takes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["all"].into_iter().chain(Panel::ALL.iter().flat_map(|panel| panel.names()).copied())
    }

    pub fn large_panels(self) -> impl Iterator<Item = Panel> {
        let panels = match self {
            Self::All => [None, None],
            Self::One(panel) => [Some(panel), None],
            Self::Two(first, second) => [Some(first), Some(second)],
        };
        panels.into_iter().flatten()
    }

    pub fn shows_large(self, panel: Panel) -> bool {
        self.large_panels().any(|large| large == panel.place())
    }

    /// Each place in turn, and then all of them. The entry needs a key, so it has no turn.
    pub fn next(self) -> Self {
        let after = self.large_panels().last().map_or(0, |panel| panel as usize + 1);
        let mut later = Panel::ALL.iter().copied().skip(after);
        later
            .find(|&panel| panel == panel.place() && panel != Panel::Entry)
            .map_or(Self::All, Self::One)
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("all"),
            Self::One(panel) => f.write_str(panel.name()),
            Self::Two(first, second) => write!(f, "{} {}", first.name(), second.name()),
        }
    }
}
