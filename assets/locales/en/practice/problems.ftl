## The problems of `keyglass practice`. A title names a kind of problem. A statement has at most
## three rows of 78 columns, and a question two. The words none, stop, down, head, tail, nil and
## error are what a student types, so they stay as they are.

topic-buckets = Hashing: a key's bucket, a search along a chain, and how a chain changes
topic-resize = When the table grows or shrinks, and where each key goes
topic-eviction = LRU: the order of the list, its pointers, and which keys are evicted
topic-lfu = LFU: counting uses, breaking ties, and which keys are evicted
topic-heap = The heap of deadlines: each swap of a sift, and the array
topic-ttl = What commands and time do to a key's TTL
topic-probing = Open addressing: each probe of a search, and tombstones
topic-skiplist = Each move of a search, and the pointers that a removal changes
topic-transactions = MULTI, EXEC and WATCH with two clients, and what errors do

## buckets

title-bucket = Find the bucket
state-bucket = A key's bucket is its hash mod the number of buckets. That is the remainder when the hash is divided by that number.
ask-bucket = Which bucket does { $key } go into?

title-search = Follow a search
state-search = A key's bucket is its hash mod the number of buckets. A search walks that bucket's chain from its first node, until it finds the key or the chain ends.
ask-search = Which nodes does the search for { $key } look at, in order?

title-chain = Change a chain
state-chain = A key's bucket is its hash mod the number of buckets. A new key is linked in first in its chain, and a key that is there already stays in its place. The table does not grow here.
ask-chain = After these commands, which keys are in bucket { $bucket }, from first to last?

## resize

title-growth = When does it grow?
state-growth = The load is the number of keys divided by the number of buckets. This table grows as soon as its load is above { $load }.
ask-growth = Which command is the first to make the table grow? Give its key.

title-shrinking = When does it shrink?
state-shrinking = The load is the number of keys divided by the number of buckets. This table shrinks as soon as a deletion leaves its load at 1/8 or less.
ask-shrinking = Which command is the first to make the table shrink? Give its key.

outcome-table =
    { $keys ->
        [one] After { $command }, the table has { $keys } key in { $size } buckets.
       *[other] After { $command }, the table has { $keys } keys in { $size } buckets.
    }

title-moves = Move each key
state-moves = One more key has made the table grow, and you do the rehash. A key's bucket is its hash mod the number of buckets.
ask-move = Which bucket of the new array does { $key } move to?

reason-moved = The hash of { $key } is { $hash }, and { $hash } mod { $size } = { $to }. So it goes from old bucket { $from } to new bucket { $to }.

title-movers = Which keys change bucket?
state-movers = A key's bucket is its hash mod the number of buckets. The new key is linked into these 8 buckets first, and then the table grows to 16.
ask-movers = Which keys, the new one included, get another bucket number when it grows?

## eviction

title-victim = Name the victim
state-victim = The memory is full, and every key takes the same room. Reading or writing a key moves it to the front of the list. A new key joins at the front, and then the least recently used key is evicted.
ask-victim = Which key is evicted to make room for { $key }?

title-order = Keep the order
ask-order = After these commands, what is the list, from the head to the tail?

title-large-value = Make room for a large value
state-large-value = The memory is full. Each key takes { $each } bytes with its value, and { $key } will take { $bytes }. Reading or writing a key moves it to the front. The least recently used keys are evicted until everything fits.
ask-victims = Which keys do these commands evict, in order?

title-pointers = Write each pointer
state-pointers = { $key } is read, so it moves to the front, and you write the six pointers. Two writes take it out of its place, and four link it in after the head.
ask-prev-next = Write 1 of 6. One next pointer must skip { $key }. Whose is it, and where must it point?
ask-next-prev = Write 2 of 6. One prev pointer must skip { $key }. Whose is it, and where must it point?
ask-node-prev = Write 3 of 6. The prev pointer of { $key } is written. Give its owner, and where it must point.
ask-node-next = Write 4 of 6. The next pointer of { $key } is written. Give its owner, and where it must point.
ask-first-prev = Write 5 of 6. One prev pointer is still wrong for the new place of { $key }. Whose is it, and where must it point?
ask-head-next = Write 6 of 6. One next pointer is still wrong. Whose is it, and where must it point?

