## keyglass --help

cli-about = A small, real Redis with see-through internals
cli-about-long =
    A small, real Redis with see-through internals.

    With no subcommand it opens the visualizer, or acts as `repl` if standard input is not a terminal. New here? Try `keyglass play tour`.
cli-resume = Bring back your last session; --resume=2 brings back the one before it
cli-preset = The mechanisms to start with: textbook or redis [default: textbook; for serve, redis]
cli-seed = The seed of every random choice [default: 6379; for serve and practice, a random one]
cli-theme = The screen's colours [default: terminal; mono if NO_COLOR is set]
cli-ascii = Draw with ASCII only, for consoles that show box lines double width
cli-show-keys = Show pressed keys, for a screen recorder
cli-motion = Whether things glide to their new places
cli-no-mouse = Leave the mouse to the terminal, for selecting text
cli-memory-limit = The memory that a script may hold, in MiB
cli-work-limit = The work that a script may do, in millions of units
cli-repl = A plain prompt on the real clock, also for screen readers
cli-run = Run a script and print its replies; the clock moves only on :wait
cli-explain = Print each step before the reply
cli-script = A file, a built-in lesson, or - for standard input
cli-lessons = List the built-in lessons
cli-play = Present a script: PageDown goes on, PageUp goes back
cli-play-auto = Go on by itself, at reading pace
cli-play-pace = With --auto, play this many times faster
cli-play-script = A file or a built-in lesson
cli-record = Render a script with no terminal, as pictures, slides, a handout or a video
cli-record-output = Where to write: .mp4, .gif or .cast for the whole run; .html or .md for a handout; .png, .svg or .txt for the last frame, or for slides if the name is like slides/%03d.png
cli-record-size = Columns and rows [default: 120x36, or 80x30 for a handout]
cli-record-pace = Play this many times faster than reading pace
cli-compare = Run the alternatives on the same work, and compare them
cli-serve = Serve Redis clients, with no screen
cli-completions = Print a completion script for a shell

## Options that cannot be used.

cli-bad-pace = the pace is a number from 0.1 to 100
cli-bad-size = the size is COLUMNSxROWS, such as 80x24
cli-bad-session = the session is a number from 1, the last, to { $most }

## play and record

play-needs-a-terminal = play needs a terminal; run prints a script's replies, and record renders it
play-not-a-file = { $name } is not a lesson or a regular file
record-onto-script = { $path } is the script itself; choose another output file
record-rendering = Rendering
record-interrupted = interrupted; nothing was written

## repl

repl-greeting = keyglass: type a Redis command, :help or exit.
repl-problem = error: { $problem }
repl-line-too-long = a line is limited to { $mebibytes } MiB
repl-line-cleared = The line was cleared.
repl-slow = :slow needs the screen; repl --explain prints each step
repl-needs-the-screen = that needs the screen: start keyglass with no subcommand
repl-overwrite = { $path } exists. Overwrite it? (y/n)
repl-not-overwritten = { $path } was left as it is
