## Parts that several sentences share.

story-just-now = just now
story-ago = { $time } ago
story-minutes = { $minutes } min
story-minutes-seconds = { $minutes } min { $seconds } s
story-by = { $command } from { $clients }
story-by-within = { $command } (in { $outer }) from { $clients }
story-by-unknown = A command
story-other-clients = others
story-place-key = { $key }
story-place-database = database { $number }
story-place-unknown = another place

## A chapter. $who is a command with its client, such as "SET from web".

story-created = { $who } created it, with no TTL.
story-created-ttl = { $who } created it, with a TTL of { $ttl }.
story-wrote = { $who } changed it.
story-wrote-ttl = { $who } wrote it, with a new TTL of { $ttl }.
story-wrote-drop = { $who } replaced it, which dropped its TTL.
story-wrote-drop-left = { $who } replaced it, which dropped its TTL ({ $left } left).
story-retimed = { $who } set its TTL to { $ttl }.
story-persisted = { $who } removed its TTL.
story-arrived = { $who } moved it here from { $place }, with no TTL.
story-arrived-ttl = { $who } moved it here from { $place }, with a TTL of { $ttl }.
story-read = { $who } read it.
story-missed = { $who } did not find it.
story-deleted = { $who } deleted it.
story-emptied = { $who } took its last element, which deleted it.
story-flushed = { $who } deleted it, with every other key of its database.
story-moved = { $who } moved it to { $place }.
story-expired = Its TTL ran out.
story-expired-late = Its TTL ran out. It was removed { $late } later.
story-evicted = { $who } needed room, so it was evicted.
story-evicted-for = { $policy } evicted it { $why }: { $who } needed room for { $key } within { $limit }.
story-evicted-after = { $who } took memory past { $limit }. Before a later command, { $policy } evicted it { $why }.
story-evicted-by-setting = { $policy } evicted it { $why }: { $who } left memory over the limit of { $limit }.
story-evicted-over = { $policy } evicted it { $why }: memory was over the limit of { $limit }.
story-why-lru = as the least recently used
story-why-lrm = as the least recently modified
story-why-lfu = as the least often used (×{ $uses })
story-why-ttl = as the next to expire
story-why-pool = as its best sample ({ $score })
story-why-random = at random
story-repeated = { $once } That happened { $count } times, last { $last }.
story-chosen = ({ $when }) { $told }

## The lifeline. A label has 12 columns.

story-title = Story
story-now = now
story-no-ttl = no TTL
story-label-created = created
story-label-arrived = arrived
story-label-wrote = changed
story-label-retimed = new TTL
story-label-dropped = TTL dropped
story-label-read = read
story-label-missed = missed
story-label-deleted = DELETED
story-label-emptied = EMPTIED
story-label-flushed = FLUSHED
story-label-renamed = RENAMED
story-label-moved = MOVED
story-label-expired = EXPIRED
story-label-evicted = EVICTED
story-label-gone = GONE

## What became of a key. Each follows the key's name.

story-absent = does not exist
story-fate-expired = expired { $when }
story-fate-evicted = evicted { $when }
story-fate-evicted-by = evicted { $when } by { $who }
story-fate-evicted-after = evicted { $when }, after { $who } filled memory
story-fate-deleted = deleted { $when } by { $who }
story-fate-moved = moved to { $place } { $when } by { $who }
story-miss = { $key }: { $fate }

## What a story cannot tell, and the story as text.

story-elsewhere = Database { $number } has had a key of this name. Type SELECT { $number }.
story-kept-since = What happened earlier than { $when } may have been forgotten.
story-heading = Its story:
story-line = {"  "}{ $number }. ({ $when }) { $told }

## Going to a chapter.

directive-visit = Goes to the moment of a chapter in the open key's story. Without N, it takes the chosen one.
visit-nothing-open = No key's story is open. Type :inspect KEY first.
visit-no-chapter = This story has no chapter { $number }.
visit-no-story = Nothing has happened to this key, so there is no moment to go to.
hint-visit = Enter go there
hint-chapter = Shift-←→ choose
legend-lifeline = On a key's lifeline: a write, a read, a new TTL, and a deletion.
