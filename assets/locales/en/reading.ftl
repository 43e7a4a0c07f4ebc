## Pasted text. Each refusal names the cause, and then what to do.

reading-skipped-replies = Lines that look like replies were not run.
reading-no-prompt = this line has no prompt, but the lines above have one, so it may be a reply; give every command a prompt, or none
reading-reply-or-command = this line starts like a reply, but names a command; to run it, remove the number or arrow in front
reading-comment-cuts-command = { $mark } starts a comment, and the command before it is not complete; if it is data, write "{ $mark }"
reading-doubtful-mark = { $mark } may start a remark; start a comment with # and a space, or write "{ $mark }" if it is data
reading-continued-line = a \ does not continue a command on the next line; join the lines, or write "\\" if it is data
reading-soft-line-break = this line has a soft line break (Shift-Enter on a slide); put each command on a line of its own
reading-unpaired-curly-quote = a curly quote here is not one of a pair around a whole word; retype the quotes as ", or put the word in "straight quotes" if it is data
reading-html-escape = this line has a quote in HTML form, such as &quot;, so it came from a page's source; retype it as "
reading-terminal-codes = this line has a terminal's colour codes; copy it as plain text, or write the byte as "\x1b"
reading-wide-digits = { $word } is in full-width digits, which Redis does not read as a number; retype it, or write "{ $word }" if it is data
reading-full-width = this line is in full-width letters; switch the input method to half-width, and type it again
reading-hangul-mode = the keyboard is in Hangul mode; switch to English, and type { $command }
reading-not-utf8 = this line is not UTF-8 text, and may be CP949 or another older encoding; save the file as UTF-8, or write each byte as in "\xb0"
reading-shell-command = this line is for a shell, and is not a Redis command; remove it, or put # in front
reading-needs-shell = this line needs a shell for its pipe, variable or backslash; write only the Redis command, with each value in full
reading-cli-option = the option { $option } of redis-cli changes what the line does; write only the Redis command (SELECT chooses a database, and a number in front repeats)
reading-count-out-of-range = a number in front repeats the command, and must be from 1 to { $most }
reading-count-needs-command = a number in front can only repeat a Redis command
reading-line-numbers = the numbers in front look like line numbers, but would repeat each command; remove them

## Input that is not a script.

reading-utf16 = this is UTF-16 text; save the file as UTF-8
reading-compressed = this is a compressed file; unpack it first
reading-rdb = this is an RDB snapshot, which keyglass cannot load; a script is text, with one command on each line
reading-resp = this is RESP, the form that commands have on the network and in an AOF file; start keyglass serve, and send it with redis-cli --pipe
reading-document = this is a formatted document, not plain text; copy its commands into a text file
