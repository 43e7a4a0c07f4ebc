//! One thread that serves the staged clients, in modelled time.
//!
//! A turn of the loop takes every request that has arrived. It reads each and runs its commands,
//! and then writes all the replies. The bytes go through the same [`Conversation`] as a socket's.

mod actor;

use std::collections::VecDeque;

pub(super) use self::actor::Actor;
use self::actor::State;
use super::alarm;
use super::prices::{self, Meter};
use super::record::Record;
use super::stage::Report;
use crate::engine::{ClientId, Reply};
use crate::narration::steps::event_loop::sentence;
use crate::script::staging::Routine;
use crate::trace::event_loop::{
    Activity, Alarm, Doing, Excerpt, LoopEvent, LoopWindow, Nanos, News, Timing,
};
use crate::trace::{EngineId, Label, Tracer};
use crate::wire::Limits;
use crate::words::msg;
use crate::words::text::{clip, printable};
use crate::workbench::Engines;
use crate::workbench::budget::COMMAND_WORK;

/// While the clock stands still, typed commands beyond these are added to the last one.
const TYPED_IN_LINE: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Thread {
    pub actors: Vec<Actor>,
    pub round_trip: Nanos,
    record: Record,
    /// The rest of this turn.
    agenda: VecDeque<Task>,
    /// The latest task: whose it is, what it is, and when it began.
    current: Option<(Label, Activity, Nanos)>,
    free_at: Nanos,
    /// The last client to finish, until something else is staged or typed.
    finished: Option<News>,
}

#[derive(Clone, Debug, PartialEq)]
enum Task {
    Read(ClientId),
    Run(ClientId),
    Write(ClientId),
    Typed(Box<Typed>),
    /// The end of a command that was typed at this time.
    Answer(ClientId, Nanos),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Typed {
    pub client: ClientId,
    pub name: Label,
    pub request: Excerpt,
    pub reply: Excerpt,
    pub at: Nanos,
    pub took: Nanos,
}

/// What an event may use, and its time.
struct Moment<'a> {
    now: Nanos,
    engines: &'a mut Engines,
    report: &'a mut Report,
    tracer: &'a Tracer,
}

impl Thread {
    pub fn new(now: Nanos, round_trip: Nanos) -> Box<Self> {
        Box::new(Self {
            actors: Vec::new(),
            round_trip,
            record: Record::new(now),
            agenda: VecDeque::new(),
            current: None,
            free_at: now,
            finished: None,
        })
    }

    /// The charts begin again, so that they show what the new client changes.
    pub fn admit(&mut self, name: &str, client: ClientId, routine: &Routine, now: Nanos) {
        // Clients with one pace would otherwise send at the same instants for ever.
        let fifths = if routine.times.is_some() { 0 } else { 2 * self.actors.len() as Nanos % 5 };
        self.record.begin_again(now, |client| self.actors.iter().any(|it| it.client() == client));
        self.record.join(client, Label::new(name.as_bytes()));
        self.actors.push(Actor::new(name, client, routine, now + routine.every * fifths / 5));
        self.finished = None;
    }

    pub fn dismiss(&mut self, engines: &mut Engines, leaves: impl Fn(&Actor) -> bool) {
        for actor in self.actors.extract_if(.., |actor| leaves(actor)) {
            engines.main_mut().disconnect(actor.client());
            if let Some(track) = self.record.track(actor.client()) {
                track.enter(super::nanos(engines.now()), Doing::Nothing);
            }
        }
    }

    pub fn queue_typed(&mut self, typed: Typed) {
        self.finished = None;
        self.free_at = self.free_at.max(typed.at);
        let is_full = self.agenda.len() >= TYPED_IN_LINE;
        match self.agenda.back_mut() {
            Some(Task::Typed(last)) if is_full => last.took += typed.took,
            _ => self.agenda.push_back(Task::Typed(Box::new(typed))),
        }
    }

    /// Its time, and the client that it happens at; or `None` for the thread.
    pub fn next_event(&self) -> Option<(Nanos, Option<usize>)> {
        let wakes = match self.agenda.is_empty() {
            true => self.actors.iter().filter_map(Actor::arrival).min(),
            false => Some(self.free_at),
        };
        let clients = self.actors.iter().enumerate();
        let clients = clients.filter_map(|(index, actor)| Some((actor.next_act()?, Some(index))));
        clients.chain(wakes.map(|at| (at.max(self.free_at), None))).min_by_key(|&(at, _)| at)
    }

