//! The screen of `keyglass practice`: a problem, its panel, and a line for the answer.
//!
//! [`Desk`] is its state. Like the main screen, it is told the time and touches no terminal.

mod picture;
mod script;
mod view;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

pub use self::view::still_picture;

use self::view::Page;
use super::bindings::{Action, action_of};
use super::event::{Event, KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use super::motion::GLIDE_MS;
use super::prompt::Prompt;
use super::{Options, Theme};
use crate::answers::Answer;
use crate::practice::{SKIP, Shape, Shot, Sitting, Standing};
use crate::words::{Message, text};

/// The line takes no more than this, however much is pasted.
const LONGEST_LINE: usize = 200;

pub struct Desk {
    pub sitting: Sitting,
    options: Options,
    prompt: Prompt,
    /// Why the line was not taken as an answer.
    objection: Option<Message>,
    /// Once the problem is over: the place in its explanation.
    place: usize,
    has_quit: bool,
    /// What was drawn last, for clicks and for motion.
    shown: Option<Page>,
    /// The page that things glide from, and since when.
    glide: Option<(Page, u64)>,
}

/// What a click can land on.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Button {
    Choice(String),
    Submit,
    Skip,
    Back,
    Forward,
    NextProblem,
}

/// An answer for the file, if one was given.
type Handled = Result<Option<Answer>, Message>;

impl Desk {
    pub fn new(sitting: Sitting, options: Options) -> Self {
        Self {
            sitting,
            options,
            prompt: Prompt::new(Vec::new()),
            objection: None,
            place: 0,
            has_quit: false,
            shown: None,
            glide: None,
        }
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn set_theme(&mut self, theme: Theme) {
        self.options.look.theme = theme;
    }

    pub fn is_moving(&self) -> bool {
        self.glide.is_some()
    }

    /// Returns where the cursor belongs.
    pub fn draw(&mut self, buffer: &mut Buffer, now_ms: u64) -> Option<Position> {
        let page = Page::compose(self, buffer.area.into());
        let earlier = self.shown.take().filter(|earlier| page.follows(earlier));
        if let Some(earlier) = earlier.filter(|_| self.options.has_motion) {
            self.glide = Some((earlier, now_ms));
        }
        self.glide.take_if(|(_, began_ms)| now_ms >= *began_ms + GLIDE_MS);
        let under_way = self.glide.as_ref().map(|(earlier, began_ms)| {
            (earlier, super::motion::eased(now_ms.saturating_sub(*began_ms), GLIDE_MS))
        });
        let caret = page.render(under_way, buffer);
        self.options.look.apply(buffer);
        self.shown = Some(page);
        caret
    }

    /// The instant that the picture shows.
    fn shot(&self) -> Shot {
        let explained = || self.sitting.problem.explanation.get(self.place).copied();
        self.sitting.turn().map(|turn| turn.shot).or_else(explained).unwrap_or(Shot::Opening)
    }

    fn last_place(&self) -> usize {
        self.sitting.problem.explanation.len().saturating_sub(1)
    }

    pub fn handle(&mut self, event: &Event) -> Handled {
        self.glide = None;
        match event {
            Event::Key(key) => self.press(key),
            Event::Mouse(mouse) => self.click(mouse),
            Event::Paste(pasted) if self.sitting.turn().is_some() => {
                self.insert(&pasted.split_whitespace().collect::<Vec<_>>().join(" "));
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    fn insert(&mut self, words: &str) {
        let (before, after) = self.prompt.halves();
        let room = LONGEST_LINE.saturating_sub(before.len() + after.len());
        self.prompt.insert(text::prefix(&text::printable(words), room));
    }

    fn press(&mut self, key: &KeyEvent) -> Handled {
        let is_asking = self.sitting.turn().is_some();
        match action_of(key) {
            Some(Action::Escape | Action::Quit) if !self.prompt.is_empty() => {
                self.prompt.take();
                self.objection = None;
            }
            Some(Action::Escape | Action::Quit | Action::EndOfInput) if self.prompt.is_empty() => {
                self.has_quit = true
            }
            Some(Action::Submit) if is_asking => return self.push(Button::Submit),
            Some(Action::DeleteToStart) => self.prompt.delete_to_start(),
            None if is_asking => {
                self.prompt.edit(key);
                self.objection = None;
            }
            _ if is_asking => {}
            Some(Action::Submit) if self.place == self.last_place() => {
                return self.push(Button::NextProblem);
            }
            Some(Action::Submit | Action::Forward) => return self.push(Button::Forward),
            Some(Action::Back) => return self.push(Button::Back),
            Some(Action::Complete) => return self.push(Button::NextProblem),
            _ => match key.code {
                KeyCode::Right | KeyCode::Char(' ') => return self.push(Button::Forward),
                KeyCode::Left => return self.push(Button::Back),
                KeyCode::Home => self.place = 0,
                KeyCode::End => self.place = self.last_place(),
                _ => {}
            },
        }
        Ok(None)
    }

    fn click(&mut self, mouse: &MouseEvent) -> Handled {
        let cell = (i32::from(mouse.column), i32::from(mouse.row)).into();
        let is_click = mouse.kind == MouseEventKind::Click;
        // A second click may come before the screen has been drawn again.
        let page =
            self.shown.as_ref().filter(|_| is_click).map(|page| Page::compose(self, page.area));
        page.and_then(|page| page.button_at(cell, self))
            .map_or(Ok(None), |button| self.push(button))
    }

    fn push(&mut self, button: Button) -> Handled {
        match button {
            Button::Choice(word) => self.choose(&word),
            Button::Submit => {
                let (before, after) = self.prompt.halves();
                return Ok(self.submit(&format!("{before}{after}")));
            }
            Button::Skip => return Ok(self.submit(SKIP)),
            Button::Back => self.place = self.place.saturating_sub(1),
            Button::Forward => self.place = (self.place + 1).min(self.last_place()),
            Button::NextProblem => self.has_quit = !self.sitting.go_on()?,
        }
        Ok(None)
    }

    /// A click only types, so that one in the wrong place can be taken back.
    fn choose(&mut self, word: &str) {
        let shape = self.sitting.turn().map(|turn| turn.key.shape);
        let line = self.prompt.take();
        if !matches!(shape, Some(Shape::One | Shape::Replies)) && !line.trim().is_empty() {
            self.insert(&format!("{} ", line.trim_end()));
        }
        self.insert(word);
        self.objection = None;
    }

    fn submit(&mut self, line: &str) -> Option<Answer> {
        let taken = self.sitting.answer(line);
        self.objection = taken.as_ref().err().cloned();
        let answer = taken.ok()?;
        self.prompt.take();
        self.place = match self.sitting.standing() {
            Standing::Failed(turn) => self.sitting.problem.explanation_after(turn),
            _ => self.last_place(),
        };
        Some(answer)
    }
}
