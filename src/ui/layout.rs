//! Where each pane goes. The five main panes keep their places whatever is happening; only a pane
//! that is mostly blank lends room, and only to one that leaves things out.

use super::diagram::Area;
use crate::script::directive::View;
use crate::trace::Panel;

/// From this size up, the replies get a column of their own.
const WIDE: (i32, i32) = (100, 30);
/// Below this, only the prompt and the replies fit.
const SMALLEST: (i32, i32) = (48, 16);
/// Five lines of replies, code or narration.
const NARROW_FOOT_ROWS: i32 = 7;
const WIDE_NARRATION_ROWS: i32 = 5;
/// A lower stage has no room for the replies under an entry and its story.
const ENTRY_AND_REPLIES_ROWS: i32 = 42;
const CODE_COLUMNS: i32 = 43;
/// A title, and the line that says what an empty panel will show.
const LEAST_COLUMNS: i32 = 18;
const MAIN_PANELS: [Panel; 3] = [Panel::Buckets, Panel::Lru, Panel::Heap];

#[derive(Debug, Default)]
pub struct Places {
    pub panes: Vec<(Panel, Area)>,
    pub narration: Option<Area>,
    /// What help covers.
    pub stage: Area,
    pub sentence: Area,
    pub command: Area,
    pub status: Area,
    pub is_cramped: bool,
}

/// How a panel would fare in a pane of some size.
pub enum Need {
    /// It has nothing to draw, or needs no more rows than this.
    Little {
        rows: i32,
        is_empty: bool,
    },
    Enough,
    More,
}

pub struct Wishes<'a> {
    pub view: View,
    /// A panel that deserves any spare room just now.
    pub aside: Option<Panel>,
    pub has_narration: bool,
    pub is_stepping: bool,
    pub need: &'a dyn Fn(Panel, Area) -> Need,
}

impl Area {
    pub(super) fn cut_bottom(&mut self, rows: i32) -> Self {
        let height = rows.clamp(0, self.height);
        self.height -= height;
        Self { y: self.bottom(), height, ..*self }
    }

    pub(super) fn cut_top(&mut self, rows: i32) -> Self {
        let top = Self { height: rows.clamp(0, self.height), ..*self };
        (self.y, self.height) = (top.bottom(), self.height - top.height);
        top
    }

    pub(super) fn cut_left(&mut self, columns: i32) -> Self {
        let left = Self { width: columns.clamp(0, self.width), ..*self };
        (self.x, self.width) = (left.right(), self.width - left.width);
        left
    }
}

/// The parts that every view has.
pub fn outline(screen: Area) -> Places {
    let mut stage = screen;
    let status = stage.cut_bottom((screen.height >= 4).into());
    let command = stage.cut_bottom(3);
    let sentence = stage.cut_bottom(if screen.height >= 10 { 2 } else { 0 });
    let is_cramped = screen.width < SMALLEST.0 || screen.height < SMALLEST.1;
    Places { stage, sentence, command, status, is_cramped, ..Places::default() }
}

pub fn arrange(screen: Area, wishes: &Wishes) -> Places {
    let mut places = outline(screen);
    let is_wide = screen.width >= WIDE.0 && screen.height >= WIDE.1;
    match wishes.view {
        _ if places.is_cramped => places.panes.push((Panel::Replies, places.stage)),
        View::All if is_wide => all_beside_replies(&mut places, wishes),
        View::All => all_above_replies(&mut places, wishes),
        _ => large(&mut places, wishes, is_wide),
    }
    places
}

fn all_beside_replies(places: &mut Places, wishes: &Wishes) {
    let mut right = places.stage;
    places.narration = wishes.has_narration.then(|| right.cut_bottom(WIDE_NARRATION_ROWS));
    let mut left = right.cut_left(CODE_COLUMNS.max(right.width * 3 / 10));
    let aside = left.cut_bottom((left.height / 2).max(12));
    let usual_aside = if wishes.is_stepping { Panel::Code } else { Panel::Memory };
    places.panes.extend([(Panel::Replies, left), (wishes.aside.unwrap_or(usual_aside), aside)]);
    // The sixth row parts the list from its gauge.
    let order_rows = (right.height / 5).max(if right.height >= 25 { 6 } else { 5 });
    let expiry_rows = (right.height - order_rows) / 2;
    let rows = [right.height - order_rows - expiry_rows, order_rows, expiry_rows];
    stack(places, &MAIN_PANELS, &rows, right, wishes);
}

