//! Each key, what it does, and its line of help.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Submit,
    Complete,
    CompleteBackwards,
    Older,
    Newer,
    Search,
    Back,
    Forward,
    BackCommand,
    ForwardCommand,
    Escape,
    Undo,
    TogglePause,
    NextView,
    ScrollReplies(isize),
    ScrollPanels(isize),
    Clear,
    DeleteToStart,
    EndOfInput,
    Quit,
}

struct Binding {
    code: KeyCode,
    modifiers: KeyModifiers,
    action: Action,
    help: &'static str,
}

const fn bind(
    modifiers: KeyModifiers,
    code: KeyCode,
    action: Action,
    help: &'static str,
) -> Binding {
    Binding { code, modifiers, action, help }
}

const PLAIN: KeyModifiers = KeyModifiers::NONE;
const CTRL: KeyModifiers = KeyModifiers::CONTROL;
const SHIFT: KeyModifiers = KeyModifiers::SHIFT;

#[rustfmt::skip]
const BINDINGS: &[Binding] = &[
    bind(PLAIN, KeyCode::Enter, Action::Submit, "Run the line"),
    bind(CTRL, KeyCode::Char('j'), Action::Submit, ""),
    bind(CTRL, KeyCode::Char('m'), Action::Submit, ""),
    bind(PLAIN, KeyCode::Tab, Action::Complete, "Complete a command, key or option; again for the next match"),
    bind(SHIFT, KeyCode::BackTab, Action::CompleteBackwards, ""),
    bind(PLAIN, KeyCode::Up, Action::Older, "An earlier line"),
    bind(PLAIN, KeyCode::Down, Action::Newer, "A later line"),
    bind(CTRL, KeyCode::Char('r'), Action::Search, "Search earlier lines"),
    bind(PLAIN, KeyCode::PageUp, Action::Back, "A step back (:back)"),
    bind(PLAIN, KeyCode::PageDown, Action::Forward, "A step forward, or on with the lesson (:step)"),
    bind(CTRL, KeyCode::Char('p'), Action::BackCommand, "A whole command back (:back command)"),
    bind(CTRL, KeyCode::Char('n'), Action::ForwardCommand, "A whole command forward (:step command)"),
    bind(PLAIN, KeyCode::Esc, Action::Escape, "Interrupt long work, close help, return to the present (:now)"),
    bind(CTRL, KeyCode::Char('z'), Action::Undo, "Take back the last command (:undo)"),
    bind(CTRL, KeyCode::Char('s'), Action::TogglePause, "Stop or start the clock (:pause, :resume)"),
    bind(CTRL, KeyCode::Char('t'), Action::NextView, "Show the next panel large (:view)"),
    bind(SHIFT, KeyCode::Up, Action::ScrollReplies(-3), "Scroll the replies up (:scroll replies up)"),
    bind(SHIFT, KeyCode::Down, Action::ScrollReplies(3), "Scroll the replies down"),
    bind(SHIFT, KeyCode::Left, Action::ScrollPanels(-4), "Scroll the panels back (:scroll all up)"),
    bind(SHIFT, KeyCode::Right, Action::ScrollPanels(4), "Scroll the panels on"),
    bind(CTRL, KeyCode::Char('l'), Action::Clear, "Clear the replies and redraw (clear)"),
    bind(CTRL, KeyCode::Char('u'), Action::DeleteToStart, "Delete to the start of the line; Ctrl-A, E, K and W work as in a shell"),
    bind(CTRL, KeyCode::Char('d'), Action::EndOfInput, "Leave, if the line is empty (exit)"),
    bind(CTRL, KeyCode::Char('c'), Action::Quit, "Leave; during long work, interrupt it"),
];

pub fn action_of(key: &KeyEvent) -> Option<Action> {
    let binding = BINDINGS
        .iter()
        .find(|binding| (binding.code, binding.modifiers) == (key.code, key.modifiers));
    binding.map(|binding| binding.action)
}

pub fn name_of(code: KeyCode, modifiers: KeyModifiers) -> String {
    let held = [(CTRL, "Ctrl-"), (SHIFT, "Shift-")]
        .map(|(modifier, name)| if modifiers.contains(modifier) { name } else { "" });
    let key = match code {
        KeyCode::Char(letter) => letter.to_uppercase().to_string(),
        KeyCode::BackTab => "Tab".to_owned(),
        other => format!("{other:?}"),
    };
    held.concat() + &key
}

pub fn keyboard_help() -> Vec<String> {
    let documented = BINDINGS.iter().filter(|binding| !binding.help.is_empty());
    documented
        .map(|binding| {
            format!("  {:12} {}", name_of(binding.code, binding.modifiers), binding.help)
        })
        .collect()
}
