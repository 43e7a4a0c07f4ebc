//! Errors on their way from Rust to a script, and from a script to its client.

use mlua::{Lua, Value};

use super::convert::tagged;
use super::meter::{Limit, Meter};
use crate::engine::CommandError;

pub const SCRIPT_NAME: &str = "@user_script";
pub const SANDBOX_NAME: &str = "@sandbox";
/// Where [`Fault::Rethrown`] keeps its value.
const THROWN: &str = "thrown";
/// The script's own frame is just behind those of the sandbox's wrappers.
const FRAMES_SEARCHED: usize = 16;

/// What a function written in Rust raises. A script never sees one: [`explain`] turns it into
/// the value that Redis would have raised.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    /// Raised as a string.
    #[error("{0}")]
    Lua(String),
    /// Raised as a table with an `err` field.
    #[error(transparent)]
    Redis(CommandError),
    #[error("an error in a callback")]
    Rethrown,
    #[error("the script reached a limit")]
    Halted,
}

impl From<Fault> for mlua::Error {
    fn from(fault: Fault) -> Self {
        Self::external(fault)
    }
}

/// An error that starts with its caller's position, as those of Lua's own libraries do.
pub fn lua_error(lua: &Lua, message: impl AsRef<str>) -> mlua::Error {
    let position = lua.inspect_stack(1, |caller| {
        Some(format!("{}:{}: ", caller.source().short_src?, caller.current_line()?))
    });
    Fault::Lua(position.flatten().unwrap_or_default() + message.as_ref()).into()
}

pub fn redis_error(text: &'static str) -> mlua::Error {
    Fault::Redis(CommandError::fixed(text)).into()
}

/// Passes on whatever a script's callback raised, unchanged.
pub fn rethrow(lua: &Lua, thrown: Value) -> mlua::Error {
    if let Value::Error(error) = thrown {
        return *error;
    }
    lua.set_named_registry_value(THROWN, thrown).err().unwrap_or_else(|| Fault::Rethrown.into())
}

/// The line that the script is at. A tail call leaves no trace of it.
pub fn script_line(lua: &Lua) -> Option<usize> {
    (1..FRAMES_SEARCHED).find_map(|level| {
        let line = lua.inspect_stack(level, |frame| {
            frame.current_line().filter(|_| frame.source().source.as_deref() == Some(SCRIPT_NAME))
        });
        line.flatten()
    })
}

/// The value that a script sees for a caught error. Fails if it must not be caught.
pub fn explain(lua: &Lua, meter: &Meter, caught: Value) -> mlua::Result<Value> {
    meter.spend(0)?;
    match caught {
        Value::Error(error) => match cause_of(&error) {
            mlua::Error::MemoryError(_) => Err(meter.halt(Limit::Memory)),
            cause => match cause.downcast_ref() {
                Some(Fault::Lua(message)) => relocated(lua, message.as_bytes()),
                Some(Fault::Redis(error)) => tagged(lua, "err", &*error.0),
                Some(Fault::Rethrown) => explain(lua, meter, lua.named_registry_value(THROWN)?),
                _ => lua.create_string(cause.to_string()).map(Value::String),
            },
        },
        Value::String(text) if text == "not enough memory" => Err(meter.halt(Limit::Memory)),
        Value::String(text) => relocated(lua, &text.as_bytes()),
        other => Ok(other),
    }
}

pub fn cause_of(error: &mlua::Error) -> &mlua::Error {
    match error {
        mlua::Error::CallbackError { cause, .. } => cause_of(cause),
        other => other,
    }
}

/// Blames the script's line for an error that names a line of the sandbox.
fn relocated(lua: &Lua, message: &[u8]) -> mlua::Result<Value> {
    let space = memchr::memchr(b' ', message).filter(|_| message.starts_with(b"sandbox:"));
    let text = match space {
        None => lua.create_string(message),
        Some(space) => {
            let position = script_line(lua).map(|line| format!("user_script:{line}: "));
            lua.create_string(
                [position.unwrap_or_default().as_bytes(), &message[space + 1..]].concat(),
            )
        }
    };
    text.map(Value::String)
}

/// The start of the error reply for a value that nothing caught.
pub fn uncaught(lua: &Lua, raised: Value) -> mlua::Result<String> {
    let text_of = |value| Ok(lua.coerce_string(value)?.map(|text| text.to_string_lossy()));
    let text: mlua::Result<Option<String>> = match raised {
        Value::Table(table) => text_of(table.raw_get("err")?),
        Value::Nil => Ok(Some("ERR nil".to_owned())),
        Value::Boolean(flag) => Ok(Some(format!("ERR {flag}"))),
        other => text_of(other).map(|text| text.map(|text| format!("ERR {text}"))),
    };
    Ok(text?.unwrap_or_else(|| "ERR unknown error".to_owned()))
}
