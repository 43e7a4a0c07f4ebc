use super::entries::{Body, Slot};
use crate::engine::value::stream::{Consumer, Delivery, Group};
use crate::engine::value::string::Editable;
use crate::engine::value::{Hash, List, Set, SortedSet, Stream};
use crate::structures::arena::Id;
use crate::structures::bytes::Bytes;
use crate::structures::deadline_heap::DeadlineHeap;
use crate::structures::frequency_buckets::FrequencyBuckets;
use crate::structures::handle::Handle;
use crate::structures::hash_table::HashTable;
use crate::structures::linked_list::LinkedList;
use crate::structures::prices;
use crate::structures::radix_tree::RadixTree;
use crate::structures::skip_list::SkipList;

#[test]
#[cfg(target_pointer_width = "64")]
fn the_prices_are_the_real_sizes() {
    let pairs = [
        ("SLOT", prices::SLOT, size_of::<Slot>()),
        ("BODY", prices::BODY, size_of::<Body>()),
        ("LIST_NODE", prices::LIST_NODE, LinkedList::<Handle>::NODE_BYTES + size_of::<Id>()),
        (
            "FREQUENCY_NODE",
            prices::FREQUENCY_NODE,
            FrequencyBuckets::<Handle>::NODE_BYTES + size_of::<Id>(),
        ),
        ("HEAP_RECORD", prices::HEAP_RECORD, DeadlineHeap::RECORD_BYTES),
        ("BYTES", prices::BYTES, size_of::<Bytes>()),
        ("SCORE", prices::SCORE, size_of::<(Bytes, f64)>() - size_of::<Bytes>()),
        ("TABLE", prices::TABLE, size_of::<HashTable<()>>()),
        ("SKIP_LIST", prices::SKIP_LIST, size_of::<SkipList>()),
        ("EDITABLE_STRING", prices::EDITABLE_STRING, size_of::<Editable>()),
        ("HASH", prices::HASH, size_of::<Hash>()),
        ("LIST", prices::LIST, size_of::<List>()),
        ("SET", prices::SET, size_of::<Set>()),
        ("SORTED_SET", prices::SORTED_SET, size_of::<SortedSet>()),
        ("STREAM", prices::STREAM, size_of::<Stream>()),
        ("STREAM_GROUP", prices::STREAM_GROUP, size_of::<Group>()),
        ("STREAM_CONSUMER", prices::STREAM_CONSUMER, size_of::<Consumer>()),
        ("PENDING_EDGE", prices::PENDING_EDGE, RadixTree::<Delivery>::EDGE_BYTES),
        ("OWNED_EDGE", prices::OWNED_EDGE, RadixTree::<()>::EDGE_BYTES),
    ];
    let wrong: Vec<_> = pairs.iter().filter(|(_, price, real)| price != real).collect();
    assert!(wrong.is_empty(), "name, price and real size: {wrong:?}");
}
