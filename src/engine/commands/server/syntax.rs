//! A command's syntax line as a tree, from which redis-cli draws its hints and tools find keys.

use crate::engine::command::Command;

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub shape: Shape,
    pub optional: bool,
    pub repeats: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Keyword(&'static str),
    Value(&'static str),
    Block(Vec<Argument>),
    OneOf(Vec<Argument>),
}

impl Argument {
    fn new(shape: Shape) -> Self {
        Self { shape, optional: false, repeats: false }
    }

    /// Several arguments as one; a single one as itself.
    fn joining(shape: fn(Vec<Self>) -> Shape, parts: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(parts).map_or_else(|parts| Self::new(shape(parts)), |[only]| only)
    }

    pub fn is_key(&self) -> bool {
        let names_key = |name: &str| {
            (name.contains("key") && name != "numkeys") || matches!(name, "source" | "destination")
        };
        matches!(self.shape, Shape::Value(name) if names_key(name))
    }

    fn parts(&self) -> &[Self] {
        match &self.shape {
            Shape::Block(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }
}

pub fn parse(mut syntax: &'static str) -> Vec<Argument> {
    sequence(&mut syntax, false)
}

/// Inside brackets a `|` ends the sequence. Outside, it joins the two words beside it.
fn sequence(rest: &mut &'static str, in_brackets: bool) -> Vec<Argument> {
    let mut arguments: Vec<Argument> = Vec::new();
    loop {
        *rest = rest.trim_start();
        if skip(rest, "...") {
            let whole = Argument::joining(Shape::Block, arguments);
            arguments = vec![Argument { repeats: true, ..whole }];
        } else if skip(rest, "[") {
            let group = Argument { optional: true, ..alternatives(rest, true) };
            skip(rest, "]");
            append(&mut arguments, group);
        } else if rest.is_empty() || rest.starts_with([']', '|']) {
            return arguments;
        } else {
            arguments.push(if in_brackets { word(rest) } else { alternatives(rest, false) });
        }
    }
}

fn alternatives(rest: &mut &'static str, in_brackets: bool) -> Argument {
    let mut choices = Vec::new();
    while choices.is_empty() || skip(rest, "|") {
        let choice = if in_brackets { sequence(rest, true) } else { vec![word(rest)] };
        choices.push(Argument::joining(Shape::Block, choice));
    }
    Argument::joining(Shape::OneOf, choices)
}

/// `key value [key value ...]` is one argument that repeats.
fn append(arguments: &mut Vec<Argument>, group: Argument) {
    let start = arguments.len().saturating_sub(group.parts().len());
    let earlier = arguments[start..].iter().map(|argument| &argument.shape);
    if group.repeats && earlier.eq(group.parts().iter().map(|part| &part.shape)) {
        arguments.truncate(start);
        return arguments.push(Argument { optional: false, ..group });
    }
    arguments.push(group);
}

fn word(rest: &mut &'static str) -> Argument {
    let word;
    (word, *rest) = rest.split_at(rest.find([' ', '[', ']', '|']).unwrap_or(rest.len()));
    let is_keyword = !word.contains(char::is_lowercase);
    Argument::new(if is_keyword { Shape::Keyword(word) } else { Shape::Value(word) })
}

fn skip(rest: &mut &'static str, mark: &str) -> bool {
    rest.strip_prefix(mark).map(|after| *rest = after).is_some()
}

/// Which of a command's words are keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyPlaces {
    /// 0 if no key has a fixed place.
    pub first: i64,
    /// Counted from the end if negative.
    pub last: i64,
    pub step: i64,
    /// The place of a `numkeys`, which that many keys follow.
    pub count_at: Option<usize>,
    /// Options that a key follows, such as STORE.
    pub options: Vec<&'static str>,
}

impl KeyPlaces {
    pub fn of(command: &Command) -> Self {
        let (arguments, mut places) = (parse(command.syntax), Self::default());
        let fixed = arguments.iter().take_while(|argument| !argument.optional || argument.is_key());
        for (index, argument) in fixed.enumerate() {
            let place = command.name_words() + index;
            if argument.shape == Shape::Value("numkeys") {
                places.count_at = Some(place);
                break;
            }
            if argument.parts()[0].is_key() {
                places.first = if places.first == 0 { place as i64 } else { places.first };
                places.step = argument.parts().len() as i64;
                let after = arguments[index + 1..].iter().filter(|later| !later.optional).count();
                places.last = if argument.repeats { -1 - after as i64 } else { place as i64 };
            }
        }
        places.find_options(&arguments);
        if places.first == 0 && places.count_at.is_none() {
            return Self::default();
        }
        places
    }

    fn find_options(&mut self, arguments: &[Argument]) {
        for argument in arguments {
            match (&argument.shape, argument.parts()) {
                (Shape::OneOf(choices), _) => self.find_options(choices),
                (_, [Argument { shape: Shape::Keyword(option), .. }, key]) if key.is_key() => {
                    self.options.push(option);
                }
                _ => {}
            }
        }
    }

    pub fn are_movable(&self) -> bool {
        self.count_at.is_some() || !self.options.is_empty()
    }

    /// `None` if `numkeys` is wrong.
    pub fn keys<'a>(&self, args: &[&'a [u8]]) -> Option<Vec<&'a [u8]>> {
        let last = if self.last < 0 { args.len() as i64 + self.last } else { self.last } as usize;
        let fixed = args.get(self.first.max(1) as usize..=last).unwrap_or_default();
        let mut keys: Vec<_> = fixed.iter().copied().step_by(self.step.max(1) as usize).collect();
        if let Some(at) = self.count_at {
            let (count, after) = args.get(at..)?.split_first()?;
            keys.extend(after.get(..std::str::from_utf8(count).ok()?.parse().ok()?)?);
        }
        let is_option =
            |word: &[u8]| self.options.iter().any(|o| word.eq_ignore_ascii_case(o.as_bytes()));
        let pairs = args.windows(2).skip(last + 1);
        keys.extend(pairs.filter(|pair| is_option(pair[0])).map(|pair| pair[1]));
        Some(keys)
    }
}
