//! Each key, what it does, and its line of help.

use super::event::KeyCode::{
    BackTab, Backspace, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up,
};
use super::event::{KeyCode, KeyEvent, KeyModifiers};
use crate::words::{Message, msg};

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

type Key = (KeyModifiers, KeyCode);

struct Binding {
    /// The usual key first.
    keys: &'static [Key],
    action: Action,
    help: Message,
}

const fn bind(keys: &'static [Key], action: Action, help: Message) -> Binding {
    Binding { keys, action, help }
}

pub(super) const PLAIN: KeyModifiers = KeyModifiers::NONE;
pub(super) const CTRL: KeyModifiers = KeyModifiers::CONTROL;
pub(super) const ALT: KeyModifiers = KeyModifiers::ALT;
/// A browser keeps Ctrl-T, Ctrl-N and Ctrl-W for itself, so there they take Alt. P goes with N.
pub(super) const CTRL_OR_ALT: KeyModifiers = if crate::IS_IN_A_PAGE { ALT } else { CTRL };
const SHIFT: KeyModifiers = KeyModifiers::SHIFT;

#[rustfmt::skip]
const BINDINGS: &[Binding] = &[
    bind(&[(PLAIN, Enter)], Action::Submit, msg!("keyboard-submit")),
    bind(&[(PLAIN, Tab)], Action::Complete, msg!("keyboard-complete")),
    bind(&[(SHIFT, BackTab)], Action::CompleteBackwards, msg!("keyboard-complete-backwards")),
    bind(&[(PLAIN, Up)], Action::Older, msg!("keyboard-older")),
    bind(&[(PLAIN, Down)], Action::Newer, msg!("keyboard-newer")),
    bind(&[(CTRL, Char('r'))], Action::Search, msg!("keyboard-search")),
    bind(&[(PLAIN, PageUp)], Action::Back, msg!("keyboard-back")),
    bind(&[(PLAIN, PageDown)], Action::Forward, msg!("keyboard-forward")),
    bind(&[(CTRL_OR_ALT, Char('p'))], Action::BackCommand, msg!("keyboard-back-command")),
    bind(&[(CTRL_OR_ALT, Char('n'))], Action::ForwardCommand, msg!("keyboard-forward-command")),
    bind(&[(PLAIN, Esc)], Action::Escape, msg!("keyboard-escape")),
    bind(&[(CTRL, Char('z'))], Action::Undo, msg!("keyboard-undo")),
    bind(&[(CTRL, Char('s'))], Action::TogglePause, msg!("keyboard-pause")),
    bind(&[(CTRL_OR_ALT, Char('t'))], Action::NextView, msg!("keyboard-next-view")),
    // Terminal.app sends Shift-Up and Shift-Down without the Shift.
    bind(&[(SHIFT, Up), (CTRL, Char('o'))], Action::ScrollReplies(-3), msg!("keyboard-replies-up")),
    bind(&[(SHIFT, Down), (CTRL, Char('g'))], Action::ScrollReplies(3), msg!("keyboard-replies-down")),
    bind(&[(SHIFT, Left)], Action::ScrollPanels(-4), msg!("keyboard-panels-back")),
    bind(&[(SHIFT, Right)], Action::ScrollPanels(4), msg!("keyboard-panels-on")),
    bind(&[(CTRL, Char('l'))], Action::Clear, msg!("keyboard-clear")),
    bind(&[(CTRL, Char('u'))], Action::DeleteToStart, msg!("keyboard-delete-to-start")),
    bind(&[(CTRL, Char('d'))], Action::EndOfInput, msg!("keyboard-end-of-input")),
    bind(&[(CTRL, Char('c'))], Action::Quit, msg!("keyboard-quit")),
];

/// The keys that go to the prompt, where most act as they do in a shell.
#[rustfmt::skip]
const EDITING: &[(&[Key], Message)] = &[
    (&[(PLAIN, Char(' ')), (PLAIN, Right)], msg!("keyboard-space")),
    (&[(PLAIN, Left)], msg!("keyboard-left")),
    (&[(CTRL, Char('a')), (CTRL, Char('e'))], msg!("keyboard-line-ends")),
    (&[(ALT, Left), (ALT, Right)], msg!("keyboard-move-by-word")),
    (&[(CTRL_OR_ALT, Char('w')), (CTRL, Char('k'))], msg!("keyboard-delete-word-or-rest")),
    (&[(CTRL, Char('y'))], msg!("keyboard-yank")),
    (&[(PLAIN, Char('?'))], msg!("keyboard-legend")),
];

/// One form for a key that terminals send in several.
pub(super) fn normalized(key: &KeyEvent) -> Key {
    match (key.modifiers, key.code) {
        // Windows sends a pasted line feed as Ctrl-Enter, and Unix as Ctrl-J.
        (_, Enter) => (PLAIN, Enter),
        (_, BackTab) => (SHIFT, BackTab),
        // AltGr arrives as Ctrl and Alt together on Windows.
        (held, Char(typed)) if held.contains(CTRL | ALT) && !typed.is_ascii_alphabetic() => {
            (PLAIN, Char(typed))
        }
        // With Caps Lock on, Windows sends the capital letter.
        (held, Char(letter)) if held.intersects(CTRL | ALT) => {
            match (held - SHIFT, letter.to_ascii_lowercase()) {
                (CTRL, 'j' | 'm') => (PLAIN, Enter),
                (CTRL, 'h') => (PLAIN, Backspace),
                (held, letter) => (held, Char(letter)),
            }
        }
        (_, Char(typed)) => (PLAIN, Char(typed)),
        other => other,
    }
}

pub fn action_of(key: &KeyEvent) -> Option<Action> {
    let key = normalized(key);
    BINDINGS.iter().find(|binding| binding.keys.contains(&key)).map(|binding| binding.action)
}

/// As it is printed on the keyboard, so the same in every language.
pub fn name_of(code: KeyCode, modifiers: KeyModifiers) -> String {
    let (modifiers, code) = normalized(&KeyEvent::new(code, modifiers));
    let held = [(CTRL, "Ctrl-"), (ALT, "Alt-"), (SHIFT, "Shift-")]
        .map(|(modifier, name)| if modifiers.contains(modifier) { name } else { "" });
    let key = match code {
        Char(' ') => "Space".to_owned(),
        Char(letter) => letter.to_uppercase().to_string(),
        BackTab => "Tab".to_owned(),
        other => format!("{other:?}"),
    };
    held.concat() + &key
}

/// Each row of help: the names of its keys, such as `Shift-Up, Ctrl-O`, and what they do.
pub fn keys_and_help() -> Vec<(String, &'static Message)> {
    let actions = BINDINGS.iter().map(|binding| (binding.keys, &binding.help));
    let rows = actions.chain(EDITING.iter().map(|(keys, help)| (*keys, help)));
    rows.map(|(keys, help)| {
        let names: Vec<String> = keys.iter().map(|&(held, code)| name_of(code, held)).collect();
        (names.join(", "), help)
    })
    .collect()
}

pub fn keyboard_help() -> Vec<String> {
    let rows = keys_and_help();
    let column = rows.iter().map(|(keys, _)| keys.len()).max().unwrap_or(0);
    rows.iter().map(|(keys, help)| format!("  {keys:column$}  {help}")).collect()
}
