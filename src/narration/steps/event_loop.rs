//! The steps of serving a staged client, and what there is to say of the loop at rest.

use super::Caption;
use crate::trace::event_loop::{Alarm, AlarmCause, LoopEvent, Nanos, News, Timing};
use crate::trace::{Label, Panel, Scene, Slot, Window};
use crate::words::{Message, duration, msg, text};

const TURN: Message = msg!("code-loop-turn");
const PARSE: Message = msg!("code-loop-parse");
/// So that a sentence still fits its two rows.
const COMMAND_COLUMNS: usize = 24;

/// `600 ns`, `4.7 µs`, `62 ms`. These symbols are the same in every language.
pub fn time(nanos: Nanos) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let is_reached = |(size, _): &(f64, &str)| nanos as f64 >= size * 0.9995;
    let (size, unit) = units.into_iter().find(is_reached).unwrap_or((1.0, "ns"));
    format!("{} {unit}", rounded(nanos as f64 / size))
}

fn rounded(amount: f64) -> f64 {
    if amount < 10.0 { (amount * 10.0).round() / 10.0 } else { amount.round() }
}

/// A command's words, as far as they are worth showing.
pub fn command(label: &Label) -> String {
    text::clip(&text::printable(label.parts().0), COMMAND_COLUMNS)
}

pub(super) fn caption_of(event: &LoopEvent) -> Caption {
    let told = |sentence: Message| Caption::new(Panel::Loop, sentence);
    match *event {
        LoopEvent::Sent { client, commands, bytes } => {
            told(msg!("loop-sent", client = client, count = commands, bytes = bytes)).at(&TURN, 0)
        }
        LoopEvent::Read { client, bytes } => {
            told(msg!("loop-read", client = client, bytes = bytes)).at(&TURN, 1)
        }
        LoopEvent::Counted { words } => {
            told(msg!("loop-counted", count = words)).at(&PARSE, 0).holding("count", words)
        }
        LoopEvent::Parsed { word } => {
            let length = word.full_len();
            let sentence = msg!("loop-parsed", length = length, word = word);
            told(sentence).at(&PARSE, 3).holding("length", length)
        }
        LoopEvent::Ran { client, command: words, took } => {
            let (command, time) = (command(&words), time(took));
            told(msg!("loop-ran", client = client, command = command, time = time)).at(&TURN, 2)
        }
        LoopEvent::Wrote { client, replies, bytes } => {
            told(msg!("loop-wrote", client = client, count = replies, bytes = bytes)).at(&TURN, 3)
        }
        LoopEvent::Answered { client, latency } => {
            told(msg!("loop-answered", client = client, time = time(latency))).at(&TURN, 0)
        }
    }
    .headline()
}

/// The sentence for a scene's loop.
pub fn news_in(scene: &Scene) -> Option<Message> {
    match scene.window(Slot::Loop)? {
        Window::Loop(window) => Some(sentence(window.news)),
        _ => None,
    }
}

pub fn sentence(news: News) -> Message {
    match news {
        News::Sleeps(None) => msg!("loop-sleeps"),
        News::Sleeps(Some(Alarm { in_ms, cause })) => {
            let time = duration(in_ms);
            match cause {
                AlarmCause::HeapTop => msg!("loop-sleeps-until-deadline", time = time),
                AlarmCause::Sampling => msg!("loop-sleeps-until-sample", time = time),
                AlarmCause::Rehash => msg!("loop-sleeps-until-rehash", time = time),
                AlarmCause::Timeout => msg!("loop-sleeps-until-timeout", time = time),
            }
        }
        News::Runs { client, command: words, took } => {
            msg!("loop-runs", client = client, command = command(&words), time = time(took))
        }
        News::Held { client, command: words, took, waiter: None, .. } => {
            msg!("loop-held", client = client, command = command(&words), time = time(took))
        }
        News::Held { client, command: words, took, waiter: Some((waiter, waited)), timing } => {
            let waited = match timing {
                Timing::Modelled { .. } => Message::verbatim(time(waited)),
                Timing::Measured => msg!("loop-at-most", time = time(waited)),
            };
            msg!(
                "loop-held-up",
                client = client,
                command = command(&words),
                time = time(took),
                waiter = waiter,
                waited = waited
            )
        }
        News::Finished { client, commands, took } => {
            msg!("loop-finished", client = client, count = commands, time = time(took))
        }
        News::Serves { busy, of, worst } => {
            let percent = rounded(100.0 * busy as f64 / of.max(1) as f64).to_string();
            msg!("loop-serves", percent = percent, span = time(of), worst = time(worst))
        }
    }
}
