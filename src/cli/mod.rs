//! The command line: a file for each subcommand, and everything that touches the system.

mod answer_file;
mod check;
mod compare;
mod files;
mod grade;
mod history;
mod keys;
mod language;
mod line_source;
mod play;
mod practice;
mod printer;
mod record;
mod repl;
mod run;
mod script_source;
mod serve;
mod sessions;
mod terminal;
mod traces;
mod usage;
mod visualizer;
mod what_if;
mod wording;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, bail};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use self::sessions::SESSIONS_KEPT;
use crate::engine::Preset;
use crate::script::{Opening, lessons};
use crate::trace::Timestamp;
use crate::ui::{Look, Options, Theme};
use crate::words::text::printable;
use crate::words::{Message, Prose, msg, system_error};
use crate::workbench::{Limits, Problem, Setup};

#[derive(Parser)]
#[command(name = "keyglass", version)]
#[command(about = msg!("cli-about").to_string(), long_about = msg!("cli-about-long").to_string())]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(long, global = true, value_name = "N", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1", value_parser = session_number, conflicts_with_all = ["preset", "seed"])]
    #[arg(help = msg!("cli-resume").to_string())]
    resume: Option<usize>,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    screen: ScreenArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    network: serve::ListenArgs,
    #[command(flatten)]
    language: language::LanguageArgs,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = msg!("cli-repl").to_string())]
    Repl {
        #[arg(long, help = msg!("cli-explain").to_string())]
        explain: bool,
    },
    #[command(about = msg!("cli-run").to_string())]
    Run {
        #[arg(long, help = msg!("cli-explain").to_string())]
        explain: bool,
        #[command(flatten)]
        what_if: what_if::WhatIfArgs,
        #[arg(help = msg!("cli-script").to_string())]
        script: PathBuf,
    },
    #[command(about = msg!("cli-lessons").to_string())]
    Lessons {
        #[arg(help = msg!("cli-lessons-name").to_string())]
        name: Option<String>,
    },
    #[command(about = msg!("cli-play").to_string())]
    Play(play::PlayArgs),
    #[command(about = msg!("cli-check").to_string())]
    Check {
        #[arg(help = msg!("cli-script").to_string())]
        script: PathBuf,
    },
    #[command(about = msg!("cli-practice").to_string())]
    #[command(long_about = msg!("cli-practice-long").to_string())]
    Practice(practice::PracticeArgs),
    #[command(about = msg!("cli-grade").to_string())]
    #[command(long_about = msg!("cli-grade-long").to_string())]
    Grade(grade::GradeArgs),
    #[command(about = msg!("cli-record").to_string())]
    Record(record::RecordArgs),
    #[command(about = msg!("cli-compare").to_string())]
    Compare(compare::CompareArgs),
    #[command(about = msg!("cli-serve").to_string())]
    Serve(serve::ServeArgs),
    #[command(about = msg!("cli-words").to_string())]
    Words {
        #[arg(value_name = "TEXT", help = msg!("cli-words-wanted").to_string())]
        wanted: Vec<String>,
    },
    #[command(about = msg!("cli-completions").to_string())]
    Completions { shell: clap_complete::Shell },
}

// What a script may use.
#[derive(Args, Clone, Copy)]
struct LimitArgs {
    #[arg(long, global = true, value_name = "MIB", default_value_t = Limits::DEFAULT.memory_mebibytes)]
    #[arg(help = msg!("cli-memory-limit").to_string())]
    memory_limit: usize,
    #[arg(long, global = true, value_name = "MILLIONS", default_value_t = Limits::DEFAULT.work_millions)]
    #[arg(help = msg!("cli-work-limit").to_string())]
    work_limit: u64,
}

// How an engine starts.
#[derive(Args, Clone, Copy)]
struct StartArgs {
    #[arg(long, global = true, value_name = "NAME", help = msg!("cli-preset").to_string())]
    preset: Option<Preset>,
    #[arg(long, global = true, value_name = "N", help = msg!("cli-seed").to_string())]
    seed: Option<u64>,
}

impl StartArgs {
    /// On the fixed clock of `run`, `play` and `record`.
    fn scripted(self) -> Opening {
        let fixed = Opening::default();
        Opening {
            preset: self.preset.unwrap_or(fixed.preset),
            seed: self.seed.unwrap_or(fixed.seed),
            ..fixed
        }
    }

    fn live(self) -> Opening {
        Opening { start: system_time(), ..self.scripted() }
    }
}

fn system_time() -> Timestamp {
    Timestamp(
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64),
    )
}

