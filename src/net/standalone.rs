//! The server with a bare engine and a loop of its own. It records nothing.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use mio::{Events, Poll, Waker};

use super::{Host, ListenError, Options, Server, WAKER};
use crate::engine::{ClientId, Engine, Listening, Origin, Reply, Timing};
use crate::trace::{Timestamp, Tracer};

/// Any more wait for the next poll.
const EVENTS_PER_POLL: usize = 1024;

/// Nanoseconds since it was first read.
fn stopwatch() -> u64 {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    STARTED.elapsed().as_nanos() as u64
}

/// An engine whose clock runs on from where it stood, whatever is done to the system's date.
struct LiveEngine {
    engine: Engine,
    epoch: (Timestamp, Instant),
}

impl LiveEngine {
    fn clock(&self) -> Timestamp {
        self.epoch.0.plus_ms(self.epoch.1.elapsed().as_millis() as i64)
    }

    fn until_next_tick(&self) -> Option<Duration> {
        let ms = self.engine.next_deadline()?.ms_since(self.clock());
        Some(Duration::from_millis(ms.max(0).unsigned_abs()))
    }
}

impl Host for LiveEngine {
    fn engine(&self) -> &Engine {
        &self.engine
    }

    fn listen(&mut self, listening: Listening) {
        self.engine.listen(listening);
    }

    fn connect(&mut self, address: String) -> ClientId {
        self.engine.connect(None, Origin::Network { address })
    }

    fn disconnect(&mut self, client: ClientId) {
        self.engine.disconnect(client);
    }

    #[inline]
    fn execute(&mut self, client: ClientId, args: &[&[u8]]) -> Reply {
        self.engine.execute(client, args, self.engine.now(), &Tracer::off())
    }

    #[inline]
    fn has_deliveries(&self) -> bool {
        self.engine.has_deliveries()
    }

    fn take_deliveries(&mut self) -> Vec<(ClientId, Reply)> {
        self.engine.take_deliveries()
    }
}

pub struct Standalone {
    poll: Poll,
    server: Server,
    host: LiveEngine,
    stopper: Stopper,
}

/// Ends [`Standalone::run`] from another thread.
#[derive(Clone)]
pub struct Stopper(Arc<Waker>);

impl Stopper {
    pub fn stop(&self) -> io::Result<()> {
        self.0.wake()
    }
}

impl Standalone {
    pub fn bind(options: Options, engine: Engine) -> Result<Self, ListenError> {
        let address = SocketAddr::new(options.bind, options.port);
        let failed = |error| ListenError::Failed(address, error);
        let poll = Poll::new().map_err(failed)?;
        let stopper = Stopper(Arc::new(Waker::new(poll.registry(), WAKER).map_err(failed)?));
        let engine = engine.timed(Timing::Measured(stopwatch));
        let mut host = LiveEngine { epoch: (engine.now(), Instant::now()), engine };
        let server = Server::bind(options, &mut host, poll.registry())?;
        Ok(Self { poll, server, host, stopper })
    }

    pub fn address(&self) -> SocketAddr {
        self.server.address()
    }

    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Serves until stopped, sleeping whenever no socket and no deadline needs it.
    pub fn run(&mut self) -> io::Result<()> {
        let mut events = Events::with_capacity(EVENTS_PER_POLL);
        loop {
            let timeout =
                self.server.timeout().into_iter().chain(self.host.until_next_tick()).min();
            match self.poll.poll(&mut events, timeout) {
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
            for event in &events {
                if event.token() == WAKER {
                    return Ok(());
                }
                self.server.note(event);
            }
            self.tick_if_due();
            self.server.serve(&mut self.host, self.poll.registry());
        }
    }

    /// As in Redis, ticks that were missed are not made up for. On a busy machine each could take
    /// longer than the gap between two, and clients would wait for them all.
    fn tick_if_due(&mut self) {
        let (now, engine) = (self.host.clock(), &mut self.host.engine);
        match engine.next_deadline() {
            Some(due) if due <= now => engine.tick(now, &Tracer::off()),
            _ => engine.advance(now, &Tracer::off()),
        }
    }
}