    pub fn run_until(
        &mut self,
        until: Nanos,
        engines: &mut Engines,
        report: &mut Report,
        tracer: &Tracer,
    ) {
        while let Some((now, place)) = self.next_event().filter(|&(at, _)| at <= until) {
            self.record.reach(now);
            let moment = &mut Moment { now, engines, report, tracer };
            match place.map(|index| (index, self.actors[index].state)) {
                Some((index, State::Resting { .. })) => self.send(index, moment),
                Some((index, _)) => self.receive(index, moment),
                None => self.work(moment),
            }
        }
    }

    fn send(&mut self, index: usize, moment: &mut Moment) {
        let (actor, arrives) = (&mut self.actors[index], moment.now + self.round_trip / 2);
        let (id, client) = (actor.client(), actor.label());
        if !moment.engines.main().is_connected(id) {
            moment.report.said.push(msg!("stage-client-killed", client = client));
            self.actors.remove(index);
            return;
        }
        let (commands, request) = actor.send(moment.now, arrives);
        let event = LoopEvent::Sent { client, commands, bytes: request.full_len };
        self.record.join(id, client);
        self.record.look_at(id);
        if let Some(track) = self.record.track(id) {
            (track.request, track.reply) = (request, Excerpt::default());
            track.enter(moment.now, Doing::Travelling);
            track.enter(arrives, Doing::Waiting);
        }
        self.step(event, None, moment);
    }

    fn receive(&mut self, index: usize, moment: &mut Moment) {
        let actor = &mut self.actors[index];
        let (id, client, latency) = (actor.client(), actor.label(), moment.now - actor.sent_at);
        self.record.answer(id, latency);
        if let Some((commands, took)) = actor.receive(moment.now) {
            let news = News::Finished { client, commands, took };
            moment.report.said.push(sentence(news));
            self.finished = Some(news);
            self.record.track(id).into_iter().for_each(|it| it.finished = Some((commands, took)));
        }
        self.step(LoopEvent::Answered { client, latency }, None, moment);
    }

    fn work(&mut self, moment: &mut Moment) {
        self.free_at = moment.now;
        let place = |client| self.actors.iter().position(|actor| actor.client() == client);
        match self.agenda.pop_front() {
            None => self.begin_turn(moment.now),
            Some(Task::Read(id)) => place(id).into_iter().for_each(|at| self.read(at, moment)),
            Some(Task::Run(id)) => place(id).into_iter().for_each(|at| self.run(at, moment)),
            Some(Task::Write(id)) => place(id).into_iter().for_each(|at| self.write(at, moment)),
            Some(Task::Typed(typed)) => self.run_typed(*typed),
            Some(Task::Answer(client, typed_at)) => {
                self.record.answer(client, moment.now - typed_at)
            }
        }
    }

    fn begin_turn(&mut self, now: Nanos) {
        let mut ready: Vec<&mut Actor> = self.actors.iter_mut().collect();
        ready.retain(|actor| actor.arrival().is_some_and(|at| at <= now));
        ready.sort_by_key(|actor| actor.arrival());
        ready.iter_mut().for_each(|actor| actor.state = State::InTurn);
        self.agenda.extend(ready.iter().map(|actor| Task::Read(actor.client())));
        self.agenda.extend(ready.iter().map(|actor| Task::Write(actor.client())));
    }

    fn occupy(&mut self, (id, name): (ClientId, Label), with: Activity, took: Nanos, then: Doing) {
        self.record.serve(id, self.free_at, took, then);
        self.current = Some((name, with, self.free_at));
        self.free_at += took;
    }

    fn read(&mut self, index: usize, moment: &mut Moment) {
        let actor = &mut self.actors[index];
        let (id, client, bytes) = (actor.client(), actor.label(), actor.hand_over());
        let took = prices::of_transfer(bytes);
        self.occupy((id, client), Activity::Read { bytes }, took, Doing::Waiting);
        self.agenda.push_front(Task::Run(id));
        self.step(LoopEvent::Read { client, bytes }, None, moment);
    }

