//! Network clients. Every command is kept, and the rate decides how closely each is watched.

use std::sync::Arc;

use super::budget::COMMAND_WORK;
use super::capture::{Event, Heading, Sender, Served, Shown, Start};
use super::films::Source;
use super::journal::Gap;
use super::outcome::{Outcome, Watch, Watching};
use super::world::Said;
use super::{Kind, Medium, Side, Workbench, World};
use crate::engine::command::{self, Command, Flags};
use crate::engine::{ClientId, Engine, Reply};
use crate::trace::{Timestamp, Tracer};
use crate::words::Message;
use crate::words::text::printable;

/// Replaying a command takes about as long again for each so many bytes of its words and its reply.
const BYTES_PER_COMMAND: usize = 128;
/// Starting a Lua script, in ordinary commands. Its steps are counted on top.
const SCRIPT_START: u64 = 10;

/// A command that is about to run.
struct Arrival<'a> {
    number: u64,
    client: ClientId,
    database: usize,
    command: Option<&'static Command>,
    args: &'a [&'a [u8]],
    is_handshake: bool,
    /// What the engines had been charged for Lua until then.
    charged: u64,
}

impl World {
    /// All the steps that Lua scripts have taken, and what else no structure counts.
    #[inline]
    pub(super) fn charged(&self) -> u64 {
        self.engines.main().charged()
    }
}

impl Workbench {
    pub fn remote_clients(&self) -> usize {
        self.flood.greetings.len()
    }

    /// For an engine that has come with clients of its own, whose handshakes are long over.
    pub(super) fn recount_remote_clients(&mut self) {
        let clients = self.engine().network_clients();
        self.flood.greetings = clients.map(|client| (client, Timestamp(0))).collect();
    }

    /// A `:fill` is one input, so network clients wait until it is over.
    pub fn takes_network(&self) -> bool {
        self.progress().is_none() || self.wait_span().is_some()
    }

    pub fn connect_remote(&mut self, address: String) -> ClientId {
        let (history, world) = (&mut self.session.history, &mut self.session.world);
        if self.setup.journal {
            history.capture.begin(&history.journal);
            history.capture.prepare(world);
        }
        history.journal.interrupt(Gap::Network);
        let client = world.connect_both(address.clone());
        history.capture.keep(world.now(), Event::Connect { client, address: &address });
        history.capture.add_work(2);
        self.flood.greetings.insert(client, world.now());
        client
    }

    pub fn disconnect_remote(&mut self, client: ClientId) {
        let (history, world) = (&mut self.session.history, &mut self.session.world);
        history.journal.interrupt(Gap::Network);
        self.flood.greetings.remove(&client);
        world.disconnect_both(client);
        history.capture.keep(world.now(), Event::Disconnect(client));
        self.deliver_remote();
    }

    /// Gives the next typed line or network command its number, before it runs.
    #[inline]
    pub(super) fn take_number(&mut self) -> u64 {
        let capture = &mut self.session.history.capture;
        capture.prepare(&self.session.world);
        let number = capture.take_number();
        self.session.world.stamp(number);
        number
    }

    #[inline]
    pub fn execute_remote(&mut self, client: ClientId, args: &[&[u8]]) -> Reply {
        let command = self.flood.last_command.filter(|last| last.is_repeated_by(args));
        let command = command.or_else(|| command::find(args));
        self.flood.last_command = command;
        self.flood.count_command(self.second());
        let arrival = Arrival {
            number: self.take_number(),
            client,
            database: self.engine().database_of(client),
            command,
            args,
            is_handshake: self.flood.is_handshake(client, command, self.world().now()),
            charged: self.world().charged(),
        };
        let is_watched = self.flood.watches_next()
            || self.setup.medium == Medium::Text
            || self.is_running_script();
        let reply = if is_watched {
            self.execute_watched(&arrival)
        } else {
            self.execute_in_flood(&arrival)
        };
        self.deliver_remote();
        reply
    }

    #[inline]
    fn execute_in_flood(&mut self, arrival: &Arrival) -> Reply {
        let (world, tally) = (&mut self.session.world, &self.flood.tally.0);
        let counted = tally.counted();
        let served = world.serve(arrival.client, arrival.args, Engine::execute, [tally; 2]);
        self.keep_remote(arrival, &served, tally.counted() - counted);
        served.reply
    }

