//! The sentences in `assets/locales/`, built into the program.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, File, include_dir};

use super::Argument;

static ENGLISH_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/locales/en");
/// Fluent's numbers are floats, which hold every whole number up to this one.
const LARGEST_EXACT: u128 = 1 << 53;

static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let mut bundle = FluentBundle::new_concurrent(Vec::from_iter("en".parse()));
    // The marks that isolate right-to-left text would be drawn as boxes by many terminals.
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(|value, _| match value {
        FluentValue::Number(count) => Some(Argument::Count(count.value as i128).to_string()),
        _ => None,
    }));
    for source in english_files().into_iter().filter_map(File::contents_utf8) {
        // The catalogue's test reports a message that does not parse; the others still serve.
        let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(rest, _)| rest);
        bundle.add_resource_overriding(resource);
    }
    bundle
});

pub(super) fn english_files() -> Vec<&'static File<'static>> {
    fn within(folder: &'static Dir) -> Vec<&'static File<'static>> {
        folder.files().chain(folder.dirs().flat_map(within)).collect()
    }
    within(&ENGLISH_FILES)
}

pub(super) fn render(id: &str, arguments: &[(&'static str, Argument)]) -> String {
    let Some(pattern) = ENGLISH.get_message(id).and_then(|message| message.value()) else {
        return id.to_owned();
    };
    let value_of = |argument: &Argument| match *argument {
        Argument::Count(count) if count.unsigned_abs() <= LARGEST_EXACT => {
            FluentValue::from(count as f64)
        }
        _ => FluentValue::from(argument.to_string()),
    };
    let values: FluentArgs =
        arguments.iter().map(|(name, argument)| (*name, value_of(argument))).collect();
    ENGLISH.format_pattern(pattern, Some(&values), &mut Vec::new()).into_owned()
}
