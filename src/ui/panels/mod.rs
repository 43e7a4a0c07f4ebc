//! One file for each panel. A panel draws a window and nothing else.

mod bits;
mod buckets;
mod clients;
pub mod code;
pub mod command;
mod deadlines;
pub mod departures;
mod frequency;
mod geo;
mod heap;
mod hyperloglog;
mod intset;
mod listpack;
mod lru;
mod memory;
pub mod narration;
mod pool;
mod probing;
mod quicklist;
pub mod reader;
pub mod replies;
pub mod sentence;
mod skip_list;
pub mod status;
mod string;
mod timers;
mod traffic;

use super::canvas::{Canvas, Drawing};
use super::theme::Tone;
use crate::trace::{Panel, Window};
use crate::words::text;

pub fn draw(view: Panel, canvas: &Canvas) -> Drawing {
    let Some(window) = view.slot().and_then(|slot| canvas.scene.window(slot)) else {
        let missing = canvas.scene.subject.filter(|subject| subject.holds.is_none());
        let missing = missing.map(|subject| {
            format!("{} does not exist, so there is no value to open.", text::name(&subject.key))
        });
        let (title, promise) = match view {
            Panel::Timers => {
                ("Timers", "Take a :lock, and its holders and their timers appear here.")
            }
            Panel::Traffic => ("Traffic", "Start :traffic zipf, and its hit rate appears here."),
            _ => (
                "Value",
                missing
                    .as_deref()
                    .unwrap_or("Touch a key, and the structure inside it appears here."),
            ),
        };
        return Drawing::new(title, Vec::new(), canvas.paragraph(promise, Tone::Faint));
    };
    let mut drawing = draw_window(window, canvas);
    if let Some(subject) = canvas.scene.subject.filter(|_| view == Panel::Value) {
        let kind = subject.holds.map_or("", |(kind, _)| kind);
        drawing.title = "Value";
        drawing
            .summary
            .insert(0, format!("{}: {kind}", text::squeeze(&text::name(&subject.key), 16)));
    }
    drawing
}

fn draw_window(window: &Window, canvas: &Canvas) -> Drawing {
    match window {
        Window::Table(window) => buckets::draw(window, canvas),
        Window::List(window) => lru::draw(window, canvas),
        Window::Frequency(window) => frequency::draw(window, canvas),
        Window::Pool(window) => pool::draw(window, canvas),
        Window::Heap(window) => heap::draw(window, canvas),
        Window::Deadlines(window) => deadlines::draw(window, canvas),
        Window::Memory(window) => memory::draw(window, canvas),
        Window::String(window) => string::draw(window, canvas),
        Window::Bits(window) => bits::draw(window, canvas),
        Window::HyperLogLog(window) => hyperloglog::draw(window, canvas),
        Window::Listpack(window) => listpack::draw(window, canvas),
        Window::Intset(window) => intset::draw(window, canvas),
        Window::Quicklist(window) => quicklist::draw(window, canvas),
        Window::Probing(window) => probing::draw(window, canvas),
        Window::SkipList(window) => skip_list::draw(window, canvas),
        Window::Geo(window) => geo::draw(window, canvas),
        Window::Clients(window) => clients::draw(window, canvas),
        Window::Timers(window) => timers::draw(window, canvas),
        Window::Entry(_) => Drawing::default(),
        Window::Traffic(window) => traffic::draw(window, canvas),
    }
}

macro_rules! titles {
    ($($panel:ident: $names:tt, $title:expr, $slot:expr, $windows:tt;)*) => {
        #[allow(dead_code)]
        pub fn title(panel: Panel) -> crate::words::Message {
            use crate::words::msg;
            match panel {
                $(Panel::$panel => $title,)*
            }
        }
    };
}
crate::trace::panel_table!(titles);
