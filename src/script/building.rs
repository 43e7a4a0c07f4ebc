//! Reading a script line by line, so that a long log is never held as text.

use super::file::{Demands, MAX_SCRIPT_BYTES};
use super::network::gathering::Gathering;
use super::network::{Event, Replay};
use super::outline::Outline;
use super::{
    Directive, LessonHash, Line, Meaning, Opening, Reader, Script, ScriptError, ScriptLine,
};
use crate::words::text::printable;
use crate::words::{Message, msg};

pub struct ScriptBuilder {
    script: Script,
    reader: Reader,
    demands: Demands,
    network: Gathering,
    /// The lines so far, apart from those of network clients, which only add to `digest`.
    text: Vec<u8>,
    digest: sha1_smol::Sha1,
    number: usize,
    /// The time at which the script starts is settled.
    has_start: bool,
}

impl ScriptBuilder {
    /// The script's own `:preset`, `:seed` and `:start` lines override `opening`.
    pub fn new(name: &str, opening: Opening) -> Self {
        let (name, hash) = (printable(name), LessonHash::of(b""));
        Self {
            script: Script { name, hash, opening, lines: Vec::new(), outline: Outline::default() },
            reader: Reader::default(),
            demands: Demands::default(),
            network: Gathering::default(),
            text: Vec::new(),
            digest: sha1_smol::Sha1::new(),
            number: 0,
            has_start: false,
        }
    }

    /// Takes the next line, without its line end.
    pub fn add(&mut self, typed: &[u8]) -> Result<(), ScriptError> {
        self.number += 1;
        self.read(typed).map_err(|message| self.error_at(self.number, message))
    }

    fn error_at(&self, line: usize, message: Message) -> ScriptError {
        ScriptError { name: self.script.name.clone(), line, message }
    }

    fn read(&mut self, typed: &[u8]) -> Result<(), Message> {
        let reading = self.reader.read(typed);
        let text = reading.echo().to_owned();
        let (line, times) = match reading.meaning {
            Meaning::Run { line, times } => (line, times),
            Meaning::Skip => (Line::Nothing, 1),
            Meaning::Refuse(cause) | Meaning::Stop(cause) => return Err(cause),
        };
        if let Some(replay @ Replay::Events(events)) = Replay::of(&line) {
            self.digest.update(typed);
            self.begin_at(replay);
            return events.iter().try_for_each(|event| self.gather(event.clone()));
        }
        self.text.extend(typed.iter().chain(b"\n"));
        if self.text.len() > MAX_SCRIPT_BYTES + 1 {
            return Err(msg!("script-too-large", mebibytes = MAX_SCRIPT_BYTES >> 20));
        }
        match &line {
            Line::Nothing => return Ok(()),
            Line::Directive(Directive::Start(_)) => self.has_start = true,
            _ => {}
        }
        self.demands.add(&line, times, typed.len())?;
        let may_open = self.network.is_empty() && self.script.lines.is_empty();
        self.script.add(ScriptLine { number: self.number, line, text }, times, may_open)
    }

    fn gather(&mut self, event: Event) -> Result<(), Message> {
        self.network.add(self.script.lines.len(), self.number, event)
    }

    /// A MONITOR log is replayed at its own date. The MONITOR that began it is left out.
    fn begin_at(&mut self, replay: &Replay) {
        let Some(first) = replay.logged_at().filter(|_| self.network.is_empty()) else { return };
        if !self.has_start && first.0 >= self.demands.waited_ms {
            self.script.opening.start = first.plus_ms(-self.demands.waited_ms);
        }
        self.script.lines.pop_if(|last| last.line.is_monitor());
    }

    pub fn finish(mut self) -> Result<Script, ScriptError> {
        if !self.network.is_empty() {
            self.text.extend(self.digest.digest().to_string().bytes());
        }
        self.script.hash = LessonHash::of(&std::mem::take(&mut self.text));
        let mut lines =
            std::mem::take(&mut self.network).among(std::mem::take(&mut self.script.lines));
        let outline =
            Outline::gather(&mut lines).map_err(|(line, message)| self.error_at(line, message))?;
        Ok(Script { lines, outline, ..self.script })
    }
}
