//! `keyglass grade`.

mod marking;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use self::marking::Marker;
use self::report::Row;
use super::script_source::load_script;
use super::{StartArgs, answer_file, complain, files, printer, problem_of};
use crate::script::Opening;
use crate::words::msg;
use crate::workbench::Limits;

#[derive(Args)]
pub struct GradeArgs {
    #[arg(long, help = msg!("cli-grade-csv").to_string())]
    csv: bool,
    #[arg(long, value_name = "SCRIPT", help = msg!("cli-grade-lesson").to_string())]
    lesson: Vec<PathBuf>,
    #[arg(required = true, value_name = "FILE", help = msg!("cli-grade-files").to_string())]
    files: Vec<PathBuf>,
}

/// Fails if any file could not be marked, after marking all the others.
pub fn run(args: &GradeArgs, start: StartArgs, limits: Limits) -> Result<()> {
    if start.seed.is_some() || start.preset.is_some() {
        bail!(msg!("grade-has-no-seed"));
    }
    let lessons = args.lesson.iter().map(|path| load_script(path, Opening::default()));
    let mut marker = Marker::new(lessons.collect::<Result<_>>()?, limits);
    let bar = printer::progress_bar(&msg!("grade-marking").to_string(), args.files.len() as u64);
    let mut rows = Vec::new();
    for path in &args.files {
        let marked = answer_file::read(path).and_then(|sheet| {
            let marks =
                marker.mark(&sheet).map_err(|cause| answer_file::named(cause.into(), path))?;
            Ok(Row { file: files::shown(path), name: sheet.header.name, marks })
        });
        match marked {
            Ok(row) => rows.push(row),
            Err(error) => bar.suspend(|| complain(&problem_of(error))),
        }
        bar.inc(1);
    }
    drop(bar);
    let report = if args.csv { report::csv(&rows)? } else { report::text(&rows).into_bytes() };
    io::stdout().write_all(&report)?;
    let unmarked = args.files.len() - rows.len();
    if unmarked > 0 {
        bail!(msg!("grade-some-unmarked", count = unmarked, files = args.files.len()));
    }
    Ok(())
}
