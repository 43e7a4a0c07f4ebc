//! `--split`: a script, played beside an engine with other settings.

use crate::script::split::SplitPlan;
use crate::script::{Directive, Line, Script};
use crate::words::{Message, msg};

#[derive(clap::Args, Clone, Default)]
pub struct WhatIfArgs {
    #[arg(long, value_name = "SETTINGS", value_parser = plan)]
    #[arg(help = msg!("cli-split").to_string())]
    pub split: Option<SplitPlan>,
}

fn plan(text: &str) -> Result<SplitPlan, Message> {
    match Line::parse(format!(":split {text}").as_bytes())? {
        Line::Directive(Directive::Split(Some(plan))) => Ok(plan),
        _ => Err(msg!("split-no-difference")),
    }
}

impl WhatIfArgs {
    pub fn apply(&self, script: Script) -> Script {
        if self.split.is_some() { script.under(self.split.clone()) } else { script }
    }
}
