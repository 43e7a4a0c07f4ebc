//! From the text after a colon to a [`Directive`].

use super::amounts::{self, TtlRange};
use super::directive::{
    DIRECTIVES, Directive, Expectation, Fill, Pattern, Stride, TrafficPlan, View,
};
use super::filter::FilterPlan;
use super::manual::{nearest, usage};
use super::split::SplitPlan;
use super::teaching::{Part, Steer};
use super::{locking, staging, words};
use crate::structures::bytes::Bytes;
use crate::trace::{Panel, Timestamp};
use crate::words::text::{clip, printable};
use crate::words::{Message, Prose, duration, msg};

/// Slow enough to read a sentence.
const DEFAULT_STEP_MS: i64 = 1500;
/// The year 9999.
const LATEST_START_MS: u64 = 253_402_300_799_000;
const MAX_CLIENT_NAME_BYTES: usize = 24;
/// Narration past this would fill any screen.
const MAX_TEXT_BYTES: usize = 4000;

/// Why the arguments were refused; `None` leaves it to the usage line.
pub(super) type Parsed<T> = Result<T, Option<Message>>;

pub(super) fn parse(text: &str) -> Result<Directive, Message> {
    let (name, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let name = name.to_lowercase();
    match name.as_str() {
        "q" | "quit" | "exit" => return Ok(Directive::Quit),
        "clear" => return Ok(Directive::Clear),
        _ => {}
    }
    let Some(entry) = DIRECTIVES.iter().find(|entry| entry.name == name) else {
        let typed = clip(&printable(&name), 40);
        return Err(match nearest(&name, DIRECTIVES.iter().map(|entry| entry.name)) {
            Some(near) => msg!("line-misspelled-directive", name = typed, near = near),
            None => msg!("line-unknown-directive", name = typed),
        });
    };
    parse_arguments(entry.name, rest.trim()).map_err(|cause| {
        let usage = usage(entry.name, entry.syntax);
        match cause {
            Some(cause) => msg!("line-cause-and-usage", cause = cause, usage = usage),
            None => msg!("line-usage", usage = usage),
        }
    })
}

fn parse_arguments(name: &str, rest: &str) -> Parsed<Directive> {
    let lower = rest.to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    Ok(match (name, &words[..]) {
        ("help", _) => Directive::Help(rest.to_owned()),
        ("lessons" | "play", []) => Directive::Lessons,
        ("pause", []) => Directive::Pause,
        ("resume", []) => Directive::Resume,
        ("now", []) => Directive::Present,
        ("undo", []) => Directive::Undo,
        ("branch", []) => Directive::Branch,
        ("lang", []) => Directive::Language(None),
        ("stop", []) => Directive::Stop,
        ("step", _) => Directive::Step(stride(&words)?),
        ("back", _) => Directive::Back(stride(&words)?),
        ("lock" | "unlock" | "crash" | "redlock", _) => {
            Directive::Locking(locking::parse(name, rest)?)
        }
        ("goto", _) => Directive::Steer(Steer::Goto(path(rest))),
        ("hint", []) => Directive::Steer(Steer::Hint),
        ("retry", []) => Directive::Steer(Steer::Retry),
        ("solution", []) => Directive::Steer(Steer::Solution),
        ("moment", []) => Directive::Visit(None),
        ("open", []) => Directive::Open(None),
        (_, []) => return Err(None),
        ("open", [number]) => {
            Directive::Open(Some(number.replace(',', "").parse().map_err(|_| None)?))
        }
        ("filter", _) => Directive::Filter(FilterPlan::parse(rest)?),
        ("moment", [number]) => {
            Directive::Visit(Some(number.parse::<u32>().map_err(|_| None)? as usize))
        }
        ("view", ["all"]) => Directive::View(View::All),
        ("view", [name]) => Directive::View(View::of(panel(name)?)),
        ("view", [first, second]) => Directive::View(View::of_both(panel(first)?, panel(second)?)),
        ("inspect", _) => match words::split(rest.as_bytes()).map_err(Message::from)?[..] {
            [ref key] => Directive::Inspect(key.clone()),
            _ => return Err(None),
        },
        ("scroll", [name, way @ ("up" | "down"), rows @ ..]) if rows.len() < 2 => {
            let rows =
                rows.first().map_or(Ok(5), |rows| amounts::count(rows, 100_000_000))? as isize;
            let panel = if *name == "all" { None } else { Some(panel(name)?.place()) };
            Directive::Scroll { panel, rows: if *way == "up" { -rows } else { rows } }
        }
        ("fill", _) => Directive::Fill(fill(rest)?),
        ("wait", _) => Directive::Wait(amounts::duration(rest)?),
        ("speed", [factor]) => {
            let factor = factor
                .trim_end_matches('x')
                .parse()
                .ok()
                .filter(|factor| (0.01..=1000.0).contains(factor));
            Directive::Speed(factor.ok_or(msg!("line-speed-out-of-range"))?)
        }
        ("slow", ["on"]) => Directive::Slow(Some(DEFAULT_STEP_MS)),
        ("slow", ["off"]) => Directive::Slow(None),
        ("slow", ["on", pace] | [pace]) => {
            Directive::Slow(Some(amounts::duration(pace)?.clamp(20, 60_000)))
        }
        ("say", _) => Directive::Say(prose(rest)?),
        ("ask", _) => Directive::Ask(prose(rest)?),
        ("en" | "ko", _) => Directive::Translation(name.parse()?, narration(rest)?),
        ("lang", _) => Directive::Language(Some(rest.parse()?)),
        ("expect", _) => Directive::Expect(Expectation::Reply, rest.to_owned()),
        ("expect-part", _) => Directive::Expect(Expectation::PartOfReply, rest.to_owned()),
        ("expect-step", _) => Directive::Expect(Expectation::Step, rest.to_owned()),
        ("expect-second", _) => Directive::Expect(Expectation::SecondReply, rest.to_owned()),
        ("expect-second-step", _) => Directive::Expect(Expectation::SecondStep, rest.to_owned()),
        ("split", ["off"]) => Directive::Split(None),
        ("split", _) => Directive::Split(Some(SplitPlan::parse(rest)?)),
        ("save", _) => Directive::Save(path(rest)),
        ("snapshot", _) => Directive::Snapshot(path(rest)),
        ("play", _) => Directive::Play(path(rest)),
        ("preset", [preset]) => Directive::Preset(preset.parse().map_err(|_| None)?),
        ("traffic", ["off"]) => Directive::Traffic(None),
        ("traffic", [pattern, options @ ..]) => {
            Directive::Traffic(Some(traffic(pattern, options)?))
        }
        ("stage" | "round-trip", _) => Directive::Staging(staging::parse(name, rest)?),
        ("client", [_]) => Directive::Client(client_name(rest)?),
        ("format", [version]) => Directive::Format(version.parse().map_err(|_| None)?),
        ("seed", [seed]) => Directive::Seed(seed.parse().map_err(|_| None)?),
        ("start", [ms]) => {
            let ms = ms.parse::<u64>().ok().filter(|&ms| ms <= LATEST_START_MS).ok_or(None)?;
            Directive::Start(Timestamp(ms as i64))
        }
        _ => Directive::Teach(Part::parse(name, rest)?),
    })
}

fn panel(name: &str) -> Parsed<Panel> {
    let names = || View::names().collect::<Vec<_>>().join(", ");
    Panel::named(name).ok_or_else(|| Some(msg!("line-unknown-panel", panels = names())))
}

fn stride(words: &[&str]) -> Parsed<Stride> {
    match words {
        [] => Ok(Stride::Steps(1)),
        ["command"] => Ok(Stride::Command),
        [steps] => Ok(Stride::Steps(amounts::count(steps, 100_000)?)),
        _ => Err(None),
    }
}

pub(super) fn narration(text: &str) -> Parsed<String> {
    let text = printable(text);
    match text.len() {
        ..=MAX_TEXT_BYTES => Ok(text),
        _ => Err(Some(msg!("line-text-too-long", most = MAX_TEXT_BYTES))),
    }
}

pub(super) fn prose(text: &str) -> Parsed<Prose> {
    narration(text).map(Prose::new)
}

/// Backslashes stay as they are, for Windows.
fn path(text: &str) -> String {
    let unquoted =
        ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    unquoted.unwrap_or(text).to_owned()
}

pub(super) fn client_name(name: &str) -> Parsed<String> {
    if name.len() > MAX_CLIENT_NAME_BYTES
        || !name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
    {
        return Err(Some(msg!("line-bad-client-name", most = MAX_CLIENT_NAME_BYTES)));
    }
    Ok(name.to_owned())
}

fn fill(text: &str) -> Parsed<Fill> {
    let words = words::split(text.as_bytes()).map_err(Message::from)?;
    let as_text = |word: &Bytes| String::from_utf8_lossy(word).into_owned();
    let (words, ttl) = match &words[..] {
        [start @ .., keyword, range] if keyword.eq_ignore_ascii_case(b"ttl") => {
            (start, Some(TtlRange::parse(&as_text(range))?))
        }
        all => (all, None),
    };
    let (count, mut prefix) = match words {
        [count] => (count, b"key:".to_vec()),
        [count, prefix] if !prefix.eq_ignore_ascii_case(b"ttl") => (count, prefix.to_vec()),
        _ => return Err(None),
    };
    if prefix.last().is_some_and(|last| !last.is_ascii_punctuation()) {
        prefix.push(b':');
    }
    if prefix.len() > Fill::MAX_PREFIX_BYTES {
        return Err(Some(msg!("line-prefix-too-long", most = Fill::MAX_PREFIX_BYTES)));
    }
    Ok(Fill {
        count: amounts::count(&as_text(count), Fill::MAX_KEYS)?,
        prefix: Bytes::new(&prefix),
        ttl,
    })
}

fn traffic(pattern: &str, options: &[&str]) -> Parsed<TrafficPlan> {
    let (_, pattern) = *Pattern::NAMED.iter().find(|(name, _)| *name == pattern).ok_or(None)?;
    let mut plan = TrafficPlan {
        pattern,
        keys: 200,
        per_second: 100,
        ttl: None,
        origin_ms: None,
        lock_ms: None,
    };
    for option in options.chunks(2) {
        match option {
            ["keys", keys] => plan.keys = amounts::count(keys, TrafficPlan::MAX_KEYS)?,
            ["rate", rate] => plan.per_second = amounts::count(rate, TrafficPlan::MAX_PER_SECOND)?,
            ["ttl", range] => plan.ttl = Some(TtlRange::parse(range)?),
            ["origin", time] => plan.origin_ms = Some(traffic_delay(time)?),
            ["lock", time] => plan.lock_ms = Some(traffic_delay(time)?),
            _ => return Err(None),
        }
    }
    if plan.keys == 0 || plan.per_second == 0 {
        return Err(Some(msg!("line-no-traffic")));
    }
    if plan.lock_ms.is_some() && plan.origin_ms.is_none() {
        return Err(Some(msg!("line-lock-needs-origin")));
    }
    Ok(plan)
}

fn traffic_delay(text: &str) -> Parsed<i64> {
    let (ms, allowed) = (amounts::duration(text)?, TrafficPlan::DELAYS_MS);
    if !allowed.contains(&ms) {
        let (least, most) = (duration(*allowed.start()), duration(*allowed.end()));
        return Err(Some(msg!("line-origin-out-of-range", least = least, most = most)));
    }
    Ok(ms)
}