fn all_above_replies(places: &mut Places, wishes: &Wishes) {
    let mut top = places.stage;
    let mut replies = top.cut_bottom(NARROW_FOOT_ROWS.min(top.height / 2));
    let aside = wishes.aside.or(wishes.is_stepping.then_some(Panel::Code));
    if wishes.has_narration || aside.is_some() {
        let kept = replies.cut_left(replies.width * 2 / 5);
        let beside = std::mem::replace(&mut replies, kept);
        match aside.filter(|_| !wishes.has_narration) {
            Some(panel) => places.panes.push((panel, beside)),
            None => places.narration = Some(beside),
        }
    }
    places.panes.push((Panel::Replies, replies));
    let (buckets, order) = (top.width * 31 / 80, top.width * 21 / 80);
    let mut widths = [buckets, order, top.width - buckets - order];
    let needs =
        [0, 1, 2].map(|at| (wishes.need)(MAIN_PANELS[at], Area { width: widths[at], ..top }));
    lend(&mut widths, &needs, |need| {
        matches!(need, Need::Little { is_empty: true, .. }).then_some(LEAST_COLUMNS)
    });
    places.panes.extend(MAIN_PANELS.into_iter().zip(widths.map(|width| top.cut_left(width))));
}

/// One or two panels across the whole width, above a row for the lesson, the code and the replies.
fn large(places: &mut Places, wishes: &Wishes, is_wide: bool) {
    let (view, mut top) = (wishes.view, places.stage);
    let has_code = (wishes.is_stepping
        || (!wishes.has_narration && !view.shows_large(Panel::Replies)))
        && ![Panel::Code, Panel::Entry, Panel::Keys].iter().any(|&panel| view.shows_large(panel));
    let gives_way = view.shows_large(Panel::Entry) || (has_code && wishes.has_narration);
    let has_room = is_wide
        && (wishes.has_narration
            || !view.shows_large(Panel::Entry)
            || top.height >= ENTRY_AND_REPLIES_ROWS);
    let has_replies = !view.shows_large(Panel::Replies) && (has_room || !gives_way);
    let rows =
        if is_wide { (top.height * 3 / 10).min(12) } else { NARROW_FOOT_ROWS.min(top.height / 2) };
    let mut foot =
        top.cut_bottom(if wishes.has_narration || has_code || has_replies { rows } else { 0 });
    let mut beside = Vec::from_iter(has_code.then_some(Panel::Code));
    if wishes.has_narration {
        let share = if is_wide { foot.width * 2 / 5 } else { foot.width * 3 / 5 };
        let others = foot.cut_left(if has_code || has_replies { foot.width - share } else { 0 });
        places.narration = Some(std::mem::replace(&mut foot, others));
    }
    if has_replies {
        beside.insert(0, Panel::Replies);
    }
    let code_columns =
        if is_wide && wishes.has_narration { CODE_COLUMNS } else { (foot.width * 3 / 5).min(64) };
    for (index, &panel) in beside.iter().enumerate() {
        let is_last = index + 1 == beside.len();
        places
            .panes
            .push((panel, foot.cut_left(foot.width - if is_last { 0 } else { code_columns })));
    }
    match view {
        View::Two(first, second) if is_wide => stack(
            places,
            &[first, second],
            &[top.height - top.height / 2, top.height / 2],
            top,
            wishes,
        ),
        View::Two(first, second) => {
            places.panes.extend([(first, top.cut_left(top.width / 2)), (second, top)])
        }
        _ => places.panes.extend(view.large_panels().map(|panel| (panel, top))),
    }
}

fn stack(places: &mut Places, panels: &[Panel], rows: &[i32], mut room: Area, wishes: &Wishes) {
    let need = |(&panel, &height)| (wishes.need)(panel, Area { height, ..room });
    let needs: Vec<Need> = panels.iter().zip(rows).map(need).collect();
    let mut rows = rows.to_vec();
    lend(&mut rows, &needs, |need| match need {
        Need::Little { rows, .. } => Some(*rows),
        _ => None,
    });
    places.panes.extend(panels.iter().zip(rows).map(|(&panel, rows)| (panel, room.cut_top(rows))));
}

/// Shrinks each pane that can make do with less, and shares what that frees among those in need.
fn lend(sizes: &mut [i32], needs: &[Need], least: impl Fn(&Need) -> Option<i32>) {
    let needy: Vec<usize> =
        (0..needs.len()).filter(|&at| matches!(needs[at], Need::More)).collect();
    let mut borrowers = needy.iter().cycle();
    for (lender, need) in needs.iter().enumerate() {
        let spare = least(need).map_or(0, |least| sizes[lender] - least);
        for &borrower in borrowers.by_ref().take(spare.max(0) as usize) {
            sizes[lender] -= 1;
            sizes[borrower] += 1;
        }
    }
}