#[derive(Args, Clone, Copy)]
struct ScreenArgs {
    #[arg(help = msg!("cli-theme").to_string())]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    theme: Option<ThemeName>,
    #[arg(help = msg!("cli-ascii").to_string())]
    #[arg(long, global = true)]
    ascii: bool,
    #[arg(help = msg!("cli-show-keys").to_string())]
    #[arg(long, global = true)]
    show_keys: bool,
    #[arg(help = msg!("cli-motion").to_string())]
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t = Switch::On)]
    motion: Switch,
    #[arg(help = msg!("cli-no-mouse").to_string())]
    #[arg(long, global = true)]
    no_mouse: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ThemeName {
    Terminal,
    Dark,
    Light,
    Mono,
}

impl ScreenArgs {
    fn mouse(self) -> terminal::Mouse {
        if self.no_mouse { terminal::Mouse::Left } else { terminal::Mouse::Captured }
    }

    fn options(self, auto_pace: Option<f64>) -> Options {
        let theme = match self.theme {
            Some(ThemeName::Dark) => Theme::Dark,
            Some(ThemeName::Light) => Theme::Light,
            Some(ThemeName::Mono) => Theme::Mono,
            None if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) => {
                Theme::Mono
            }
            Some(ThemeName::Terminal) | None => Theme::Terminal,
        };
        Options {
            look: Look { theme, ascii: self.ascii },
            has_motion: self.motion == Switch::On,
            show_keys: self.show_keys,
            is_recording: false,
            auto_pace,
        }
    }
}

fn pace(text: &str) -> Result<f64, Message> {
    text.parse().ok().filter(|pace| (0.1..=100.0).contains(pace)).ok_or(msg!("cli-bad-pace"))
}

fn session_number(text: &str) -> Result<usize, Message> {
    let number = text.parse().ok().filter(|number| (1..=SESSIONS_KEPT).contains(number));
    number.ok_or_else(|| msg!("cli-bad-session", most = SESSIONS_KEPT))
}

/// An error with its causes, as safe text.
fn problem_of(error: anyhow::Error) -> Problem {
    let spell = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref() {
        Some(refusal) => system_error(refusal).to_string(),
        None => printable(cause.to_string()),
    };
    error.downcast().unwrap_or_else(|error| {
        let words =
            Prose::in_every_language(|| Vec::from_iter(error.chain().map(spell)).join(": "));
        Message::from(&words).into()
    })
}

/// Writes to standard error, which may be gone.
fn complain(problem: &Problem) {
    _ = writeln!(io::stderr(), "keyglass: {problem}");
    problem.details.iter().for_each(|line| _ = writeln!(io::stderr(), "{line}"));
}

pub fn main() -> ExitCode {
    dispatch(language::parse_command_line()).unwrap_or_else(|error| {
        // A reader such as `head` has seen enough.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        complain(&problem_of(error));
        ExitCode::FAILURE
    })
}

fn dispatch(cli: Cli) -> Result<ExitCode> {
    let Cli { command, resume, start, screen, limits, network, language } = cli;
    language.apply(command.as_ref())?;
    let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let listen = network.options(command.is_none() && has_terminal)?;
    if resume.is_some() && !matches!(command, None | Some(Command::Repl { .. })) {
        bail!(msg!("resume-needs-a-prompt"));
    }
    let limits = Limits { memory_mebibytes: limits.memory_limit, work_millions: limits.work_limit };
    let launch = |auto_pace| visualizer::Launch {
        opening: start.live(),
        options: screen.options(auto_pace),
        mouse: screen.mouse(),
        limits,
        resume,
    };
    match command {
        None if has_terminal => return visualizer::run(launch(None), None, listen),
        None => return repl::run(start.live(), resume, Setup::TEXT),
        Some(Command::Repl { explain }) => {
            return repl::run(start.live(), resume, Setup { explain, ..Setup::TEXT });
        }
        Some(Command::Play(args)) => {
            let lesson = play::Lesson::open(&args, start.scripted(), has_terminal)?;
            return visualizer::run(launch(args.auto_pace()), Some(lesson), None);
        }
        Some(Command::Run { explain, what_if, script }) => {
            run::run(&script, start.scripted(), &what_if, Setup { explain, limits, ..Setup::TEXT })?
        }
        Some(Command::Check { script }) => return check::run(&script, start, limits),
        Some(Command::Words { wanted }) => wording::print(&wanted)?,
        Some(Command::Lessons { name: Some(name) }) => {
            let unknown = || msg!("lesson-not-built-in", name = printable(&name));
            write!(io::stdout(), "{}", lessons::find(&name).ok_or_else(unknown)?.source)?
        }
        Some(Command::Lessons { name: None }) => {
            writeln!(io::stdout(), "{}", lessons::listing().join("\n"))?
        }
        Some(Command::Practice(args)) => return practice::run(&args, start, screen),
        Some(Command::Grade(args)) => grade::run(&args, start, limits)?,
        Some(Command::Record(args)) => record::run(&args, start, screen, limits)?,
        Some(Command::Compare(args)) => compare::run(&args, start, screen)?,
        Some(Command::Serve(args)) => serve::run(&args, start)?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "keyglass", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
