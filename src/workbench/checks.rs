//! `:expect` and its relatives.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::budget::STEP_WORK;
use super::journal::Entry;
use super::world::Said;
use super::{KeptFilm, Problem, Side, Workbench};
use crate::engine::Reply;
use crate::narration::{reply, steps};
use crate::script::Directive;
use crate::script::directive::Expectation;
use crate::words::text::printable;
use crate::words::{Message, msg};

/// A larger reply can be checked only until the next command, whoever sends that.
const LASTING_REPLY_BYTES: usize = 1 << 20;
/// How many steps a failed check lists.
const STEPS_LISTED: usize = 60;
const REPLY_COLUMNS: usize = 400;

/// What each client was last told by each side, with its size.
#[derive(Clone, Default)]
pub(super) struct LastReplies([BTreeMap<String, (Arc<Reply>, usize)>; 2]);

impl LastReplies {
    pub fn record(&mut self, side: Side, said: &[Said<Arc<Reply>>]) {
        for said in said {
            if let Said::Reply { client, reply } = said {
                self.0[side as usize]
                    .insert(client.clone(), (Arc::clone(reply), reply.held_bytes()));
            }
        }
    }

    pub fn take(&mut self, client: &str) -> Option<Arc<Reply>> {
        Some(self.0[Side::First as usize].remove(client)?.0)
    }

    pub fn forget_large(&mut self) {
        self.0.iter_mut().for_each(|own| own.retain(|_, (_, bytes)| *bytes <= LASTING_REPLY_BYTES));
    }

    pub fn forget_second(&mut self) {
        self.0[Side::Second as usize].clear();
    }
}

/// The sentence of each of one side's steps, then its summary, and then where the sides part.
fn sentences(kept: &KeptFilm, side: Side) -> impl Iterator<Item = Message> {
    let own = kept.side(side).into_iter().flat_map(|own| {
        let steps = own.film.trace.events();
        let steps = steps.map(|event| steps::caption_of(event, own.film.after.now).sentence);
        steps.chain([own.summary.clone()]).chain(own.loop_news())
    });
    own.chain(kept.parting())
}

impl Workbench {
    /// A check that holds is kept for `:save`.
    pub(super) fn check(&mut self, expectation: Expectation, wanted: &str) -> Result<(), Problem> {
        let side = match expectation {
            Expectation::Reply | Expectation::PartOfReply | Expectation::Step => Side::First,
            _ if self.world().split.is_none() => return Err(msg!("split-none").into()),
            Expectation::SecondReply | Expectation::SecondStep => Side::Second,
        };
        let holds =
            if expectation == Expectation::PartOfReply { reply::contains } else { reply::is };
        let will_hold_again = match expectation.is_of_a_step() {
            true => self.check_step(side, wanted)?,
            false => self.check_reply(side, wanted, holds).map(|()| true)?,
        };
        if will_hold_again {
            self.note(Directive::Expect(expectation, wanted.to_owned()));
        }
        Ok(())
    }

    fn check_reply(
        &mut self,
        side: Side,
        wanted: &str,
        holds: fn(&Reply, &str) -> bool,
    ) -> Result<(), Message> {
        let replies = &self.session.last_replies.0[side as usize];
        let last = replies.get(self.world().client_name()).cloned();
        let (reply, bytes) =
            last.ok_or_else(|| msg!("expect-no-reply", wanted = printable(wanted)))?;
        self.spend(bytes as u64);
        if holds(&reply, wanted) {
            return Ok(());
        }
        Err(msg!(
            "expect-other-reply",
            wanted = printable(wanted),
            reply = reply::brief(&reply, REPLY_COLUMNS)
        ))
    }

    /// Returns false if only a tick that came with real time says it: a saved script films those
    /// differently.
    fn check_step(&mut self, side: Side, wanted: &str) -> Result<bool, Problem> {
        let steps: usize = self.session.history.films_of_line().map(KeptFilm::result).sum();
        self.spend(STEP_WORK * steps as u64);
        let history = &self.session.history;
        let says_it =
            |kept: &&KeptFilm| sentences(kept, side).any(|said| said.is_described_by(wanted));
        let Some(oldest) = history.films_of_line().filter(says_it).last() else {
            let message = msg!("expect-no-step", wanted = printable(wanted));
            return Err(Problem { message, details: self.list_steps(side) });
        };
        Ok(Some(oldest.after.now) <= history.journal.last_change().map(Entry::ended))
    }

    /// What the steps do say, each with the id that would check it.
    fn list_steps(&self, side: Side) -> Vec<Message> {
        let films: Vec<&KeptFilm> = self.session.history.films_of_line().collect();
        let mut all =
            films.into_iter().rev().flat_map(|kept| sentences(kept, side)).filter_map(|sentence| {
                Some(msg!("expect-listed-step", id = sentence.spelling()?, sentence = sentence))
            });
        let mut listed: Vec<Message> = all.by_ref().take(STEPS_LISTED).collect();
        let rest = all.count();
        listed.extend((rest > 0).then(|| msg!("expect-more-steps", count = rest)));
        if !listed.is_empty() {
            listed.insert(0, msg!("expect-steps-say"));
        }
        listed
    }
}
