//! Going from one command to the next, where most have no film yet or a filter passes over them.

use std::sync::Arc;

use super::sent::Sender;
use crate::script::directive::Stride;
use crate::trace::Timestamp;
use crate::words::{Message, msg};
use crate::workbench::films::{KeptFilm, RECENT_COSTS, Source};
use crate::workbench::{Direction, Side, Workbench};

/// Puts films and commands in order: the latest number, the time, and then the order of filming.
type Order = (u64, Timestamp, u64);

/// Somewhere that stepping can stop.
enum Stop {
    Film(Arc<KeptFilm>),
    Command(u64),
}

fn order_of(kept: &KeptFilm) -> Order {
    let is_first = kept.is_visit || matches!(kept.source, Source::Remote { .. });
    (kept.after.number, kept.after.now, if is_first { 0 } else { kept.serial + 1 })
}

impl Workbench {
    /// Shows what the command or line with this number did. If it cannot be filmed, the command is
    /// still selected in the log.
    pub fn go_to_command(&mut self, number: u64) -> Result<(), Message> {
        self.visit_command(number)?;
        self.follow_with_inspection()
    }

    /// Shows what the tick at this time did.
    pub fn go_to_tick(&mut self, at: Timestamp) -> Result<(), Message> {
        let kept = self.film_of_tick(at).map_err(|why| msg!("capture-tick-refused", why = why))?;
        self.visit(kept);
        self.follow_with_inspection()
    }

    /// Carries out `:open`. With no number, it opens the newest folded line.
    pub(in crate::workbench) fn open(&mut self, number: Option<u64>) -> Result<(), Message> {
        let folded = || Some(self.log.newest_fold()?.first.max(self.capture().dropped() + 1));
        self.go_to_command(number.or_else(folded).ok_or_else(|| msg!("capture-nothing-folded"))?)
    }

    fn visit_command(&mut self, number: u64) -> Result<(), Message> {
        let (latest, dropped) = (self.capture().latest_number(), self.capture().dropped());
        if number > latest || number == 0 {
            return Err(msg!("capture-no-such-command", number = number, latest = latest));
        }
        match self.film_of_command(number) {
            Ok(kept) => self.visit(kept),
            Err(_) if number <= dropped => {
                return Err(msg!("capture-command-dropped", number = number, oldest = dropped + 1));
            }
            Err(why) => {
                let refusal = msg!("capture-command-refused", number = number, why = why);
                if self.capture().command(number).is_some() {
                    self.return_to_present();
                    self.session.history.visits.refused = Some((number, refusal.clone()));
                }
                return Err(refusal);
            }
        }
        Ok(())
    }

    fn visit(&mut self, kept: Arc<KeptFilm>) {
        self.session.history.visits.refused = None;
        self.session.history.films.visit(kept);
    }

    /// The command that is selected though it has no film, and why it has none.
    pub fn refused_command(&self) -> Option<&(u64, Message)> {
        self.session.history.visits.refused.as_ref()
    }

    /// Without a network or a filter, stepping goes along the ring of films.
    pub(in crate::workbench) fn steps_through_capture(&self, direction: Direction) -> bool {
        let history = &self.session.history;
        let is_played = history.films.is_playing() && direction == Direction::Forward;
        let is_needed = !history.capture.is_empty() || history.capture.filter.is_some();
        (is_needed && !is_played) || history.films.is_visiting() || history.visits.refused.is_some()
    }

    /// Returns how many moves it made.
    pub(in crate::workbench) fn travel_through_capture(
        &mut self,
        direction: Direction,
        stride: Stride,
    ) -> Result<usize, Message> {
        let wanted = if let Stride::Steps(count) = stride { count } else { 1 };
        for moves in 0..wanted {
            let has_moved = match direction {
                Direction::Back => self.move_back(stride)?,
                Direction::Forward => self.move_forward(stride)?,
            };
            if !has_moved || self.check_limits().is_err() {
                return Ok(moves);
            }
        }
        Ok(wanted)
    }

    /// `None` in the present.
    fn order_on_show(&self) -> Option<Order> {
        let refused = || self.capture().command(self.refused_command()?.0);
        let of_film = self.place().map(|place| order_of(place.kept));
        of_film.or_else(|| refused().map(|sent| (sent.number, sent.at, 0)))
    }

    fn move_back(&mut self, stride: Stride) -> Result<bool, Message> {
        let (lens, is_by_step) = (self.lens(), stride != Stride::Command);
        if is_by_step && self.session.history.films.step_within(Direction::Back, lens) {
            return Ok(true);
        }
        let Some(from) = self.order_on_show() else { return self.leave_present(stride) };
        match self.stop_before(from) {
            Some(stop) => self.go_to_stop(stop).map(|()| true),
            None => Ok(self.session.history.films.go_to_first_step(lens)),
        }
    }