    #[cold]
    fn execute_watched(&mut self, arrival: &Arrival) -> Reply {
        let Arrival { client, args, command, .. } = *arrival;
        let is_filmed = !arrival.is_handshake && self.may_film_remote();
        let watch = self.watch(if is_filmed { Watching::Filmed } else { Watching::Counted });
        let world = &mut self.session.world;
        let served = world.serve(client, args, Engine::execute_on_record, watch.tracers());
        self.keep_remote(arrival, &served, watch.tracers().map(Tracer::work).iter().sum());
        let name = self.engine().client_name(client);
        let who = name.map_or_else(|| format!("#{}", client.0), printable);
        let shown = Shown::of(args.iter().map(|word| Start::of(word, usize::MAX)), args.len());
        let source = Source::remote(&who, &shown, command);
        if !self.shows_bursts() {
            self.log_as_text(client, &source, &served);
        }
        let outcome = self.outcome_of_remote(watch, source, &served);
        self.publish(outcome);
        served.reply
    }

    /// The sentence and a split's comparison need the replies, which went to no typed client.
    pub(super) fn outcome_of_remote(
        &mut self,
        watch: Watch,
        source: Source,
        served: &Served,
    ) -> Outcome {
        let mut outcome = self.outcome(watch, source);
        if let Some((second, (reply, _))) = outcome.second.as_mut().zip(served.second.as_ref()) {
            second.outcome.add_remote_reply(reply);
        }
        outcome.add_remote_reply(&served.reply);
        outcome
    }

    /// Whether the log leaves network commands in the capture, and only points at them.
    pub(super) fn shows_bursts(&self) -> bool {
        self.setup.medium == Medium::Screen && self.setup.journal
    }

    fn log_as_text(&mut self, client: ClientId, source: &Source, served: &Served) {
        let Source::Remote { text, .. } = source else { return };
        self.log.add(Kind::Remote, Message::verbatim(text));
        let second = served.second.as_ref().map_or(&served.reply, |(reply, _)| reply);
        let said = [&served.reply, second].map(|reply| {
            let is_resp2 = self.engine().protocol_of(client) == 2;
            let reply = if is_resp2 { reply.clone().into_resp2() } else { reply.clone() };
            [Said::Reply { client: String::new(), reply: Arc::new(reply) }]
        });
        let contrast = self.session.world.contrast().map(|it| &**it);
        self.log.add_said_by_each(contrast, [&said[0], &said[1]], "", self.setup.medium);
    }

    /// `inner_work` is what the structures counted.
    #[inline(always)]
    fn keep_remote(&mut self, arrival: &Arrival, served: &Served, inner_work: u64) {
        let (answer, second, reply_bytes) = served.answers();
        let is_handshake = arrival.is_handshake && answer.counts.errors == 0;
        if !is_handshake {
            self.session.history.latest_remote = arrival.number;
        }
        if !self.setup.journal {
            return;
        }
        let (shows_bursts, world) = (self.shows_bursts(), &self.session.world);
        let heading = Heading {
            number: arrival.number,
            at: world.now(),
            sender: if is_handshake { Sender::Handshake } else { Sender::Network },
            client: arrival.client,
            name: world.engines.main().client_name(arrival.client).map_or(&[], |name| name),
            database: arrival.database,
            answer,
            second,
        };
        let bytes = reply_bytes + arrival.args.iter().map(|word| word.len()).sum::<usize>();
        let steps = inner_work + world.charged().saturating_sub(arrival.charged);
        let departed = answer.counts.evicted + answer.counts.expired;
        let is_script = arrival.command.is_some_and(|it| it.flags.contains(Flags::RUNS_SCRIPT));
        let start = if is_script { SCRIPT_START } else { 1 };
        let work = start + departed + (bytes / BYTES_PER_COMMAND) as u64 + steps / COMMAND_WORK;
        let capture = &mut self.session.history.capture;
        capture.add_work(work * (1 + u64::from(served.second.is_some())));
        capture.keep_command(&heading, arrival.args);
        if shows_bursts {
            self.log.add_command(&heading, self.flood.second, self.flood.is_folding());
        }
    }

    #[inline]
    fn deliver_remote(&mut self) {
        let world = &mut self.session.world;
        world.sort_deliveries();
        if Side::BOTH.iter().any(|&side| !world.side(side).said.is_empty()) {
            self.pass_on_said();
        }
    }

    #[inline]
    pub fn has_remote_deliveries(&self) -> bool {
        !self.session.world.remote_deliveries.is_empty()
    }

    pub fn take_remote_deliveries(&mut self) -> Vec<(ClientId, Reply)> {
        let (history, world) = (&mut self.session.history, &mut self.session.world);
        if !world.remote_deliveries.is_empty() {
            history.capture.keep_late(&world.remote_deliveries, world.now());
        }
        std::mem::take(&mut world.remote_deliveries)
    }
}
