//! One screen of practice, from the desk's state.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::{Button, Desk, picture, script};
use crate::practice::{Problem, Shot, Sitting, Standing, Turn};
use crate::trace::{Label, Panel};
use crate::ui::Look;
use crate::ui::diagram::{Area, Chip, Diagram, Point, columns, paint, signed, width_of};
use crate::ui::frame::Framed;
use crate::ui::pane::Pane;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text, ungrouped};

/// On a smaller screen a panel may leave out something that the problem needs.
const SMALLEST: (i32, i32) = (80, 24);
/// Text is hard to read in longer rows, and the panels have little use for more.
const LARGEST: (i32, i32) = (120, 36);
/// Two for the question or the step, and one each for the choices, the line and the hint.
const LOWER_ROWS: i32 = 5;
/// With more problems than this, the heading has no room for a sign for each.
const MOST_SIGNS: usize = 12;
const STILL_PANEL_ROWS: u16 = 13;

pub(super) struct Page {
    pub area: Area,
    /// The problem's number and the instant in it.
    cue: (usize, Shot),
    panel: Framed,
    /// Everything around the panel.
    words: Diagram,
    buttons: Vec<(Area, Button)>,
    caret: Option<Point>,
}

fn wrapped(words: &Message, tone: Tone, width: i32) -> Vec<Line<'static>> {
    let words = words.to_string();
    text::wrap(&words, width.max(0) as usize).into_iter().map(|row| tone.on(row).into()).collect()
}

impl Page {
    pub fn compose(desk: &Desk, area: Area) -> Self {
        let (sitting, shot) = (&desk.sitting, desk.shot());
        let (width, height) = (area.width.min(LARGEST.0), area.height.min(LARGEST.1));
        let sheet = Area::new((area.width - width) / 2, 0, width, height);
        let (problem, margin) = (&sitting.problem, sheet.inset(1, 0));
        let mut upper = wrapped(&problem.statement, Tone::Plain, margin.width);
        upper.extend(script::givens(problem, shot, margin.width));
        let top = 1 + i32::from(height > SMALLEST.1);
        let stage_top = top + signed(upper.len());
        let lower = Area { y: height - LOWER_ROWS, height: LOWER_ROWS, ..margin };
        let stage = Area { y: stage_top, height: (lower.y - stage_top).max(0), ..sheet };
        let panel = match sitting.turn() {
            Some(turn) => picture::asking(problem, turn, stage),
            None => picture::explaining(problem, shot, stage),
        };
        let (cue, words) = ((sitting.number(), shot), Diagram::new());
        let mut page = Self { area, cue, panel, words, buttons: Vec::new(), caret: None };
        page.add_heading(sitting, margin);
        page.words.include((margin.x, top), Diagram::of_lines(upper));
        match sitting.turn() {
            Some(turn) => page.add_question(desk, turn, lower),
            None => page.add_explanation(desk, lower),
        }
        page
    }

    /// Whether this is another instant of the same picture, to which things can glide.
    pub fn follows(&self, earlier: &Self) -> bool {
        (self.area, self.cue.0, self.panel.content)
            == (earlier.area, earlier.cue.0, earlier.panel.content)
            && self.cue.1 != earlier.cue.1
    }

    pub fn render(&self, under_way: Option<(&Self, f32)>, buffer: &mut Buffer) -> Option<Position> {
        match under_way.filter(|(earlier, _)| earlier.area == self.area) {
            Some((earlier, fraction)) => {
                self.panel.coming_from(&earlier.panel, fraction).render(buffer)
            }
            None => self.panel.render(buffer),
        }
        paint(&self.words, self.area.corner(), self.area, self.area, buffer);
        let caret = self.caret.filter(|caret| self.area.contains(*caret))?;
        Some(Position::new(caret.x as u16, caret.y as u16))
    }

