//! The interpreter: one to a thread, and reused, because making one costs more than most scripts.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{
    Function, HookTriggers, Lua, LuaOptions, MultiValue, RegistryKey, StdLib, Table, Value, VmState,
};

use super::convert::{ReplyBuilder, strings};
use super::fault::{SANDBOX_NAME, SCRIPT_NAME, cause_of, explain, uncaught};
use super::host::{Host, OnError, Permit};
use super::library::{self, JsonSettings};
use super::meter::{HOOK_INTERVAL, Limit, Meter, STEP_LIMIT, Spent, collect_garbage};
use super::script::{Script, Sha};
use super::varargs;
use crate::engine::call::Call;
use crate::engine::command::Outcome;
use crate::engine::{CommandError, Reply};
use crate::structures::random::Random;

/// Garbage that may wait for a later script to end, so that small ones seldom collect.
const GARBAGE_KEPT: usize = 256 << 10;
/// A larger interpreter is dropped, which gives a big script's memory back at once.
const HEAP_KEPT: usize = 4 << 20;

thread_local! {
    static IDLE: Cell<Option<Box<Machine>>> = const { Cell::new(None) };
}

/// All that one script can leave for the next. It is the engine's, and is only lent to the
/// interpreter, which many engines share.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Carried {
    pub json: JsonSettings,
    clock: u64,
}

pub struct Job<'a> {
    pub script: &'a Script,
    pub keys: &'a [&'a [u8]],
    pub arguments: &'a [&'a [u8]],
    pub permit: &'a mut Permit,
    pub random: Random,
    pub step_limit: u64,
    pub spent_before: Spent,
    pub carried: Carried,
}

struct Machine {
    /// The read-only view of the globals that scripts get.
    environment: Table,
    /// The sandbox's entry point.
    enter: Function,
    /// Pays for the values that it is given, and returns them.
    pay_per_value: Function,
    compiled: RefCell<BTreeMap<Sha, RegistryKey>>,
    meter: Rc<Meter>,
    state: library::State,
    host: Rc<RefCell<Host>>,
    heap_when_clean: usize,
    lua: Lua,
}

pub fn check_syntax(script: &Script) -> Result<(), CommandError> {
    with_machine(|machine| {
        machine.meter.start(&machine.lua, STEP_LIMIT, Spent::default()).map_err(broken)?;
        machine.compiled(script).map(drop).map_err(|error| {
            let why = match error {
                mlua::Error::SyntaxError { message, .. } => message,
                other => other.to_string(),
            };
            CommandError::new(format!("ERR Error compiling script (new function): {why}"))
        })
    })
}

/// The script's outcome, what has been spent once it has run, and what it leaves behind.
pub fn run(job: Job, call: &mut Call) -> (Outcome, Spent, Carried) {
    let (mut spent, mut carried) = (job.spent_before, job.carried);
    let outcome = with_machine(|machine| {
        let (script, mut line) = (job.script, None);
        let ended = machine.run(job, call, &mut line);
        spent = machine.meter.spent();
        carried = Carried { json: machine.state.json.get(), clock: machine.meter.clock.get() };
        let why = match ended {
            Ok(Ok(reply)) => return Ok(reply),
            Ok(Err(uncaught)) => uncaught,
            Err(error) => machine.stoppage(&error),
        };
        let (sha, line) = (script.sha, line.unwrap_or_else(|| script.last_line()));
        Err(CommandError::new(format!("{why} script: {sha}, on {SCRIPT_NAME}:{line}.")))
    });
    (outcome, spent, carried)
}

fn with_machine<T>(
    work: impl FnOnce(&Machine) -> Result<T, CommandError>,
) -> Result<T, CommandError> {
    let mut machine =
        IDLE.take().map_or_else(|| Machine::new().map(Box::new), Ok).map_err(broken)?;
    let result = work(&machine);
    IDLE.set(machine.tidy().then_some(machine));
    result
}

fn broken(error: mlua::Error) -> CommandError {
    CommandError::new(format!("ERR Lua could not start: {error}"))
}

