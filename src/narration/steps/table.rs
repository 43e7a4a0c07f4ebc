use super::{Caption, Held, Mark};
use crate::trace::keyspace::links::{Assignment, Pointee, PointerWrite};
use crate::trace::table::{Linking, Rehash, ResizeCause, Role, Side, TableAction, TableEvent};
use crate::trace::{Label, Panel};
use crate::words::{Message, msg, ungrouped};

const FIND: Message = msg!("code-table-find");
const FIND_IN_TWO: Message = msg!("code-table-find-in-two");
const INSERT: Message = msg!("code-table-insert");
const INSERT_INCREMENTAL: Message = msg!("code-table-insert-incremental");
const REMOVE: Message = msg!("code-table-remove");
const LINK: Message = msg!("code-chain-link");
const LINK_ONE_WAY: Message = msg!("code-chain-link-one-way");
const UNLINK: Message = msg!("code-chain-unlink");
const UNLINK_ONE_WAY: Message = msg!("code-chain-unlink-one-way");
const RESIZE: Message = msg!("code-table-resize");
const START_RESIZE: Message = msg!("code-table-start-resize");
const REHASH_STEP: Message = msg!("code-table-rehash-step");
const SCAN: Message = msg!("code-table-scan");

pub fn caption_of(event: &TableEvent) -> Caption {
    let panel = match event.role {
        Role::Keyspace => Panel::Buckets,
        Role::Value => Panel::Value,
    };
    let counted = |count: usize| match event.role {
        Role::Keyspace => msg!("table-count-keys", count = count),
        Role::Value => msg!("table-count-entries", count = count),
    };
    let say = |sentence: Message| Caption::new(panel, sentence);
    let finding = |sentence: Message, rehash: Rehash, line: usize| match rehash {
        Rehash::AllAtOnce => say(sentence).at(&FIND, line),
        Rehash::Incremental => say(sentence).at(&FIND_IN_TWO, line + 1),
    };
    let moving = |sentence: Message, rehash: Rehash, line: usize| match rehash {
        Rehash::AllAtOnce => say(sentence).at(&RESIZE, line),
        Rehash::Incremental => say(sentence).at(&REHASH_STEP, line),
    };
    match event.action {
        TableAction::Hashed { key, function, hash, size, side, rehash } => {
            finding(hashed(key, function, hash, size, side), rehash, 0)
                .holding("bucket", hash as usize % size)
                .marking(key, Mark::Touched)
        }
        TableAction::Compared { key, equal: true, rehash, .. } => {
            finding(msg!("table-found", key = key), rehash, 2)
                .holding("node", key)
                .marking(key, Mark::Touched)
        }
        TableAction::Compared { key, other, rehash, .. } => {
            finding(msg!("table-passed", key = key, other = other), rehash, 1)
                .holding("node", other)
                .marking(other, Mark::Other)
        }
        TableAction::Missing { key, bucket, compared, side: Side::Old, .. } => {
            let bucket = ungrouped(bucket);
            say(msg!("table-missing-old", key = key, bucket = bucket, nodes = compared))
                .at(&FIND_IN_TWO, 0)
        }
        TableAction::Missing { key, bucket, compared, rehash, .. } => {
            let bucket = ungrouped(bucket);
            finding(msg!("table-missing", key = key, bucket = bucket, nodes = compared), rehash, 3)
        }
        TableAction::PointerWritten { bucket, ref write, rehash } => {
            pointer_step(say(pointer_sentence(write, bucket)), write, rehash.linking())
                .holding("bucket", bucket)
        }
        TableAction::Linked { key, bucket, chain_len, rehash } => {
            let bucket = ungrouped(bucket);
            let caption = say(match chain_len {
                1 => msg!("table-linked", key = key, bucket = bucket),
                _ => msg!("table-collided", key = key, bucket = bucket, nodes = chain_len),
            });
            match rehash {
                Rehash::AllAtOnce => caption.at(&INSERT, 0),
                Rehash::Incremental => caption.at(&INSERT_INCREMENTAL, 2),
            }
            .marking(key, Mark::New)
        }
        TableAction::Unlinked { key, bucket } => {
            say(msg!("table-unlinked", key = key, bucket = ungrouped(bucket))).at(&REMOVE, 0)
        }
        TableAction::ResizeBegan { keys, from, to, cause, rehash } => {
            let caption = say(resize_began(counted(keys), from, to, cause, rehash));
            match rehash {
                Rehash::AllAtOnce => caption.at(&RESIZE, 0),
                Rehash::Incremental => caption.at(&START_RESIZE, 1),
            }
            .holding("size", to)
        }
        TableAction::KeyMoved { key, from, to, rehash } => {
            let (from, to) = (ungrouped(from), ungrouped(to));
            moving(msg!("table-key-moved", key = key, from = from, to = to), rehash, 3)
                .holding("node", key)
                .marking(key, Mark::Moved)
        }
        TableAction::CursorAdvanced { to } => say(msg!("table-cursor-waits", to = ungrouped(to)))
            .at(&REHASH_STEP, 1)
            .holding("cursor", to),
        TableAction::ResizeEnded { size, rehash } => {
            moving(msg!("table-resized", size = size), rehash, 4)
        }
        TableAction::Scanned { cursor, bucket, keys, next } => {
            let (cursor, bucket, keys) = (ungrouped(cursor), ungrouped(bucket), counted(keys));
            say(match next {
                0 => msg!("table-scan-complete", cursor = cursor, bucket = bucket, keys = keys),
                _ => msg!(
                    "table-scanned",
                    cursor = cursor,
                    bucket = bucket,
                    keys = keys,
                    next = ungrouped(next)
                ),
            })
            .at(&SCAN, 2)
        }
    }
}