    fn run(&mut self, index: usize, moment: &mut Moment) {
        let (actor, limits) = (&mut self.actors[index], Limits::default());
        let (id, client, is_first) = (actor.client(), actor.label(), actor.reply.full_len == 0);
        let (counter, cursor_place) = (Tracer::counting(), actor.routine.cursor_place());
        let meter = Meter::start(moment.engines.main(), &counter);
        let (mut took, mut cursor, mut error) = (0, None, None);
        let execute = |engines: &mut Engines, id, words: &[&[u8]]| {
            let reply = engines.execute(EngineId::MAIN, id, words, &counter);
            took = meter.price(words, engines.main(), &counter);
            match &reply {
                Reply::Error(refusal) => error = Some(clip(&printable(&*refusal.0), 200)),
                Reply::Array(page) if cursor_place.is_some() => cursor = page.first().cloned(),
                _ => {}
            }
            reply
        };
        actor.conversation.run_command(&mut *moment.engines, execute, Engines::main, &limits);
        actor.take_reply(cursor);
        moment.report.work += 1 + meter.work(&counter) / COMMAND_WORK;
        if let Some(error) = error.filter(|_| !std::mem::replace(&mut actor.was_refused, true)) {
            moment.report.said.push(msg!("stage-client-refused", client = client, error = error));
        }
        if actor.conversation.can_run(&limits) {
            self.agenda.push_front(Task::Run(id));
        }
        let command = self.record.track(id).map_or_else(Label::default, |it| it.request.command);
        let activity = Activity::Execute { command, so_far: 0, took };
        self.occupy((id, client), activity, took, Doing::Waiting);
        if is_first && moment.tracer.is_watching() {
            self.film_parsing(index, moment);
        }
        self.step(LoopEvent::Ran { client, command, took }, None, moment);
    }

    /// A step for the count of words, and one for each word, at the places that the parser found.
    fn film_parsing(&mut self, index: usize, moment: &Moment) {
        let (id, words) = (self.actors[index].client(), self.actors[index].routine.command.len());
        let Some(request) = self.record.track(id).map(|it| it.request.clone()) else { return };
        let mut at = memchr::memchr(b'\n', &request.bytes).map_or(0, |end| end + 1);
        self.step(LoopEvent::Counted { words }, Some(Activity::Parse(0..at)), moment);
        for span in request.words.iter().take(words) {
            let Some(word) = request.bytes.get(span.clone()).map(Label::new) else { return };
            let piece = std::mem::replace(&mut at, span.end + "\r\n".len())..at;
            self.step(LoopEvent::Parsed { word }, Some(Activity::Parse(piece)), moment);
        }
    }

    fn write(&mut self, index: usize, moment: &mut Moment) {
        let actor = &mut self.actors[index];
        let (id, client, replies) = (actor.client(), actor.label(), actor.in_flight);
        let reply = std::mem::take(&mut actor.reply);
        let (bytes, took) = (reply.full_len, prices::of_transfer(reply.full_len));
        actor.state = State::Receiving { at: moment.now + took + self.round_trip / 2 };
        if let Some(track) = self.record.track(id) {
            track.reply = reply;
        }
        self.occupy((id, client), Activity::Write { bytes }, took, Doing::Travelling);
        self.step(LoopEvent::Wrote { client, replies, bytes }, None, moment);
    }

    fn run_typed(&mut self, Typed { client, name, request, reply, at, took }: Typed) {
        let activity = Activity::Execute { command: request.command, so_far: 0, took };
        self.record.join(client, name);
        if let Some(track) = self.record.track(client) {
            (track.request, track.reply) = (request, reply);
            track.enter(at, Doing::Waiting);
        }
        self.record.leave_slow_command();
        self.occupy((client, name), activity, took, Doing::Nothing);
        self.agenda.push_front(Task::Answer(client, at));
    }

    fn step(&self, event: LoopEvent, activity: Option<Activity>, moment: &Moment) {
        moment.tracer.step(|| {
            let alarm = alarm(moment.engines.main());
            let window = self.window(moment.now, Activity::Sleep(alarm), alarm);
            (event, LoopWindow { activity: activity.unwrap_or(window.activity), ..window })
        });
    }

    pub fn window(&self, now: Nanos, idle: Activity, alarm: Option<Alarm>) -> LoopWindow {
        let (activity, running) = match self.current.clone().filter(|_| now < self.free_at) {
            Some((client, Activity::Execute { command, took, .. }, from)) => (
                Activity::Execute { command, so_far: now - from, took },
                Some(News::Runs { client, command, took }),
            ),
            Some((_, activity, _)) => (activity, None),
            None => (idle, None),
        };
        let timing = Timing::Modelled { round_trip: self.round_trip };
        let news = running.or_else(|| self.record.hold_up(now, timing)).or(self.finished);
        LoopWindow {
            activity,
            news: news.or_else(|| self.record.load(now)).unwrap_or(News::Sleeps(alarm)),
            chart: Some(self.record.chart(now, timing)),
        }
    }
}
