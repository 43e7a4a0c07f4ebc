## What each mark on the screen means.

legend-touched = The key that this command or step works on.
legend-other = The key that it is compared with, or swapped with.
legend-new = A key that has just been added.
legend-moved = A key that has just moved.
legend-expired = A key whose time is up.
legend-evicted = A key that is evicted to make room.
legend-stale = A record that is still stored, but no longer counts.
legend-pointer = A pointer. A heavy one has just been written or followed.
legend-two-pointers = Two pointers, one each way.
legend-old-pointer = Where a pointer was, or something that the engine does not store.
legend-ttl = The part of a TTL that is left.
legend-free = Room that is still free, or the rest of a lease.
legend-reply = A reply, on its way back to a client.
legend-renewal = The lease of a lock was renewed.
legend-belief = Something that is gone, but still has an effect: a tombstone, or a lock that a client believes in.
legend-waiting = A client waits for a lock.
legend-count = How many keys a bucket has, or how often a key was used.
legend-left-out = Keys that are there, but do not fit in the panel.
legend-estimate = A figure that is rounded or estimated.
legend-steps = The steps of this command: those done, and those to come.
legend-colours = A key keeps its colour in every panel, for as long as it lives. Blue names are the variables of the code.

## The page that ? opens.

pane-legend = Marks and keys
legend-marks = Marks
legend-keys = Keys
legend-sample = key
legend-click-key = Click on a key
legend-click-key-does = Show it in every structure (:inspect KEY)
legend-click-title = Click on a title
legend-click-title-does = Show that panel large, or all panels again (:view)
legend-wheel = Wheel
legend-wheel-does = Scroll the panel under the pointer (:scroll)