impl Machine {
    fn new() -> mlua::Result<Self> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        let (meter, state) = (Rc::<Meter>::default(), library::State::default());
        let host = Rc::<RefCell<Host>>::default();
        let natives = library::natives(&lua, &meter, &state)?;
        for (name, on_error) in [("call", OnError::Raise), ("pcall", OnError::Return)] {
            let (host, meter, protocol) = (host.clone(), meter.clone(), state.protocol.clone());
            let function = lua.create_function(move |lua, words: MultiValue| {
                host.borrow_mut().call(lua, &meter, words, (protocol.get(), on_error))
            })?;
            natives.raw_get::<Table>("redis")?.raw_set(name, function)?;
        }
        let sandbox = lua.load(include_str!("sandbox.lua")).set_name(SANDBOX_NAME);
        let (environment, enter, pay_per_value) = sandbox.call((natives, HOOK_INTERVAL))?;
        let compiled = RefCell::default();
        collect_garbage(&lua)?;
        let heap_when_clean = lua.used_memory();
        Ok(Self {
            environment,
            enter,
            pay_per_value,
            compiled,
            meter,
            state,
            host,
            heap_when_clean,
            lua,
        })
    }

    fn compiled(&self, script: &Script) -> mlua::Result<Function> {
        if let Some(key) = self.compiled.borrow().get(&script.sha) {
            return self.lua.registry_value(key);
        }
        let function = self.meter.prepaid(&self.lua, usize::MAX, || self.compile(script))?;
        self.compiled.borrow_mut().insert(script.sha, self.lua.create_registry_value(&function)?);
        Ok(function)
    }

    fn compile(&self, script: &Script) -> mlua::Result<Function> {
        let load = |source: &[u8]| {
            let chunk = self.lua.load(source).set_name(SCRIPT_NAME).set_mode(ChunkMode::Text);
            chunk.set_environment(self.environment.clone()).into_function()
        };
        // The script as written comes first, so that a syntax error quotes it.
        let mut function = load(script.code())?;
        if let Some(counted) = varargs::counted(script.code()) {
            function = load(&counted)?.call(&self.pay_per_value)?;
        }
        Ok(function)
    }

    /// The reply, or the error that the script raised; the outer error is a limit.
    fn run(
        &self,
        job: Job,
        call: &mut Call,
        line: &mut Option<usize>,
    ) -> mlua::Result<Result<Reply, String>> {
        let (lua, meter) = (&self.lua, &*self.meter);
        self.state.json.set(job.carried.json);
        self.state.protocol.take();
        self.state.random.replace(Some(job.random));
        meter.clock.set(job.carried.clock);
        meter.start(lua, job.step_limit, job.spent_before)?;
        let function = self.compiled(job.script)?;
        let words = job.keys.iter().chain(job.arguments);
        let (keys, arguments) =
            meter.prepaid(lua, words.map(|word| 1 + word.len()).sum(), || {
                Ok((strings(lua, meter, job.keys)?, strings(lua, meter, job.arguments)?))
            })?;
        self.restart_hook()?;
        let (succeeded, value, failed_at): (bool, Value, _) =
            Host::during(&self.host, call, job.permit, || {
                self.enter.call((function, keys, arguments))
            })?;
        *line = failed_at;
        if !succeeded {
            return uncaught(lua, explain(lua, meter, value)?).map(Err);
        }
        let mut builder = ReplyBuilder::new(meter, self.state.protocol.get());
        match value {
            Value::Table(_) => meter.prepaid(lua, 0, || builder.reply(value, 0)).map(Ok),
            _ => builder.reply(value, 0).map(Ok),
        }
    }

    /// Setting the hook also zeroes its count, so every script is interrupted at the same points.
    /// Coroutines inherit it.
    fn restart_hook(&self) -> mlua::Result<()> {
        let meter = Rc::clone(&self.meter);
        let triggers = HookTriggers::new().every_nth_instruction(HOOK_INTERVAL);
        self.lua.set_global_hook(triggers, move |lua, _| {
            meter.on_interval(lua).map(|()| VmState::Continue)
        })
    }

    fn stoppage(&self, error: &mlua::Error) -> String {
        if matches!(cause_of(error), mlua::Error::MemoryError(_)) {
            self.meter.halt(Limit::Memory);
        }
        let why = match self.meter.reached() {
            Some(limit) => self.meter.describe(limit),
            None => cause_of(error).to_string(),
        };
        format!("ERR Script stopped: {why}. Its earlier writes stand.")
    }

    /// Returns whether it is fit to run the next script.
    fn tidy(&mut self) -> bool {
        let heap = self.lua.used_memory();
        if self.meter.reached().is_some() || heap > HEAP_KEPT {
            return false;
        }
        if heap <= self.heap_when_clean + GARBAGE_KEPT {
            return true;
        }
        let collected = collect_garbage(&self.lua);
        self.heap_when_clean = self.lua.used_memory();
        collected.is_ok()
    }
}
