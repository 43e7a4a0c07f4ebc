//! The sentences in `assets/locales/`, built into the program. A language is read when it is
//! first used.

use std::cell::Cell;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, File, include_dir};

use super::{Argument, Language, particles, text};

type Bundle = FluentBundle<FluentResource>;
type Shelf = [OnceLock<Bundle>; Language::ALL.len()];

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/locales");
static BUILT_IN: Shelf = [const { OnceLock::new() }; Language::ALL.len()];
/// With a teacher's sentences laid over the built-in ones.
static AMENDED: Shelf = [const { OnceLock::new() }; Language::ALL.len()];
/// Fluent's numbers are floats, which hold every whole number up to this one.
const LARGEST_EXACT: u128 = 1 << 53;

thread_local! {
    static IS_MUTED: Cell<bool> = const { Cell::new(false) };
}

/// The sentences from which a message takes its text.
#[derive(Clone, Copy)]
pub(super) struct Edition {
    pub language: Language,
    takes_amendments: bool,
}

/// Does `work` with every message shown as its id, so that no catalogue has to be read for it.
pub fn muted<T>(work: impl FnOnce() -> T) -> T {
    let before = IS_MUTED.replace(true);
    let result = work();
    IS_MUTED.set(before);
    result
}

pub(super) fn sources(language: Language) -> impl Iterator<Item = &'static str> {
    fn within(folder: &'static Dir) -> Vec<&'static File<'static>> {
        folder.files().chain(folder.dirs().flat_map(within)).collect()
    }
    FILES.get_dir(language.code()).into_iter().flat_map(within).filter_map(File::contents_utf8)
}

pub(super) fn amend(language: Language, resources: Vec<FluentResource>) {
    let mut bundle = read(language);
    resources.into_iter().for_each(|resource| bundle.add_resource_overriding(resource));
    _ = AMENDED[language as usize].set(bundle);
}

fn read(language: Language) -> Bundle {
    let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(language.code().parse()));
    // The marks that isolate right-to-left text would be drawn as boxes by many terminals.
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(|value, _| grouped(value)));
    // It fails only for a name that is taken, and the bundle is new.
    _ = bundle.add_function("JOSA", |values, _| josa(values));
    for source in sources(language) {
        // The catalogue's test reports a message that does not parse; the others still serve.
        let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(rest, _)| rest);
        bundle.add_resource_overriding(resource);
    }
    bundle
}

fn grouped(value: &FluentValue) -> Option<String> {
    let FluentValue::Number(count) = value else { return None };
    Some(text::signed_number(count.value as i128))
}

/// `JOSA($name, "noun", "particle")`.
fn josa<'a>(values: &[FluentValue<'a>]) -> FluentValue<'a> {
    use FluentValue::String as Text;
    match values {
        [Text(name), Text(noun), Text(particle)] => particles::attach(name, noun, particle).into(),
        [number, Text(noun), Text(particle)] => grouped(number)
            .map_or(FluentValue::Error, |name| particles::attach(&name, noun, particle).into()),
        _ => FluentValue::Error,
    }
}

impl Edition {
    pub fn current() -> Self {
        Self { language: Language::current(), takes_amendments: true }
    }

    pub fn built_in(language: Language) -> Self {
        Self { language, takes_amendments: false }
    }

    fn amended(self) -> Option<&'static Bundle> {
        AMENDED[self.language as usize].get().filter(|_| self.takes_amendments)
    }

    fn bundle(self) -> &'static Bundle {
        let built_in = || BUILT_IN[self.language as usize].get_or_init(|| read(self.language));
        self.amended().unwrap_or_else(built_in)
    }

    /// A message that the language lacks is shown in English.
    pub fn render(self, id: &str, arguments: &[(&'static str, Argument)]) -> String {
        if IS_MUTED.get() {
            return id.to_owned();
        }
        let found = [self.language, Language::English].into_iter().find_map(|language| {
            let edition = Self { language, ..self };
            Some((edition, edition.bundle().get_message(id)?.value()?))
        });
        let Some((edition, pattern)) = found else { return id.to_owned() };
        let value_of = |argument: &Argument| match *argument {
            Argument::Count(count) if count.unsigned_abs() <= LARGEST_EXACT => {
                FluentValue::from(count as f64)
            }
            _ => FluentValue::from(argument.text_in(self)),
        };
        let values: FluentArgs =
            arguments.iter().map(|(name, argument)| (*name, value_of(argument))).collect();
        let words = edition.bundle().format_pattern(pattern, Some(&values), &mut Vec::new());
        match edition.amended() {
            // A file from someone else must not act on the terminal.
            Some(_) => Vec::from_iter(words.split('\n').map(text::printable)).join("\n"),
            None => words.into_owned(),
        }
    }
}
