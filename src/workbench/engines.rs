//! One or more named engines on one clock. They share nothing else.

use std::ops::{Index, IndexMut};

use crate::engine::{ClientId, Engine, Reply};
use crate::trace::{EngineId, Event, Timestamp, Tracer};

#[derive(Clone, Debug, PartialEq)]
pub struct Engines {
    /// The main engine is the first. None is ever removed, so an id stays good.
    members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq)]
struct Member {
    name: String,
    engine: Engine,
    stage: Stage,
}

/// Whether panels draw an engine's structures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Drawn,
    /// Its films keep only the calls of its Lua scripts, which need no panel.
    Hidden,
}

impl Engines {
    pub(super) fn new(main: Engine) -> Self {
        Self {
            members: vec![Member { name: "main".to_owned(), engine: main, stage: Stage::Drawn }],
        }
    }

    /// The engine that the prompt and network clients talk to.
    pub fn main(&self) -> &Engine {
        &self[EngineId::MAIN]
    }

    pub(super) fn main_mut(&mut self) -> &mut Engine {
        &mut self[EngineId::MAIN]
    }

    pub fn now(&self) -> Timestamp {
        self.main().now()
    }

    pub fn ids(&self) -> impl Iterator<Item = EngineId> + use<> {
        (0..self.members.len()).map(EngineId)
    }

    pub fn name(&self, id: EngineId) -> &str {
        &self.members[id.0].name
    }

    pub(super) fn add(&mut self, name: String, mut engine: Engine, stage: Stage) -> EngineId {
        engine.advance(self.now(), &Tracer::off());
        self.members.push(Member { name, engine, stage });
        EngineId(self.members.len() - 1)
    }

    pub(super) fn execute(
        &mut self,
        id: EngineId,
        client: ClientId,
        args: &[&[u8]],
        tracer: &Tracer,
    ) -> Reply {
        self.film(id, tracer, |engine, tracer| engine.execute(client, args, engine.now(), tracer))
    }

    /// The next tick at which any engine has work to do.
    pub(super) fn next_deadline(&self) -> Option<Timestamp> {
        self.members.iter().filter_map(|member| member.engine.next_deadline()).min()
    }

    pub(super) fn advance(&mut self, now: Timestamp, tracer: &Tracer) {
        for id in self.ids() {
            self.film(id, tracer, |engine, tracer| engine.advance(now, tracer));
        }
    }

    /// Does `work` on one engine, whose steps then name it.
    pub(super) fn film<R>(
        &mut self,
        id: EngineId,
        tracer: &Tracer,
        work: impl FnOnce(&mut Engine, &Tracer) -> R,
    ) -> R {
        let Member { engine, stage, .. } = &mut self.members[id.0];
        tracer.on_engine(id, || {
            if *stage == Stage::Drawn || !tracer.is_watching() {
                return work(engine, tracer);
            }
            let aside = Tracer::filming();
            let result = work(engine, &aside);
            let trace = aside.finish();
            for event in trace.events().filter(|event| matches!(event, Event::Scripting(_))) {
                tracer.note(|| event.clone());
            }
            result
        })
    }
}

impl Index<EngineId> for Engines {
    type Output = Engine;

    fn index(&self, id: EngineId) -> &Engine {
        &self.members[id.0].engine
    }
}

impl IndexMut<EngineId> for Engines {
    fn index_mut(&mut self, id: EngineId) -> &mut Engine {
        &mut self.members[id.0].engine
    }
}