## lfu

state-lfu = The memory is full. Each GET moves its key to the end of the bucket for one more use. A new key has 1 use. It evicts the first key of the bucket with the fewest uses, but never itself.
title-lfu-victim = Name the victim
title-lfu-bucket = Count the uses
ask-lfu-bucket =
    { $uses ->
        [one] After these commands, which keys have { $uses } use, from first to last?
       *[other] After these commands, which keys have { $uses } uses, from first to last?
    }
title-lfu-victims = Name every victim

## heap

title-sift-up = Sift up
state-sift-up = No record may be due before its parent. The record for { $key } has been added at the end of the array, and you sift it up.
title-sift-down = Sift down
state-sift-down = No record may be due before its parent. { $key } was due, so it has left the top. The last record has taken its place, and you sift that one down.
ask-swap = Which record does { $key } swap with now? Say stop if it stays where it is.

title-array = Predict the array
state-array = No record may be due before its parent. A new record is added at the end of the array and sifts up. When the top is due it leaves, and the last record takes its place and sifts down.
ask-array = After these commands, which keys are in the array, from index 0 on?

## ttl

state-ttl = The picture has each key's time left, and only :wait moves the clock. EXPIRE and EX count from now. PERSIST removes a TTL, and so does a SET with no EX or KEEPTTL. Other commands keep it. A key is gone when its time is up.
title-time-left = How long is left?
ask-ttl = What does the last command reply? TTL gives the seconds that { $key } has left, -1 if it has no TTL, or -2 if it does not exist.
title-survivors = Which keys are left?
ask-survivors = Which keys still exist after these commands?
title-expiry-order = In which order do they expire?
ask-expiry-order = Which keys expire, in order? Leave out any key that does not.

outcome-no-key = { $key } is gone already, so { $command } does nothing.
outcome-no-ttl = After { $command }, { $key } has no TTL.
outcome-ttl = After { $command }, { $key } has { $seconds } s left.

## probing

title-slot = Find the slot
title-reuse = Delete, then insert
state-slot = A field's home is its hash mod 8. A new field takes the first empty slot or tombstone from its home on, and after slot 7 comes slot 0. A deleted field leaves a tombstone.
ask-slot = Which slot does { $field } end up in?

title-probes = Probe each slot
state-probes = You do the search. It starts at the field's home, which is its hash mod 8, and uses linear probing. A tombstone marks a slot whose field was deleted.
ask-first-probe = Which slot does the search for { $field } look at first?
ask-next-probe = The search for { $field } has looked at slot { $slot }. Which slot is next? Say stop if the search is over.

## skiplist

title-hops = Make each move
title-path = Trace the search
state-hops = The search for the place of { $member }, with score { $score }, starts at the top of the head. It follows a pointer only if that leads to a lower score than { $score }. Otherwise it goes down one level.
ask-hop = You are at { $node }, on level { $level }. Which member do you move to, or do you go down?
ask-last-hop = You are at { $node }, on level 1. Which member do you move to, or do you stop?
ask-path = Which members does the search move to, in order?

title-removal = Mend the levels
state-removal = A member is removed from every level that its tower reaches. On each of them, one forward pointer must then lead somewhere else.
ask-removal = Which towers, the head included, have a forward pointer that changes when { $member } is removed?

## transactions

state-accounts = At the start, { $key } is { $value } and { $other } is { $other_value }. Two clients send these commands, and the server gets them in the order of their numbers.
title-race = Race for a key
title-failure = When a command fails
ask-value = What does the last GET { $key } reply?
title-server = Be the server
ask-reply = What do you reply to { $command } from { $client }?
ask-exec-reply = What do you reply to EXEC from { $client }? If it runs the queue, give the reply of the command in it.

## Any explanation.

practice-replies = { $command } replies { $reply }.
practice-waited = The wait of { $seconds } s is over.
