//! `keyglass check`.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::StartArgs;
use super::script_source::load_script;
use crate::script::outline::Form;
use crate::ui;
use crate::words::msg;
use crate::workbench::Limits;

pub fn run(path: &Path, start: StartArgs, limits: Limits) -> Result<ExitCode> {
    let script = load_script(path, start.scripted())?;
    let (faults, outline, mut out) =
        (ui::check(&script, limits), &script.outline, io::stdout().lock());
    for fault in &faults {
        writeln!(out, "{fault}")?;
        fault.details.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    }
    let tasks =
        outline.exercises.iter().filter(|exercise| matches!(exercise.form, Form::Task(_))).count();
    let summary = msg!(
        "check-summary",
        name = &script.name,
        faults = faults.len(),
        beats = outline.beats.len(),
        sections = outline.sections.len(),
        questions = outline.exercises.len() - tasks,
        tasks = tasks
    );
    writeln!(out, "{summary}")?;
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
