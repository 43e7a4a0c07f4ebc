//! The event loop: what its one thread is doing, and what that means for each client.

use std::ops::Range;

use super::{Label, Tint};

/// A time, or a length of time, in nanoseconds.
pub type Nanos = i128;
pub const MICROSECOND: Nanos = 1000;
pub const MILLISECOND: Nanos = 1000 * MICROSECOND;

/// The slices of time in a lane.
pub const LANE_CELLS: usize = 240;
/// The slices of time in a chart of latencies.
pub const LATENCY_CELLS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct LoopWindow {
    pub activity: Activity,
    pub news: News,
    /// `None` while no client is staged or timed.
    pub chart: Option<Chart>,
}

/// What the thread is doing.
#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    Sleep(Option<Alarm>),
    Read {
        bytes: usize,
    },
    /// These bytes of the request.
    Parse(Range<usize>),
    Execute {
        command: Label,
        so_far: Nanos,
        took: Nanos,
    },
    Write {
        bytes: usize,
    },
    /// A tick has just ended.
    Tick(Option<Alarm>),
}

/// What will end a sleep, unless input comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alarm {
    pub in_ms: i64,
    pub cause: AlarmCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlarmCause {
    HeapTop,
    Sampling,
    Rehash,
    /// Of a blocked client.
    Timeout,
}

/// The one thing most worth saying about the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Sleeps(Option<Alarm>),
    Runs {
        client: Label,
        command: Label,
        took: Nanos,
    },
    /// A slow command has ended. `waiter` waited longest for it.
    Held {
        client: Label,
        command: Label,
        took: Nanos,
        waiter: Option<(Label, Nanos)>,
        timing: Timing,
    },
    Finished {
        client: Label,
        commands: u64,
        took: Nanos,
    },
    Serves {
        busy: Nanos,
        of: Nanos,
        worst: Nanos,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Modelled { round_trip: Nanos },
    Measured,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub timing: Timing,
    pub lanes: Vec<Lane>,
    /// The lane that was served last.
    pub focus: usize,
    /// The time that the lanes' cells cover, and how long ago it ended.
    pub span: Nanos,
    pub ago: Nanos,
    /// The time that the latencies cover.
    pub latency_span: Nanos,
}

/// Where a client's request is. When a cell covers several, the last of these is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doing {
    Nothing,
    /// It, or its reply, is on the network.
    Travelling,
    Waiting,
    Running,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub name: Label,
    pub tint: Tint,
    pub cells: Vec<Doing>,
    /// At this instant, and for how long already.
    pub doing: (Doing, Nanos),
    pub request: Excerpt,
    pub reply: Excerpt,
    /// The worst in each slice of time, or 0 where no reply came.
    pub latencies: Vec<Nanos>,
    pub worst: Nanos,
    /// How many commands it sent, and how long they took, once it has sent them all.
    pub finished: Option<(u64, Nanos)>,
}

/// The first bytes of a request or a reply.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Excerpt {
    pub bytes: Vec<u8>,
    pub full_len: usize,
    /// Where the parser found the words of a request.
    pub words: Vec<Range<usize>>,
    /// The first command of a request.
    pub command: Label,
}

/// A step in serving a staged client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopEvent {
    Sent { client: Label, commands: u64, bytes: usize },
    Read { client: Label, bytes: usize },
    Counted { words: usize },
    Parsed { word: Label },
    Ran { client: Label, command: Label, took: Nanos },
    Wrote { client: Label, replies: u64, bytes: usize },
    Answered { client: Label, latency: Nanos },
}

impl LoopWindow {
    pub(super) fn owned_bytes(&self) -> usize {
        let of_excerpt = |excerpt: &Excerpt| excerpt.bytes.len() + size_of_val(&*excerpt.words);
        let of_lane = |lane: &Lane| {
            let charts = size_of_val(&*lane.cells) + size_of_val(&*lane.latencies);
            size_of::<Lane>() + charts + of_excerpt(&lane.request) + of_excerpt(&lane.reply)
        };
        self.chart.iter().flat_map(|chart| &chart.lanes).map(of_lane).sum()
    }
}
