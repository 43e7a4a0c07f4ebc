//! Network clients, and keeping a flood of work from swamping the log and the history.

use super::films::Source;
use super::journal::Gap;
use super::log::Tally;
use super::outcome::Watching;
use super::{Kind, Side, Workbench};
use crate::engine::clients::without_secrets;
use crate::engine::{ClientId, Engine, Reply, command};
use crate::narration::reply::{self, Extent};
use crate::script::Line;
use crate::trace::{Timestamp, Tracer};
use crate::words::Message;
use crate::words::text::{clip, printable};

/// Network commands logged one by one in a second; the rest are counted.
const LOGGED_PER_SECOND: u64 = 20;
/// After a typed line a flood is not filmed for this long, so that PageUp finds that line.
const LINE_STAYS_MS: i64 = 5000;
const LOGGED_WORDS: usize = 12;
const LOGGED_WORD_BYTES: usize = 80;

#[derive(Default)]
pub(super) struct Flood {
    pub connected: usize,
    pub filmed_this_frame: bool,
    /// The keyspace's version when the newest film ended.
    pub version_filmed: Option<u64>,
    line_typed_at: Timestamp,
    this_second: u64,
    last_second: u64,
    second_began_ms: u64,
    /// Commands not yet counted in the log.
    unlogged: u64,
}

impl Flood {
    pub fn is_on(&self) -> bool {
        self.this_second.max(self.last_second) > LOGGED_PER_SECOND
    }

    pub fn make_way_for_line(&mut self, now: Timestamp) {
        self.line_typed_at = now;
    }
}

impl Workbench {
    pub fn remote_clients(&self) -> usize {
        self.flood.connected
    }

    pub fn connect_remote(&mut self, address: String) -> ClientId {
        self.session.history.journal.interrupt(Gap::Network);
        self.flood.connected += 1;
        self.session.world.connect_both(address)
    }

    pub fn disconnect_remote(&mut self, client: ClientId) {
        self.session.history.journal.interrupt(Gap::Network);
        self.flood.connected = self.flood.connected.saturating_sub(1);
        self.session.world.disconnect_both(client);
    }

    #[inline]
    pub fn execute_remote(&mut self, client: ClientId, args: &[&[u8]]) -> Reply {
        self.flood.this_second += 1;
        if self.flood.is_on() && !self.may_film_background() {
            self.flood.unlogged += 1;
            let world = &mut self.session.world;
            world.pass_on_command(client, args, Engine::execute, &Tracer::off());
            let engine = world.engines.main_mut();
            return engine.execute(client, args, engine.now(), &Tracer::off());
        }
        self.execute_watched(client, args)
    }

    fn execute_watched(&mut self, client: ClientId, args: &[&[u8]]) -> Reply {
        let who =
            self.engine().client_name(client).map_or_else(|| format!("#{}", client.0), printable);
        let start =
            args.iter().take(LOGGED_WORDS).map(|word| &word[..word.len().min(LOGGED_WORD_BYTES)]);
        let cut =
            args.len() > LOGGED_WORDS || args.iter().any(|word| word.len() > LOGGED_WORD_BYTES);
        let spelled = Line::join(&without_secrets(&start.collect::<Vec<_>>()));
        let text = format!("{}> {spelled}{}", clip(&who, 24), if cut { " …" } else { "" });
        let is_logged = !self.flood.is_on();
        if is_logged {
            self.log.add(Kind::Remote, Message::verbatim(&text));
        } else {
            self.flood.unlogged += 1;
        }
        // Otherwise the sentence on screen would be about the first command of a short burst.
        let is_filmed = (is_logged && !self.is_in_past()) || self.may_film_background();
        let watch = self.watch(if is_filmed { Watching::Filmed } else { Watching::Counted });
        let (world, tracers) = (&mut self.session.world, watch.tracers());
        let second = world.pass_on_command(client, args, Engine::execute_on_record, tracers[1]);
        let engine = world.engines.main_mut();
        let answer = engine.execute_on_record(client, args, engine.now(), tracers[0]);
        world.refresh_contrast();
        if is_logged {
            self.log.add_each(world.contrast().map(|it| &**it), |log, side| {
                let own = second.as_ref().filter(|_| side == Side::Second).unwrap_or(&answer);
                let brief = reply::lines(own, Extent { lines: 3, string_bytes: LOGGED_WORD_BYTES });
                for line in brief.into_iter().take(4) {
                    log.add(Kind::of(own), Message::verbatim(line));
                }
            });
        }
        let outcome = self.outcome(watch, Source::Remote { text, command: command::find(args) });
        self.flood.filmed_this_frame |= outcome.film.is_some();
        self.publish(outcome);
        answer
    }

    pub fn take_remote_deliveries(&mut self) -> Vec<(ClientId, Reply)> {
        self.session.world.sort_deliveries();
        self.session.world.refresh_contrast();
        self.pass_on_said();
        std::mem::take(&mut self.session.world.remote_deliveries)
    }

    /// At most one tick or command of a flood is filmed for each frame, and none while the past is
    /// on screen.
    #[inline]
    pub(super) fn may_film_background(&self) -> bool {
        if self.flood.filmed_this_frame {
            return false;
        }
        let is_flood = self.flood.is_on() || self.world().has_traffic();
        let line_is_fresh = self.world().now().ms_since(self.flood.line_typed_at) < LINE_STAYS_MS;
        !(self.is_in_past() || (is_flood && line_is_fresh))
    }

    /// Called before each frame, with a real clock's reading.
    pub fn begin_frame(&mut self, real_ms: u64) {
        let flood = &mut self.flood;
        flood.filmed_this_frame = false;
        let elapsed = real_ms.saturating_sub(flood.second_began_ms);
        if elapsed >= 1000 {
            flood.last_second = std::mem::take(&mut flood.this_second) * 1000 / elapsed;
            flood.second_began_ms = real_ms;
        }
        let unlogged = std::mem::take(&mut flood.unlogged);
        if unlogged > 0 {
            self.log.count(Tally::NetworkCommands, unlogged);
        }
    }
}
