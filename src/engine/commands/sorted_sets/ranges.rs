//! Reading, counting and removing a stretch of members.

use super::selection::{By, Selection};
use super::{listing, store};
use crate::engine::call::Call;
use crate::engine::command::{
    Class, Command, GROW, ONE_KEY, Outcome, Price, READ, TWO_KEYS, WRITE, command,
};
use crate::engine::value::SortedSet;
use crate::engine::value::sorted_set::Direction::{self, Ascending, Descending};
use crate::engine::value::sorted_set::Scored;
use crate::engine::{CommandError, Reply};
use crate::words::msg;

pub const COMMANDS: &[Command] = &[
    command(
        "ZRANGE",
        "key start stop [BYSCORE|BYLEX] [REV] [LIMIT offset count] [WITHSCORES]",
        -4,
        READ,
        |call| range(call, None),
    )
    .about(ONE_KEY, Class::Range, || msg!("command-zrange")),
    command(
        "ZRANGESTORE",
        "destination key start stop [BYSCORE|BYLEX] [REV] [LIMIT offset count]",
        -5,
        GROW,
        range_store,
    )
    .about(TWO_KEYS, Class::SortedRange, || msg!("command-zrangestore"))
    .priced(Price::StoredElements),
    command("ZREVRANGE", "key start stop [WITHSCORES]", -4, READ, |call| {
        range(call, Some((By::Rank, Descending)))
    })
    .about(ONE_KEY, Class::Range, || msg!("command-zrevrange")),
    command("ZRANGEBYSCORE", "key min max [WITHSCORES] [LIMIT offset count]", -4, READ, |call| {
        range(call, Some((By::Score, Ascending)))
    })
    .about(ONE_KEY, Class::Range, || msg!("command-zrangebyscore")),
    command(
        "ZREVRANGEBYSCORE",
        "key max min [WITHSCORES] [LIMIT offset count]",
        -4,
        READ,
        |call| range(call, Some((By::Score, Descending))),
    )
    .about(ONE_KEY, Class::Range, || msg!("command-zrevrangebyscore")),
    command("ZRANGEBYLEX", "key min max [LIMIT offset count]", -4, READ, |call| {
        range(call, Some((By::Name, Ascending)))
    })
    .about(ONE_KEY, Class::Range, || msg!("command-zrangebylex")),
    command("ZREVRANGEBYLEX", "key max min [LIMIT offset count]", -4, READ, |call| {
        range(call, Some((By::Name, Descending)))
    })
    .about(ONE_KEY, Class::Range, || msg!("command-zrevrangebylex")),
    command("ZCOUNT", "key min max", 4, READ, |call| count(call, By::Score)).about(
        ONE_KEY,
        Class::Ordered,
        || msg!("command-zcount"),
    ),
    command("ZLEXCOUNT", "key min max", 4, READ, |call| count(call, By::Name)).about(
        ONE_KEY,
        Class::Ordered,
        || msg!("command-zlexcount"),
    ),
    command("ZREMRANGEBYRANK", "key start stop", 4, WRITE, |call| {
        remove(call, By::Rank, "zremrangebyrank")
    })
    .about(ONE_KEY, Class::Range, || msg!("command-zremrangebyrank")),
    command("ZREMRANGEBYSCORE", "key min max", 4, WRITE, |call| {
        remove(call, By::Score, "zremrangebyscore")
    })
    .about(ONE_KEY, Class::Range, || msg!("command-zremrangebyscore")),
    command("ZREMRANGEBYLEX", "key min max", 4, WRITE, |call| {
        remove(call, By::Name, "zremrangebylex")
    })
    .about(ONE_KEY, Class::Range, || msg!("command-zremrangebylex")),
];

/// What the name of an older command settles, and ZRANGE takes as options.
type Implied = Option<(By, Direction)>;

struct Query<'a> {
    key: &'a [u8],
    selection: Selection<'a>,
    direction: Direction,
    skipped: usize,
    most: usize,
    with_scores: bool,
}

impl<'a> Query<'a> {
    fn parse(call: &mut Call<'a>, implied: Implied, lists: bool) -> Result<Self, CommandError> {
        let (key, mut low, mut high) = (call.key()?, call.word()?, call.word()?);
        let (mut by, mut direction) = implied.unzip();
        let (mut offset, mut count, mut with_scores) = (0, -1, false);
        while call.remaining() > 0 {
            if lists && call.option("WITHSCORES") {
                with_scores = true;
            } else if call.remaining() > 2 && call.option("LIMIT") {
                (offset, count) = (call.integer()?, call.integer()?);
            } else if direction.is_none() && call.option("REV") {
                direction = Some(Descending);
            } else {
                let named = call.one_of(&[("BYSCORE", By::Score), ("BYLEX", By::Name)]);
                by = Some(named.filter(|_| by.is_none()).ok_or(CommandError::SYNTAX)?);
            }
        }
        let (by, direction) = (by.unwrap_or(By::Rank), direction.unwrap_or(Ascending));
        match by {
            By::Rank if count != -1 => return Err(LIMIT_ON_RANKS),
            By::Name if with_scores => return Err(SCORES_ON_NAMES),
            By::Rank => offset = 0,
            _ if direction == Descending => std::mem::swap(&mut low, &mut high),
            _ => {}
        }
        // A negative offset skips everything, and a negative count has no end.
        let [skipped, most] = [offset, count].map(|n| usize::try_from(n).unwrap_or(usize::MAX));
        let selection = Selection::parse(by, low, high)?;
        Ok(Self { key, selection, direction, skipped, most, with_scores })
    }

    fn run(&self, call: &mut Call) -> Result<Vec<Scored>, CommandError> {
        let tracer = call.tracer;
        let Some(set) = call.read::<SortedSet>(self.key)? else { return Ok(Vec::new()) };
        let interval = self.selection.interval(set.len(), self.direction);
        Ok(set.range(interval, self.direction, self.skipped, tracer).take(self.most).collect())
    }
}

const LIMIT_ON_RANKS: CommandError = CommandError::fixed(
    "ERR syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX",
);
const SCORES_ON_NAMES: CommandError =
    CommandError::fixed("ERR syntax error, WITHSCORES not supported in combination with BYLEX");

fn range(call: &mut Call, implied: Implied) -> Outcome {
    let query = Query::parse(call, implied, true)?;
    Ok(listing(query.run(call)?, query.with_scores))
}

fn range_store(call: &mut Call) -> Outcome {
    let destination = call.key()?;
    let entries = Query::parse(call, None, false)?.run(call)?;
    store(call, destination, &entries, "zrangestore")
}

fn count(call: &mut Call, by: By) -> Outcome {
    let (key, tracer) = (call.key()?, call.tracer);
    let selection = Selection::parse(by, call.word()?, call.word()?)?;
    let set = call.read::<SortedSet>(key)?;
    Ok(Reply::count(
        set.map_or(0, |set| set.count(selection.interval(set.len(), Ascending), tracer)),
    ))
}

fn remove(call: &mut Call, by: By, event: &'static str) -> Outcome {
    let (key, selection) = (call.key()?, Selection::parse(by, call.word()?, call.word()?)?);
    let mut removed = 0;
    call.modify(key, |set: &mut SortedSet, edit| {
        set.drain(selection.interval(set.len(), Ascending), edit.tracer, |_, _| removed += 1);
        if removed > 0 {
            edit.changed_many(event, removed);
        }
        Ok(())
    })?;
    Ok(Reply::count(removed))
}
