## Stepping.

travel-at-present = This is the present; there is nothing further.
travel-nothing-yet = Nothing has happened yet.
travel-at-start = This is as far back as the history goes.
position-present = Back in the present.
position-step = step { $number }/{ $count }  { $panel }: { $sentence }
position-result = result  { $summary }
scroll-midway = A step has only what is on screen. Go on to the end of its command, which scrolls.

## Going back.

undo-done = Undid { $line }
undo-nothing = Nothing to undo.
undo-refused = Cannot undo: { $why }.
branch-done = Going on from there; what came after is gone.
branch-at-present = This is the present. Go back first, with PageUp or :back.
branch-refused = Cannot go on from there: { $why }.
revisit-refused = Cannot replay to this command: { $why }.

## Why there is no replay.

replay-while-connected = network clients are connected, and already hold their replies
replay-after-network = network clients have had replies since then
replay-across-gap = the history does not go back past what was not recorded, such as a network client's commands
replay-too-far-back = that is further back than the history goes
replay-too-large = too much has happened since the last checkpoint, and none is taken during long work or of more than { $mebibytes } MiB of data; stepping still works
replay-holds-too-much = a second copy of the keys would take more than { $mebibytes } MiB

## Saving.

save-heading = Saved by keyglass. Repeat it with keyglass run, play or record.
save-refused = no script can repeat this session, because { $why }; :save FILE.resp writes the keys
save-unreadable = this session cannot be repeated, because { $why }

## Why a session cannot be saved or resumed.

unrepeatable-network = a capture reaches the disk only on :save
unrepeatable-too-long = it outgrew its journal of { $mebibytes } MiB
unrepeatable-limit = a limit stopped one of its lines halfway
unrepeatable-password = a password was typed, and passwords are never saved
unrepeatable-unwritten = { $path } cannot be written ({ $error })

## Resuming.

resuming = Resuming
resumed =
    { $keys ->
        [one] Your session is back, with { $keys } key, and its clock goes on from where it stopped.
       *[other] Your session is back, with { $keys } keys, and its clock goes on from where it stopped.
    }
resumed-in-part = Only the first { $lines } of your session's { $of } lines are back, because the next one is damaged.
resume-farewell = Your session is kept. Bring it back with: keyglass --resume
resume-farewell-in-part = keyglass --resume brings back only the first part of this session, because { $why }.
resume-farewell-lost = This session was not kept, because { $why }.
resume-impossible = keyglass --resume will not bring this work back, because { $why }. :save FILE.resp writes the keys.
leave-again = Press the same key again to leave.
resume-switched-off = no session is kept, because KEYGLASS_HISTORY switches the history off
resume-none =
    { $count ->
        [0] there is no session to resume; one is kept when you change something at the prompt
        [one] only { $count } session is kept
       *[other] only { $count } sessions are kept
    }
resume-unreadable = cannot read the session in { $path }
resume-needs-a-prompt = --resume works with keyglass and keyglass repl, and with no other subcommand
