//! What one client may cost the rest.

use std::time::Duration;

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub connections: usize,
    /// An inline command, or the line that states a length.
    pub line_bytes: usize,
    pub bulk_bytes: usize,
    pub arguments: usize,
    /// One command that is still arriving.
    pub request_bytes: usize,
    /// Commands that pile up while their client is blocked or held back.
    pub backlog_bytes: usize,
    /// With this much unread, a client's commands are held back until it reads.
    pub hold_back_bytes: usize,
    /// How long a client that is held back, or leaving, may go without reading.
    pub stall: Duration,
    /// Unread output of any kind. Only one huge reply can reach it.
    pub output_bytes: usize,
    /// Unread output of a subscriber or monitor, whose messages cannot be held back.
    pub subscriber_output_bytes: usize,
}

impl Default for Limits {
    /// Redis's own figures, where it has them.
    fn default() -> Self {
        Self {
            connections: 10_000,
            line_bytes: 64 * KIB,
            bulk_bytes: 512 * MIB,
            // Each costs a few dozen bytes of bookkeeping, however short it is.
            arguments: 1 << 20,
            request_bytes: 1024 * MIB,
            // Some libraries write a whole pipeline before they read any of it.
            backlog_bytes: 128 * MIB,
            hold_back_bytes: 16 * MIB,
            stall: Duration::from_secs(60),
            output_bytes: 1024 * MIB,
            subscriber_output_bytes: 32 * MIB,
        }
    }
}

impl Limits {
    /// Enough for HELLO with every option. A client that has not given the password gets no more.
    pub const STRANGER_ARGUMENTS: usize = 10;
    pub const STRANGER_BULK_BYTES: usize = 16 * KIB;
    pub const STRANGER_OUTPUT_BYTES: usize = MIB;
}
