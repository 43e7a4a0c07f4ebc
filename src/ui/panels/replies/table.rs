//! Network commands and folded lines, one to a row, in as many columns as there is room for.

use ratatui::text::{Line, Span};

use super::cells::{self, Cells, fitted, padded};
use crate::engine::command::Flags;
use crate::trace::{Timestamp, Tint};
use crate::ui::diagram::{bars, columns};
use crate::ui::theme::Tone;
use crate::words::{Message, duration, msg, text};
use crate::workbench::{Burst, Gist, Moment, Row, Sent, Side, Workbench};

/// From these widths up, a row has its number and a column for the reply; and then its time.
const COLUMNS_FROM: i32 = 60;
const TIME_FROM: i32 = 90;
/// For the sign of a fold or of the selection.
const GUTTER: i32 = 2;
const GAP: i32 = 2;
/// Without columns, an arrow parts a command from its reply, if there is room for one.
const ARROW_FROM: i32 = 36;
const LONGEST_CLIENT: i32 = 14;
const BAR_CELLS: i32 = 10;

pub struct Table<'a> {
    bench: &'a Workbench,
    /// Only during a split.
    side: Option<Side>,
    width: i32,
    /// The widths of the columns. 0 leaves one out.
    number: i32,
    time: i32,
    client: i32,
    count: i32,
    /// The most commands in any fold in view.
    busiest: u64,
    start: Timestamp,
    now: Timestamp,
    /// Later commands have not run yet, at the moment on show.
    latest: u64,
    /// The selected command is in the middle of its steps, so it has no reply yet.
    is_midway: bool,
}

impl<'a> Table<'a> {
    pub fn new(bench: &'a Workbench, moment: &Moment, rows: &[Row], width: i32) -> Self {
        let start = moment.scene.now.plus_ms(-moment.elapsed_ms);
        let widest = |of: &dyn Fn(&Row) -> Option<String>| {
            rows.iter().filter_map(of).map(|cell| columns(&cell)).max().unwrap_or(0)
        };
        let client = widest(&|row| match row {
            Row::Command(sent) => Some(client_of(sent)),
            Row::Handshake(run) => run.first().map(client_of),
            _ => None,
        });
        let commands = |row: &Row| match row {
            Row::Fold { burst, .. } => Some(burst.commands()),
            _ => None,
        };
        let number = widest(&|row| Some(row.number()?.to_string()));
        let time = columns(&text::clock(bench.elapsed_ms())) + columns(".000");
        Self {
            bench,
            side: None,
            width,
            number: if width >= COLUMNS_FROM { number.max(3) } else { 0 },
            time: if width >= TIME_FROM { time } else { 0 },
            client: client
                .max(if width >= COLUMNS_FROM { 6 } else { 2 })
                .min(LONGEST_CLIENT)
                .min(width / 5),
            count: widest(&|row| commands(row).map(text::number)),
            busiest: rows.iter().filter_map(commands).max().unwrap_or(1),
            start,
            now: moment.scene.now,
            latest: moment.log_end.number,
            is_midway: moment.past.is_some_and(|past| past.step.is_some()),
        }
    }

    pub fn of_side(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }

    pub fn has_columns(&self) -> bool {
        self.number > 0
    }

    fn gap(&self) -> i32 {
        if self.has_columns() { GAP } else { 1 }
    }

    /// The gutter, the number and the time.
    fn lead(&self, sign: Span<'static>, number: &str, time: &str) -> Cells {
        let mut cells = padded(vec![sign], GUTTER);
        if self.number > 0 {
            let blank = bars::repeated(" ", self.number - columns(number));
            cells.extend(padded(vec![Tone::Faint.on(blank + number)], self.number + GAP));
        }
        if self.time > 0 {
            cells.extend(padded(vec![Tone::Faint.on(time)], self.time + GAP));
        }
        cells
    }

    fn lead_of(&self, sign: Span<'static>, sent: &Sent) -> Cells {
        let ms = sent.at.ms_since(self.start);
        let time = format!("{}.{:03}", text::clock(ms), ms % 1000);
        let mut cells = self.lead(sign, &sent.number.to_string(), &time);
        let client = text::squeeze(&client_of(sent), self.client.max(0) as usize);
        let tone = Tone::Tinted(Tint::nth((sent.client.0 % Tint::COUNT as u64) as usize));
        cells.extend(padded(vec![tone.on(client)], self.client + self.gap()));
        cells
    }

