//! What differs between two engines: a name for each, and the panels that would show it.

use super::Side;
use crate::engine::Preset;
use crate::engine::settings::Settings;
use crate::engine::settings::names::{SETTINGS, Setting};
use crate::script::split::with_mechanisms;
use crate::trace::Panel;
use crate::words::text::word;
use crate::words::{Message, Prose, list, msg};

/// The panels that a setting can change, in the order in which they are shown.
const PANELS: [Panel; 6] =
    [Panel::Buckets, Panel::Lru, Panel::Heap, Panel::Memory, Panel::Value, Panel::Clients];
/// With more differences than this, the presets say it better than the settings do.
const MOST_NAMED: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Contrast {
    settings: [Settings; 2],
    names: [Prose; 2],
    /// What the two are compared in, for the status line.
    pub topic: Message,
    /// Never empty.
    pub(super) panels: Vec<Panel>,
}

impl Contrast {
    pub(super) fn between(settings: [Settings; 2]) -> Self {
        let differing = differences(&settings[0], &settings[1]);
        let presets = settings.each_ref().map(nearest_preset);
        let (names, topic) = match differing[..] {
            [] => {
                let names = [msg!("split-first"), msg!("split-second")];
                (
                    names.map(|name| Prose::in_every_language(|| name.to_string())),
                    msg!("split-in-nothing"),
                )
            }
            _ if differing.len() > MOST_NAMED && presets[0].0 != presets[1].0 => {
                let name = |(preset, changes): (Preset, usize)| {
                    named(&Message::verbatim(preset.name()), changes)
                };
                (presets.map(name), msg!("split-in-presets"))
            }
            [first, ref others @ ..] => (
                settings.each_ref().map(|own| named(&value_of(first, own), others.len())),
                msg!(
                    "split-in-settings",
                    settings = list(differing.iter().take(MOST_NAMED).map(|setting| setting.name)),
                    more = differing.len().saturating_sub(MOST_NAMED)
                ),
            ),
        };
        let is_changed = |panel: &Panel| differing.iter().any(|it| panel_of(it) == *panel);
        let mut panels: Vec<Panel> = PANELS.into_iter().filter(is_changed).collect();
        panels.extend(panels.is_empty().then_some(PANELS[0]));
        Self { settings, names, topic, panels }
    }

    pub(super) fn is_of(&self, settings: [&Settings; 2]) -> bool {
        self.settings.each_ref() == settings
    }

    pub fn name(&self, side: Side) -> &Prose {
        &self.names[side as usize]
    }

    pub fn names(&self) -> [&Prose; 2] {
        Side::BOTH.map(|side| self.name(side))
    }
}

fn differences(first: &Settings, second: &Settings) -> Vec<&'static Setting> {
    SETTINGS.iter().filter(|setting| (setting.get)(first) != (setting.get)(second)).collect()
}

/// With the number of settings that differ from it.
fn nearest_preset(settings: &Settings) -> (Preset, usize) {
    let distance = |preset| differences(settings, &with_mechanisms(settings, preset)).len();
    let distances = Preset::ALL.map(|preset| (preset, distance(preset)));
    distances.into_iter().min_by_key(|&(_, distance)| distance).unwrap_or_default()
}

fn named(name: &Message, more: usize) -> Prose {
    Prose::in_every_language(|| msg!("split-name", name = name.clone(), more = more).to_string())
}

/// `allkeys-lfu` speaks for itself, but `4` and `yes` need their setting's name.
fn value_of(setting: &Setting, settings: &Settings) -> Message {
    if setting.name == "maxmemory-samples" {
        return msg!("split-name-samples", count = settings.samples);
    }
    let (value, choices) = ((setting.get)(settings), (setting.choices)());
    Message::verbatim(match choices.is_empty() || choices.contains(&"yes") {
        true => format!("{} {}", setting.name, word(value.as_bytes())),
        false => value,
    })
}

fn panel_of(setting: &Setting) -> Panel {
    match setting.name {
        "hash-function" | "load-factor" | "rehash" | "activerehashing" => Panel::Buckets,
        "maxmemory" | "maxmemory-policy" | "maxmemory-samples" | "eviction-timing" => Panel::Lru,
        "lfu-log-factor" | "lfu-decay-time" => Panel::Lru,
        "expiry" => Panel::Heap,
        "memory-accounting" => Panel::Memory,
        "notify-keyspace-events" => Panel::Clients,
        _ => Panel::Value,
    }
}
