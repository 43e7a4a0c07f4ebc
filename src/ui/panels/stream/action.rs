//! What the command has done to this stream so far, and so what stands out.

use crate::narration::steps::Mark;
use crate::trace::stream::{GroupAction, GroupEvent, LogEvent, StreamId, StreamWindow};
use crate::trace::{Event, Label};
use crate::ui::pane::Pane;

pub struct Action<'a> {
    /// The command's events in this stream, the latest last.
    events: Vec<&'a Event>,
    /// The ID to keep in view.
    pub focus: StreamId,
}

/// The entry that an event is about, and how it marks it.
fn entry_of(event: &Event) -> Option<(StreamId, Option<Mark>)> {
    use {GroupAction as Group, LogEvent as Log};
    Some(match *event {
        Event::Log(Log::Appended { id, .. } | Log::PackAdded { id, .. }) => (id, Some(Mark::New)),
        Event::Log(Log::Read { id, .. }) => (id, Some(Mark::Touched)),
        Event::Log(Log::Passed { id, .. }) => (id, Some(Mark::Other)),
        Event::Log(Log::Flagged { id, .. } | Log::PackDropped { base: id, .. }) => (id, None),
        Event::Group(GroupEvent { action, .. }) => match action {
            Group::Delivered { id, .. }
            | Group::Reread { id, .. }
            | Group::Acknowledged { id, .. }
            | Group::Claimed { id, .. } => (id, Some(Mark::Touched)),
            Group::TooFresh { id, .. } => (id, Some(Mark::Other)),
            Group::Created { cursor } | Group::CursorSet { cursor } => (cursor, None),
            _ => return None,
        },
        _ => return None,
    })
}

impl<'a> Action<'a> {
    pub fn of(stream: &StreamWindow, pane: &Pane<'a>) -> Self {
        let key = pane.scene.subject.map(|subject| subject.key);
        let own = pane.steps.iter().filter(|step| step.subject.map(|subject| subject.key) == key);
        let events = own.map(|step| &step.event);
        let events: Vec<_> =
            events.filter(|it| matches!(it, Event::Log(_) | Event::Group(_))).collect();
        let last_entry = events.iter().rev().find_map(|event| entry_of(event));
        let focus = stream.focus.or(last_entry.map(|(id, _)| id)).unwrap_or(StreamId::MAX);
        Self { events, focus }
    }

    fn latest(&self) -> Option<&'a Event> {
        self.events.last().copied()
    }

    pub fn in_log(&self) -> Option<LogEvent> {
        if let Event::Log(event) = self.latest()? { Some(*event) } else { None }
    }

    pub fn in_group(&self, name: Label) -> Option<GroupAction> {
        match self.latest()? {
            Event::Group(event) if event.group == name => Some(event.action),
            _ => None,
        }
    }

    /// A walk leaves no mark on the entries that it has passed.
    pub fn mark_of(&self, id: StreamId) -> Option<Mark> {
        let marks = self.events.iter().rev().map(|event| entry_of(event)).enumerate();
        let own = marks.filter_map(|(age, entry)| Some((age, entry.filter(|it| it.0 == id)?.1?)));
        own.filter(|&(age, mark)| age == 0 || mark != Mark::Other).map(|(_, mark)| mark).next()
    }

    pub fn is_on_pack(&self, base: StreamId) -> bool {
        match self.in_log() {
            Some(LogEvent::PackAdded { id, .. }) => id == base,
            Some(LogEvent::PackFull { base: own, .. } | LogEvent::PackSpared { base: own, .. }) => {
                own == base
            }
            _ => false,
        }
    }

    /// Whether the edge that carries `path[start..]` has just been written or followed.
    pub fn is_on_edge(&self, path: &[u8], start: usize) -> bool {
        let leads_to = |id: StreamId| id.number().to_be_bytes().starts_with(path);
        match self.in_log() {
            Some(LogEvent::Followed { base, depth, .. }) => leads_to(base) && path.len() <= depth,
            Some(LogEvent::PackAdded { id, depth }) => leads_to(id) && start == depth,
            Some(LogEvent::EdgeSplit { id, depth }) => {
                let forks_here = id.number().to_be_bytes().starts_with(&path[..start]);
                (leads_to(id) && path.len() == depth) || (forks_here && start == depth)
            }
            Some(LogEvent::EdgesMerged { id, depth }) => {
                (start + 1..path.len()).contains(&depth)
                    && id.number().to_be_bytes().starts_with(&path[..depth])
            }
            _ => false,
        }
    }
}