fn hashed(key: Label, function: &str, hash: u32, size: usize, side: Side) -> Message {
    let (bucket, hash, size) = (ungrouped(hash as usize % size), ungrouped(hash), ungrouped(size));
    match side {
        Side::Only => msg!(
            "table-hashed",
            key = key,
            function = function,
            hash = hash,
            size = size,
            bucket = bucket
        ),
        Side::Old => msg!(
            "table-hashed-old",
            key = key,
            function = function,
            hash = hash,
            size = size,
            bucket = bucket
        ),
        Side::New => msg!("table-hashed-new", key = key, hash = hash, size = size, bucket = bucket),
    }
}

fn resize_began(
    keys: Message,
    from: usize,
    to: usize,
    cause: ResizeCause,
    rehash: Rehash,
) -> Message {
    let load = |percent: u32| ungrouped(f64::from(percent) / 100.0);
    match (cause, rehash) {
        (ResizeCause::Grow { load_factor_percent }, Rehash::AllAtOnce) => {
            msg!("table-grows", keys = keys, from = from, to = to, load = load(load_factor_percent))
        }
        (ResizeCause::Grow { load_factor_percent }, Rehash::Incremental) => {
            let load = load(load_factor_percent);
            msg!("table-starts-growing", keys = keys, from = from, to = to, load = load)
        }
        (ResizeCause::Shrink, Rehash::AllAtOnce) => {
            msg!("table-shrinks", keys = keys, from = from, to = to)
        }
        (ResizeCause::Shrink, Rehash::Incremental) => {
            msg!("table-starts-shrinking", keys = keys, from = from, to = to)
        }
        (ResizeCause::NewFunction, _) => msg!("table-new-function", keys = keys, to = to),
    }
}

fn pointer_sentence(write: &PointerWrite, bucket: usize) -> Message {
    let (key, bucket) = (write.node, ungrouped(bucket));
    match (write.assignment, write.owner.key(), write.target.key()) {
        (Assignment::NodeNext, _, Some(target)) => {
            msg!("chain-node-next", key = key, target = target, bucket = bucket)
        }
        (Assignment::NodeNext, _, None) => msg!("chain-node-next-nil", key = key, bucket = bucket),
        (Assignment::FirstPrev, Some(owner), _) => {
            msg!("chain-first-prev", key = key, owner = owner)
        }
        (Assignment::PrevNext, Some(owner), Some(target)) => {
            msg!("chain-prev-next", key = key, owner = owner, target = target)
        }
        (Assignment::PrevNext, Some(owner), None) => {
            msg!("chain-prev-next-nil", key = key, owner = owner)
        }
        (Assignment::PrevNext, None, Some(target)) => {
            msg!("chain-bucket-skips", key = key, bucket = bucket, target = target)
        }
        (Assignment::PrevNext, None, None) => msg!("chain-bucket-nil", key = key, bucket = bucket),
        (Assignment::NextPrev, Some(owner), Some(target)) => {
            msg!("chain-next-prev", key = key, owner = owner, target = target)
        }
        (Assignment::NextPrev, Some(owner), None) => msg!("chain-next-prev-nil", owner = owner),
        _ => msg!("chain-bucket-first", key = key, bucket = bucket),
    }
}

fn pointer_step(caption: Caption, write: &PointerWrite, linking: Linking) -> Caption {
    let (prev, next): (Held, Held) = (write.node_prev.key().into(), write.node_next.key().into());
    let by_bucket = usize::from(write.owner == Pointee::Head);
    let caption = caption.holding("node", write.node).marking(write.node, Mark::Touched);
    match (write.assignment, linking) {
        (Assignment::NodeNext, Linking::OneWay) => caption.at(&LINK_ONE_WAY, 0),
        (Assignment::HeadNext, Linking::OneWay) => caption.at(&LINK_ONE_WAY, 1),
        (_, Linking::OneWay) => caption.at(&UNLINK_ONE_WAY, 1 + by_bucket).holding("prev", prev),
        (Assignment::NodePrev | Assignment::NodeNext, _) => caption.at(&LINK, 0),
        (Assignment::FirstPrev, _) => caption.at(&LINK, 2),
        (Assignment::HeadNext, _) => caption.at(&LINK, 3),
        (Assignment::PrevNext, _) => caption.at(&UNLINK, 1 + by_bucket).holding("node.prev", prev),
        (Assignment::NextPrev, _) => caption.at(&UNLINK, 4).holding("node.prev", prev),
    }
    .holding("node.next", next)
}
