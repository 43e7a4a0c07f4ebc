//! `keyglass practice`.

mod plain;
mod screen;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;

use super::answer_file::{self, AnswerFile};
use super::files::shown;
use super::{ScreenArgs, StartArgs};
use crate::answers::{Answer, Exercise, Header};
use crate::practice::{ProblemSet, Sitting, TOPICS, Topic, USUAL_COUNT};
use crate::words::{msg, ungrouped};

/// A drawn seed is short enough to write on a blackboard.
const DRAWN_SEEDS: u64 = 1_000_000;

#[derive(Args)]
pub struct PracticeArgs {
    #[arg(help = msg!("cli-practice-topic").to_string())]
    topic: Option<String>,
    #[arg(long, value_name = "N", requires = "topic")]
    #[arg(help = msg!("cli-practice-count", count = USUAL_COUNT).to_string())]
    count: Option<usize>,
    #[arg(long, value_name = "FILE", requires = "topic")]
    #[arg(help = msg!("cli-practice-answers").to_string())]
    answers: Option<PathBuf>,
    #[arg(long, requires = "answers", value_parser = answer_file::student_name)]
    #[arg(allow_hyphen_values = true, help = msg!("cli-practice-name").to_string())]
    name: Option<String>,
}

/// Where answers go as they are given.
struct Keeping(Option<AnswerFile>);

impl Keeping {
    fn keep(&mut self, answer: &Answer) -> Result<()> {
        self.0.as_mut().map_or(Ok(()), |file| file.append(answer))
    }
}

pub fn run(args: &PracticeArgs, start: StartArgs, screen: ScreenArgs) -> Result<ExitCode> {
    let Some(topic) = &args.topic else { return list_topics() };
    if start.preset.is_some() {
        bail!(msg!("practice-has-no-preset"));
    }
    let topic = Topic::named(topic)?;
    let (mut sitting, mut keeping) = match &args.answers {
        Some(path) if path.is_file() => resume(path, topic, args, start.seed)?,
        _ => begin(topic, args, start.seed)?,
    };
    let (options, mut code) = (screen.options(None), ExitCode::SUCCESS);
    // A terminal that cannot move its cursor, such as an editor's or a screen reader's, says `dumb`.
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb {
        (sitting, code) = screen::run(sitting, &mut keeping, options, screen.mouse())?;
    } else {
        plain::run(&mut sitting, &mut keeping, options.look)?;
    }
    // The terminal may be gone.
    _ = say_farewell(&sitting, args.answers.as_deref());
    Ok(code)
}

fn list_topics() -> Result<ExitCode> {
    let mut out = io::stdout().lock();
    let column = TOPICS.iter().map(|topic| topic.name.len()).max().unwrap_or(0);
    for topic in &TOPICS {
        writeln!(out, "{:column$}  {}", topic.name, topic.summary)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn begin(topic: &Topic, args: &PracticeArgs, seed: Option<u64>) -> Result<(Sitting, Keeping)> {
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0) % DRAWN_SEEDS);
    let set = ProblemSet::new(topic.name, seed, args.count.unwrap_or(USUAL_COUNT))?;
    let header = Header { name: args.name.clone().unwrap_or_default(), exercise: set.exercise() };
    let sitting = Sitting::resume(set, &[])?;
    let file = args.answers.as_ref().map(|path| AnswerFile::create(path, &header)).transpose()?;
    Ok((sitting, Keeping(file)))
}

/// Goes on with a file of the same exercise. Answers are only ever added to it.
fn resume(
    path: &Path,
    topic: &Topic,
    args: &PracticeArgs,
    wanted_seed: Option<u64>,
) -> Result<(Sitting, Keeping)> {
    let Ok(sheet) = answer_file::read(path) else {
        bail!(msg!("answers-exist", path = shown(path)))
    };
    let set = match &sheet.header.exercise {
        Exercise::Practice { topic: own, seed, count }
            if own == topic.name
                && wanted_seed.is_none_or(|wanted| wanted == *seed)
                && args.count.is_none_or(|wanted| wanted == *count)
                && args.name.as_ref().is_none_or(|name| *name == sheet.header.name) =>
        {
            ProblemSet::new(own, *seed, *count)?
        }
        _ => bail!(msg!("practice-other-answers", path = shown(path))),
    };
    let sitting = Sitting::resume(set, &sheet.answers)?;
    if sitting.is_finished() {
        bail!(msg!("practice-finished-answers", path = shown(path)));
    }
    Ok((sitting, Keeping(Some(AnswerFile::reopen(path)?))))
}

fn say_farewell(sitting: &Sitting, answers: Option<&Path>) -> io::Result<()> {
    let (mut out, set) = (io::stdout().lock(), sitting.set);
    writeln!(out, "{}", sitting.farewell())?;
    let (seed, count) = (ungrouped(set.seed), ungrouped(set.count));
    writeln!(
        out,
        "{}",
        msg!("practice-repeat", topic = set.topic.name, seed = seed, count = count)
    )?;
    match answers.map(shown) {
        Some(path) if sitting.is_finished() => {
            writeln!(out, "{}", msg!("practice-saved", path = path))
        }
        Some(path) => writeln!(out, "{}", msg!("practice-saved-so-far", path = path)),
        None => Ok(()),
    }
}
