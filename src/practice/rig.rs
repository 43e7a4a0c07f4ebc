//! A real engine that a problem is tried on, with a film of each command that the student sees.

use super::dice::{Dice, Name};
use super::{Command, Key, Problem, Shot, Turn};
use crate::engine::{ClientId, Engine, Origin, Preset, Reply, Viewpoint};
use crate::narration::reply;
use crate::structures::hash_function::HashFunction;
use crate::trace::clients::client_tint;
use crate::trace::{Event, Film, Label, Panel, Scene, Slot, Step, Timestamp, Tracer, Window};
use crate::words::{Message, msg, text};

/// Problems keep the replies of this script format, whatever later ones change.
const FORMAT: u64 = 2;
/// Its hashes are small enough to divide in one's head.
const HASH: HashFunction = HashFunction::ByteSum;
const REPLY_COLUMNS: usize = 64;

pub struct Rig {
    engine: Engine,
    clients: Vec<(Option<&'static str>, ClientId)>,
    /// The scene before the first command that the student sees.
    opening: Option<Scene>,
    commands: Vec<Command>,
    films: Vec<(usize, Film)>,
    hashes: Vec<(Label, u32)>,
    reasons: Vec<(Shot, Message)>,
}

/// A problem's name, and what it says before any question.
pub struct Brief {
    pub title: Message,
    pub statement: Message,
    pub panel: Panel,
}

pub fn hash_of(name: Name) -> usize {
    HASH.hash(name.as_bytes()) as usize
}

pub fn label(name: Name) -> Label {
    Label::new(name.as_bytes())
}

pub fn names<'a>(labels: impl IntoIterator<Item = &'a Label>) -> Vec<String> {
    labels.into_iter().map(text::name).collect()
}

/// The only turn of a problem that asks what will happen.
pub fn prediction(question: Message, key: Key) -> Vec<Turn> {
    vec![Turn { shot: Shot::Opening, subject: None, question, key }]
}

impl Rig {
    pub fn new(dice: &mut Dice) -> Self {
        let engine = Engine::new(Preset::Textbook, dice.seed(), Timestamp(0)).in_format(FORMAT);
        let (clients, commands, films, hashes, reasons) = Default::default();
        Self { engine, clients, opening: None, commands, films, hashes, reasons }
    }

    /// For problems in which the student works with hashes.
    pub fn hashing(dice: &mut Dice) -> Self {
        let mut rig = Self::new(dice);
        rig.configure("hash-function", HASH.name());
        rig
    }

    pub fn configure(&mut self, setting: &str, value: impl ToString) {
        self.prepare(&format!("CONFIG SET {setting} {}", value.to_string()));
    }

    /// Runs a command that the student does not see. Its words have one space between them.
    pub fn prepare(&mut self, line: &str) -> Reply {
        self.execute(None, line, Engine::execute, &Tracer::off())
    }

