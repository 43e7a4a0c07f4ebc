//! A command's syntax line as a tree, from which redis-cli draws its hints.

const KEY_PLACEHOLDERS: [&str; 6] = ["key", "key1", "key2", "newkey", "source", "destination"];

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

    /// How the syntax describes it. To find a command's keys, use `Command::keys`.
    pub fn is_key(&self) -> bool {
        matches!(self.shape, Shape::Value(name) if KEY_PLACEHOLDERS.contains(&name))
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
