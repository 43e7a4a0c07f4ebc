//! What `:split` asks for: how the second engine is to differ from the first.

use std::fmt;

use super::manual::nearest;
use super::parse_directive::Parsed;
use super::words;
use crate::engine::Preset;
use crate::engine::settings::Settings;
use crate::engine::settings::names::{self, SETTINGS, Setting};
use crate::words::text::{clip, printable};
use crate::words::{Message, msg};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SplitPlan {
    preset: Option<Preset>,
    /// Each setting's name, and a value that it takes.
    changes: Vec<(&'static str, String)>,
    /// The second engine keeps these settings, whatever CONFIG SET says later.
    pub is_held: bool,
}

const HOLD: &str = "hold";

impl SplitPlan {
    pub(super) fn parse(text: &str) -> Parsed<Self> {
        let words = words::split(text.as_bytes()).map_err(Message::from)?;
        let words: Vec<_> = words.iter().map(|word| String::from_utf8_lossy(word)).collect();
        let is_held = words.first().is_some_and(|word| word.eq_ignore_ascii_case(HOLD));
        let words = Some(&words[usize::from(is_held)..]).filter(|it| !it.is_empty()).ok_or(None)?;
        let preset: Option<Preset> = words.first().and_then(|word| word.parse().ok());
        let (mut changes, mut trial) = (Vec::new(), Settings::of(Preset::default()));
        for pair in words[usize::from(preset.is_some())..].chunks(2) {
            let Setting { name, get, set, .. } = setting_named(&pair[0])?;
            let value = pair.get(1).ok_or_else(|| msg!("split-needs-value", setting = *name))?;
            if changes.iter().any(|(earlier, _)| earlier == name) {
                return Err(Some(msg!("split-setting-twice", setting = *name)));
            }
            set(&mut trial, value)
                .map_err(|why| msg!("split-bad-value", setting = *name, why = printable(why)))?;
            changes.push((*name, get(&trial)));
        }
        Ok(Self { preset, changes, is_held })
    }

    pub fn held(self) -> Self {
        Self { is_held: true, ..self }
    }

    /// The names of the settings that later commands may not change.
    pub fn held_settings(&self) -> Vec<&'static str> {
        let base = Settings::of(Preset::default());
        let [one, other] = Preset::ALL.map(|preset| with_mechanisms(&base, preset));
        let is_chosen = |setting: &&Setting| {
            self.changes.iter().any(|(name, _)| *name == setting.name)
                || (self.preset.is_some() && (setting.get)(&one) != (setting.get)(&other))
        };
        SETTINGS.iter().filter(|it| self.is_held && is_chosen(it)).map(|it| it.name).collect()
    }

    /// The second engine's settings, given the first's.
    pub fn applied_to(&self, first: &Settings) -> Settings {
        let mut second =
            self.preset.map_or_else(|| first.clone(), |preset| with_mechanisms(first, preset));
        for (name, value) in &self.changes {
            // The value was tried when the line was read.
            _ = names::find(name).map(|setting| (setting.set)(&mut second, value));
        }
        second
    }
}

/// A preset's policy and accounting would stop a small cache from working as one, so those stay.
pub fn with_mechanisms(settings: &Settings, preset: Preset) -> Settings {
    let (policy, accounting) = (settings.policy, settings.accounting);
    Settings { policy, accounting, ..settings.with_preset(preset) }
}

fn setting_named(name: &str) -> Result<&'static Setting, Message> {
    names::find(name).ok_or_else(|| {
        let known =
            SETTINGS.iter().map(|setting| setting.name).chain(Preset::ALL.map(Preset::name));
        let typed = clip(&printable(name), 40);
        match nearest(&name.to_lowercase(), known) {
            Some(near) => msg!("split-misspelled-setting", name = typed, near = near),
            None => msg!("split-unknown-setting", name = typed),
        }
    })
}

impl fmt::Display for SplitPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(":split")?;
        if self.is_held {
            write!(f, " {HOLD}")?;
        }
        self.preset.iter().try_for_each(|preset| write!(f, " {}", preset.name()))?;
        self.changes
            .iter()
            .try_for_each(|(name, value)| write!(f, " {name} {}", words::spell(value.as_bytes())))
    }
}
