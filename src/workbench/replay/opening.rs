//! The server that a capture was made on, and the state that it opens with.

use crate::engine::clients::{Password, REDACTED};
use crate::engine::snapshot::Restorer;
use crate::engine::{ClientId, Listening};
use crate::script::Line;
use crate::script::network::Event;
use crate::words::text::clip;
use crate::words::{Message, msg};
use crate::workbench::directives::MAX_CLIENTS;
use crate::workbench::outcome::Watching;
use crate::workbench::{Kind, Problem, Side, Workbench, World};

/// The last fact.
const END: &[u8] = b"end";
/// A client that `:client` can name. The last of these is the one at the prompt.
const TYPIST: &[u8] = b"typist";

impl World {
    /// The facts that [`Workbench::restore`] takes.
    pub(in crate::workbench) fn describe(&self, emit: &mut dyn FnMut(&[&[u8]])) {
        let cast = self.cast();
        self.engines.main().describe(&Vec::from_iter(cast.iter().map(|(_, id)| *id)), emit);
        let (speaker, others): (Vec<_>, Vec<_>) =
            cast.iter().partition(|it| it.0 == self.client_name());
        for (name, id) in others.into_iter().chain(speaker) {
            emit(&[TYPIST, id.0.to_string().as_bytes(), name.as_bytes()]);
        }
        emit(&[END]);
    }
}

impl Workbench {
    /// A saved capture has [`REDACTED`] wherever a client gave the right password.
    pub(super) fn stand_in_for_server(&mut self, port: u16, has_password: bool) {
        let password = has_password.then(|| Password::new(REDACTED.as_bytes()));
        self.engine_mut().listen(Listening { port, password });
    }

    pub(super) fn restore(&mut self, facts: &[Event]) -> Result<(), Problem> {
        let is_untouched = self.world().work == 0 && self.world().split.is_none();
        let restorer = self.session.replay.restorer.take().or(is_untouched.then(Restorer::default));
        let mut restorer = restorer.ok_or(msg!("capture-state-too-late"))?;
        let tracer = self.tracer_for(Watching::Counted);
        let allowance = self.allowance();
        self.engine_mut().allow(allowance);
        let mut has_ended = false;
        let outcome = facts.iter().try_for_each(|event| {
            let (fact, world) = (Vec::from_iter(event.words()), &mut self.session.world);
            has_ended = fact == [END];
            let taken = match fact[..] {
                [END] => Some(()),
                [TYPIST, id, name] => seat_typist(world, id, name),
                _ => restorer.restore(world.engines.main_mut(), &fact, &tracer),
            };
            taken.ok_or_else(|| refusal_of(&fact))
        });
        let work = tracer.work() + self.settle_allowance(Side::First);
        self.spend(work);
        self.check_limits()?;
        match has_ended {
            true => self.end_restoring(),
            false => self.session.replay.restorer = Some(restorer),
        }
        Ok(outcome?)
    }

    fn end_restoring(&mut self) {
        let clients: Vec<ClientId> = self.engine().network_clients().collect();
        self.session.replay.clients = clients.iter().map(|&client| (client.0, client)).collect();
        // No more state may follow.
        self.session.world.work += 1;
        self.session.world.begin_stories_now();
        self.recount_remote_clients();
        self.restart_capture();
        let keys = self.engine().keyspace().len();
        let notice = msg!("capture-opens-midway", keys = keys, clients = clients.len());
        self.log.add(Kind::Notice, notice);
    }
}

fn seat_typist(world: &mut World, id: &[u8], name: &[u8]) -> Option<()> {
    let [id, name] = [id, name].map(String::from_utf8_lossy);
    // The name must be one that `:client` would take.
    Line::parse(format!(":client {name}").as_bytes()).ok()?;
    let id = ClientId(id.parse().ok().filter(|_| world.cast().len() <= MAX_CLIENTS)?);
    world.seat(&name, id);
    Some(())
}

fn refusal_of(fact: &[&[u8]]) -> Message {
    let start = Vec::from_iter(fact.iter().take(4).map(|word| &word[..word.len().min(40)]));
    msg!("capture-state-refused", fact = clip(&Line::join(&start), 60))
}
