## A line that cannot be read.

line-has-nul = this line has a NUL byte: save the file as UTF-8 rather than UTF-16, or write the byte as "\x00"
line-directive-not-utf8 = a directive must be UTF-8 text; save the file as UTF-8
line-unclosed-quote = a quote is opened and never closed; close it with the same straight quote, or write an apostrophe as in "it's"
line-crowded-quote = a closing quote must be followed by a space; write a quote inside a word as in "say \"hi\""
line-too-many-words = a line may have { $most } words
line-unknown-directive = there is no directive :{ $name }; :help directives lists them
line-misspelled-directive = there is no directive :{ $name }; did you mean :{ $near }?
line-usage = usage: :{ $usage }
line-cause-and-usage = { $cause }; usage: :{ $usage }

## Why a directive's arguments are refused.

line-speed-out-of-range = the factor is from 0.01 to 1000
line-unknown-panel = the panels are { $panels }
line-text-too-long = the text is over the limit of { $most } bytes
line-bad-client-name = a name is up to { $most } bytes of letters, digits, - _ and .
line-prefix-too-long = the prefix is over the limit of { $most } bytes
line-no-traffic = keys and rate must be at least 1
line-origin-out-of-range = origin and lock take a time from { $least } to { $most }
line-lock-needs-origin = a rebuild lock needs a slow origin; add one, such as origin 1s
amount-too-long = '{ $text }' is over the limit of { $days } days
amount-not-a-duration = '{ $text }' is not a duration such as 250ms, 1.5s, 2m or 1h
amount-not-whole = '{ $text }' is not a whole number
amount-too-large = { $text } is over the limit of { $most }
amount-ttl-too-short = a TTL must be at least 1ms
amount-ttls-reversed = the shorter TTL comes first, as in 5s..60s
lock-order-lease-too-short = a lease must be at least 1ms
lock-order-several-names = only a multi-lock has several names, as in :lock a b multi
lock-order-too-many-names = the limit is { $names } names of { $bytes } bytes each
lock-order-named-twice = a lock is named twice
lock-order-no-such-engine = the engines are numbered 1 to { $engines }

## A script that is refused as a whole.

script-unknown-format = this script is in format { $version }, and keyglass { $program } reads formats 1 to { $newest }; a newer format needs a newer keyglass
script-opening-too-late = :format, :seed and :start must come before anything else
script-needs-a-terminal = :save, :snapshot, :play and :stop work only when typed at a terminal
script-too-many-lines = a script may have { $most } lines; piped into keyglass repl, it may have any number
script-too-many-words = a script may have { $most } words; piped into keyglass repl, it may have any number
script-repeats-too-much = a script may have { $mebibytes } MiB, and a repeated line counts each time
script-fills-too-much = a script may fill { $most } keys in all
script-waits-too-long = a script may wait ten years in all
