//! Real clients in the Loop panel. Their times are measured, so they are no part of the world.

use super::alarm;
use super::record::Record;
use crate::engine::ClientId;
use crate::structures::bytes::Bytes;
use crate::trace::event_loop::{Activity, Doing, Excerpt, LoopWindow, Nanos, News, Timing};
use crate::trace::{Label, Panel};
use crate::workbench::Workbench;

/// One client's turn at the thread, on the server's stopwatch.
pub struct Turn {
    pub client: ClientId,
    pub name: Option<Bytes>,
    pub request: Excerpt,
    /// The earliest that its request can have arrived.
    pub ready: Nanos,
    pub started: Nanos,
    pub ended: Nanos,
}

#[derive(Default)]
pub struct Sockets(Option<Record>);

pub(super) fn label_of(client: ClientId, name: Option<&Bytes>) -> Label {
    name.map_or_else(|| Label::new(format!("#{}", client.0).as_bytes()), |name| Label::new(name))
}

impl Workbench {
    /// Turns are timed only while someone looks. Staged clients have the panel to themselves.
    pub fn shows_sockets(&self) -> bool {
        self.view().shows_large(Panel::Loop) && !self.world().stage.is_on()
    }

    pub fn record_turn(&mut self, turn: Turn) {
        let Turn { client, name, request, mut ready, started, ended } = turn;
        let record = self.sockets.0.get_or_insert_with(|| Record::new(ready));
        record.join(client, label_of(client, name.as_ref()));
        if let Some(track) = record.track(client) {
            // Its own last turn was no wait.
            ready = ready.max(track.last_change());
            track.request = request;
            track.enter(ready, Doing::Waiting);
        }
        record.serve(client, started, ended - started, Doing::Nothing);
        record.reach(ended);
        record.answer(client, ended - ready);
    }

    /// The one thread also draws the screen, so no socket is being served in a frame.
    pub(in crate::workbench) fn sockets_window(&self) -> Option<LoopWindow> {
        let record = self.sockets.0.as_ref().filter(|_| self.shows_sockets())?;
        let alarm = alarm(self.engine());
        Some(LoopWindow {
            activity: Activity::Sleep(alarm),
            news: record.hold_up(record.latest, Timing::Measured).unwrap_or(News::Sleeps(alarm)),
            chart: Some(record.chart(record.latest, Timing::Measured)),
        })
    }
}
