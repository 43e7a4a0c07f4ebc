use super::{Listing, Telling};
use crate::narration::script_calls::{brief, spell};
use crate::narration::text::{name, plural};
use crate::trace::scripting::{Answer, ScriptingEvent};

const EVAL: Listing = Listing {
    name: "eval(script)",
    lines: &[
        "hold the clock; serve nobody else",
        "for each redis.call in the script:",
        "  run the command",
        "  hand its reply to Lua",
        "on an error: stop, undo nothing",
    ],
};

pub fn tell(event: &ScriptingEvent) -> Telling {
    let say = |sentence: String| Telling::new("replies", sentence);
    match event {
        ScriptingEvent::Started { sha } => {
            say(format!("Script {} starts. Until it ends, the clock stands still and no other client is served.", name(sha))).at(&EVAL, 0)
        }
        ScriptingEvent::Calling { words } => say(format!("The script calls {}.", spell(words))).at(&EVAL, 2),
        ScriptingEvent::Called { words, answer } => {
            let in_lua = if *answer == Answer::Nil { ", which is false in Lua" } else { "" };
            say(format!("{} gives the script {}{in_lua}.", spell(words), brief(*answer))).at(&EVAL, 3)
        }
        ScriptingEvent::Returned { calls: 0 } => say("The script ended without calling a command.".to_owned()).at(&EVAL, 1).headline(),
        ScriptingEvent::Returned { calls } => {
            say(format!("The script made {}, with no other client's command in between.", plural(*calls, "call"))).at(&EVAL, 1).headline()
        }
        ScriptingEvent::Failed => {
            say("The script ended in an error. Nothing is rolled back, so any writes it made stand.".to_owned()).at(&EVAL, 4).headline()
        }
    }
}
