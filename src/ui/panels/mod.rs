//! One file for each panel. A panel lays out a window, and does nothing else.
//!
//! `trace/panel.rs` has the table that says which module draws which window.

mod bits;
mod buckets;
mod clients;
pub mod code;
pub mod command;
mod deadlines;
pub mod departures;
mod entry;
mod event_loop;
mod frequency;
mod geo;
mod heap;
mod hyperloglog;
mod intset;
mod legend;
mod listpack;
mod lru;
mod memory;
pub mod narration;
mod origin;
mod parts;
mod pool;
mod prefixes;
mod probing;
mod quicklist;
pub mod reader;
pub mod replies;
pub mod sentence;
mod set;
mod skip_list;
pub mod status;
mod stream;
mod string;
mod strip;
mod timers;
mod traffic;

use ratatui::text::Span;

use super::pane::{Pane, Picture};
use super::theme::Tone;
use crate::trace::keyspace::KeyEvent;
use crate::trace::{Event, Panel, Scene, Window, panel_table};
use crate::words::{Message, msg};

macro_rules! titles_and_drawings {
    ($($panel:ident: $names:tt, $title:expr, $slot:expr, [$($variant:ident($window:ty) by $module:ident),*];)*) => {
        fn own_title(panel: Panel) -> Message {
            match panel {
                $(Panel::$panel => $title,)*
            }
        }

        fn draw_window(window: &Window, pane: &Pane) -> Picture {
            match window {
                $($(Window::$variant(window) => $module::draw(window, pane),)*)*
            }
        }
    };
}

panel_table!(titles_and_drawings);

fn window_in(place: Panel, scene: &Scene) -> Option<&Window> {
    scene.window(place.slot()?)
}

/// That of the panel which now stands in this place.
pub fn title(place: Panel, scene: &Scene) -> Message {
    own_title(window_in(place, scene).map_or(place, Window::panel))
}

/// What follows the Value panel's title: whose value it is, and of what type.
pub fn subject(place: Panel, pane: &Pane) -> Vec<Span<'static>> {
    let subject = pane.scene.subject.filter(|_| place == Panel::Value);
    let Some((key, (kind, _))) = subject.and_then(|subject| Some((subject.key, subject.holds?)))
    else {
        return Vec::new();
    };
    let chip = pane.key(&key).marked(None).within(pane.width / 3);
    [vec![Span::raw(" ")], chip.spans(), vec![Tone::Plain.on(format!(" {kind}"))]].concat()
}

pub fn draw(place: Panel, pane: &Pane) -> Picture {
    if let Some(window) = window_in(place, pane.scene) {
        return draw_window(window, pane);
    }
    let released = pane.steps.iter().rev().find_map(|step| match step.event {
        Event::Key(KeyEvent::Released { key, .. }) => Some(key),
        _ => None,
    });
    // In the middle of a command, a key with no value yet may still be found.
    let absent =
        pane.scene.subject.filter(|subject| subject.holds.is_none() && pane.event.is_none());
    let promise = match (place, absent.map(|subject| subject.key).or(released)) {
        (Panel::Timers, _) => msg!("promise-timers"),
        (Panel::Traffic, _) => msg!("promise-traffic"),
        (Panel::Clients, _) => msg!("promise-clients"),
        (Panel::Keys, _) => msg!("keys-not-counted"),
        (Panel::Entry, _) => msg!("promise-entry"),
        (_, Some(missing)) => msg!("promise-value-missing", key = missing),
        (_, None) => msg!("promise-value"),
    };
    Picture::new(Vec::new(), pane.promise(promise))
}