    /// Connects the clients, and has the first of them prepare the keys in the sight of all.
    pub fn introduce(&mut self, clients: &[&'static str], line: &str) {
        clients.iter().for_each(|client| _ = self.id_of(Some(client)));
        self.execute(clients.first().copied(), line, Engine::execute_on_record, &Tracer::off());
    }

    pub fn fill(&mut self, keys: &[Name]) {
        keys.iter().for_each(|key| _ = self.prepare(&format!("SET {key} v1")));
    }

    /// What a command would reply now. The engine stays as it is.
    pub fn peek(&mut self, line: &str) -> Reply {
        let untouched = (self.engine.clone(), self.clients.clone());
        let reply = self.prepare(line);
        (self.engine, self.clients) = untouched;
        reply
    }

    pub fn play(&mut self, line: &str) -> Reply {
        self.play_as(None, line)
    }

    pub fn play_as(&mut self, client: Option<&'static str>, line: &str) -> Reply {
        let (before, tracer) = (self.begin(), Tracer::filming());
        let reply = self.execute(client, line, Engine::execute_on_record, &tracer).into_resp2();
        self.keep_film(before, tracer);
        self.commands.push(Command {
            client,
            text: line.to_owned(),
            reply: reply.clone(),
            outcome: None,
        });
        reply
    }

    pub fn wait(&mut self, seconds: usize) {
        let end = self.begin().now.plus_ms(1000 * seconds as i64);
        while self.engine.now() < end {
            let until = self.engine.next_deadline().map_or(end, |tick| tick.min(end));
            let (mut before, tracer) = (self.scene(), Tracer::filming());
            (before.now, before.subject) = (until, None);
            self.engine.advance(until, &tracer);
            self.keep_film(before, tracer);
        }
        let (text, outcome) =
            (format!(":wait {seconds}s"), msg!("practice-waited", seconds = seconds));
        self.commands.push(Command {
            client: None,
            text,
            reply: Reply::Silence,
            outcome: Some(outcome),
        });
    }

    /// Has the explanation say this once the last command is over.
    pub fn remark(&mut self, outcome: Message) {
        if let Some(command) = self.commands.last_mut() {
            command.outcome = Some(outcome);
        }
    }

    /// Has the explanation tell the last command's reply.
    pub fn tell_reply(&mut self) {
        if let Some(command) = self.commands.last_mut() {
            command.outcome = Some(told_reply(command));
        }
    }

    /// Has the explanation say these in place of the steps' own sentences.
    pub fn give_reasons(&mut self, reasons: Vec<(Shot, Message)>) {
        self.reasons = reasons;
    }

    /// Tells the student these keys' hashes.
    pub fn tell_hashes(&mut self, keys: &[Name]) {
        self.hashes = keys.iter().map(|key| (label(key), HASH.hash(key.as_bytes()))).collect();
    }

    fn begin(&mut self) -> Scene {
        let scene = self.scene();
        self.opening.get_or_insert_with(|| scene.clone());
        scene
    }

    fn execute(
        &mut self,
        client: Option<&'static str>,
        line: &str,
        run: impl FnOnce(&mut Engine, ClientId, &[&[u8]], Timestamp, &Tracer) -> Reply,
        tracer: &Tracer,
    ) -> Reply {
        let id = self.id_of(client);
        let (words, now) = (Vec::from_iter(line.split(' ').map(str::as_bytes)), self.engine.now());
        run(&mut self.engine, id, &words, now, tracer)
    }

    fn id_of(&mut self, client: Option<&'static str>) -> ClientId {
        let known = self.clients.iter().find(|(name, _)| *name == client).map(|(_, id)| *id);
        known.unwrap_or_else(|| {
            let id = self.engine.connect(client.map(Into::into), Origin::Local);
            self.clients.push((client, id));
            id
        })
    }

    fn keep_film(&mut self, before: Scene, tracer: Tracer) {
        let film = Film { before, trace: tracer.finish(), after: self.scene() };
        self.films.push((self.commands.len(), film));
    }

    fn scene(&self) -> Scene {
        self.engine.scene(&Viewpoint::default())
    }

    /// A structure as it is now.
    pub fn window(&self, slot: Slot) -> Option<Window> {
        self.scene().window(slot).cloned()
    }

    pub fn films(&self) -> impl Iterator<Item = &Film> {
        self.films.iter().map(|(_, film)| film)
    }

    /// Every step of the commands that the student sees.
    pub fn events(&self) -> impl Iterator<Item = (Shot, &Event)> {
        self.films().enumerate().flat_map(|(film, Film { trace, .. })| {
            trace
                .events()
                .enumerate()
                .map(move |(position, event)| (Shot::In { film, position }, event))
        })
    }

    /// The keys that were evicted or expired, in order.
    pub fn departures(&self) -> Vec<String> {
        names(self.films().flat_map(|film| &film.trace.departures).map(|departure| &departure.key))
    }

    /// The shot at which the last command is over.
    pub fn latest(&self) -> Shot {
        let ends = self.films().enumerate();
        ends.last().map_or(Shot::Opening, |(index, film)| end_of(index, film))
    }

    /// The explanation has the steps that `matters` picks. A command with none of them is
    /// explained by its reply.
    pub fn pose(mut self, brief: Brief, turns: Vec<Turn>, matters: fn(&Step) -> bool) -> Problem {
        let mut explanation = Vec::new();
        for (index, command) in self.commands.iter_mut().enumerate() {
            let (before, mut end) = (explanation.len(), None);
            for (film, (_, own)) in self.films.iter().enumerate().filter(|(_, own)| own.0 == index)
            {
                let told = own.trace.steps.iter().enumerate().filter(|(_, step)| matters(step));
                explanation.extend(told.map(|(position, _)| Shot::In { film, position }));
                end = Some(end_of(film, own));
            }
            if explanation.len() == before && command.outcome.is_none() {
                command.outcome = Some(told_reply(command));
            }
            explanation.extend(end.filter(|_| command.outcome.is_some()));
        }
        let Brief { title, statement, panel } = brief;
        let Self { opening, commands, films, hashes, clients, reasons, .. } = self;
        let clients = clients.iter().filter_map(|(name, id)| Some(((*name)?, client_tint(id.0))));
        let clients = clients.collect();
        let opening = opening.unwrap_or_default();
        Problem {
            title,
            statement,
            panel,
            hashes,
            clients,
            commands,
            turns,
            explanation,
            reasons,
            opening,
            films,
        }
    }
}

fn end_of(index: usize, film: &Film) -> Shot {
    Shot::In { film: index, position: film.trace.steps.len() }
}

fn told_reply(Command { text, reply, .. }: &Command) -> Message {
    msg!("practice-replies", command = text, reply = reply::brief(reply, REPLY_COLUMNS))
}
