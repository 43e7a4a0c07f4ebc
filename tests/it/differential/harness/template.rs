//! Command templates, and how they become commands.

use keyglass::structures::random::Random;

use super::pick;
use super::pools::Pools;

pub type Words = Vec<Vec<u8>>;

const MANGLE_ODDS: usize = 8;
const MOST_REPEATS: usize = 4;

enum Part {
    Word(String),
    Hole(String),
    /// An argument of the previous command.
    Earlier(usize),
    Choice(Vec<Vec<Part>>),
    Optional(Box<Part>),
    Repeated(Box<Part>),
}

pub struct Template {
    commands: Vec<Vec<Part>>,
    may_mangle: bool,
}

impl Template {
    pub fn parse(text: &str) -> Self {
        let mut spaced = text.trim_start_matches('!').to_owned();
        for mark in ["(", ")", "[", "]", "|", "..."] {
            spaced = spaced.replace(mark, &format!(" {mark} "));
        }
        let commands: Vec<_> = (spaced.split(" ; "))
            .map(|command| vec![choice(&mut command.split_whitespace())])
            .collect();
        Self { may_mangle: commands.len() == 1 && !text.starts_with('!'), commands }
    }

    pub fn fill(&self, pools: &Pools, random: &mut Random) -> Vec<Words> {
        let mut commands: Vec<Words> = Vec::new();
        for parts in &self.commands {
            let earlier = commands.last().map_or(&[][..], Vec::as_slice);
            let mut words = Filler { pools, random, earlier }.all(parts);
            if self.may_mangle && random.below(MANGLE_ODDS) == 0 {
                mangle(&mut words, pools.draw("junk", random), random);
            }
            commands.push(words);
        }
        commands
    }
}

/// Reads alternatives up to the closing bracket, or the end.
fn choice<'a>(tokens: &mut impl Iterator<Item = &'a str>) -> Part {
    let (mut alternatives, mut parts) = (Vec::new(), Vec::<Part>::new());
    while let Some(token) = tokens.next() {
        let part = match token {
            ")" | "]" => break,
            "|" => {
                alternatives.push(std::mem::take(&mut parts));
                continue;
            }
            "(" => choice(tokens),
            "[" => Part::Optional(choice(tokens).into()),
            "..." => Part::Repeated(parts.pop().expect("something to repeat").into()),
            word => single(word),
        };
        parts.push(part);
    }
    alternatives.push(parts);
    Part::Choice(alternatives)
}

fn single(token: &str) -> Part {
    if let Some(name) = token.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
        return Part::Hole(name.to_owned());
    }
    let position = token.strip_prefix('$').and_then(|digits| digits.parse().ok());
    position.map_or_else(|| Part::Word(token.to_owned()), Part::Earlier)
}

struct Filler<'a> {
    pools: &'a Pools,
    random: &'a mut Random,
    earlier: &'a [Vec<u8>],
}

impl Filler<'_> {
    fn all(&mut self, parts: &[Part]) -> Words {
        parts.iter().flat_map(|part| self.one(part)).collect()
    }

    fn one(&mut self, part: &Part) -> Words {
        let (part, times) = match part {
            Part::Word(word) => return vec![word.clone().into()],
            Part::Hole(name) => return vec![self.pools.draw(name, self.random)],
            Part::Earlier(position) => return vec![self.earlier[*position].clone()],
            Part::Choice(alternatives) => {
                let parts = pick(alternatives, self.random);
                return self.all(parts);
            }
            Part::Optional(part) => (part, self.random.below(2)),
            Part::Repeated(part) => (part, 1 + self.random.below(MOST_REPEATS)),
        };
        (0..times).flat_map(|_| self.one(part)).collect()
    }
}

/// Makes one of the mistakes that a person would. The command keeps its name.
fn mangle(words: &mut Words, junk: Vec<u8>, random: &mut Random) {
    let at = 1 + random.below(words.len() - 1);
    match random.below(5) {
        0 if at < words.len() => drop(words.remove(at)),
        1 if at < words.len() => words[at] = junk,
        2 => words.truncate(at),
        3 => words.iter_mut().for_each(|word| word.make_ascii_lowercase()),
        _ => words.push(junk),
    }
}
