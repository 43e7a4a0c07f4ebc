//! The bytes that the panel shows.

use crate::engine::clients::without_secrets;
use crate::trace::Label;
use crate::trace::event_loop::Excerpt;
use crate::wire::Limits;
use crate::wire::resp::Parser;

/// More than a wide screen shows.
const KEPT_BYTES: usize = 128;
/// A longer command is not parsed a second time just to be shown.
const PARSED_BYTES: usize = 64 * 1024;
const LABEL_WORDS: usize = 12;

impl Excerpt {
    /// Of a request. Only whole commands are shown, since any other might hold a password, and
    /// the excerpt stops before one that does.
    pub fn of(input: &[u8]) -> Self {
        let mut excerpt =
            Self { full_len: input.len(), command: Label::new(b"?"), ..Self::default() };
        let (input, limits) = (&input[..input.len().min(PARSED_BYTES)], Limits::default());
        let (mut parser, mut at) = (Parser::default(), 0);
        while at < KEPT_BYTES
            && let Ok(Some(length)) = parser.parse(&input[at..], &limits, true)
        {
            let words: Vec<&[u8]> = parser.words(&input[at..]).collect();
            let public = without_secrets(&words);
            if at == 0 {
                excerpt.command = Label::new(&public[..public.len().min(LABEL_WORDS)].join(&b' '));
            }
            if !public.iter().map(|word| &**word).eq(words.iter().copied()) {
                break;
            }
            let spans = parser.spans().iter().map(|span| at + span.start..at + span.end);
            excerpt.words.extend(spans.take_while(|span| span.start < KEPT_BYTES));
            at += length;
        }
        excerpt.bytes = input[..at.min(KEPT_BYTES)].to_vec();
        excerpt
    }

    /// Adds replies.
    pub(super) fn extend(&mut self, output: &[u8]) {
        self.bytes.extend(output.iter().take(KEPT_BYTES.saturating_sub(self.bytes.len())));
        self.full_len += output.len();
    }
}
