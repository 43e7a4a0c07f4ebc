//! The arguments of GEOSEARCH, and of the GEORADIUS commands that it replaced.

use super::{point, position, unit};
use crate::engine::CommandError;
use crate::engine::call::{Call, as_count};
use crate::engine::value::SortedSet;
use crate::engine::value::sorted_set::Direction;
use crate::structures::geohash::{Point, Shape};
use crate::structures::handle::Handle;

type Parsed<T> = Result<T, CommandError>;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Search,
    SearchStore,
    Radius { by_member: bool, may_store: bool },
}

#[derive(Clone, Copy)]
pub struct Middle<'a> {
    pub point: Point,
    pub member: Option<&'a [u8]>,
}

#[derive(Default)]
pub struct Query<'a> {
    pub source: Option<Handle>,
    pub middle: Option<Middle<'a>>,
    /// With the meters in the unit that it was given in.
    pub shape: Option<(Shape, f64)>,
    pub order: Option<Direction>,
    pub count: Option<usize>,
    /// Stop at `count` places, rather than find the nearest.
    pub any: bool,
    pub with_distance: bool,
    pub with_hash: bool,
    pub with_coordinates: bool,
    pub destination: Option<&'a [u8]>,
    pub store_distance: bool,
}

impl<'a> Query<'a> {
    pub fn parse(call: &mut Call<'a>, form: Form) -> Parsed<Self> {
        let destination = (form == Form::SearchStore).then(|| call.key()).transpose()?;
        let key = call.key()?;
        let mut query = Self { source: call.fetch(key), destination, ..Self::default() };
        query.source.map(|handle| call.open::<SortedSet>(handle)).transpose()?;
        match form {
            // With no set to find the member in, Redis does not look at the radius either.
            Form::Radius { by_member: true, .. } if query.source.is_none() => _ = call.words(3)?,
            Form::Radius { by_member, .. } => {
                query.read_middle(call, by_member)?;
                query.shape = Some(circle(call)?);
            }
            Form::Search | Form::SearchStore => {}
        }
        while call.remaining() > 0 {
            if !query.read_reply_option(call)? && !query.read_own_option(call, form)? {
                return Err(CommandError::SYNTAX);
            }
        }
        query.check(form, call.args[0])?;
        Ok(query)
    }

    fn read_middle(&mut self, call: &mut Call<'a>, by_member: bool) -> Parsed<()> {
        let member = by_member.then(|| call.word()).transpose()?;
        let point = match (member, self.set(call)) {
            (None, _) => point(call)?,
            (Some(_), None) => Point::default(),
            (Some(member), Some(set)) => position(set, member, call.tracer)
                .ok_or(CommandError::fixed("ERR could not decode requested zset member"))?,
        };
        self.middle = Some(Middle { point, member });
        Ok(())
    }

    pub fn set<'c>(&self, call: &'c Call) -> Option<&'c SortedSet> {
        call.entry(self.source?).collection::<SortedSet>().ok()
    }

    fn read_reply_option(&mut self, call: &mut Call) -> Parsed<bool> {
        if call.option("WITHDIST") {
            self.with_distance = true;
        } else if call.option("WITHHASH") {
            self.with_hash = true;
        } else if call.option("WITHCOORD") {
            self.with_coordinates = true;
        } else if call.option("ANY") {
            self.any = true;
        } else if call.option("ASC") {
            self.order = Some(Direction::Ascending);
        } else if call.option("DESC") {
            self.order = Some(Direction::Descending);
        } else if call.option("COUNT") {
            let count = as_count(call.integer()?).filter(|&count| count > 0);
            self.count = Some(count.ok_or(CommandError::fixed("ERR COUNT must be > 0"))?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// An option may be repeated, but not mixed with its alternative.
    fn read_own_option(&mut self, call: &mut Call<'a>, form: Form) -> Parsed<bool> {
        if let Form::Radius { may_store, .. } = form {
            let Some(store_distance) = call.one_of(&[("STORE", false), ("STOREDIST", true)]) else {
                return Ok(false);
            };
            (self.destination, self.store_distance) = (Some(call.key()?), store_distance);
            return Ok(may_store);
        }
        let from_member = self.middle.map(|middle| middle.member.is_some());
        let round = self.shape.map(|(shape, _)| matches!(shape, Shape::Circle { .. }));
        let words = call.remaining();
        if form == Form::SearchStore && call.option("STOREDIST") {
            self.store_distance = true;
        } else if from_member != Some(false) && call.option("FROMMEMBER") {
            self.read_middle(call, true)?;
        } else if from_member != Some(true) && words > 2 && call.option("FROMLONLAT") {
            self.read_middle(call, false)?;
        } else if round != Some(false) && words > 2 && call.option("BYRADIUS") {
            self.shape = Some(circle(call)?);
        } else if round != Some(true) && words > 3 && call.option("BYBOX") {
            self.shape = Some(rectangle(call)?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    pub fn wants_details(&self) -> bool {
        self.with_distance || self.with_hash || self.with_coordinates
    }

    fn check(&self, form: Form, command: &[u8]) -> Parsed<()> {
        let (searches, command) =
            (!matches!(form, Form::Radius { .. }), CommandError::quoting(command));
        Err(CommandError::new(if self.destination.is_some() && self.wants_details() {
            let storing = if searches { "GEOSEARCHSTORE" } else { "STORE option in GEORADIUS" };
            format!("ERR {storing} is not compatible with WITHDIST, WITHHASH and WITHCOORD options")
        } else if searches && self.middle.is_none() {
            format!("ERR exactly one of FROMMEMBER or FROMLONLAT can be specified for {command}")
        } else if searches && self.shape.is_none() {
            format!("ERR exactly one of BYRADIUS and BYBOX can be specified for {command}")
        } else if self.any && self.count.is_none() {
            "ERR the ANY argument requires COUNT argument".to_owned()
        } else {
            return Ok(());
        }))
    }
}

fn length(call: &mut Call, what: &str) -> Parsed<f64> {
    call.double().map_err(|_| CommandError::new(format!("ERR need numeric {what}")))
}

fn circle(call: &mut Call) -> Parsed<(Shape, f64)> {
    let radius = length(call, "radius")?;
    if radius < 0.0 {
        return Err(CommandError::fixed("ERR radius cannot be negative"));
    }
    unit(call).map(|unit| (Shape::Circle { radius: radius * unit }, unit))
}

fn rectangle(call: &mut Call) -> Parsed<(Shape, f64)> {
    let (width, height) = (length(call, "width")?, length(call, "height")?);
    if width < 0.0 || height < 0.0 {
        return Err(CommandError::fixed("ERR height or width cannot be negative"));
    }
    unit(call).map(|unit| (Shape::Box { width: width * unit, height: height * unit }, unit))
}
