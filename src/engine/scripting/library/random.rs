//! `math.random`, drawn from the stream that the engine gave this script.

use super::{Args, Library};
use crate::structures::random::Random;

pub fn fill(math: &Library) -> mlua::Result<()> {
    math.add("random", random)?;
    math.add("randomseed", |args| {
        args.lua.set_app_data(Random::new(args.integer(1)? as u64));
        Ok(())
    })
}

fn random(args: &Args) -> mlua::Result<f64> {
    let fraction = args.lua.app_data_mut::<Random>().map_or(0.0, |mut stream| stream.fraction());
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
