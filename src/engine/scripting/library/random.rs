//! `math.random`, drawn from the stream that the engine gave this script.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Args, Library};
use crate::structures::random::Random;

pub fn fill(math: &Library, stream: &Rc<RefCell<Option<Random>>>) -> mlua::Result<()> {
    let (drawn, seeded) = (Rc::clone(stream), Rc::clone(stream));
    math.add("random", move |args| {
        random(args, drawn.borrow_mut().as_mut().map_or(0.0, Random::fraction))
    })?;
    math.add("randomseed", move |args| {
        seeded.replace(Some(Random::new(args.integer(1)? as u64)));
        Ok(())
    })
}

fn random(args: &Args, fraction: f64) -> mlua::Result<f64> {
    let (least, most) = match args.count() {
        0 => return Ok(fraction),
        1 => (1.0, args.number(1)?.trunc()),
        2 => (args.number(1)?.trunc(), args.number(2)?.trunc()),
        _ => return Err(args.error("wrong number of arguments")),
    };
    if least > most {
        return Err(args.bad(args.count(), "interval is empty"));
    }
    Ok(least + (fraction * (most - least + 1.0)).floor())
}