    /// What is left after the client, and the share of that for the command's words.
    fn rooms(&self, lead: &Cells) -> (i32, i32) {
        let room = self.width - cells::width(lead);
        (room, room * 3 / 5)
    }

    fn reply_room(&self, lead: &Cells) -> i32 {
        let (room, share) = self.rooms(lead);
        if self.has_columns() { room - share - GAP } else { room * 2 / 5 }
    }

    pub fn heading(&self) -> Line<'static> {
        let [number, time] = [msg!("column-number"), msg!("column-time")].map(|it| it.to_string());
        let mut cells = self.lead(Span::raw(""), &number, &time);
        cells.extend(padded(vec![Tone::Faint.on(msg!("column-client"))], self.client + GAP));
        let (_, words) = self.rooms(&cells);
        cells.extend(padded(vec![Tone::Faint.on(msg!("column-command"))], words + GAP));
        cells.push(Tone::Faint.on(msg!("column-reply")));
        cells.into()
    }

    /// A row that is not one of the log's own lines.
    pub fn line(&self, row: &Row) -> Line<'static> {
        let cells = match row {
            Row::Line(..) => Vec::new(),
            Row::Command(sent) => self.command(sent),
            Row::Fold { burst, is_open } => self.fold(burst, *is_open),
            Row::Handshake(run) => self.handshake(run),
            Row::Dropped(count) => vec![Tone::Note.on(msg!("capture-dropped", count = *count))],
        };
        fitted(cells, self.width).into()
    }

    fn command(&self, sent: &Sent) -> Cells {
        let is_selected = self.is_selected(sent);
        let mut cells = self.lead_of(Tone::Action.on(if is_selected { "»" } else { "" }), sent);
        let (room, share) = self.rooms(&cells);
        let reply_room = self.reply_room(&cells);
        let reply =
            if is_selected && self.is_midway { Vec::new() } else { self.reply(sent, reply_room) };
        let words_room = if self.has_columns() { share } else { room - cells::width(&reply) - 1 };
        let mut words = cells::words(&sent.shown(), sent.command(), words_room);
        if let Some(name) = words.first_mut().filter(|_| is_selected) {
            name.style = Tone::Badge.style();
        }
        cells.extend(padded(words, words_room + self.gap()));
        if sent.number > self.latest {
            cells.iter_mut().for_each(|cell| cell.style = Tone::Faint.style());
        }
        cells.extend(reply);
        cells
    }

    fn reply(&self, sent: &Sent, room: i32) -> Cells {
        let arrow = (!self.has_columns() && self.width >= ARROW_FROM).then(|| Tone::Faint.on("→ "));
        let mut cells = Vec::from_iter(arrow);
        let own = sent.answer_of(self.side.unwrap_or(Side::First));
        let late = self.bench.capture().late_answer(sent.number);
        // Network clients hear only from the first engine, and the past does not know what follows.
        let late = late.filter(|(at, _)| *at <= self.now && self.side != Some(Side::Second));
        let answer = late.map_or(own, |(_, answer)| answer);
        let differs =
            self.side.is_some() && sent.second.is_some_and(|it| it.gist != sent.answer.gist);
        let blocks = sent.command().is_some_and(|it| it.flags.contains(Flags::BLOCKING));
        cells.extend(match sent.shown().public_gist(answer.gist) {
            Gist::Silence if blocks => vec![Tone::Note.on(msg!("gist-blocked"))],
            gist => cells::reply(gist, answer.counts, differs, room),
        });
        if let Some((at, _)) = late.filter(|_| self.has_columns()) {
            let waited = msg!("gist-after", time = duration(at.ms_since(sent.at)));
            cells.push(Tone::Faint.on(format!(" {waited}")));
        }
        cells
    }

    /// Where the commands' words begin, so that what is said of a command can stand under it.
    pub fn indent(&self) -> i32 {
        match self.has_columns() {
            true => cells::width(&self.lead(Span::raw(""), "", "")) + self.client + GAP,
            false => 0,
        }
    }

    /// What a command's own row has no room for: the text of its error, or why it missed.
    pub fn remarks(&self, row: &Row) -> Vec<Line<'static>> {
        let Row::Command(sent) = row else { return Vec::new() };
        if sent.number > self.latest || (self.is_midway && self.is_selected(sent)) {
            return Vec::new();
        }
        let indent = self.indent().max(GUTTER) + 1;
        let remarks: Cells = match self.error_left_out(sent) {
            Some(error) if self.is_selected(sent) => {
                let rows = text::wrap(&error, (self.width - indent).max(1) as usize);
                rows.into_iter().map(|row| Tone::Bad.on(row)).collect()
            }
            Some(error) => vec![Tone::Bad.on(error)],
            None => {
                let notes = self.bench.why_missed(self.side.unwrap_or(Side::First), sent);
                notes.into_iter().map(|note| Tone::Note.on(note)).collect()
            }
        };
        let indent = Span::raw(bars::repeated(" ", indent));
        remarks.into_iter().map(|it| fitted(vec![indent.clone(), it], self.width).into()).collect()
    }

    /// The text of an error, if its row has only the code, or is selected and has only a part.
    fn error_left_out(&self, sent: &Sent) -> Option<String> {
        let (side, shown) = (self.side.unwrap_or(Side::First), sent.shown());
        let gist @ Gist::Error(_) = shown.public_gist(sent.answer_of(side).gist) else {
            return None;
        };
        let whole = self.bench.selected_error(side).filter(|_| self.is_selected(sent));
        let error = whole.map_or_else(
            || gist.told().to_string(),
            |whole| text::printable(shown.public_part(whole.as_bytes())),
        );
        let room = self.reply_room(&self.lead_of(Span::raw(""), sent));
        let is_cut = self.is_selected(sent) && columns(&error) > room;
        (is_cut || !cells::has_room_for_words(room)).then_some(error)
    }

    pub fn is_selected(&self, sent: &Sent) -> bool {
        self.bench.selected() == Some(sent.number)
    }

    fn handshake(&self, run: &[Sent]) -> Cells {
        let (Some(newest), Some(oldest)) = (run.first(), run.last()) else { return Vec::new() };
        let mut named = *oldest;
        named.heading.name = newest.name;
        let mut cells = self.lead_of(Tone::Faint.on("▶"), &named);
        let mut names: Vec<&str> =
            run.iter().rev().filter_map(|sent| Some(sent.command()?.name)).collect();
        names.dedup();
        cells.push(Tone::Faint.on(msg!("fold-handshake", commands = names.join(", "))));
        cells
    }

    fn fold(&self, burst: &Burst, is_open: bool) -> Cells {
        let time = text::clock(burst.at.ms_since(self.start));
        let sign = Tone::Note.on(if is_open { "▼" } else { "▶" });
        let mut cells = self.lead(sign, &burst.first.to_string(), &time);
        if self.time == 0 {
            cells.extend([Tone::Faint.on(time), Span::raw(" ")]);
        } else {
            let filled = bars::share(burst.commands(), self.busiest, BAR_CELLS).max(1);
            cells.extend(padded(vec![Tone::Wire.on(bars::repeated("■", filled))], BAR_CELLS + 1));
        }
        let count = text::number(burst.commands());
        cells.push(Span::raw(bars::repeated(" ", self.count - columns(&count))));
        let room = self.width - cells::width(&cells);
        let counts = burst.counts(self.side.unwrap_or(Side::First));
        cells.extend(cells::fold(burst.commands(), counts, room, columns(&count)));
        cells
    }
}

/// With its database, as a prompt has it.
fn client_of(sent: &Sent) -> String {
    if sent.database == 0 { sent.who() } else { format!("{}[{}]", sent.who(), sent.database) }
}

/// For the bottom border.
pub fn footer(bench: &Workbench) -> Option<Line<'static>> {
    bench.filter().map(|(plan, _)| Tone::Action.on(format!(":filter {plan}")).into())
}

/// For the top border: what is kept, or what the filter lets through.
pub fn figures(bench: &Workbench) -> Vec<Message> {
    let capture = bench.capture();
    let kept = capture.latest_number() - capture.dropped();
    match (bench.filter(), capture.dropped()) {
        (Some((_, count)), _) => vec![msg!("filter-matches", count = count)],
        _ if capture.is_empty() => Vec::new(),
        (None, 0) => vec![msg!("capture-kept", count = kept)],
        (None, dropped) => {
            vec![msg!("capture-oldest-gone", count = dropped), msg!("capture-kept", count = kept)]
        }
    }
}