    /// The present already shows the result of a typed line, so going back passes that result. A
    /// network command's is worth a stop, because the present may move on.
    fn leave_present(&mut self, stride: Stride) -> Result<bool, Message> {
        let held = self.session.history.films.newest().filter(|_| self.line_holds_the_screen());
        let held = held.filter(|_| self.filter().is_none()).cloned().map(Stop::Film);
        let Some(stop) = held.or_else(|| self.stop_before((u64::MAX, Timestamp::NEVER, 0))) else {
            return Ok(false);
        };
        let is_on_show = matches!(stop, Stop::Film(_));
        self.go_to_stop(stop)?;
        if is_on_show || stride != Stride::Command {
            self.move_back(stride)?;
        }
        Ok(true)
    }

    fn move_forward(&mut self, stride: Stride) -> Result<bool, Message> {
        let (lens, is_by_step) = (self.lens(), stride != Stride::Command);
        let Some(from) = self.order_on_show() else { return Ok(false) };
        let films = &mut self.session.history.films;
        let has_moved = match is_by_step {
            true => films.step_within(Direction::Forward, lens),
            false => films.go_to_result(lens),
        };
        if !has_moved {
            match self.stop_after(from) {
                Some(stop) => self.go_to_stop(stop)?,
                None => self.return_to_present(),
            }
            if is_by_step {
                self.session.history.films.go_to_first_step(lens);
            }
        }
        let is_present = self.place().is_some_and(|place| {
            let is_typed = !matches!(place.kept.source, Source::Remote { .. });
            let is_result = place.position == place.kept.result();
            is_typed && is_result && place.later_films == 0 && self.filter().is_none()
        });
        if is_present {
            self.return_to_present();
        }
        Ok(true)
    }

    fn go_to_stop(&mut self, stop: Stop) -> Result<(), Message> {
        match stop {
            Stop::Film(kept) => self.visit(kept),
            Stop::Command(number) => self.visit_command(number)?,
        }
        Ok(())
    }

    /// Without a filter, these are the stops besides network commands.
    fn other_films(&self) -> impl DoubleEndedIterator<Item = &Arc<KeptFilm>> {
        let films = self.session.history.films.shared().filter(|_| self.filter().is_none());
        films.filter(|kept| !matches!(kept.source, Source::Remote { .. }))
    }

    /// Handshakes are passed over, unless one of them is open.
    fn command_stops(
        &self,
        numbers: std::ops::Range<u64>,
        beside: u64,
    ) -> impl DoubleEndedIterator<Item = Order> {
        let capture = self.capture();
        let is_handshake =
            |number| capture.command(number).is_some_and(|it| it.sender == Sender::Handshake);
        let is_open = self.filter().is_none() && self.selected().is_some_and(is_handshake);
        let (first, last) = (numbers.start == beside, numbers.end == beside.saturating_add(1));
        let open = capture.command(beside).filter(|_| is_open && is_handshake(beside));
        let stops = open.filter(|_| first).into_iter().chain(capture.stops(numbers));
        stops.chain(open.filter(|_| last)).map(|sent| (sent.number, sent.at, 0))
    }

    fn stop_before(&self, from: Order) -> Option<Stop> {
        let end = self.selected().filter(|&own| own == from.0).unwrap_or(from.0.saturating_add(1));
        let command = self.command_stops(0..end, end.saturating_sub(1)).next_back();
        match self.other_films().rfind(|kept| order_of(kept) < from) {
            Some(kept) if Some(order_of(kept)) > command => Some(Stop::Film(Arc::clone(kept))),
            _ => command.map(|(number, ..)| Stop::Command(number)),
        }
    }

    fn stop_after(&self, from: Order) -> Option<Stop> {
        let command = self.command_stops(from.0 + 1..u64::MAX, from.0 + 1).next();
        match self.other_films().find(|kept| order_of(kept) > from) {
            Some(kept) if command.is_none_or(|command| order_of(kept) < command) => {
                Some(Stop::Film(Arc::clone(kept)))
            }
            _ => command.map(|(number, ..)| Stop::Command(number)),
        }
    }

    /// The number of the command or line that is being looked at.
    pub fn selected(&self) -> Option<u64> {
        let of_film = self.place().and_then(|place| place.kept.number);
        of_film.or_else(|| self.refused_command().map(|(number, _)| *number))
    }

    /// The text of its error, if the selected command is a network client's and failed.
    pub fn selected_error(&self, side: Side) -> Option<&str> {
        self.place()?.kept.side(side)?.error.as_deref()
    }

    /// The counted work of the commands that lead up to this film, oldest first.
    pub fn costs_until(&self, last: &KeptFilm) -> Vec<u64> {
        let dropped = self.session.history.films.dropped_costs.iter().filter(|_| !last.is_visit);
        let kept = self.films_until(last).filter_map(KeptFilm::cost_of_command);
        let mut costs: Vec<u64> = kept.chain(dropped.copied()).take(RECENT_COSTS).collect();
        costs.reverse();
        costs
    }

    /// The films that lead up to this one, newest first.
    pub fn films_until<'a>(&'a self, last: &'a KeptFilm) -> impl Iterator<Item = &'a KeptFilm> {
        let visits = self.session.history.visits.films.iter().rev().map(|kept| &**kept);
        let visits = visits.filter(|kept| last.is_visit && kept.after.number <= last.after.number);
        let in_ring = self.working_films().filter(|kept| kept.serial <= last.serial);
        visits.chain(in_ring.take(if last.is_visit { 0 } else { usize::MAX }))
    }
}
