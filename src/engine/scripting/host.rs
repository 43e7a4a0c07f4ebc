//! `redis.call`: which commands a script may run.

use std::cell::RefCell;
use std::mem::{replace, swap};

use mlua::{Lua, MultiValue, Value};
use smallvec::SmallVec;

use super::convert::{Protocol, to_lua, word_of};
use super::fault::Fault;
use super::meter::{GROWTH_LIMIT, Limit, Meter};
use super::prices;
use super::script::{Access, Script};
use crate::engine::call::Call;
use crate::engine::command::{self, Command, Flags, Outcome};
use crate::engine::{ClientId, CommandError, Engine, Origin, Preset, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::scripting::{Answer, ScriptingEvent, Words};
use crate::trace::{Label, Timestamp, Tracer};

/// A quick command takes about as long as this many instructions.
const STEPS_PER_CALL: u64 = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnError {
    /// `redis.call`
    Raise,
    /// `redis.pcall`
    Return,
}

/// What one script may do, and has done.
#[derive(Default)]
pub struct Permit {
    is_read_only: bool,
    /// Redis refuses a script for lack of memory only until its first write: stopping it any
    /// later would leave its work half done.
    may_be_refused: bool,
    /// The size of the dataset before the first write.
    data_at_start: Option<usize>,
    pub calls: u64,
}

impl Permit {
    /// A script that declares its flags is refused before it starts, or not at all.
    pub fn new(call: &Call, script: &Script, asked: Access) -> Result<Self, CommandError> {
        let access = script.declared.map_or(asked, |declared| declared.access);
        if (asked, access) == (Access::ReadOnly, Access::ReadWrite) {
            return Err(CommandError::fixed(
                "ERR Can not execute a script with write flag using *_ro command.",
            ));
        }
        if access == Access::ReadWrite && script.declared.is_some_and(|flags| !flags.allows_oom) {
            call.engine.keyspace().refuse_if_full(call.tracer)?;
        }
        let (is_read_only, may_be_refused) =
            (access == Access::ReadOnly, script.declared.is_none());
        Ok(Self { is_read_only, may_be_refused, ..Self::default() })
    }
}

/// The engine, as the running script may use it.
///
/// `redis.call` lasts as long as the interpreter, so it cannot borrow an engine, and making a new
/// one for each script would cost more than a small script does. So for the length of a script,
/// the engine changes places with an empty one that is kept here.
pub struct Host {
    engine: Engine,
    client: ClientId,
    tracer: Tracer,
    permit: Permit,
}

impl Default for Host {
    fn default() -> Self {
        let mut engine = Engine::new(Preset::Textbook, 0, Timestamp::default());
        let client = engine.connect(None, Origin::Local);
        Self { engine, client, tracer: Tracer::off(), permit: Permit::default() }
    }
}

impl Host {
    /// Does `work` while `host` has the engine of `call`.
    pub fn during<T>(
        host: &RefCell<Self>,
        call: &mut Call,
        permit: &mut Permit,
        work: impl FnOnce() -> T,
    ) -> T {
        let mut change_places = |tracer| {
            let host = &mut *host.borrow_mut();
            swap(&mut host.engine, call.engine);
            swap(&mut host.permit, permit);
            host.client = call.client;
            replace(&mut host.tracer, tracer)
        };
        change_places(call.tracer.lend());
        let result = work();
        call.tracer.take_back(change_places(Tracer::off()));
        result
    }

    pub fn call(
        &mut self,
        lua: &Lua,
        meter: &Meter,
        values: MultiValue,
        (protocol, on_error): (Protocol, OnError),
    ) -> mlua::Result<Value> {
        meter.spend(STEPS_PER_CALL)?;
        meter.collect_if_due(lua)?;
        let reply = match words_of(&values, meter)? {
            Some(words) => self
                .perform(&words.iter().map(|word| &**word).collect::<SmallVec<[_; 8]>>(), meter)?,
            None => Reply::Error(CommandError::fixed(
                "ERR Lua redis lib command arguments must be strings or integers",
            )),
        };
        let reply = match (reply, protocol) {
            (Reply::Error(error), _) if on_error == OnError::Raise => {
                return Err(Fault::Redis(error).into());
            }
            (reply, Protocol::Resp2) => reply.into_resp2(),
            (reply, Protocol::Resp3) => reply,
        };
        match reply {
            Reply::Integer(_) | Reply::Nil => to_lua(lua, meter, reply, protocol),
            _ => meter.prepaid(lua, reply.held_bytes(), || to_lua(lua, meter, reply, protocol)),
        }
    }

    fn perform(&mut self, words: &[&[u8]], meter: &Meter) -> mlua::Result<Reply> {
        let command = (self.permitted(words))
            .inspect_err(|refusal| self.engine.count_refusal_in_script(words, refusal));
        self.permit.calls += 1;
        if let Ok(command) = command {
            let database = self.engine.database_of(self.client);
            meter.spend(prices::before(command, words, self.engine.keyspace(), database))?;
        }
        self.tracer.note(|| ScriptingEvent::Calling { words: Words::of(words) });
        let found = command.as_ref().ok().copied();
        let writes = found.is_some_and(|command| command.flags.contains(Flags::WRITE));
        let data_before = writes.then(|| self.engine.keyspace().total_bytes());
        let outcome: Outcome = command
            .map(|command| self.engine.invoke_nested(self.client, command, words, &self.tracer));
        let reply = outcome.unwrap_or_else(Reply::Error);
        self.tracer
            .note(|| ScriptingEvent::Called { words: Words::of(words), answer: answer(&reply) });
        if let Some(data_before) = data_before {
            self.pay_for_change(data_before, meter)?;
        }
        meter.spend(found.map_or(0, |command| prices::after(command, &reply)))?;
        Ok(reply)
    }

    fn pay_for_change(&mut self, data_before: usize, meter: &Meter) -> mlua::Result<()> {
        let data = self.engine.keyspace().total_bytes();
        if data.saturating_sub(*self.permit.data_at_start.get_or_insert(data_before)) > GROWTH_LIMIT
        {
            return Err(meter.halt(Limit::Growth));
        }
        meter.spend_bytes(data.abs_diff(data_before))
    }

    fn permitted(&mut self, words: &[&[u8]]) -> Result<&'static Command, CommandError> {
        let command = command::resolve(words).map_err(|_| unresolved(words))?;
        if command.flags.contains(Flags::NO_SCRIPT) {
            return Err(CommandError::fixed("ERR This Redis command is not allowed from script"));
        }
        let writes = command.flags.contains(Flags::WRITE);
        if self.permit.is_read_only && (writes || command.flags.contains(Flags::REPLICATED)) {
            return Err(CommandError::fixed(
                "ERR Write commands are not allowed from read-only scripts.",
            ));
        }
        if self.permit.may_be_refused && command.flags.contains(Flags::GROWS) {
            self.engine.keyspace().refuse_if_full(&self.tracer)?;
        }
        self.permit.may_be_refused &= !writes;
        Ok(command)
    }
}

