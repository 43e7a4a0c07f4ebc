## Replaying a capture or a MONITOR log.

cli-split = Play it beside a second engine with these settings, such as "maxmemory-policy allkeys-lfu"
script-too-large = it is over the limit of { $mebibytes } MiB for a script
replay-file-too-large = the clients' commands are over the limit of { $mebibytes } MiB; keyglass run takes a MONITOR log of any length
replay-while-listening = a capture or a log cannot be replayed while real clients may connect; start another keyglass
replay-hint = Space plays the next of { $beats } beats, and :goto end plays them all.
replay-beat = commands { $first } to { $last } of { $total }
replay-beat-setting-up = setting up

## MONITOR logs.

monitor-keys-missing = This is a MONITOR log. Keys from before it began are missing, so reads of them miss here.
monitor-cut-off = A line of the log is cut off, and was left out.
monitor-cut-in-the-middle = the line above is cut off, yet the log goes on; mend that line or remove it
monitor-other-beginning = this looks like a line of a MONITOR log, but it does not begin with a Unix time such as 1767225600.25; remove what is before that time, or take the log with redis-cli monitor
monitor-no-such-database = this line is for database { $database }, and keyglass has 0 to { $last }; change the number, or remove that database's lines
monitor-command-lacking = keyglass has no { $command }, so those lines of the log are left out.

## Saved captures.

capture-unsaved = The capture has commands that are not saved, and --resume cannot bring them back. :save FILE keeps them.
capture-farewell-saved = keyglass --resume brings back only what was typed before the first client came. The saved capture has the rest.
capture-saved-midway = Saved, from the oldest moment that was still kept whole, with the keys and clients of that moment. Repeat it with: keyglass play { $path }
save-midway = The beginning of this capture was lost, so the :state lines rebuild the engine as it was at :start.
save-midway-without-props = They leave out a :split, :traffic, :stage or :lock that was going on. Lines that need those are comments.
capture-line-damaged = this { $name } line of a capture is damaged or cut off; mend it or remove it
capture-state-too-late = :state lines must come before every command
capture-state-unfinished = the :state lines above do not finish with :state end
capture-state-refused = the capture's opening state cannot be loaded, because of :state { $fact }
capture-opens-midway =
    This capture had lost its beginning, so it opens with the { $keys ->
        [one] { $keys } key
       *[other] { $keys } keys
    } and { $clients ->
        [one] { $clients } connection
       *[other] { $clients } connections
    } of that moment. Their structures are built afresh, so encodings, SCAN's order, random picks and sampled evictions may differ from the original.

## A log as the trace of keyglass compare.

trace-introduction =
    { $source }: { $time } of a log, at its own pace. Reads: { $reads }. Writes and deletions, besides refills: { $others }. Keys: { $keys }, of which { $volatile } have a TTL. Only reads count as requests. Keys from before the log began are missing, so the first read of each misses.
trace-at-line = line { $line }: { $why }
trace-no-reads = the log has no command that reads a key, so nothing can hit or miss
trace-has-no-columns = it is a MONITOR log or a capture, whose keys are found by their commands; leave out --column
trace-left-out-lines =
    Left out { $lines ->
        [one] { $lines } line that is
       *[other] { $lines } lines that are
    } not in the form that MONITOR prints.
trace-never-repeats = No key comes twice, so no policy can hit. If a line holds more than its key, choose the key with --column.

## Files that are not lists of keys.

keys-other-format = it is not a list of keys ({ $cause })
keys-are-commands = its lines are commands ({ $found }); give a MONITOR log or a capture, or choose the keys with --column 2, or take whole lines with --column 0
keys-are-json = its lines are JSON ({ $found }); write one key a line, as jq -r .key does, or take whole lines with --column 0
keys-have-fields = its lines have several fields ({ $found }); choose the keys with --column NUMBER, or take whole lines with --column 0
keys-whole-lines = Each whole line is taken as one key, such as { $found }. --column NUMBER chooses one field, and --column 0 confirms this.
