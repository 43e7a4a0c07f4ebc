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
}

impl SplitPlan {
    pub(super) fn parse(text: &str) -> Parsed<Self> {
        let words = words::split(text.as_bytes()).map_err(Message::from)?;
        let words: Vec<_> = words.iter().map(|word| String::from_utf8_lossy(word)).collect();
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
        Ok(Self { preset, changes })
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
        self.preset.iter().try_for_each(|preset| write!(f, " {}", preset.name()))?;
        self.changes
            .iter()
            .try_for_each(|(name, value)| write!(f, " {name} {}", words::spell(value.as_bytes())))
    }
}