    /// Besides the buttons, any choice can be clicked where it is written: a key's chip, a bucket's
    /// number, the head of a list.
    pub fn button_at(&self, cell: Point, desk: &Desk) -> Option<Button> {
        if let Some((_, button)) = self.buttons.iter().find(|(area, _)| area.contains(cell)) {
            return Some(button.clone());
        }
        let key = &desk.sitting.turn().filter(|_| self.panel.area.inset(1, 1).contains(cell))?.key;
        if let Some(target) = self.panel.target_at(cell).filter(|target| key.is_choice(target)) {
            return Some(Button::Choice(target.to_owned()));
        }
        let mut buffer =
            Buffer::empty(Rect::new(0, 0, self.area.width as u16, self.area.height as u16));
        self.panel.render(&mut buffer);
        let letter = |x: i32| {
            let symbol = buffer.cell((u16::try_from(x).ok()?, cell.y as u16))?.symbol();
            symbol.chars().next().filter(char::is_ascii_alphanumeric)
        };
        // A chip has a cell of padding at each end.
        let within = [cell.x, cell.x + 1, cell.x - 1].into_iter().find(|&x| letter(x).is_some())?;
        let start = (0..=within).rev().take_while(|&x| letter(x).is_some()).last()?;
        let word: String = (start..).map_while(letter).collect();
        key.is_choice(&word).then_some(Button::Choice(word))
    }

    fn add_heading(&mut self, sitting: &Sitting, row: Area) {
        let (set, results) = (sitting.set, sitting.results());
        let topic = Tone::Badge.on(format!(" {} ", set.topic.name));
        self.words.text(
            row.corner(),
            vec![topic, Span::raw(" "), Tone::Strong.on(&sitting.problem.title)],
        );
        let sign = |index| match results.get(index) {
            Some(true) => Tone::Good.on("✓ "),
            Some(false) => Tone::Bad.on("✗ "),
            None if index + 1 == sitting.number() => Tone::Action.on("● "),
            None => Tone::Faint.on("○ "),
        };
        let place = msg!(
            "practice-place",
            number = sitting.number(),
            count = set.count,
            seed = ungrouped(set.seed)
        );
        let mut figures: Vec<Span> =
            (0..set.count).filter(|_| set.count <= MOST_SIGNS).map(sign).collect();
        figures.push(Tone::Faint.on(format!(" {place}")));
        let used = self.words.bounds().right();
        // A long seed can be read after the last problem.
        if used + width_of(&figures.clone().into()) >= row.right() {
            figures.pop();
        }
        self.words.text_before((row.right(), row.y), figures);
    }

    fn add_question(&mut self, desk: &Desk, turn: &Turn, rows: Area) {
        let (sitting, Area { x, y, .. }) = (&desk.sitting, rows);
        let mut question = wrapped(&turn.question, Tone::Strong, rows.width - 2);
        let is_first = sitting.standing() == Standing::At(0);
        question.truncate(2);
        self.words.text((x, y), Tone::Action.on("?"));
        self.words.include((x + 2, y), Diagram::of_lines(question));
        self.add_choices(&sitting.problem, turn, (x + 2, y + 2).into());

        let submit = self.add_button_before(
            (rows.right(), y + 3).into(),
            msg!("practice-button-submit"),
            Button::Submit,
        );
        let skip = self.add_button_before(
            submit.corner().shifted(-1, 0),
            msg!("practice-button-skip"),
            Button::Skip,
        );
        let ((before, after), room) = (desk.prompt.halves(), (skip.x - x - 4).max(0) as usize);
        let before = text::suffix(&text::printable(before), room).to_owned();
        let after = text::prefix(&text::printable(after), room - text::width(&before)).to_owned();
        self.caret = Some((x + 2 + columns(&before), y + 3).into());
        self.words
            .text((x, y + 3), vec![Tone::Action.on("> "), Span::raw(before), Span::raw(after)]);

        let is_cramped = self.area.width < SMALLEST.0 || self.area.height < SMALLEST.1;
        let mut hint = match &desk.objection {
            Some(objection) => vec![Tone::Bad.on(objection)],
            None if is_cramped => vec![Tone::Bad.on(msg!("practice-too-small"))],
            None => vec![Tone::Faint.on(turn.key.instruction())],
        };
        if !is_first && desk.objection.is_none() {
            hint.insert(0, Tone::Good.on(format!("✓ {} ", sitting.verdict())));
        }
        let hint = self.words.text((x, y + 4), hint).area();
        let leave = Tone::Faint.on(msg!("practice-how-to-leave"));
        if hint.right() + 2 + columns(&leave.content) <= rows.right() {
            self.words.text_before((rows.right(), y + 4), leave);
        }
    }

