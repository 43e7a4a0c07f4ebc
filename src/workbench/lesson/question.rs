//! An open question: its guess, what happens after it, and its verdict.

use std::sync::Arc;

use super::narration::{Judgement, Narration, Verdict};
use super::playback::Playback;
use super::truth::Truth;
use super::why::{Clues, Why};
use crate::engine::Reply;
use crate::script::directive::Expectation;
use crate::script::judge::Order;
use crate::script::outline::Question;
use crate::script::teaching::{Answer, Choices, Fact};
use crate::script::{Directive, Line, ScriptLine};
use crate::trace::{Label, Panel, Reason};
use crate::words::text::{self, clip, printable};
use crate::words::{Message, Prose, msg};
use crate::workbench::outcome::Outcome;
use crate::workbench::world::Said;
use crate::workbench::{Problem, Workbench, World};

const GUESS_COLUMNS: usize = 30;
/// A longer choice goes by its label in a verdict.
const CHOICE_COLUMNS: usize = 12;

pub(super) struct Asked {
    number: usize,
    pub question: Question,
    pub guess: Option<String>,
    /// The serial of the first film after it.
    first_film: u64,
    evicted: Departed,
    expired: Departed,
    last_reply: Option<Truth>,
}

/// The keys that have left for one reason. Films name only the first few.
#[derive(Default)]
struct Departed {
    named: Vec<Label>,
    count: u64,
}

pub(super) struct Settled {
    pub number: usize,
    pub truth: Truth,
}

impl Departed {
    fn add(&mut self, outcome: &Outcome, reason: Reason, count: u64) {
        let departures = outcome.film.iter().flat_map(|film| &film.trace.departures);
        // After a key that went unnamed, the names would no longer be in their order.
        if self.named.len() as u64 == self.count {
            self.named.extend(departures.filter(|it| it.reason == reason).map(|it| it.key));
        }
        self.count += count;
    }

    fn all(&self) -> Result<&[Label], Message> {
        let is_whole = self.named.len() as u64 == self.count;
        is_whole.then_some(&self.named[..]).ok_or(msg!("answer-too-many-keys", count = self.count))
    }
}

impl Asked {
    pub fn new(number: usize, question: Question, first_film: u64) -> Self {
        let (evicted, expired) = Default::default();
        Self { number, question, guess: None, first_film, evicted, expired, last_reply: None }
    }

    fn truth(&self, answer: &Answer, world: &World) -> Result<Truth, Message> {
        let reply = || self.last_reply.clone().ok_or(msg!("answer-no-reply"));
        Ok(match answer {
            Answer::Reply => reply()?,
            Answer::Members => {
                let mut members = reply()?;
                members.order = Order::Free;
                members
            }
            Answer::Victim => Truth::of_keys(
                self.evicted.named.get(..1).ok_or(msg!("answer-no-victim"))?,
                Order::Free,
            ),
            Answer::Evicted => Truth::of_keys(self.evicted.all()?, Order::Free),
            Answer::Expired => Truth::of_keys(self.expired.all()?, Order::Free),
            Answer::Picture(fact) => Truth::of_fact(fact, world)?,
            Answer::Given(text) => {
                Truth::of_prose(self.question.choices.named(text.original()).unwrap_or(text))
            }
        })
    }

    /// The panel whose steps decide the answer.
    fn panel(&self) -> Option<Panel> {
        match self.question.answer.as_ref()? {
            Answer::Victim | Answer::Evicted | Answer::Picture(Fact::Lru) => Some(Panel::Lru),
            Answer::Expired | Answer::Picture(Fact::Heap) => Some(Panel::Heap),
            Answer::Picture(Fact::Bucket(_) | Fact::Chain(_)) => Some(Panel::Buckets),
            Answer::Reply | Answer::Members | Answer::Given(_) => None,
        }
    }
}

fn checks_reply(line: &ScriptLine) -> bool {
    use Expectation::{PartOfReply, Reply};
    matches!(line.line, Line::Directive(Directive::Expect(Reply | PartOfReply, _)))
}

fn is_command(line: &ScriptLine) -> bool {
    matches!(line.line, Line::Command(_))
}

impl Playback {
    /// Whether a guess made now would be judged.
    pub(super) fn takes_guess(&self) -> bool {
        self.asked.as_ref().is_some_and(|asked| asked.guess.is_none()) && self.has_answer_ahead()
    }

    pub(super) fn has_answer_ahead(&self) -> bool {
        self.asked.as_ref().is_some_and(|asked| {
            asked.question.answer.is_some() || self.unnarrated().iter().any(is_command)
        })
    }

    /// Without an `:answer`, the first reply that the lesson checks answers its question. If it
    /// checks none, the first does that is more than a write's plain OK.
    fn is_answered_by(&self, reply: &Reply) -> bool {
        let ahead = self.unnarrated();
        let is_checked_later =
            ahead.windows(2).any(|pair| is_command(&pair[0]) && checks_reply(&pair[1]));
        let only_sets_up =
            is_checked_later || (*reply == Reply::OK && ahead.iter().any(is_command));
        ahead.first().is_some_and(checks_reply) || !only_sets_up
    }

