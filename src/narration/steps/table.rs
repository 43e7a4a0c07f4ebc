use super::{Caption, Mark};
use crate::trace::Panel;
use crate::trace::table::{ResizeCause, Role, Side, TableAction, TableEvent};
use crate::words::text::{name, number, plural};
use crate::words::{Message, msg};

const FIND: Message = msg!("code-table-find");
const INSERT: Message = msg!("code-table-insert");
const REMOVE: Message = msg!("code-table-remove");
const RESIZE: Message = msg!("code-table-resize");
const SCAN: Message = msg!("code-table-scan");

pub fn caption_of(event: &TableEvent) -> Caption {
    let (panel, noun) = match event.role {
        Role::Keyspace => (Panel::Buckets, "key"),
        Role::Value => (Panel::Value, "entry"),
    };
    let say = |sentence: String| Caption::new(panel, sentence);
    match event.action {
        TableAction::Hashed { key, function, hash, size, side } => {
            let (bucket, shown) = (hash as usize % size, name(&key));
            let sentence = match side {
                Side::Only => format!("{function}({shown}) = {hash}, and {hash} mod {size} = {bucket}, so it belongs in bucket {bucket}."),
                Side::Old => format!("{function}({shown}) = {hash}. A rehash is under way, so look in the old table first: bucket {bucket} of {size}."),
                Side::New => format!("Now look for {shown} in the new table: {hash} mod {size} = bucket {bucket}."),
            };
            say(sentence).at(&FIND, 0).marking(key, Mark::Touched)
        }
        TableAction::Compared { key, equal: true, .. } => {
            say(format!("This node holds {}: found.", name(&key))).at(&FIND, 2).marking(key, Mark::Touched)
        }
        TableAction::Compared { key, other, .. } => {
            let sentence = format!("This node holds {}, not {}, so follow its link.", name(&other), name(&key));
            say(sentence).at(&FIND, 1).marking(other, Mark::Other)
        }
        TableAction::Missing { key, bucket, compared, side } => {
            let place = if side == Side::Old { "the old table" } else { "the table" };
            let why = match compared {
                0 => format!("Bucket {bucket} is empty"),
                _ => format!("The chain in bucket {bucket} ends after {}", plural(compared, "node")),
            };
            say(format!("{why}, so {} is not in {place}.", name(&key))).at(&FIND, 3)
        }
        TableAction::Linked { key, bucket, chain_len } => {
            let sentence = match chain_len {
                1 => format!("{} becomes the only node in bucket {bucket}.", name(&key)),
                _ => format!("{} collides: it is linked at the head of bucket {bucket}, whose chain now has {} nodes.", name(&key), number(chain_len)),
            };
            say(sentence).at(&INSERT, 0).marking(key, Mark::New)
        }
        TableAction::Unlinked { key, bucket } => say(format!("{} is unlinked from bucket {bucket}.", name(&key))).at(&REMOVE, 0),
        TableAction::ResizeBegan { keys, from, to, cause, incremental } => {
            let (keys, from, to) = (plural(keys, noun), number(from), number(to));
            let how = if incremental { "; they will move a bucket at a time" } else { "" };
            say(match cause {
                ResizeCause::Grow { load_factor_percent } if incremental => {
                    let limit = f64::from(load_factor_percent) / 100.0;
                    format!("With {keys} in {from} buckets, one more would pass a load of {limit}, so a table of {to} is made{how}.")
                }
                ResizeCause::Grow { load_factor_percent } => {
                    let limit = f64::from(load_factor_percent) / 100.0;
                    format!("{keys} in {from} buckets is a load above {limit}, so the table grows to {to} buckets.")
                }
                ResizeCause::Shrink => format!("{from} buckets are too many for {keys}, so the table shrinks to {to}{how}."),
                ResizeCause::NewFunction => format!("The hash function changed, so {keys} must move to a fresh array of {to} buckets."),
            })
            .at(&RESIZE, 0)
        }
        TableAction::KeyMoved { key, from, to } => {
            say(format!("{} moves from old bucket {from} to new bucket {to}.", name(&key))).at(&RESIZE, 3).marking(key, Mark::Moved)
        }
        TableAction::CursorAdvanced { to } => {
            say(format!("The rehash cursor passes ten empty buckets and waits at {to}, so that this step stays short.")).at(&RESIZE, 1)
        }
        TableAction::ResizeEnded { size } => {
            say(format!("The old array is empty and is dropped; the table has {} buckets.", number(size))).at(&RESIZE, 4)
        }
        TableAction::Scanned { cursor, bucket, keys, next } => {
            let then = match next {
                0 => "the cursor is back at 0, so the scan is complete".to_owned(),
                _ => format!("counting with the bits reversed, the next cursor is {next}"),
            };
            say(format!("Cursor {cursor} is bucket {bucket}, with {}; {then}.", plural(keys, noun))).at(&SCAN, 1)
        }
    }
}
