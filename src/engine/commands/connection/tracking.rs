//! CLIENT TRACKING and its relatives, for clients that keep a cache of their own.

use crate::engine::call::Call;
use crate::engine::clients::{Tracking, TrackingMode};
use crate::engine::command::{Class, Command, Flags, NO_KEY, Outcome, command};
use crate::engine::{ClientId, CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::clients::TrackingDeed;
use crate::words::msg;

const OWN: Flags = Flags::NO_SCRIPT;
/// Each new prefix is compared with all the others, and each write with every prefix.
const MAX_PREFIXES: usize = 1024;
const MAX_PREFIX_BYTES: usize = 1024;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("CLIENT TRACKING", "ON|OFF [REDIRECT id] [PREFIX prefix ...] [BCAST] [OPTIN] [OPTOUT] [NOLOOP]", -3, OWN, tracking)
        .about(NO_KEY, Class::Constant, || msg!("command-client-tracking")),
    command("CLIENT CACHING", "YES|NO", 3, OWN, caching)
        .about(NO_KEY, Class::Constant, || msg!("command-client-caching")),
    command("CLIENT GETREDIR", "", 2, OWN, |call| Ok(Reply::Integer(call.sender()?.redirection())))
        .about(NO_KEY, Class::Constant, || msg!("command-client-getredir")),
    command("CLIENT TRACKINGINFO", "", 2, OWN, info)
        .about(NO_KEY, Class::Constant, || msg!("command-client-trackinginfo")),
];

#[derive(Default)]
struct Options<'a> {
    redirect: Option<ClientId>,
    prefixes: Vec<&'a [u8]>,
    broadcast: bool,
    opt_in: bool,
    opt_out: bool,
    no_loop: bool,
}

impl<'a> Options<'a> {
    fn parse(call: &mut Call<'a>) -> Result<Self, CommandError> {
        let mut options = Self::default();
        while call.remaining() > 0 {
            if call.remaining() > 1 && call.option("REDIRECT") {
                options.redirect = Some(redirect_target(call, options.redirect)?);
            } else if call.remaining() > 1 && call.option("PREFIX") {
                options.prefixes.push(call.word()?);
            } else if call.option("BCAST") {
                options.broadcast = true;
            } else if call.option("OPTIN") {
                options.opt_in = true;
            } else if call.option("OPTOUT") {
                options.opt_out = true;
            } else if call.option("NOLOOP") {
                options.no_loop = true;
            } else {
                return Err(CommandError::SYNTAX);
            }
        }
        Ok(options)
    }

    /// The mode that these options ask for, if a client in the mode `current` may have it.
    fn mode(&self, current: Option<TrackingMode>) -> Result<TrackingMode, CommandError> {
        use TrackingMode::*;
        let wanted = match (self.broadcast, self.opt_in, self.opt_out) {
            (true, ..) => Broadcast,
            (_, true, _) => OptIn,
            (.., true) => OptOut,
            _ => EveryRead,
        };
        Err(CommandError::fixed(match (current, wanted) {
            _ if !self.broadcast && !self.prefixes.is_empty() => {
                "ERR PREFIX option requires BCAST mode to be enabled"
            }
            (Some(current), _) if (current == Broadcast) != self.broadcast => {
                "ERR You can't switch BCAST mode on/off before disabling tracking for this \
                 client, and then re-enabling it with a different mode."
            }
            (_, Broadcast) if self.opt_in || self.opt_out => {
                "ERR OPTIN and OPTOUT are not compatible with BCAST"
            }
            _ if self.opt_in && self.opt_out => {
                "ERR You can't specify both OPTIN mode and OPTOUT mode"
            }
            (Some(OptIn), OptOut) | (Some(OptOut), OptIn) => {
                "ERR You can't switch OPTIN/OPTOUT mode before disabling tracking for this \
                 client, and then re-enabling it with a different mode."
            }
            _ => return Ok(wanted),
        }))
    }
}

fn redirect_target(call: &mut Call, earlier: Option<ClientId>) -> Result<ClientId, CommandError> {
    if earlier.is_some() {
        return Err(CommandError::fixed("ERR A client can only redirect to a single other client"));
    }
    let target = ClientId(call.integer()?.cast_unsigned());
    (call.engine.is_connected(target).then_some(target))
        .ok_or(CommandError::fixed("ERR The client ID you want redirect to does not exist"))
}

