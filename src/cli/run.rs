//! `keyglass run`.

use anyhow::Result;

use super::printer::{Audience, Printer};
use crate::script::{Directive, Script};
use crate::workbench::{Request, Setup, Workbench};

pub fn run(script: &Script, setup: Setup) -> Result<()> {
    use Directive::*;
    // Films and the journal cost time, so they are kept only for a script that uses them.
    let goes_back =
        script.has(|directive| matches!(directive, Step(_) | Back(_) | Branch | Open(_)));
    let films = setup.explain
        || goes_back
        || script.has(|directive| matches!(directive, Expect(check, _) if check.is_of_a_step()));
    let journal = script.has(|directive| {
        matches!(directive, Undo | Branch | Open(_) | Filter(_))
            || (goes_back && matches!(directive, Inspect(_)))
    });
    let mut workbench = Workbench::new(script.opening, Setup { films, journal, ..setup });
    if !films {
        workbench.engine_mut().forgo_chronicle();
    }
    workbench.begin_script();
    let mut printer = Printer::new(Audience::Program);
    for line in &script.lines {
        let outcome = printer.run(&mut workbench, &line.line, &line.text)?;
        let request = outcome.and_then(|request| workbench.check_limits().map(|()| request));
        if request.map_err(|problem| problem.at(&script.name, line.number))? == Some(Request::Quit)
        {
            break;
        }
    }
    Ok(printer.show("")?)
}