    fn add_choices(&mut self, problem: &Problem, turn: &Turn, mut at: Point) {
        let scene = problem.scene(turn.shot);
        let pane = Pane::at_rest(&scene, self.area);
        let names = turn.key.names.iter().map(|name| Label::new(name.as_bytes()));
        let names = names.map(|name| match problem.panel {
            Panel::Value => pane.member(&name),
            _ => pane.key(&name),
        });
        for (chip, word) in
            names.chain(turn.key.words.iter().map(Chip::new)).zip(turn.key.choices())
        {
            let area = self.words.chip(at, chip).area();
            self.buttons.push((area, Button::Choice(word.clone())));
            at = at.shifted(area.width + 1, 0);
        }
    }

    fn add_explanation(&mut self, desk: &Desk, rows: Area) {
        let (sitting, Area { x, y, .. }) = (&desk.sitting, rows);
        let (number, count) = (desk.place + 1, sitting.problem.explanation.len());
        let step =
            Tone::Badge.on(format!(" {} ", msg!("sentence-step", number = number, count = count)));
        let indent = self.words.text((x, y), step).area().width + 1;
        let mut sentence =
            wrapped(&sitting.problem.sentence(desk.shot()), Tone::Strong, rows.width - indent);
        sentence.truncate(2);
        self.words.include((x + indent, y), Diagram::of_lines(sentence));

        let (sign, tone) = match sitting.standing() {
            Standing::Solved => ("✓", Tone::Good),
            _ => ("✗", Tone::Bad),
        };
        let verdict = wrapped(&sitting.verdict(), Tone::Strong, rows.width - 2);
        let top = y + 4 - signed(verdict.len()).min(2);
        self.words.text((x, top), tone.on(sign));
        self.words.include((x + 2, top), Diagram::of_lines(verdict.into_iter().take(2)));

        let is_last = sitting.number() == sitting.set.count;
        let next =
            if is_last { msg!("practice-button-finish") } else { msg!("practice-button-next") };
        let mut end = Point::from((rows.right(), y + 4));
        for (words, button) in [
            (next, Button::NextProblem),
            (msg!("practice-button-forward"), Button::Forward),
            (msg!("practice-button-back"), Button::Back),
        ] {
            end = self.add_button_before(end, words, button).corner().shifted(-1, 0);
        }
        let hint = match number == count {
            true => msg!("practice-enter-goes-on"),
            false => msg!("practice-enter-steps"),
        };
        let hint = text::clip(&hint.to_string(), (end.x - x).max(0) as usize);
        self.words.text((x, y + 4), Tone::Faint.on(hint));
    }

    fn add_button_before(&mut self, end: Point, words: Message, button: Button) -> Area {
        let face =
            vec![Tone::Frame.on("["), Tone::Note.on(format!(" {words} ")), Tone::Frame.on("]")];
        let area = self.words.text_before(end, face).area();
        self.buttons.push((area, button));
        area
    }
}

/// For plain text: a question's picture, under the commands and hashes if it is the first.
pub fn still_picture(problem: &Problem, turn: usize, look: Look) -> Buffer {
    let (width, Some(asked)) = (SMALLEST.0 - 2, problem.turns.get(turn)) else {
        return Buffer::default();
    };
    let givens = if turn == 0 { script::givens(problem, Shot::Opening, width) } else { Vec::new() };
    let top = signed(givens.len());
    let mut buffer =
        Buffer::empty(Rect::new(0, 0, SMALLEST.0 as u16, top as u16 + STILL_PANEL_ROWS));
    let whole = Area::from(buffer.area);
    paint(&Diagram::of_lines(givens), whole.corner(), whole, whole, &mut buffer);
    let stage = Area { y: top, height: STILL_PANEL_ROWS.into(), ..whole };
    picture::asking(problem, asked, stage).render(&mut buffer);
    look.apply(&mut buffer);
    buffer
}
