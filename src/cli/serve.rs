//! `keyglass serve`, and the options that it shares with `--listen`.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::{StartArgs, files, system_time, terminal};
use crate::engine::clients::Password;
use crate::engine::{Engine, Preset};
use crate::net::{Limits, ListenError, Options, Standalone};
use crate::script::{split_lines, without_byte_order_mark};
use crate::words::{Message, msg, ungrouped};

const PASSWORD_VARIABLE: &str = "KEYGLASS_PASSWORD";

#[derive(clap::Args)]
pub struct ServeArgs {
    #[arg(long, default_value_t = 6379)]
    #[arg(help = msg!("serve-help-port").to_string())]
    port: u16,
    #[command(flatten)]
    access: AccessArgs,
}

#[derive(clap::Args)]
pub struct ListenArgs {
    #[arg(long, value_name = "PORT")]
    #[arg(help = msg!("serve-help-listen").to_string())]
    listen: Option<u16>,
    #[command(flatten)]
    access: AccessArgs,
}

/// A password is never an option itself, since other users can see a command line.
#[derive(clap::Args)]
struct AccessArgs {
    #[arg(long, value_name = "ADDRESS")]
    #[arg(help = msg!("serve-help-bind").to_string())]
    bind: Option<IpAddr>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = msg!("serve-help-password-file").to_string())]
    password_file: Option<PathBuf>,
}

impl AccessArgs {
    fn options(&self, port: u16) -> Result<Options> {
        let text = match &self.password_file {
            Some(path) => first_line(path)
                .with_context(|| msg!("password-unreadable", path = files::shown(path)))?,
            None => std::env::var_os(PASSWORD_VARIABLE).unwrap_or_default().into_encoded_bytes(),
        };
        let most = Limits::STRANGER_BULK_BYTES;
        ensure!(text.len() <= most, msg!("password-too-long", most = most));
        let (usual, password) =
            (Options::loopback(port), (!text.is_empty()).then(|| Password::new(&text)));
        Ok(Options { bind: self.bind.unwrap_or(usual.bind), password, ..usual })
    }
}

fn first_line(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    File::open(path)?.take(Limits::STRANGER_BULK_BYTES as u64 * 2).read_to_end(&mut text)?;
    let line = split_lines(without_byte_order_mark(&text)).next().unwrap_or_default();
    ensure!(!line.contains(&0), msg!("password-has-nul"));
    ensure!(!line.is_empty(), msg!("password-empty"));
    // Nobody can see these, and either guess about them would lock someone out.
    ensure!(line.trim_ascii() == line, msg!("password-has-spaces"));
    Ok(line.to_vec())
}

impl ListenArgs {
    /// `None` unless the visualizer was asked to listen. Options that would do nothing are refused.
    pub fn options(&self, is_visualizer: bool) -> Result<Option<Options>> {
        let Some(port) = self.listen else {
            let is_unused = self.access.bind.is_none() && self.access.password_file.is_none();
            ensure!(is_unused, msg!("listen-options-unused"));
            return Ok(None);
        };
        ensure!(is_visualizer, msg!("listen-needs-the-screen", port = ungrouped(port)));
        self.access.options(port).map(Some)
    }
}

/// Adds the way out. `port_option` is how the port was given.
pub fn explain(error: ListenError, port_option: &str) -> anyhow::Error {
    match error {
        ListenError::NeedsPassword(_) => {
            anyhow!(msg!(
                "listen-give-a-password",
                cause = error.message(),
                variable = PASSWORD_VARIABLE
            ))
        }
        ListenError::Busy(address) => {
            let other = address.port().checked_add(1).unwrap_or(6380);
            anyhow!(msg!(
                "listen-try-another-port",
                cause = error.message(),
                option = port_option,
                port = ungrouped(other)
            ))
        }
        ListenError::Failed(..) => error.into(),
    }
}

/// What a newcomer needs to know, in a sentence each.
pub fn greeting(address: SocketAddr, has_password: bool) -> [Message; 2] {
    let host = match address.ip() {
        ip if ip.is_unspecified() || ip == Options::loopback(0).bind => String::new(),
        ip => format!(" -h {ip}"),
    };
    let ask = if has_password { " --askpass" } else { "" };
    let command = format!("redis-cli{host} -p {}{ask}", address.port());
    [
        msg!("listen-greeting", address = address.to_string(), command = command),
        msg!("listen-memory-only"),
    ]
}

pub fn run(args: &ServeArgs, start: StartArgs) -> Result<()> {
    let options = args.access.options(args.port)?;
    let has_password = options.password.is_some();
    // With a seed that others knew, they could choose keys that share one bucket.
    let seed = start.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let engine = Engine::new(start.preset.unwrap_or(Preset::Redis), seed, system_time());
    let mut server = Standalone::bind(options, engine).map_err(|error| explain(error, "--port"))?;
    let stopper = server.stopper();
    terminal::on_signal(move |_| _ = stopper.stop())?;
    // A closed standard output is no reason not to serve.
    for line in greeting(server.address(), has_password) {
        _ = writeln!(io::stdout(), "{line}");
    }
    server.run()?;
    // The system takes memory back at once, where dropping millions of keys takes seconds.
    std::mem::forget(server);
    Ok(())
}