/// A key under two of one client's prefixes would be announced to it twice.
fn check_prefixes(new: &[&[u8]], existing: &[&[u8]]) -> Result<(), CommandError> {
    if new.len() + existing.len() > MAX_PREFIXES || new.iter().any(|it| it.len() > MAX_PREFIX_BYTES)
    {
        return Err(CommandError::new(format!(
            "ERR a client may track at most {MAX_PREFIXES} prefixes, of {MAX_PREFIX_BYTES} bytes each"
        )));
    }
    for (index, prefix) in new.iter().enumerate() {
        for (whose, others) in [("an existing", existing), ("another provided", &new[index + 1..])]
        {
            let overlaps = |other: &&&[u8]| other.starts_with(prefix) || prefix.starts_with(other);
            if let Some(other) = others.iter().find(overlaps) {
                let [prefix, other] = [prefix, other].map(|text| CommandError::quoting(text));
                return Err(CommandError::new(format!(
                    "ERR Prefix '{prefix}' overlaps with {whose} prefix '{other}'. Prefixes for a \
                     single client must not overlap."
                )));
            }
        }
    }
    Ok(())
}

fn tracking(call: &mut Call) -> Outcome {
    let (switch, options) = (call.word()?, Options::parse(call)?);
    if switch.eq_ignore_ascii_case(b"OFF") {
        call.engine.clients.stop_tracking(call.client);
        call.report(TrackingDeed::Ended);
    } else if switch.eq_ignore_ascii_case(b"ON") {
        let wanted = wanted(&options, call.sender()?.tracking.as_deref())?;
        call.engine.clients.start_tracking(call.client, wanted, call.tracer);
    } else {
        return Err(CommandError::SYNTAX);
    }
    call.engine.listen_for_changes();
    Ok(Reply::OK)
}

/// A second ON replaces the options, but adds to the prefixes.
fn wanted(options: &Options, current: Option<&Tracking>) -> Result<Tracking, CommandError> {
    let mode = options.mode(current.map(|current| current.mode))?;
    let mut prefixes = current.map(|current| current.prefixes.clone()).unwrap_or_default();
    check_prefixes(&options.prefixes, &prefixes.iter().map(|it| &**it).collect::<Vec<_>>())?;
    prefixes.extend(options.prefixes.iter().copied().map(Bytes::new));
    if options.broadcast && options.prefixes.is_empty() {
        prefixes.insert(Bytes::default());
    }
    Ok(Tracking {
        mode,
        prefixes,
        no_loop: options.no_loop,
        redirect: options.redirect,
        is_redirect_broken: false,
        has_opted: current.is_some_and(|current| current.has_opted),
    })
}

fn caching(call: &mut Call) -> Outcome {
    let choice = call.one_of(&[("YES", TrackingMode::OptIn), ("NO", TrackingMode::OptOut)]);
    let tracking = call.sender()?.tracking.as_mut().ok_or(CommandError::fixed(
        "ERR CLIENT CACHING can be called only when the client is in tracking mode with OPTIN or \
         OPTOUT mode enabled",
    ))?;
    match choice.ok_or(CommandError::SYNTAX)? {
        needed if needed == tracking.mode => {
            tracking.has_opted = true;
            Ok(Reply::OK)
        }
        TrackingMode::OptIn => Err(CommandError::fixed(
            "ERR CLIENT CACHING YES is only valid when tracking is enabled in OPTIN mode.",
        )),
        _ => Err(CommandError::fixed(
            "ERR CLIENT CACHING NO is only valid when tracking is enabled in OPTOUT mode.",
        )),
    }
}

fn flags_of(tracking: &Tracking) -> Vec<&'static str> {
    let mode = match (tracking.mode, tracking.has_opted) {
        (TrackingMode::EveryRead, _) => &[][..],
        (TrackingMode::Broadcast, _) => &["bcast"],
        (TrackingMode::OptIn, false) => &["optin"],
        (TrackingMode::OptIn, true) => &["optin", "caching-yes"],
        (TrackingMode::OptOut, false) => &["optout"],
        (TrackingMode::OptOut, true) => &["optout", "caching-no"],
    };
    let mut flags = [&["on"], mode].concat();
    flags.extend(tracking.no_loop.then_some("noloop"));
    flags.extend(tracking.is_redirect_broken.then_some("broken_redirect"));
    flags
}

fn info(call: &mut Call) -> Outcome {
    let client = call.sender()?;
    let flags = client.tracking.as_deref().map_or_else(|| vec!["off"], flags_of);
    Ok(Reply::fields([
        ("flags", Reply::Set(flags.into_iter().map(Reply::bulk).collect())),
        ("redirect", Reply::Integer(client.redirection())),
        ("prefixes", Reply::bulks(client.tracking.iter().flat_map(|tracking| &tracking.prefixes))),
    ]))
}
