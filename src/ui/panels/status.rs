//! The bottom line: the preset, the clock, where in time the screen is, and the keys to press.

use ratatui::text::{Line, Span};

use crate::trace::{Panel, Slot, Window};
use crate::ui::answering::Pointing;
use crate::ui::app::{App, Reader};
use crate::ui::diagram::{bars, columns, signed, width_of};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};
use crate::workbench::{LessonStatus, Moment, Past, Source, Stage};

/// More steps than this are drawn as a share of this many dots.
const MOST_DOTS: i32 = 12;

pub fn line(app: &App, moment: &Moment, is_cramped: bool, width: i32) -> Line<'static> {
    let mut line: Line = match moment.past {
        Some(past) if !past.is_slow_motion => whereabouts(moment, past).into(),
        past => [
            vec![Tone::Plain.on(format!(" {}", preset(app, moment)))],
            past.map_or_else(Vec::new, dots),
        ]
        .concat()
        .into(),
    };
    line.push_span(Tone::Plain.on(format!(" · {}", clock(app, moment))));
    if let Some(address) = app.listening_on.as_ref().filter(|_| moment.past.is_none()) {
        let clients =
            msg!("status-clients", count = app.workbench.remote_clients(), address = address);
        line.push_span(Tone::Note.on(format!(" · {clients}")));
    }
    let pressed: Line =
        app.pressed.iter().map(|(key, _)| Tone::Badge.on(format!(" {key} "))).collect();
    let room = width - width_of(&line) - width_of(&pressed) - 3;
    let hints = if is_cramped { vec![msg!("hint-larger")] } else { hints(app, moment) };
    let hints: Vec<String> = hints.iter().map(Message::to_string).collect();
    let mut joined = (1..=hints.len()).rev().map(|count| hints[..count].join(" · "));
    let hints = joined.find(|joined| columns(joined) <= room).unwrap_or_default();
    line.push_span(Span::raw(bars::repeated(" ", room + 2 - columns(&hints))));
    line.spans.extend([Tone::Faint.on(hints), Span::raw(" ")]);
    line.spans.extend(pressed.spans);
    line
}

fn preset(app: &App, moment: &Moment) -> Message {
    if let Some(contrast) = moment.contrast {
        return contrast.topic.clone();
    }
    let (preset, changes) = app.workbench.engine().keyspace().settings().nearest_preset();
    msg!("status-preset", preset = preset.name(), changes = changes)
}

fn dots(past: Past) -> Vec<Span<'static>> {
    let all =
        if past.step.is_some() { signed(past.count).min(MOST_DOTS) } else { return Vec::new() };
    let done = bars::share(past.number as u64, past.count as u64, all);
    vec![
        Span::raw(" "),
        Tone::Action.on(bars::repeated("●", done)),
        Tone::Faint.on(bars::repeated("○", all - done)),
    ]
}

fn whereabouts(moment: &Moment, past: Past) -> Vec<Span<'static>> {
    let what = match moment.kept.map(|kept| &kept.source) {
        Some(Source::Line { text, .. } | Source::Remote { text, .. }) => {
            Message::verbatim(text::clip(text, 20))
        }
        Some(Source::Tick) => msg!("status-tick"),
        _ => msg!("status-start"),
    };
    let badge = Tone::Badge.on(format!(" ◀ {} ", msg!("status-past", later = past.later)));
    [vec![badge], dots(past), vec![Tone::Strong.on(format!(" {what}"))]].concat()
}

fn clock(app: &App, moment: &Moment) -> String {
    let (clock, time) = (app.workbench.clock(), text::clock(moment.elapsed_ms));
    let exact = format!("{time}.{}", moment.elapsed_ms % 1000 / 100);
    let shown = match (moment.past, clock.is_real, clock.is_paused) {
        (Some(past), ..) if !past.is_slow_motion => return exact,
        (Some(_), ..) | (_, false, _) => exact,
        (.., true) => msg!("status-paused", time = exact).to_string(),
        _ if clock.speed != 1.0 => format!("{time} ×{}", clock.speed),
        _ => time,
    };
    if app.workbench.slow_pace_ms().is_some() {
        format!("{shown} · {}", msg!("status-slow"))
    } else {
        shown
    }
}

