//! Where each pane goes. The five main panes keep their places whatever is happening.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::script::directive::View;
use crate::trace::Panel;

/// From this size up, the replies get a column of their own.
const WIDE: (u16, u16) = (100, 30);
/// Below this, only the prompt and the replies fit.
pub const SMALLEST: (u16, u16) = (48, 16);
/// Four lines of replies, or five of narration when a lesson shares the row.
const REPLIES_ROWS: u16 = 7;
const CODE_COLUMNS: u16 = 44;

#[derive(Debug, Default)]
pub struct Places {
    pub panes: Vec<(Panel, Rect)>,
    pub narration: Option<Rect>,
    /// What help covers.
    pub stage: Rect,
    pub sentence: Rect,
    pub command: Rect,
    pub status: Rect,
    pub is_cramped: bool,
}

pub struct Wishes {
    pub view: View,
    /// A panel that deserves any spare room just now.
    pub aside: Option<Panel>,
    pub has_narration: bool,
    pub is_stepping: bool,
}

pub fn arrange(area: Rect, wishes: &Wishes) -> Places {
    let is_cramped = area.width < SMALLEST.0 || area.height < SMALLEST.1;
    let rows =
        |wanted: u16, from_height: u16| Length(if area.height >= from_height { wanted } else { 0 });
    let [stage, sentence, command, status] =
        Layout::vertical([Fill(1), rows(2, 10), Length(area.height.min(3)), rows(1, 4)])
            .areas(area);
    let mut places = Places { stage, sentence, command, status, is_cramped, ..Places::default() };
    if is_cramped {
        places.panes.push((Panel::Replies, stage));
    } else if area.width >= WIDE.0 && area.height >= WIDE.1 {
        arrange_wide(&mut places, wishes);
    } else {
        arrange_narrow(&mut places, wishes);
    }
    places
}

fn arrange_wide(places: &mut Places, wishes: &Wishes) {
    let [stage, narration] =
        Layout::vertical([Fill(1), Length(if wishes.has_narration { 5 } else { 0 })])
            .areas(places.stage);
    places.narration = wishes.has_narration.then_some(narration);
    if wishes.view == View::One(Panel::Replies) {
        return places.panes.push((Panel::Replies, stage));
    }
    let [left, right] =
        Layout::horizontal([Length(CODE_COLUMNS.max(stage.width / 3)), Fill(1)]).areas(stage);
    let aside = match wishes.view {
        View::All => {
            wishes.aside.or(Some(if wishes.is_stepping { Panel::Code } else { Panel::Memory }))
        }
        view => (wishes.is_stepping && view != View::One(Panel::Code)).then_some(Panel::Code),
    };
    let [replies, below] =
        Layout::vertical([Fill(1), Length(aside.map_or(0, |_| (left.height / 2).max(12)))])
            .areas(left);
    places.panes.push((Panel::Replies, replies));
    places.panes.extend(aside.map(|view| (view, below)));
    if wishes.view == View::All {
        let order_rows =
            if right.height >= 40 { right.height / 5 } else { 5 + u16::from(right.height >= 30) };
        let thirds: [Rect; 3] =
            Layout::vertical([Fill(1), Length(order_rows), Fill(1)]).areas(right);
        places.panes.extend([Panel::Buckets, Panel::Lru, Panel::Heap].into_iter().zip(thirds));
    } else {
        places.panes.extend(wishes.view.large_panels().map(|panel| (panel, right)));
    }
}

fn arrange_narrow(places: &mut Places, wishes: &Wishes) {
    let [top, bottom] =
        Layout::vertical([Fill(1), Length(REPLIES_ROWS.min(places.stage.height / 2))])
            .areas(places.stage);
    let aside = match wishes.view {
        _ if wishes.has_narration => None,
        View::All => wishes.aside.or(wishes.is_stepping.then_some(Panel::Code)),
        view => (wishes.is_stepping && view != View::One(Panel::Code)).then_some(Panel::Code),
    };
    let shared = if wishes.has_narration || aside.is_some() { bottom.width * 3 / 5 } else { 0 };
    let [replies, beside] = Layout::horizontal([Fill(1), Length(shared)]).areas(bottom);
    places.narration = wishes.has_narration.then_some(beside);
    places.panes.extend(aside.map(|view| (view, beside)));
    match wishes.view {
        View::One(Panel::Replies) => {
            places.panes.push((Panel::Replies, if shared == 0 { places.stage } else { top }))
        }
        View::All => {
            let thirds: [Rect; 3] = Layout::horizontal([Fill(30), Fill(23), Fill(27)]).areas(top);
            places.panes.extend([Panel::Buckets, Panel::Lru, Panel::Heap].into_iter().zip(thirds));
            places.panes.push((Panel::Replies, replies));
        }
        View::One(view) | View::Two(view, _) => {
            places.panes.extend([(view, top), (Panel::Replies, replies)])
        }
    }
}
