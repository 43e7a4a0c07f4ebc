//! Adding, removing and asking about single members.

use smallvec::SmallVec;

use crate::engine::call::Call;
use crate::engine::command::{Class, Command, GROW, ONE_KEY, Outcome, READ, Unit, WRITE, command};
use crate::engine::value::sorted_set::{Decision, Direction};
use crate::engine::value::{Edit, SortedSet};
use crate::engine::{CommandError, Reply};
use crate::words::msg;

pub const COMMANDS: &[Command] = &[
    command(
        "ZADD",
        "key [NX|XX] [GT|LT] [CH] [INCR] score member [score member ...]",
        -4,
        GROW,
        |call| add(call, AddOptions::default()),
    )
    .about(ONE_KEY, Class::Ordered, || msg!("command-zadd"))
    .per(Unit::Member),
    command("ZINCRBY", "key increment member", 4, GROW, |call| {
        add(call, AddOptions { increment: true, ..AddOptions::default() })
    })
    .about(ONE_KEY, Class::Ordered, || msg!("command-zincrby")),
    command("ZREM", "key member [member ...]", -3, WRITE, remove)
        .about(ONE_KEY, Class::Ordered, || msg!("command-zrem"))
        .per(Unit::Member),
    command("ZCARD", "key", 2, READ, size)
        .about(ONE_KEY, Class::Constant, || msg!("command-zcard")),
    command("ZSCORE", "key member", 3, READ, score)
        .about(ONE_KEY, Class::Score, || msg!("command-zscore")),
    command("ZMSCORE", "key member [member ...]", -3, READ, scores)
        .about(ONE_KEY, Class::Score, || msg!("command-zmscore"))
        .per(Unit::Member),
    command("ZRANK", "key member [WITHSCORE]", -3, READ, |call| rank(call, Direction::Ascending))
        .about(ONE_KEY, Class::Ordered, || msg!("command-zrank")),
    command("ZREVRANK", "key member [WITHSCORE]", -3, READ, |call| {
        rank(call, Direction::Descending)
    })
    .about(ONE_KEY, Class::Ordered, || msg!("command-zrevrank")),
];

#[derive(Clone, Copy, Default)]
pub struct AddOptions {
    pub only_new: bool,
    pub only_existing: bool,
    pub only_higher: bool,
    pub only_lower: bool,
    pub count_changed: bool,
    pub increment: bool,
}

impl AddOptions {
    /// Reads the next argument if it is an option that GEOADD has too.
    pub fn read_common(&mut self, call: &mut Call) -> bool {
        switch_on(call, "NX", &mut self.only_new)
            || switch_on(call, "XX", &mut self.only_existing)
            || switch_on(call, "CH", &mut self.count_changed)
    }

    fn read(&mut self, call: &mut Call) -> bool {
        self.read_common(call)
            || switch_on(call, "GT", &mut self.only_higher)
            || switch_on(call, "LT", &mut self.only_lower)
            || switch_on(call, "INCR", &mut self.increment)
    }

    fn check(self, words: usize) -> Result<(), CommandError> {
        let conditions = [self.only_new, self.only_higher, self.only_lower];
        Err(if words == 0 || words % 2 == 1 {
            CommandError::SYNTAX
        } else if self.only_new && self.only_existing {
            CommandError::fixed("ERR XX and NX options at the same time are not compatible")
        } else if conditions.into_iter().filter(|&given| given).count() > 1 {
            CommandError::fixed("ERR GT, LT, and/or NX options at the same time are not compatible")
        } else if self.increment && words > 2 {
            CommandError::fixed("ERR INCR option supports a single increment-element pair")
        } else {
            return Ok(());
        })
    }

    /// The score that a member should have, or `None` to leave it be.
    fn choose(self, old: Option<f64>, given: f64) -> Option<f64> {
        let Some(old) = old else { return (!self.only_existing).then_some(given) };
        let new = if self.increment { old + given } else { given };
        let declined =
            self.only_new || (self.only_higher && new <= old) || (self.only_lower && new >= old);
        (!declined).then_some(new)
    }
}

fn switch_on(call: &mut Call, keyword: &str, flag: &mut bool) -> bool {
    let given = call.option(keyword);
    *flag |= given;
    given
}