/// `None` if a value is neither a string nor a number.
fn words_of(values: &MultiValue, meter: &Meter) -> mlua::Result<Option<SmallVec<[Bytes; 8]>>> {
    let (mut words, mut bytes) = (SmallVec::new(), 0);
    for value in values {
        let Some(word) = word_of(value) else { return Ok(None) };
        bytes += word.len();
        meter.require_room(bytes)?;
        words.push(word);
    }
    meter.spend(4 * words.len() as u64)?;
    meter.spend_bytes(bytes)?;
    Ok(Some(words))
}

fn unresolved(words: &[&[u8]]) -> CommandError {
    let is_bare_parent = matches!(words, [only] if !command::subcommands(only).is_empty());
    CommandError::fixed(if words.is_empty() {
        "ERR Please specify at least one argument for this redis lib call"
    } else if is_bare_parent || command::find(words).is_some() {
        "ERR Wrong number of args calling Redis command from script"
    } else {
        "ERR Unknown Redis command called from script"
    })
}

fn answer(reply: &Reply) -> Answer {
    match reply {
        Reply::Status(text) => Answer::Status(Label::new(text.as_bytes())),
        Reply::Error(error) => {
            Answer::Error(Label::new(error.0.split(' ').next().unwrap_or_default().as_bytes()))
        }
        Reply::Integer(number) => Answer::Integer(*number),
        Reply::Bulk(bytes) | Reply::Text(bytes) | Reply::Verbatim(_, bytes) => {
            Answer::Text(bytes.label())
        }
        Reply::Nil | Reply::NilArray | Reply::Silence => Answer::Nil,
        Reply::Array(items) | Reply::Set(items) | Reply::Push(items) | Reply::Several(items) => {
            Answer::Items(items.len())
        }
        Reply::Map(pairs) | Reply::Pairs(pairs) => Answer::Items(2 * pairs.len()),
        Reply::Keyed(pairs) => Answer::Items(pairs.len()),
        Reply::Double(_) | Reply::Boolean(_) | Reply::BigNumber(_) => {
            answer(&reply.clone().into_resp2())
        }
    }
}
