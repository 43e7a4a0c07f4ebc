use super::Telling;
use crate::trace::scripting::ScriptingEvent;

pub fn tell(event: &ScriptingEvent) -> Telling {
    Telling::new("value", format!("{event:?}"))
}
