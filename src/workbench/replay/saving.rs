//! The capture as a script.

use crate::engine::Engine;
use crate::script::Directive;
use crate::script::network::{Deed, capture};
use crate::structures::bytes::Bytes;
use crate::trace::Timestamp;
use crate::words::{Message, msg};
use crate::workbench::capture::{Event, Kept};
use crate::workbench::transcript::Transcript;
use crate::workbench::world::Input;
use crate::workbench::{Workbench, World};

/// What was going on where a capture begins, and is no part of its opening state.
#[derive(Default)]
struct Lost {
    /// The replies may differ, so no check of them is sure to hold.
    checks: bool,
    split: bool,
    locks: bool,
    stage: bool,
}

impl Lost {
    fn at(world: &World) -> Self {
        let (split, stage) = (world.split.is_some(), world.stage.is_on());
        Self { checks: true, split, stage, locks: world.locks.window(&world.engines).is_some() }
    }

    /// Whether the line could fail for lack of what was lost.
    fn spoils(&mut self, input: &Input) -> bool {
        match input {
            // A step of a network client's is filmed or not, as the rate decides.
            Input::Note(Directive::Expect(check, _)) => self.checks || check.is_of_a_step(),
            Input::Split(plan) => std::mem::take(&mut self.split) && plan.is_none(),
            Input::Locking(_) => self.locks,
            Input::Staging(_) => self.stage,
            _ => false,
        }
    }
}

impl Workbench {
    /// Gives `emit` each line of a script that repeats the capture, and returns whether that begins
    /// where the session did. It may be very long, so it is never held as one text.
    pub fn write_capture(&self, emit: &mut dyn FnMut(&str)) -> Result<bool, Message> {
        let start = self.capture().start().map_err(|why| msg!("save-refused", why = why))?;
        let (engine, mut opening) = (self.engine(), self.session.opening);
        if start.prelude.is_none() {
            opening.start = start.world.now();
        }
        let mut transcript = Transcript::begin(opening, emit);
        (transcript.emit)(&capture::spell_server(engine.port(), engine.has_password()));
        let hide = |words: &[Bytes]| engine.disguised(words).unwrap_or_else(|| words.to_vec());
        let spell = |input: &Input| input.spell_in(opening.format, hide);
        let mut lost = Lost::default();
        match start.prelude {
            Some(entries) => {
                entries.iter().for_each(|it| transcript.add_entry(it, spell(&it.input)))
            }
            None => {
                lost = Lost::at(start.world);
                write_state(start.world, &lost, &mut transcript);
            }
        }
        for Kept { at, event, .. } in start.inputs {
            match event {
                Event::Line(input) if lost.spoils(input) => {
                    (transcript.emit)(&format!("# {}", spell(input)))
                }
                Event::Line(input) => {
                    transcript.add_input(time_of(input, at, &transcript), input, spell(input))
                }
                _ => write_network(at, event, engine, &mut transcript),
            }
        }
        transcript.end(self.world().now());
        Ok(start.prelude.is_some())
    }

    /// Leaving now loses nothing of the capture.
    pub fn note_capture_saved(&mut self) {
        self.session.replay.saved_through = self.capture().latest_number();
    }
}

fn write_network(at: Timestamp, event: Event, engine: &Engine, transcript: &mut Transcript) {
    match event {
        Event::Connect { client, address } => {
            transcript.add_network(at, Deed::Connect { client: client.0 }, &[address])
        }
        Event::Disconnect(client) => {
            transcript.add_network(at, Deed::Disconnect { client: client.0 }, &[""; 0])
        }
        Event::Command(sent) => {
            let (deed, words) = (Deed::Send { client: sent.client.0 }, sent.words());
            match engine.disguised(&words) {
                Some(public) => transcript.add_network(at, deed, &public),
                None => transcript.add_network(at, deed, &words),
            }
        }
        Event::Line(_) => {}
    }
}

/// A line that only turns the screen is not worth a `:wait`, which would be a beat.
fn time_of(input: &Input, at: Timestamp, transcript: &Transcript) -> Timestamp {
    match input {
        Input::Note(Directive::View(_) | Directive::Slow(_)) => transcript.now,
        _ => at,
    }
}

fn write_state(world: &World, lost: &Lost, transcript: &mut Transcript) {
    (transcript.emit)(&format!("# {}", msg!("save-midway").in_english()));
    if lost.split || lost.locks || lost.stage || world.has_traffic() {
        (transcript.emit)(&format!("# {}", msg!("save-midway-without-props").in_english()));
    }
    world.describe(&mut |fact| (transcript.emit)(&capture::spell(Deed::State, 0, fact)));
}
