//! The bottom line: the preset, the clock, where in time the screen is, and the keys to press.

use ratatui::text::{Line, Span};

use crate::ui::app::App;
use crate::ui::canvas::{spaces, width_of};
use crate::ui::theme::Tone;
use crate::words::text::{self, plural};
use crate::workbench::{Moment, Source};

pub fn line(app: &App, moment: &Moment, is_cramped: bool, width: i32) -> Line<'static> {
    let width = width as usize;
    let mut spans = match moment.past {
        Some(past) if !past.is_slow_motion => whereabouts(moment, past.later_films),
        _ => vec![Tone::Plain.on(format!(" {}", preset(app)))],
    };
    spans.push(Tone::Plain.on(format!(" · {}", clock(app, moment))));
    if let Some(address) = app.listening_on.as_ref().filter(|_| moment.past.is_none()) {
        spans.push(
            Tone::Accent.on(format!(
                " · {} on {address}",
                plural(app.workbench.remote_clients(), "client")
            )),
        );
    }
    let pressed =
        app.pressed.iter().map(|(key, _)| Tone::Touched.on(format!(" {key} "))).collect::<Vec<_>>();
    let room = width.saturating_sub(width_of(&spans) + width_of(&pressed) + 3);
    let hints = if is_cramped { &["80×24 shows the panels"][..] } else { hints(app, moment) };
    let hints = (1..=hints.len())
        .rev()
        .map(|count| hints[..count].join(" · "))
        .find(|joined| text::width(joined) <= room)
        .unwrap_or_default();
    spans.extend([spaces(room + 2 - text::width(&hints)), Tone::Faint.on(hints), spaces(1)]);
    spans.extend(pressed);
    spans.into()
}

fn preset(app: &App) -> String {
    let (preset, changes) = app.workbench.engine().keyspace().settings().nearest_preset();
    let changes =
        if changes > 0 { format!(" +{}", plural(changes, "change")) } else { String::new() };
    format!("{}{changes}", preset.name())
}

fn whereabouts(moment: &Moment, later_films: usize) -> Vec<Span<'static>> {
    let what = match moment.kept.map(|kept| &kept.source) {
        Some(Source::Line { text, .. } | Source::Remote { text, .. }) => text::clip(text, 20),
        Some(Source::Tick) => "a tick".to_owned(),
        _ => "the start".to_owned(),
    };
    let distance = if later_films > 0 { format!(" -{later_films}") } else { String::new() };
    vec![
        Span::styled(format!(" ◀ PAST{distance} "), Tone::Expired.style().reversed()),
        Tone::Strong.on(format!(" {what}")),
    ]
}

fn clock(app: &App, moment: &Moment) -> String {
    let (clock, seconds) = (app.workbench.clock(), moment.elapsed_ms / 1000);
    let hours = if seconds >= 3600 { format!("{}:", seconds / 3600) } else { String::new() };
    let time = format!("{hours}{:02}:{:02}", seconds / 60 % 60, seconds % 60);
    let exact = format!("{time}.{}", moment.elapsed_ms % 1000 / 100);
    let slow = if app.workbench.slow_pace_ms().is_some() { " · slow" } else { "" };
    match (moment.past, clock.is_real, clock.is_paused) {
        (Some(past), ..) if past.is_slow_motion => format!("{exact}{slow}"),
        (Some(_), ..) => exact,
        (_, false, _) => format!("{exact}{slow}"),
        (.., true) => format!("{exact} paused{slow}"),
        _ if clock.speed != 1.0 => format!("{time} ×{}{slow}", clock.speed),
        _ => format!("{time}{slow}"),
    }
}

fn hints(app: &App, moment: &Moment) -> &'static [&'static str] {
    match app.workbench.lesson_status() {
        _ if app.options.is_recording => &[],
        Some(_) if moment.past.is_some() => &["PgDn next step", "PgUp back", "Esc now"],
        None if moment.past.is_some() => {
            &["PgUp/PgDn step", "Esc now", ":branch goes on from here"]
        }
        Some(lesson) if lesson.is_on_detour => &["PgDn returns to the lesson", ":stop leaves it"],
        Some(lesson) if lesson.takes_prediction => &["type a guess and Enter", "PgDn reveals"],
        Some(lesson) if lesson.is_over() => &["the end", ":lessons for more", ":stop or exit"],
        Some(_) => &["PgDn go on", "PgUp back", "or type a command"],
        None if moment.kept.is_some() => {
            &["PgUp replay steps", "Tab complete", ":help", "Ctrl-T panels"]
        }
        None => &["Tab complete", ":help", "exit"],
    }
}
