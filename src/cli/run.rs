//! `keyglass run`.

use anyhow::Result;

use super::printer::Printer;
use crate::script::directive::Expectation;
use crate::script::{Directive, Script};
use crate::workbench::{Request, Setup, Workbench};

pub fn run(script: &Script, explain: bool) -> Result<()> {
    use Directive::*;
    // Films and the journal cost time, so they are kept only for a script that uses them.
    let films = explain
        || script.has(|directive| {
            matches!(directive, Step(_) | Back(_) | Branch | Expect(Expectation::Step, _))
        });
    let journal = script.has(|directive| matches!(directive, Undo | Branch));
    let mut workbench =
        Workbench::new(script.opening, Setup { films, journal, explain, ..Setup::TEXT });
    let mut printer = Printer::new(false);
    for line in &script.lines {
        let request = printer.run(&mut workbench, &line.line, &line.text)?;
        if request.map_err(|message| script.error_at(line.number, message))? == Some(Request::Quit)
        {
            break;
        }
    }
    Ok(printer.show("")?)
}
