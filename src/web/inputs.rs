//! What each input from the page does.

use serde_json::Value;

use super::sharing::SESSION_NAME;
use super::store::Scope;
use super::{Page, read_bytes, text_of};
use crate::practice::{ProblemSet, USUAL_COUNT};
use crate::script::Directive;
use crate::ui::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use crate::ui::{FileKind, Theme};
use crate::words::{Language, Message, msg};

impl Page {
    /// An error is for the visitor to read.
    pub(super) fn take(&mut self, input: &Value) -> Result<(), Message> {
        let text = |name: &str| text_of(&input[name]);
        if let Some(event) = event_of(input) {
            return self.receive(event);
        }
        // Keys that came before this input act before it.
        self.handle_events();
        self.invalidate();
        match text("type") {
            "resize" => {
                self.display.resize(cells(&input["columns"]), cells(&input["rows"]));
                self.receive(Event::Resize)?
            }
            "theme" => {
                self.set_theme(if input["isDark"] == true { Theme::Dark } else { Theme::Light })
            }
            "language" => text("code").parse::<Language>()?.choose(),
            "button" => self.push_button(text("name"))?,
            "link" => self.open_link(input)?,
            "file" => self.open_file(text("name"), read_bytes(text("bytes")))?,
            "practice" => {
                let seed = input["drawnSeed"].as_u64().unwrap_or_default();
                self.practise(ProblemSet::new(text("topic"), seed, USUAL_COUNT)?)?
            }
            "sheet" => self.download_sheet(text("key"), text("student").trim())?,
            "stored" => {
                let value = input["value"].as_str().map(str::to_owned);
                self.store.note(Scope::Browser, text("key"), value)
            }
            _ => {}
        }
        Ok(())
    }

    fn receive(&mut self, event: Event) -> Result<(), Message> {
        if self.showing.desk.is_some() {
            return self.hand_to_desk(&event);
        }
        self.turns.receive([event], &mut self.app);
        Ok(())
    }

    fn set_theme(&mut self, theme: Theme) {
        self.options.look.theme = theme;
        self.app.set_theme(theme);
        self.showing.desk.iter_mut().for_each(|desk| desk.set_theme(theme));
    }

    fn push_button(&mut self, name: &str) -> Result<(), Message> {
        match name {
            "tour" => self.play("tour")?,
            "lessons" => {
                if self.showing.desk.is_some() {
                    self.leave();
                }
                self.app.push_button(Directive::Lessons, ":lessons");
            }
            "keys" if self.showing.desk.is_none() => self.app.show_keys(),
            "leave" => self.leave(),
            "share" => self.offer_links(),
            "answers" => self.list_sheets(),
            "save" if self.showing.desk.is_some() => return Err(msg!("page-nothing-to-save")),
            "save" => {
                let saved = self.save(FileKind::Session, SESSION_NAME)?;
                self.app.report(Ok(saved));
            }
            _ => {}
        }
        Ok(())
    }
}

fn event_of(input: &Value) -> Option<Event> {
    let mouse = |kind| {
        Event::Mouse(MouseEvent {
            kind,
            column: cells(&input["column"]),
            row: cells(&input["row"]),
        })
    };
    Some(match text_of(&input["type"]) {
        "key" => Event::Key(KeyEvent::new(code_of(text_of(&input["key"])), modifiers_of(input))),
        "paste" => Event::Paste(text_of(&input["text"]).to_owned()),
        "click" => mouse(MouseEventKind::Click),
        "scroll-up" => mouse(MouseEventKind::ScrollUp),
        "scroll-down" => mouse(MouseEventKind::ScrollDown),
        _ => return None,
    })
}

fn cells(count: &Value) -> u16 {
    count.as_u64().unwrap_or_default().try_into().unwrap_or(u16::MAX)
}

/// A key comes as its character, or as the name of its [`KeyCode`].
fn code_of(key: &str) -> KeyCode {
    use KeyCode::*;
    const NAMED: [KeyCode; 14] = [
        Enter, Tab, BackTab, Backspace, Delete, Esc, Left, Right, Up, Down, Home, End, PageUp,
        PageDown,
    ];
    let named = || NAMED.into_iter().find(|code| format!("{code:?}") == key);
    key.parse().ok().map(Char).or_else(named).unwrap_or(Other)
}

fn modifiers_of(input: &Value) -> KeyModifiers {
    let names = [
        ("shift", KeyModifiers::SHIFT),
        ("ctrl", KeyModifiers::CONTROL),
        ("alt", KeyModifiers::ALT),
    ];
    names.into_iter().filter(|(name, _)| input[name] == true).map(|(_, held)| held).collect()
}
