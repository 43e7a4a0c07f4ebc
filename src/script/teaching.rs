//! The directives that make sections, questions and tasks, and those that steer through them.

use std::cmp::Ordering;
use std::fmt;

use super::judge::korean::{normalized, plain_label};
use super::judge::{Order, same_meaning};
use super::parse_directive::{Parsed, narration, prose};
use super::{Line, ScriptLine, amounts, words};
use crate::structures::bytes::Bytes;
use crate::words::text::printable;
use crate::words::{Language, Message, Prose, msg};

/// One letter or digit names each.
const MAX_CHOICES: usize = 9;
/// A task that sets no `:limit` has this one.
pub const MAX_TASK_COMMANDS: usize = 50;
/// The directives that change the engine. A task takes these, besides commands.
const TASK_DIRECTIVES: [&str; 9] =
    ["wait", "fill", "client", "lock", "unlock", "crash", "redlock", "preset", "traffic"];

/// A line that gives a lesson its shape.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Section(Prose),
    Choices(Choices),
    Answer(Answer),
    Task(Prose),
    Limit(usize),
    Then(Box<ScriptLine>),
    Goal(Box<Goal>),
    Hint(Prose),
    Solution(Box<ScriptLine>),
}

/// What a person types to move through a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Steer {
    /// A beat's number or a section's title. With neither, it lists the sections.
    Goto(String),
    Hint,
    Retry,
    Solution,
}

/// Where the right answer to a question comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Reply,
    /// The reply's elements, in any order.
    Members,
    /// The first key that was evicted since the question.
    Victim,
    Evicted,
    Expired,
    Picture(Fact),
    /// The teacher's own.
    Given(Prose),
}

/// Something that can be read from the panels.
#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Bucket(Bytes),
    /// How many keys share this key's chain.
    Chain(Bytes),
    /// Its keys, in the order of the array.
    Heap,
    /// Its keys, from the head to the tail.
    Lru,
}

/// What must be true for a task to be solved, such as `EXISTS session = 1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub probe: Probe,
    /// The probe as it was written.
    pub text: String,
    pub comparison: Comparison,
    pub wanted: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Probe {
    Command(Vec<Bytes>),
    Picture(Fact),
}

/// A sign, and the ways that the value found may then compare with the one wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison(&'static str, &'static [Ordering]);

impl Comparison {
    const ALL: [Self; 6] = {
        use Ordering::*;
        [
            Self("=", &[Equal]),
            Self("!=", &[Less, Greater]),
            Self("<", &[Less]),
            Self("<=", &[Less, Equal]),
            Self(">", &[Greater]),
            Self(">=", &[Greater, Equal]),
        ]
    };

    pub fn needs_numbers(self) -> bool {
        self.allows(Ordering::Less) != self.allows(Ordering::Greater)
    }

    pub fn allows(self, ordering: Ordering) -> bool {
        self.1.contains(&ordering)
    }