fn add(call: &mut Call, mut options: AddOptions) -> Outcome {
    let key = call.key()?;
    while options.read(call) {}
    options.check(call.remaining())?;
    let mut entries: SmallVec<[_; 4]> = SmallVec::new();
    while call.remaining() > 0 {
        entries.push((call.double()?, call.word()?));
    }
    call.write(key, |set: &mut SortedSet, edit| match entries[..] {
        [(by, member)] if options.increment => increment(set, member, by, options, edit),
        _ => Ok(add_all(set, entries.iter().copied(), options, edit)),
    })
}

pub fn add_all<'a>(
    set: &mut SortedSet,
    entries: impl ExactSizeIterator<Item = (f64, &'a [u8])>,
    options: AddOptions,
    edit: &mut Edit,
) -> Reply {
    // Like Redis, go by how many are offered, rather than fill a listpack only to convert it.
    if edit.existed || !options.only_existing {
        set.prepare_for(entries.len(), 0, edit);
    }
    let mut count = 0;
    for (score, member) in entries {
        count += match set.update(member, |old| options.choose(old, score), edit) {
            Decision::Added(_) => 1,
            Decision::Rescored(_) => usize::from(options.count_changed),
            Decision::Kept(_) | Decision::Declined => continue,
        };
        edit.changed("zadd");
    }
    Reply::count(count)
}

fn increment(
    set: &mut SortedSet,
    member: &[u8],
    by: f64,
    options: AddOptions,
    edit: &mut Edit,
) -> Outcome {
    // Opposite infinities have no sum.
    let mut undefined = None;
    let choose = |old| {
        let mut new = options.choose(old, by);
        undefined = new.take_if(|new| new.is_nan());
        new
    };
    match set.update(member, choose, edit) {
        Decision::Added(score) | Decision::Rescored(score) => {
            edit.changed("zincr");
            Ok(Reply::Double(score))
        }
        Decision::Kept(score) => Ok(Reply::Double(score)),
        Decision::Declined if undefined.is_some() => {
            Err(CommandError::fixed("ERR resulting score is not a number (NaN)"))
        }
        Decision::Declined => Ok(Reply::Nil),
    }
}

fn remove(call: &mut Call) -> Outcome {
    let (key, members) = (call.key()?, call.rest());
    let removed = call.modify(key, |set: &mut SortedSet, edit| {
        let removed = members.iter().filter(|member| set.remove(member, edit.tracer)).count();
        if removed > 0 {
            edit.changed_many("zrem", removed);
        }
        Ok(removed)
    })?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

fn size(call: &mut Call) -> Outcome {
    let key = call.key()?;
    Ok(Reply::count(call.read::<SortedSet>(key)?.map_or(0, SortedSet::len)))
}

fn score(call: &mut Call) -> Outcome {
    let (key, member, tracer) = (call.key()?, call.word()?, call.tracer);
    let score = call.read::<SortedSet>(key)?.and_then(|set| set.score(member, tracer));
    Ok(score.map_or(Reply::Nil, Reply::Double))
}

fn scores(call: &mut Call) -> Outcome {
    let (key, members, tracer) = (call.key()?, call.rest(), call.tracer);
    let set = call.read::<SortedSet>(key)?;
    let scores = members.iter().map(|member| set?.score(member, tracer));
    Ok(Reply::Array(scores.map(|score| score.map_or(Reply::Nil, Reply::Double)).collect()))
}

fn rank(call: &mut Call, direction: Direction) -> Outcome {
    let (key, member, tracer) = (call.key()?, call.word()?, call.tracer);
    if call.remaining() > 1 {
        return Err(CommandError::wrong_arity(call.command.name));
    }
    let with_score = call.option("WITHSCORE");
    call.end()?;
    let found = call.read::<SortedSet>(key)?.and_then(|set| {
        let (rank, score) = set.rank(member, tracer)?;
        let rank = if direction == Direction::Ascending { rank } else { set.len() - 1 - rank };
        Some((Reply::count(rank), Reply::Double(score)))
    });
    Ok(match found {
        Some((rank, score)) if with_score => Reply::Array(vec![rank, score]),
        Some((rank, _)) => rank,
        None if with_score => Reply::NilArray,
        None => Reply::Nil,
    })
}
