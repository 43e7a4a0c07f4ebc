use super::Caption;
use crate::narration::script_calls::{brief, spell};
use crate::trace::Panel;
use crate::trace::scripting::{Answer, ScriptingEvent};
use crate::words::text::{name, plural};
use crate::words::{Message, msg};

const EVAL: Message = msg!("code-scripting-eval");

pub fn caption_of(event: &ScriptingEvent) -> Caption {
    let say = |sentence: String| Caption::new(Panel::Replies, sentence);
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