    pub fn is_equality(self) -> bool {
        self.1 == [Ordering::Equal]
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choices(Vec<Prose>);

impl Choices {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each with its letter. Where a choice is itself a letter, they are numbered instead.
    pub fn labelled(&self) -> impl Iterator<Item = (char, &Prose)> {
        let is_letter =
            |choice: &str| matches!(choice.as_bytes(), [byte] if byte.is_ascii_alphabetic());
        let labels = if self.0.iter().flat_map(Prose::versions).any(is_letter) {
            '1'..='9'
        } else {
            'A'..='I'
        };
        labels.zip(&self.0)
    }

    /// The choice that has these words in any language, or else this label.
    pub fn named(&self, typed: &str) -> Option<&Prose> {
        // Koreans differ over where the spaces go.
        let unspaced = |words: &str| normalized(words).replace(' ', "");
        let is_typed = |words: &str| {
            same_meaning(typed, &[words.to_owned()], Order::Matters)
                || (!typed.is_ascii() && unspaced(typed) == unspaced(words))
        };
        let by_words = (self.0.iter().find(|choice| is_typed(choice.original())))
            .or_else(|| self.0.iter().find(|choice| choice.versions().any(is_typed)));
        let label = plain_label(typed.trim().trim_matches(['(', ')', '.']));
        let is_label = |(own, _): &(char, &Prose)| label.eq_ignore_ascii_case(&own.to_string());
        by_words.or_else(|| Some(self.labelled().find(is_label)?.1))
    }

    /// Takes the same choices in the same order. Returns false if it has that language already.
    pub(super) fn translate(&mut self, language: Language, text: &str) -> Result<bool, Message> {
        let (words, original) = (split_choices(text)?, self.0.len());
        if words.len() != original {
            let translated = words.len();
            return Err(msg!(
                "translation-other-choices",
                original = original,
                translated = translated
            ));
        }
        Ok(self.0.iter_mut().zip(words).all(|(choice, words)| choice.translate(language, words)))
    }
}

impl Part {
    /// Whether it is words for people, which no tidying may touch.
    pub(super) fn is_text(&self) -> bool {
        use Part::*;
        matches!(self, Section(_) | Choices(_) | Task(_) | Hint(_) | Answer(self::Answer::Given(_)))
    }

    pub(super) fn parse(name: &str, rest: &str) -> Parsed<Self> {
        Ok(match name {
            "section" => Self::Section(prose(rest)?),
            "choices" => Self::Choices(choices(&narration(rest)?)?),
            "answer" => Self::Answer(answer(rest)?),
            "task" => Self::Task(prose(rest)?),
            "limit" => match amounts::count(rest, MAX_TASK_COMMANDS)? {
                0 => return Err(None),
                commands => Self::Limit(commands),
            },
            "then" => Self::Then(task_line(rest)?.into()),
            "goal" => Self::Goal(goal(rest)?.into()),
            "hint" => Self::Hint(prose(rest)?),
            "solution" => Self::Solution(task_line(rest)?.into()),
            _ => return Err(None),
        })
    }
}

fn choices(text: &str) -> Parsed<Choices> {
    Ok(Choices(split_choices(text)?.into_iter().map(Prose::new).collect()))
}

fn split_choices(text: &str) -> Result<Vec<&str>, Message> {
    let choices: Vec<&str> = text.split('|').map(str::trim).collect();
    if !(2..=MAX_CHOICES).contains(&choices.len()) || choices.contains(&"") {
        return Err(msg!("teaching-bad-choices", most = MAX_CHOICES));
    }
    Ok(choices)
}

fn answer(text: &str) -> Parsed<Answer> {
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    Ok(match (&*first.to_lowercase(), rest.trim()) {
        ("reply", "") => Answer::Reply,
        ("members", "") => Answer::Members,
        ("victim", "") => Answer::Victim,
        ("evicted", "") => Answer::Evicted,
        ("expired", "") => Answer::Expired,
        ("is", given) if !given.is_empty() => Answer::Given(prose(given)?),
        _ => Answer::Picture(
            fact(&words::split(text.as_bytes()).map_err(Message::from)?).ok_or(None)?,
        ),
    })
}

fn fact(words: &[Bytes]) -> Option<Fact> {
    let (name, rest) = words.split_first()?;
    match (&*name.to_ascii_lowercase(), rest) {
        (b"bucket", [key]) => Some(Fact::Bucket(key.clone())),
        (b"chain", [key]) => Some(Fact::Chain(key.clone())),
        (b"heap", []) => Some(Fact::Heap),
        (b"lru", []) => Some(Fact::Lru),
        _ => None,
    }
}

fn goal(text: &str) -> Parsed<Goal> {
    let signed = words::scan(text.as_bytes()).skip(1).find_map(|word| {
        let is_spelled = |comparison: &Comparison| comparison.0 == &text[word.start..word.end];
        Some((Comparison::ALL.into_iter().find(is_spelled)?, word))
    });
    let (comparison, sign) = signed.ok_or(None)?;
    let (probe, wanted) = (text[..sign.start].trim(), text[sign.end..].trim());
    if wanted.is_empty() {
        return Err(None);
    }
    if comparison.needs_numbers() && !wanted.parse().is_ok_and(f64::is_finite) {
        return Err(Some(msg!("teaching-needs-number", sign = comparison.0)));
    }
    let words = words::split(probe.as_bytes()).map_err(Message::from)?;
    Ok(Goal {
        probe: fact(&words).map_or(Probe::Command(words), Probe::Picture),
        text: Line::show(probe.as_bytes()),
        comparison,
        wanted: narration(wanted)?,
    })
}

/// A line that changes the engine: all that a solution, or an attempt at one, may be made of.
/// Its number is left for the script to fill in.
pub fn task_line(text: &str) -> Result<ScriptLine, Message> {
    let refusal = || {
        msg!("teaching-not-for-a-task", line = printable(text.split(' ').next().unwrap_or(text)))
    };
    let name = text.strip_prefix(':').map(|rest| rest.split_whitespace().next().unwrap_or(""));
    if name.is_some_and(|name| !TASK_DIRECTIVES.contains(&&*name.to_lowercase())) {
        return Err(refusal());
    }
    match Line::parse_trimmed(text.as_bytes())? {
        Line::Nothing | Line::Directive(_) if name.is_none() => Err(refusal()),
        Line::Command(words) if words[0].eq_ignore_ascii_case(b"QUIT") => Err(refusal()),
        line => Ok(ScriptLine { number: 0, line, text: Line::show(text.as_bytes()) }),
    }
}
