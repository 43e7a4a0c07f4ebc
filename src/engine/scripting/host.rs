//! `redis.call`: which commands a script may run.

use mlua::{Lua, MultiValue, Value};
use smallvec::SmallVec;

use super::convert::{Protocol, to_lua, word_of};
use super::fault::{Fault, redis_error};
use super::meter::{GROWTH_LIMIT, Limit, Meter};
use super::prices;
use super::script::{Access, Script};
use crate::engine::call::Call;
use crate::engine::command::{self, Command, Flags, Outcome};
use crate::engine::{ClientId, CommandError, Engine, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::scripting::{Answer, ScriptingEvent, Words};
use crate::trace::{Label, Tracer};

/// A quick command takes about as long as this many instructions.
const STEPS_PER_CALL: u64 = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnError {
    /// `redis.call`
    Raise,
    /// `redis.pcall`
    Return,
}

/// The engine, as one running script may use it.
pub struct Host<'a> {
    engine: &'a mut Engine,
    client: ClientId,
    tracer: &'a Tracer,
    access: Access,
    protocol: Protocol,
    /// Redis refuses a script for lack of memory only until its first write: stopping it any
    /// later would leave its work half done.
    may_be_refused: bool,
    data_at_start: usize,
    pub calls: u64,
}

impl<'a> Host<'a> {
    /// A script that declares its flags is refused before it starts, or not at all.
    pub fn admit(call: &'a mut Call, script: &Script, asked: Access) -> Result<Self, CommandError> {
        let access = script.declared.map_or(asked, |declared| declared.access);
        if (asked, access) == (Access::ReadOnly, Access::ReadWrite) {
            return Err(CommandError::fixed(
                "ERR Can not execute a script with write flag using *_ro command.",
            ));
        }
        let keyspace = call.engine.keyspace();
        if access == Access::ReadWrite && script.declared.is_some_and(|flags| !flags.allows_oom) {
            keyspace.refuse_if_full(call.tracer)?;
        }
        Ok(Self {
            data_at_start: keyspace.total_bytes(),
            engine: call.engine,
            client: call.client,
            tracer: call.tracer,
            access,
            protocol: Protocol::Resp2,
            may_be_refused: script.declared.is_none(),
            calls: 0,
        })
    }

    pub fn protocol(&self) -> Protocol {
        self.protocol
    }

    pub fn setresp(&mut self, lua: &Lua, mut values: MultiValue) -> mlua::Result<()> {
        let (Some(version), None) = (values.pop_front(), values.pop_front()) else {
            return Err(redis_error("ERR redis.setresp() requires one argument."));
        };
        self.protocol = match lua.coerce_number(version)? {
            Some(2.0) => Protocol::Resp2,
            Some(3.0) => Protocol::Resp3,
            _ => return Err(redis_error("ERR RESP version must be 2 or 3.")),
        };
        Ok(())
    }

    pub fn call(
        &mut self,
        lua: &Lua,
        meter: &Meter,
        values: MultiValue,
        on_error: OnError,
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
        let reply = match (reply, self.protocol) {
            (Reply::Error(error), _) if on_error == OnError::Raise => {
                return Err(Fault::Redis(error).into());
            }
            (reply, Protocol::Resp2) => reply.into_resp2(),
            (reply, Protocol::Resp3) => reply,
        };
        meter.prepaid(lua, || to_lua(lua, meter, reply, self.protocol))
    }

    fn perform(&mut self, words: &[&[u8]], meter: &Meter) -> mlua::Result<Reply> {
        let command = (self.permitted(words))
            .inspect_err(|refusal| self.engine.count_refusal_in_script(words, refusal));
        self.calls += 1;
        if let Ok(command) = command {
            let database = self.engine.database_of(self.client);
            meter.spend(prices::before(command, words, self.engine.keyspace(), database))?;
        }
        self.tracer.note(|| ScriptingEvent::Calling { words: Words::of(words) });
        let data_before = self.engine.keyspace().total_bytes();
        let found = command.as_ref().ok().copied();
        let outcome: Outcome = command
            .map(|command| self.engine.invoke_nested(self.client, command, words, self.tracer));
        let reply = outcome.unwrap_or_else(Reply::Error);
        self.tracer
            .note(|| ScriptingEvent::Called { words: Words::of(words), answer: answer(&reply) });
        let data = self.engine.keyspace().total_bytes();
        if data.saturating_sub(self.data_at_start) > GROWTH_LIMIT {
            return Err(meter.halt(Limit::Growth));
        }
        meter.spend_bytes(data.abs_diff(data_before))?;
        meter.spend(found.map_or(0, |command| prices::after(command, &reply)))?;
        Ok(reply)
    }

    fn permitted(&mut self, words: &[&[u8]]) -> Result<&'static Command, CommandError> {
        let command = command::resolve(words).map_err(|_| unresolved(words))?;
        if command.flags.contains(Flags::NO_SCRIPT) {
            return Err(CommandError::fixed("ERR This Redis command is not allowed from script"));
        }
        let writes = command.flags.contains(Flags::WRITE);
        if self.access == Access::ReadOnly && (writes || command.flags.contains(Flags::REPLICATED))
        {
            return Err(CommandError::fixed(
                "ERR Write commands are not allowed from read-only scripts.",
            ));
        }
        if self.may_be_refused && command.flags.contains(Flags::GROWS) {
            self.engine.keyspace().refuse_if_full(self.tracer)?;
        }
        self.may_be_refused &= !writes;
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
