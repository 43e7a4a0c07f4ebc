//! What clicks and the wheel do. Each has a directive that does the same.

use super::app::App;
use super::diagram::Point;
use super::event::{MouseEvent, MouseEventKind};
use super::frame::Content;
use crate::script::Directive;
use crate::script::directive::View;
use crate::trace::{Label, Panel};
use crate::workbench::Side;

const ROWS_PER_NOTCH: isize = 2;

impl App {
    /// Returns whether it was an event that can change the screen.
    pub(super) fn use_mouse(&mut self, mouse: &MouseEvent) -> bool {
        let cell = Point::from((mouse.column.into(), mouse.row.into()));
        let panes = self.motion.resting().map_or(&[][..], |screen| &screen.panes);
        let Some(pane) = panes.iter().find(|pane| pane.area.contains(cell)) else { return false };
        let (content, key, is_on_title) =
            (pane.content, pane.key_at(cell), pane.has_title_at(cell));
        let target = pane.target_at(cell).map(str::to_owned);
        let side = pane.side.unwrap_or(Side::First);
        let rows =
            if mouse.kind == MouseEventKind::ScrollUp { -ROWS_PER_NOTCH } else { ROWS_PER_NOTCH };
        let is_click = mouse.kind == MouseEventKind::Click && self.overwriting.is_none();
        let is_wheel = matches!(mouse.kind, MouseEventKind::ScrollUp | MouseEventKind::ScrollDown);
        match (content, key) {
            (Content::Reader, _) if is_wheel => self.scroll_reader(rows),
            (Content::Panel(panel), _) if is_wheel => self.scroll(Some(panel), rows),
            _ if is_click && self.takes_click_as_answer(content, key, target.as_deref()) => {}
            (Content::Reader, _) if is_click && target.is_some() => self.pick(target),
            (Content::Panel(Panel::Replies), _) if is_click && target.is_some() => target
                .and_then(|it| it.parse().ok())
                .into_iter()
                .for_each(|it| self.open_command(it)),
            (Content::Panel(Panel::Entry), _) if is_click && target.is_some() => {
                self.visit(side, target.and_then(|chapter| chapter.parse().ok()))
            }
            (_, Some(key)) if is_click => self.click_key(&key),
            (Content::Panel(panel), _) if is_click && is_on_title => {
                let view = if self.workbench.view() == View::of(panel) {
                    View::All
                } else {
                    View::of(panel)
                };
                self.shortcut(Directive::View(view), ":view");
            }
            _ => return false,
        }
        self.motion.finish();
        true
    }

    fn click_key(&mut self, key: &Label) {
        self.presenter.hold();
        self.inspect(key);
    }
}
