//! The sentence that says what just happened inside, or what this step does.

use ratatui::text::{Line, Span};

use crate::narration::steps::{self, Caption, clients, timers};
use crate::narration::{prefixes, story};
use crate::trace::{Panel, Window};
use crate::ui::app::App;
use crate::ui::diagram::{bars, columns};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};
use crate::workbench::{KeptFilm, Moment, Progress, Sent};

pub const ROWS: usize = 2;

pub fn lines(
    app: &App,
    moment: &Moment,
    caption: Option<&Caption>,
    width: i32,
) -> Vec<Line<'static>> {
    let is_watched_wait =
        app.workbench.wait_span().is_some() && app.workbench.lesson_status().is_some();
    if let Some(progress) = app.workbench.progress().filter(|_| !is_watched_wait) {
        return vec![progress_bar(&progress, width)];
    }
    let flash = app
        .flash
        .clone()
        .or_else(|| app.workbench.refused_command().map(|(_, why)| why.clone()))
        .or_else(|| app.workbench.hint_on_show().filter(|_| moment.past.is_none()));
    let step = caption.zip(moment.past).filter(|_| flash.is_none());
    let told = about_open_panel(app, moment);
    let sentence = match (&flash, step, moment.kept) {
        (Some(flash), ..) => flash.clone(),
        (_, Some((caption, past)), Some(kept)) => match kept.film.trace.omitted {
            omitted @ 1.. if past.number == past.count => {
                msg!("sentence-film-is-cut", step = caption.sentence.clone(), count = omitted)
            }
            _ => caption.sentence.clone(),
        },
        _ if told.is_some() => told.unwrap_or_default(),
        (.., Some(kept)) => {
            about_large_panel(moment, kept).or_else(|| moment.summary()).unwrap_or_default()
        }
        _ if app.workbench.log.end() > 0 || moment.narration.is_some() => app
            .workbench
            .unfilmed_command()
            .map(|sent| about_unfilmed(moment, &sent))
            .unwrap_or_default(),
        _ => msg!("sentence-welcome"),
    };
    let label = step.map_or_else(String::new, |(_, past)| {
        format!(" {} ", msg!("sentence-step", number = past.number, count = past.count))
    });
    let indent = columns(&label) + 1;
    let room = (width - indent).max(0) as usize;
    let mut rows: Vec<String> =
        text::wrap(&sentence.to_string(), room).into_iter().map(str::to_owned).collect();
    if rows.len() > ROWS {
        rows[ROWS - 1] = text::clip(&rows[ROWS - 1..].join(" "), room);
    }
    let leads =
        [vec![Tone::Badge.on(label), Span::raw(" ")], vec![Span::raw(bars::repeated(" ", indent))]];
    let tone = if step.is_some() { Tone::Strong } else { Tone::Plain };
    leads
        .into_iter()
        .zip(rows)
        .map(|(lead, row)| [lead, vec![tone.on(row)]].concat().into())
        .collect()
}

/// The panels show what the latest network command left, and that command has no film yet.
fn about_unfilmed(moment: &Moment, sent: &Sent) -> Message {
    if moment.view.shows_large(Panel::Loop)
        && let Some(news) = steps::event_loop::news_in(&moment.scene)
    {
        return news;
    }
    let shown = sent.shown();
    let reply = shown.public_gist(sent.answer.gist).told().to_string();
    let (command, reply) = (text::clip(&shown.spelled(), 36), text::clip(&reply, 20));
    msg!("capture-latest", client = text::clip(&sent.who(), 12), command = command, reply = reply)
}

/// These two panels are about more than the last command.
fn about_open_panel(app: &App, moment: &Moment) -> Option<Message> {
    match moment.scene.window(moment.view.large_panels().next()?.slot()?)? {
        Window::Prefixes(window) => prefixes::sentence(window),
        Window::Entry(window) => {
            let stored = window.entry.as_ref().map(|_| msg!("sentence-entry", key = window.key));
            let chapter = story::chosen(&window.story, moment.scene.now);
            match app.workbench.open_question() {
                Some(_) => Some(stored.unwrap_or_default()),
                // A lesson may leave a live key's story no room.
                None if moment.narration.is_some() => stored.or(chapter),
                None => chapter.or(stored),
            }
        }
        _ => None,
    }
}

/// A command's summary tells of its steps. Where none of them is on screen, the picture has words
/// of its own.
fn about_large_panel(moment: &Moment, kept: &KeptFilm) -> Option<Message> {
    let now = moment.scene.now;
    if kept
        .film
        .trace
        .events()
        .any(|event| moment.view.shows_large(steps::caption_of(event, now).panel))
    {
        return None;
    }
    let mut windows = moment
        .view
        .large_panels()
        .filter_map(Panel::slot)
        .filter_map(|slot| moment.scene.window(slot));
    windows.find_map(|window| match window {
        Window::Clients(window) if !kept.film.trace.steps.is_empty() => {
            clients::latest_exchange(window)
        }
        Window::Timers(window) => timers::latest_lock(window, now),
        _ => None,
    })
}

fn progress_bar(progress: &Progress, width: i32) -> Line<'static> {
    const CELLS: i32 = 20;
    let filled = bars::share(progress.done, progress.total, CELLS);
    let figures = format!(
        " {}",
        msg!("sentence-progress", percent = progress.done * 100 / progress.total.max(1))
    );
    let what = text::clip(
        &progress.what.to_string(),
        (width - CELLS - columns(&figures) - 3).max(0) as usize,
    );
    vec![
        Tone::Strong.on(format!(" {what} ")),
        Tone::Note.on(bars::repeated("█", filled)),
        Tone::Frame.on(bars::repeated("░", CELLS - filled)),
        Tone::Plain.on(figures),
    ]
    .into()
}
