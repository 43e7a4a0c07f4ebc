//! A terminal's events, as the screen's own.

use crossterm::event as terminal;

use crate::ui::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};

/// `None` for an event that the screen has no use for.
pub fn translate(event: terminal::Event) -> Option<Event> {
    match event {
        // Windows also reports releases, which would make each key act twice.
        terminal::Event::Key(key) if !key.is_release() => {
            Some(Event::Key(KeyEvent::new(code_of(key.code), modifiers_of(key.modifiers))))
        }
        terminal::Event::Mouse(terminal::MouseEvent { kind, column, row, .. }) => {
            Some(Event::Mouse(MouseEvent { kind: kind_of(kind)?, column, row }))
        }
        terminal::Event::Paste(text) => Some(Event::Paste(text)),
        terminal::Event::Resize(..) => Some(Event::Resize),
        _ => None,
    }
}

fn code_of(code: terminal::KeyCode) -> KeyCode {
    use terminal::KeyCode::*;
    match code {
        Char(typed) => KeyCode::Char(typed),
        Enter => KeyCode::Enter,
        Tab => KeyCode::Tab,
        BackTab => KeyCode::BackTab,
        Backspace => KeyCode::Backspace,
        Delete => KeyCode::Delete,
        Esc => KeyCode::Esc,
        Left => KeyCode::Left,
        Right => KeyCode::Right,
        Up => KeyCode::Up,
        Down => KeyCode::Down,
        Home => KeyCode::Home,
        End => KeyCode::End,
        PageUp => KeyCode::PageUp,
        PageDown => KeyCode::PageDown,
        _ => KeyCode::Other,
    }
}

fn modifiers_of(held: terminal::KeyModifiers) -> KeyModifiers {
    let pairs = [
        (terminal::KeyModifiers::SHIFT, KeyModifiers::SHIFT),
        (terminal::KeyModifiers::CONTROL, KeyModifiers::CONTROL),
        (terminal::KeyModifiers::ALT, KeyModifiers::ALT),
    ];
    pairs.into_iter().filter(|(theirs, _)| held.contains(*theirs)).map(|(_, ours)| ours).collect()
}

fn kind_of(kind: terminal::MouseEventKind) -> Option<MouseEventKind> {
    match kind {
        terminal::MouseEventKind::Down(terminal::MouseButton::Left) => Some(MouseEventKind::Click),
        terminal::MouseEventKind::ScrollUp => Some(MouseEventKind::ScrollUp),
        terminal::MouseEventKind::ScrollDown => Some(MouseEventKind::ScrollDown),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_release_does_not_type_again() {
        let x = |kind| {
            let (code, held) = (terminal::KeyCode::Char('x'), terminal::KeyModifiers::NONE);
            translate(terminal::Event::Key(terminal::KeyEvent::new_with_kind(code, held, kind)))
        };
        assert_eq!(x(terminal::KeyEventKind::Press), Some(Event::Key(KeyCode::Char('x').into())));
        assert_eq!(x(terminal::KeyEventKind::Release), None);
    }
}
