## The options of `keyglass record`.

cli-record-panel = Record only this panel, by its name in :view
cli-record-scale = Draw larger: a factor such as 2, or a frame such as 1080p or 1920x1080 [default: 1, or 1080p for .mp4]
record-no-such-panel = the panels are { $panels }
record-panel-never-appears = the { $panel } panel never appears in this script at this size; add the line :view { $panel } to show it
record-scale-needs-pixels = --scale is only for .png, .svg, .gif and .mp4; --size changes the columns and rows of any format
record-too-many-pictures = slides and handouts may have { $most } beats and steps, and this script has more; divide it into several
record-rehearsing = Checking

## Sizes.

export-bad-scale = the scale is a factor from 1 to { $factor }, or a frame such as 1080p, 4k or 1920x1080 with at most { $side } pixels a side
export-too-many-pixels = the picture would be { $pixels } pixels, and a side may have at most { $side }; use a smaller --scale or --size
export-too-few-pixels = { $size } cells in { $pixels } pixels would be too small to read; use a larger --scale or a smaller --size
export-too-many-bytes = this recording has passed its limit of { $mebibytes } MiB; use a shorter script, or smaller pictures

## Slides.

slides-are-stills = a name with a number in it, such as %03d, makes slides, and those are .png, .svg or .txt
slides-two-numbers = a slide's name has room for only one number, such as %03d
slides-no-folder = a part of its path is not a folder
slides-not-ours = no slides were written, because { $path } is in the way: keyglass did not write it, or it has been changed since. Move it, or choose another folder
slides-written =
    { $count ->
        [one] wrote 1 slide, { $first }
       *[other] wrote { $count } slides, { $first } to { $last }
    }
slides-removed =
    { $count ->
        [one] removed 1 slide that was left from an earlier, longer set
       *[other] removed { $count } slides that were left from an earlier, longer set
    }
slides-strangers =
    { $others ->
        [0] { $path } is not one of these slides. It was kept, because keyglass did not write it, or it has been changed
       *[other] { $path } and { $others } more are not among these slides. They were kept, because keyglass did not write them, or they have been changed
    }

## Video.

video-no-ffmpeg = an .mp4 needs the program ffmpeg, which is not on your PATH; install it, or record a .gif
video-cannot-start = cannot start ffmpeg: { $reason }
video-no-encoder = your ffmpeg cannot write H.264, because it lacks the libx264 encoder; install a build that has it, or record a .gif
video-failed = ffmpeg failed, and nothing was written: { $said }
video-too-large = the video would be { $pixels } pixels, and many players stop at { $largest }; use a smaller --scale

## Handouts.

# The tag of this catalogue's language, for browsers.
handout-language = en
handout-untitled = A keyglass lesson
handout-step = Step { $number } of { $count }: { $sentence }
handout-question = Question { $number }
handout-task = Task { $number }
handout-limit =
    { $commands ->
        [one] Use only 1 command.
       *[other] Use at most { $commands } commands.
    }
handout-then = After your commands, this runs: { $line }
handout-goal = Goal: { $probe } { $sign } { $wanted }
handout-see-answer = The answer is at the end. Check it before you read on.
handout-see-hints = Hints and a solution are at the end. Check the solution before you read on.
handout-hints = Hints
handout-answers = Answers
handout-right-choice = The answer is { $label }) { $choice }
handout-open-answer = This one has no single answer.
