## Reading a script.

file-standard-input = standard input
file-not-found = { $name } is not a built-in lesson, and cannot be opened
file-or-misspelled-lesson = cannot open { $name } (did you mean the lesson { $lesson }?)
file-cannot-read = cannot read { $name }

## Writing a file.

file-saved-script = Saved. Repeat it with: keyglass play { $path }
file-saved-keys = Saved. Load it with: redis-cli --pipe < { $path }
file-saved-screen = Saved the screen as { $path }.
file-nothing-written = nothing was written
file-snapshot-is-one-frame = a snapshot is one frame: .png, .svg or .txt. For an animation or a handout, :save a script and keyglass record it
file-cannot-write = cannot write { $path }
file-unwritable = cannot write { $path }: { $reason }
file-has-no-folder = its folder does not exist
file-is-a-directory = it names a directory
file-is-not-regular = it is not a regular file
file-is-read-only = it is read-only

## Recordings.

export-unknown-extension = cannot tell the format of { $path }: end its name with one of { $extensions }
export-bad-size = cannot record at { $size }: the size must be from 1x1 to { $largest }
export-too-long =
    { $hours ->
        [one] a video cannot play for longer than 1 hour; use a shorter script, or a faster --pace
       *[other] a recording cannot play for longer than { $hours } hours
    }
