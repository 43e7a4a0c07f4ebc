//! Reading an answer file, which may have been mailed, edited or cut short.

use std::str::FromStr;

use super::*;
use crate::script::words;
use crate::script::{split_lines, without_byte_order_mark};
use crate::words::{Message, msg, text, ungrouped};

/// Why a file cannot be marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    /// `None` if the file as a whole is at fault.
    pub line: Option<usize>,
    pub cause: Message,
}

impl From<Message> for Damage {
    fn from(cause: Message) -> Self {
        Self { line: None, cause }
    }
}

/// What the lines have said so far.
#[derive(Default)]
struct Parts {
    name: Option<String>,
    topic: Option<String>,
    lesson: Option<(String, LessonHash)>,
    preset: Option<Preset>,
    seed: Option<u64>,
    count: Option<usize>,
    answers: Vec<Answer>,
}

impl Sheet {
    pub fn read(source: &[u8]) -> Result<Self, Damage> {
        if source.len() > MAX_FILE_BYTES {
            return Err(msg!("answers-too-large", mebibytes = MAX_FILE_BYTES >> 20).into());
        }
        if source.contains(&0) || std::str::from_utf8(source).is_err() {
            return Err(msg!("answers-not-utf8").into());
        }
        let mut lines = (1..)
            .zip(split_lines(without_byte_order_mark(source)).map(<[u8]>::trim_ascii))
            .filter(|(_, line)| !matches!(line, [] | [b'#', ..]));
        check_version(lines.next().map_or(&[], |(_, line)| line))?;
        let mut parts = Parts::default();
        for (number, line) in lines {
            let taken = split(line).and_then(|words| parts.take(&words));
            let cause = |cause| if is_typeset(line) { msg!("answers-typeset") } else { cause };
            taken.map_err(|own| Damage { line: Some(number), cause: cause(own) })?;
        }
        Ok(parts.finish()?)
    }
}

/// Mail programs and word processors put these signs into text that is pasted there.
fn is_typeset(line: &[u8]) -> bool {
    String::from_utf8_lossy(line).contains(['\u{a0}', '“', '”'])
}

fn split(line: &[u8]) -> Result<Vec<String>, Message> {
    let as_text = |word: &[u8]| String::from_utf8_lossy(word).into_owned();
    Ok(words::split(line)?.iter().map(|word| as_text(word)).collect())
}

fn check_version(first_line: &[u8]) -> Result<(), Message> {
    let version = match &split(first_line).unwrap_or_default()[..] {
        [signature, version] if signature == SIGNATURE => version.parse::<u64>().ok(),
        _ => None,
    };
    match version {
        Some(1..=FORMAT_VERSION) => Ok(()),
        Some(newer @ 1..) => Err(msg!("answers-too-new", version = ungrouped(newer))),
        _ => Err(msg!("answers-not-answers", signature = format!("{SIGNATURE} {FORMAT_VERSION}"))),
    }
}

fn excerpt(word: &str) -> String {
    text::clip(&text::printable(word), 24)
}

fn parsed<T: FromStr>(field: &str, value: &str) -> Result<T, Message> {
    value.parse().map_err(|_| msg!("answers-bad-value", field = field, value = excerpt(value)))
}

fn set_once<T>(place: &mut Option<T>, field: &str, value: T) -> Result<(), Message> {
    place.replace(value).map_or(Ok(()), |_| Err(msg!("answers-line-repeated", field = field)))
}

fn required<T>(value: Option<T>, field: &str) -> Result<T, Message> {
    value.ok_or_else(|| msg!("answers-line-missing", field = field))
}

impl Parts {
    fn take(&mut self, words: &[String]) -> Result<(), Message> {
        let Some((field, values)) = words.split_first() else { return Ok(()) };
        match (field.as_str(), values) {
            ("answer", [question, text]) => {
                let question = parsed::<std::num::NonZeroUsize>(field, question)?.get();
                self.answers.push(Answer { question, text: text.clone() });
                Ok(())
            }
            ("answer", _) => Err(msg!("answers-answer-needs-quotes")),
            ("name", [name]) if name.chars().count() > MAX_NAME_CHARACTERS => {
                Err(msg!("answers-name-too-long", most = MAX_NAME_CHARACTERS))
            }
            ("name", [name]) => set_once(&mut self.name, field, name.clone()),
            ("name", _) => Err(msg!("answers-name-needs-quotes")),
            ("practice", [topic]) => set_once(&mut self.topic, field, topic.clone()),
            ("lesson", [name, hash]) => {
                let is_hexadecimal = hash.bytes().all(|byte| byte.is_ascii_hexdigit());
                let hash = LessonHash(parsed(field, if is_hexadecimal { hash } else { "?" })?);
                set_once(&mut self.lesson, field, (name.clone(), hash))
            }
            ("preset", [preset]) => set_once(&mut self.preset, field, parsed(field, preset)?),
            ("seed", [seed]) => set_once(&mut self.seed, field, parsed(field, seed)?),
            ("count", [count]) => set_once(&mut self.count, field, parsed(field, count)?),
            (SIGNATURE, _) => Err(msg!("answers-joined")),
            _ => Err(msg!("answers-bad-line", start = excerpt(&words.join(" ")))),
        }
    }

    fn finish(self) -> Result<Sheet, Message> {
        let seed = required(self.seed, "seed")?;
        let exercise = match (self.topic, self.lesson) {
            (Some(topic), None) => {
                Exercise::Practice { topic, seed, count: required(self.count, "count")? }
            }
            (None, Some((name, hash))) => {
                Exercise::Lesson { name, hash, preset: required(self.preset, "preset")?, seed }
            }
            _ => return Err(msg!("answers-no-one-exercise")),
        };
        let header = Header { name: self.name.unwrap_or_default(), exercise };
        Ok(Sheet { header, answers: self.answers })
    }
}
