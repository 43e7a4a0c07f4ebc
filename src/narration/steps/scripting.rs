use super::Caption;
use crate::narration::script_calls::{brief, spell};
use crate::trace::Panel;
use crate::trace::scripting::{Answer, ScriptingEvent};
use crate::words::{Message, msg};

const EVAL: Message = msg!("code-scripting-eval");

pub fn caption_of(event: &ScriptingEvent) -> Caption {
    let say = |sentence: Message, line| Caption::new(Panel::Replies, sentence).at(&EVAL, line);
    match event {
        ScriptingEvent::Started { sha } => say(msg!("lua-started", sha = sha), 0),
        ScriptingEvent::Calling { words } => say(msg!("lua-calling", call = spell(words)), 2),
        ScriptingEvent::Called { words, answer: Answer::Nil } => {
            say(msg!("lua-given-nil", call = spell(words)), 3)
        }
        ScriptingEvent::Called { words, answer } => {
            say(msg!("lua-given", call = spell(words), answer = brief(*answer)), 3)
        }
        ScriptingEvent::Returned { calls } => {
            say(msg!("lua-returned", calls = *calls), 1).headline()
        }
        ScriptingEvent::Failed => say(msg!("lua-failed"), 4).headline(),
    }
}
