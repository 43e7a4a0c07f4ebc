//! A capture or a log, to be played again beside an engine with other settings.

use super::directive::Expectation;
use super::network::Replay;
use super::split::SplitPlan;
use super::{Directive, Line, Script, ScriptLine};

impl Script {
    /// Whether it has the commands of network clients.
    pub fn is_replay(&self) -> bool {
        self.lines.iter().any(|line| Replay::of(&line.line).is_some())
    }

    /// The same beats, with a split that lasts from before the first command to the end. With no
    /// plan, there is no split at all.
    pub fn under(mut self, plan: Option<SplitPlan>) -> Self {
        for line in self.lines.iter_mut().filter(|line| concerns_a_split(&line.line)) {
            (line.line, line.text) = (Line::Nothing, String::new());
        }
        let Some(plan) = plan.map(SplitPlan::held) else { return self };
        let is_preamble =
            |line: &&ScriptLine| Replay::of(&line.line).is_some_and(Replay::is_preamble);
        let place = self.lines.iter().take_while(is_preamble).count();
        let (number, text) = (self.lines.get(place).map_or(1, |it| it.number), plan.to_string());
        let line = Line::Directive(Directive::Split(Some(plan)));
        self.lines.insert(place, ScriptLine { number, line, text });
        self.outline.beats.iter_mut().filter(|index| **index >= place).for_each(|it| *it += 1);
        self
    }
}

fn concerns_a_split(line: &Line) -> bool {
    matches!(
        line,
        Line::Directive(
            Directive::Split(_)
                | Directive::Expect(Expectation::SecondReply | Expectation::SecondStep, _)
        )
    )
}