fn shows_story(moment: &Moment) -> bool {
    let entry = moment.scene.window(Slot::Entry).filter(|_| moment.view.shows_large(Panel::Entry));
    matches!(entry, Some(Window::Entry(entry)) if !entry.story.chapters.is_empty())
}

/// Most useful first.
fn hints(app: &App, moment: &Moment) -> Vec<Message> {
    let (now, keys) = (msg!("hint-now"), msg!("hint-keys"));
    let (panels, last) = match crate::IS_IN_A_PAGE {
        true => (msg!("page-hint-panels"), ":lessons"),
        false => (msg!("hint-panels"), "exit"),
    };
    match app.workbench.lesson_status() {
        _ if app.options.is_recording => Vec::new(),
        _ if matches!(app.reader, Some(Reader::Picker(_))) => {
            vec![msg!("hint-pick"), msg!("hint-open"), msg!("hint-close")]
        }
        _ if shows_story(moment) && app.lets_enter_visit() => {
            vec![
                msg!("hint-visit"),
                msg!("hint-chapter"),
                msg!("hint-close"),
                msg!("hint-click-another"),
            ]
        }
        Some(lesson) => lesson_hints(app, moment, &lesson),
        None if app.workbench.selected().is_some() && !app.workbench.capture().is_empty() => {
            vec![msg!("hint-step"), msg!("hint-commands"), now]
        }
        None if moment.past.is_some() => vec![msg!("hint-step"), now, msg!("hint-branch")],
        None if moment.view.shows_large(Panel::Entry) => {
            vec![msg!("hint-close"), msg!("hint-click-another")]
        }
        None if moment.contrast.is_some() => {
            vec![Message::verbatim(":split off"), msg!("hint-replay"), keys, panels]
        }
        None if !app.workbench.capture().is_empty() => {
            let [filter, large] = [":filter", ":view replies"].map(Message::verbatim);
            vec![msg!("hint-commands"), filter, large, keys]
        }
        None if moment.kept.is_some() => {
            vec![msg!("hint-replay"), keys, msg!("hint-click"), panels, msg!("hint-complete")]
        }
        None => {
            vec![keys, msg!("hint-complete"), Message::verbatim(":help"), Message::verbatim(last)]
        }
    }
}

fn lesson_hints(app: &App, moment: &Moment, lesson: &LessonStatus) -> Vec<Message> {
    let back = msg!("hint-back");
    if moment.past.is_some() {
        let keys = if app.has_open_business() {
            [msg!("hint-step")].into()
        } else {
            vec![msg!("hint-next-step"), back]
        };
        return [keys, vec![msg!("hint-now")]].concat();
    }
    if let Some(task) = &lesson.task {
        let (hint, solution) = (task.has_hints.then(|| msg!("hint-hint")), msg!("hint-solution"));
        let all = match task.stage {
            Stage::Trying if task.commands == 0 => {
                [Some(msg!("hint-your-turn")), hint, Some(solution)]
            }
            Stage::Trying => [Some(msg!("hint-retry")), hint, Some(solution)],
            Stage::Failed => [Some(msg!("hint-try-again")), hint, Some(solution)],
            Stage::Solved | Stage::SolvedAlike => {
                [Some(msg!("hint-go-on")), Some(msg!("hint-retry")), None]
            }
            Stage::ShowingSolution => [None, None, None],
        };
        if task.stage != Stage::ShowingSolution {
            return all.into_iter().flatten().collect();
        }
    }
    match app.workbench.open_question() {
        _ if lesson.is_on_detour => vec![msg!("hint-return"), msg!("hint-stop")],
        Some(question) if !question.choices.is_empty() => {
            vec![msg!("hint-choose"), msg!("hint-reveal")]
        }
        Some(question) => {
            let how = match Pointing::of(question) {
                Some(Pointing::Key) => msg!("hint-point-key"),
                Some(Pointing::Keys) => msg!("hint-point-keys"),
                Some(Pointing::Bucket) => msg!("hint-point-bucket"),
                None => msg!("hint-guess"),
            };
            vec![how, msg!("hint-reveal")]
        }
        None if lesson.can_explain => vec![msg!("hint-why"), back],
        None if lesson.is_over() => {
            vec![msg!("hint-end"), msg!("hint-lessons"), msg!("hint-leave")]
        }
        None => vec![msg!("hint-go-on"), back, msg!("hint-keys"), msg!("hint-type")],
    }
}
