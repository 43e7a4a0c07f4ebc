//! A copy of what the browser keeps for us, and the changes that it has still to make.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::text_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// It outlives a reload, and no other tab sees it.
    Tab,
    /// It outlives the tab.
    Browser,
}

impl Scope {
    fn name(self) -> &'static str {
        match self {
            Self::Tab => "tab",
            Self::Browser => "browser",
        }
    }
}

#[derive(Default)]
pub struct Store {
    entries: [BTreeMap<String, String>; 2],
    changes: BTreeMap<(Scope, String), Option<String>>,
}

impl Store {
    pub fn new(stored: &Value) -> Self {
        let entries = [Scope::Tab, Scope::Browser].map(|scope| {
            let entries = stored[scope.name()].as_object().into_iter().flatten();
            entries.map(|(key, value)| (key.clone(), text_of(value).to_owned())).collect()
        });
        Self { entries, changes: BTreeMap::new() }
    }

    pub fn get(&self, scope: Scope, key: &str) -> Option<&str> {
        self.entries[scope as usize].get(key).map(String::as_str)
    }

    pub fn keys(&self, scope: Scope) -> impl Iterator<Item = &str> {
        self.entries[scope as usize].keys().map(String::as_str)
    }

    /// `None` removes the entry.
    pub fn set(&mut self, scope: Scope, key: &str, value: Option<String>) {
        if self.get(scope, key) != value.as_deref() {
            self.changes.insert((scope, key.to_owned()), value.clone());
            self.note(scope, key, value);
        }
    }

    /// Takes a change that the browser already has, such as another tab's.
    pub fn note(&mut self, scope: Scope, key: &str, value: Option<String>) {
        let entries = &mut self.entries[scope as usize];
        match value {
            Some(value) => entries.insert(key.to_owned(), value),
            None => entries.remove(key),
        };
    }

    pub fn lines(&self, key: &str) -> Vec<String> {
        self.get(Scope::Browser, key).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// Past `most` lines, the oldest is dropped.
    pub fn add_line(&mut self, key: &str, line: String, most: usize) {
        let earlier = self.get(Scope::Browser, key).unwrap_or_default();
        let newest_dropped = earlier.rmatch_indices('\n').nth(most - 1);
        let kept = newest_dropped.map_or(earlier, |(end, _)| &earlier[end + 1..]);
        self.set(Scope::Browser, key, Some(format!("{kept}{line}\n")));
    }

    pub fn take_changes(&mut self) -> Vec<Value> {
        let changes = std::mem::take(&mut self.changes).into_iter();
        changes
            .map(|((scope, key), value)| json!({ "scope": scope.name(), "key": key, "value": value }))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_newest_lines_are_kept_and_the_browser_hears_once() {
        let mut store = Store::default();
        ["a", "b", "c", "d"].into_iter().for_each(|line| store.add_line("k", line.into(), 3));
        let change = json!({ "scope": "browser", "key": "k", "value": "b\nc\nd\n" });
        assert_eq!(store.take_changes(), [change]);
    }
}