    /// Follows what the lesson's own lines do while a question is open.
    pub fn record(&mut self, outcome: &Outcome, narration: &mut Option<Arc<Narration>>) {
        let Some(asked) = self.asked.as_mut().filter(|_| self.is_playing_line) else { return };
        asked.evicted.add(outcome, Reason::Evicted, outcome.evicted);
        asked.expired.add(outcome, Reason::Expired, outcome.expired);
        let reply = outcome.said.iter().rev().find_map(|said| match said {
            Said::Reply { client, reply } if *client == outcome.speaker => Some(reply),
            _ => None,
        });
        let Some((command, reply)) = outcome.source.command().zip(reply) else { return };
        let mut truth = Truth::of_reply(reply, Some(command));
        if asked.question.answer.is_some() {
            asked.last_reply = Some(truth);
            return;
        }
        if let (true, Ok(keys @ [_, ..])) = (**reply == Reply::OK, asked.evicted.all()) {
            truth = truth.or_evicted(keys);
        }
        if self.is_answered_by(reply) {
            self.settle(truth, narration);
        }
    }

    fn settle(&mut self, truth: Truth, narration: &mut Option<Arc<Narration>>) {
        let Some(asked) = self.asked.take() else { return };
        let verdict = verdict(asked.guess.as_deref(), &truth, &asked.question.choices);
        if verdict.judgement == Judgement::Wrong {
            let command =
                self.script.lines[..self.next].iter().rev().find_map(|line| match &line.line {
                    Line::Command(words) => Some(words),
                    _ => None,
                });
            let keys = command.into_iter().flatten().take(20).map(|word| Label::new(word));
            let keys =
                keys.chain(truth.items.iter().take(20).map(|item| Label::new(item.as_bytes())));
            let clues =
                Clues { first_film: asked.first_film, panel: asked.panel(), keys: keys.collect() };
            self.why = Why::from(clues);
        } else if asked.guess.is_none() {
            self.note_answer(asked.number, String::new());
        }
        narration.iter_mut().for_each(|told| Arc::make_mut(told).verdict = Some(verdict.clone()));
        self.settled = Some(Settled { number: asked.number, truth });
    }
}

fn verdict(guess: Option<&str>, truth: &Truth, choices: &Choices) -> Verdict {
    let right = truth.among(choices).next();
    let named = guess.and_then(|guess| choices.named(guess));
    let picked = choices.labelled().find(|(_, choice)| Some(*choice) == named);
    let briefly = |(label, choice): (char, &Prose)| {
        let is_long = choice.versions().any(|words| text::width(words) > CHOICE_COLUMNS);
        if is_long { Message::verbatim(label) } else { choice.into() }
    };
    let answer = right.map_or_else(|| truth.shown.clone(), briefly);
    let (judgement, words) = match guess {
        None => (Judgement::Neither, msg!("verdict-no-guess", answer = answer)),
        Some(guess) if truth.accepts(guess, choices) => {
            (Judgement::Right, msg!("verdict-right", answer = answer))
        }
        Some(guess) => {
            let guess =
                picked.map_or_else(|| Message::verbatim(clip(guess, GUESS_COLUMNS)), briefly);
            (Judgement::Wrong, msg!("verdict-wrong", guess = guess, answer = answer))
        }
    };
    let [right_choice, picked_choice] = [right, picked].map(|choice| Some(choice?.0));
    Verdict { words, judgement, right_choice, picked_choice }
}

impl Workbench {
    /// The question that waits for a guess.
    pub fn open_question(&self) -> Option<&Question> {
        let lesson = self.lesson.as_ref().filter(|lesson| lesson.takes_guess())?;
        Some(&lesson.asked.as_ref()?.question)
    }

    /// Takes a guess at the open question. Where there are choices, it must be one of them.
    pub fn guess(&mut self, typed: &str) -> Result<(), Message> {
        let Some(lesson) = self.lesson.as_mut().filter(|lesson| lesson.takes_guess()) else {
            return Ok(());
        };
        let Some(asked) = &mut lesson.asked else { return Ok(()) };
        let (choices, guess) = (&asked.question.choices, printable(typed.trim()));
        let mut labels = choices.labelled().map(|(label, _)| label.to_string());
        if let (Some(first), Some(last), None) =
            (labels.next(), labels.last(), choices.named(&guess))
        {
            return Err(msg!("guess-is-no-choice", first = first, last = last));
        }
        // A translation may be mended later, so a choice is kept in its original words.
        let translated = choices.named(&guess).filter(|_| !guess.is_ascii());
        let guess = translated.map_or(guess.clone(), |choice| choice.original().to_owned());
        let number = asked.number;
        asked.guess = Some(guess.clone());
        lesson.note_answer(number, guess);
        Ok(())
    }

    /// Carries out `:answer`. Its verdict has a film of its own, so that going back finds it.
    pub(super) fn reveal(&mut self, answer: &Answer) -> Result<(), Problem> {
        let Some(lesson) = &mut self.lesson else { return Ok(()) };
        let Some(asked) = &lesson.asked else { return Ok(()) };
        let truth =
            asked.truth(answer, &self.session.world).inspect_err(|_| lesson.asked = None)?;
        lesson.settle(truth, &mut self.session.narration);
        self.film_narration();
        Ok(())
    }
}
