//! The command line: a file for each subcommand, and everything that touches the system.

mod compare;
mod files;
mod history;
mod printer;
mod record;
mod repl;
mod run;
mod serve;
mod terminal;
mod visualizer;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, bail};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use crate::engine::Preset;
use crate::script::{Opening, lessons};
use crate::trace::Timestamp;
use crate::ui::{Look, Options, Theme};
use crate::words::text::printable;

/// A small, real Redis with see-through internals.
///
/// With no subcommand it opens the visualizer, or acts as `repl` if standard input is not a
/// terminal. New here? Try `keyglass play tour`.
#[derive(Parser)]
#[command(name = "keyglass", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    screen: ScreenArgs,
    #[command(flatten)]
    network: serve::ListenArgs,
}

#[derive(Subcommand)]
enum Command {
    /// A plain prompt on the real clock, also for screen readers
    Repl {
        /// Print each step before the reply
        #[arg(long)]
        explain: bool,
    },
    /// Run a script and print its replies; the clock moves only on :wait
    Run {
        /// Print each step before the reply
        #[arg(long)]
        explain: bool,
        /// A file, a built-in lesson, or - for standard input
        script: PathBuf,
    },
    /// List the built-in lessons
    Lessons,
    /// Present a script: PageDown goes on, PageUp goes back
    Play {
        /// Go on by itself, at reading pace
        #[arg(long)]
        auto: bool,
        /// With --auto, play this many times faster
        #[arg(long, default_value_t = 1.0, value_parser = pace, requires = "auto")]
        pace: f64,
        /// A file or a built-in lesson
        script: PathBuf,
    },
    /// Render a script with no terminal, as .gif, .cast, .svg, .png or .txt
    Record(record::RecordArgs),
    /// Run the alternatives on the same work, and compare them
    Compare(compare::CompareArgs),
    /// Serve Redis clients, with no screen
    Serve(serve::ServeArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// How an engine starts.
#[derive(Args, Clone, Copy)]
struct StartArgs {
    /// The mechanisms to start with: textbook or redis [default: textbook; for serve, redis]
    #[arg(long, global = true, value_name = "NAME")]
    preset: Option<Preset>,
    /// The seed of every random choice [default: 6379; for serve, a random one]
    #[arg(long, global = true, value_name = "N")]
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
    /// The screen's colours [default: terminal; mono if NO_COLOR is set]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    theme: Option<ThemeName>,
    /// Draw with ASCII only, for consoles that show box lines double width
    #[arg(long, global = true)]
    ascii: bool,
    /// Show pressed keys, for a screen recorder
    #[arg(long, global = true)]
    show_keys: bool,
    /// Whether things glide to their new places
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t = Switch::On)]
    motion: Switch,
    /// Leave the mouse to the terminal, for selecting text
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

fn pace(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|pace| (0.1..=100.0).contains(pace))
        .ok_or_else(|| "the pace is a number from 0.1 to 100".to_owned())
}

pub fn main() -> ExitCode {
    dispatch(Cli::parse()).unwrap_or_else(|error| {
        // A reader such as `head` has seen enough.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        _ = writeln!(io::stderr(), "keyglass: {}", printable(format!("{error:#}")));
        ExitCode::FAILURE
    })
}

fn dispatch(Cli { command, start, screen, network }: Cli) -> Result<ExitCode> {
    let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let listen = network.options(command.is_none() && has_terminal)?;
    match command {
        None if has_terminal => {
            return visualizer::run(
                start.live(),
                screen.options(None),
                screen.mouse(),
                None,
                listen,
            );
        }
        None => return repl::run(start.live(), false),
        Some(Command::Repl { explain }) => return repl::run(start.live(), explain),
        Some(Command::Play { auto, pace, script }) => {
            let script = files::load_script(&script, start.scripted())?;
            if !has_terminal {
                bail!(
                    "play needs a terminal; run prints a script's replies, and record renders it"
                );
            }
            return visualizer::run(
                start.live(),
                screen.options(auto.then_some(pace)),
                screen.mouse(),
                Some(script),
                None,
            );
        }
        Some(Command::Run { explain, script }) => {
            run::run(&files::load_script(&script, start.scripted())?, explain)?
        }
        Some(Command::Lessons) => writeln!(io::stdout(), "{}", lessons::listing().join("\n"))?,
        Some(Command::Record(args)) => record::run(&args, start, screen)?,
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
