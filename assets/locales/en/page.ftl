## The page's own controls, in a browser.

page-tour = Take the tour
page-lessons = Lessons
page-practice = Practice
page-back = Back
page-next = Next
page-escape = Close help, or return to the present (Esc)
page-panels = Show the next panel large (Alt-T)
page-leave = Return to your own session
page-answers = Answers
page-share = Share
page-smaller = Smaller text
page-larger = Larger text
page-more = More
page-open = Open a script…
page-save = Download the session
page-keys = Keys and marks
page-full-screen = Full screen
page-start-over = Start over…
page-notices = Licences
page-close = Close
page-prompt = Type a Redis command
page-drop = Drop a script to play it
page-practice-about = Each visit brings fresh problems, and the engine checks your answers.
page-share-about = The link holds everything after its #, which browsers never send to a server.
page-share-language = Open in English for everyone
page-copy = Copy link
page-copied = Copied
page-copy-refused = The browser would not copy it. The link is selected, so press Ctrl-C.
page-answers-about = This browser keeps your answers. Download them to hand them in.
page-student = Your name
page-download = Download
page-start-over-about = A new session has no keys. This browser also keeps your answers, your earlier lines and the lessons that you finished.
page-forget-session = New session
page-forget-all = Forget everything
page-link-damaged = This link is damaged or cut short, so it was not opened. Ask for the link again, or for its script as a file.
page-link-too-long = A link may have { $most } characters, and this one is longer. Send the script as a file, which can be dropped on this page.
page-script-too-large = In a browser a script may have { $mebibytes } MiB. A larger one needs the terminal program.
page-file-unreadable = That cannot be read as a file. Drop one script, not a folder.
page-not-stored = This browser will not keep more for this page, so a reload may lose your work. Download what you need.
page-crashed = keyglass had to start again, most likely because the tab ran out of memory. Work of that size needs the terminal program.

## Shown before the program has started. The site's build reads each as one plain line.

page-cannot-start = keyglass could not start. It needs a recent browser with JavaScript, and a web server rather than a file on disk.
page-slow-start = Your session is still coming back.

## What the program says only in a browser.

page-hint-panels = Alt-T panels
page-cannot-quit = To leave, close the tab.
page-limit = the script stopped here, because in a browser it may hold only { $mebibytes } MiB of memory and do { $millions } million units of work; the terminal program allows more
page-too-large-to-copy = this lesson holds more memory than a browser can copy; it needs the terminal program
page-no-snapshots = :snapshot needs the terminal program; :save a script here, and keyglass record draws it there
page-no-files = { $name } is not a built-in lesson, and opening a path needs the terminal program; here, drop the file on the page
page-saved-script = Downloaded { $name }. To repeat it, drop it on this page or give it to keyglass play.
page-nothing-to-save = Practice has no session to download. Your answers are under Answers.
page-cannot-resume = A reload will not bring back this line or later ones, because { $why }. :save FILE.resp downloads the keys.
page-session-too-long = a browser keeps only { $mebibytes } MiB of lines
page-no-lesson = There is no lesson called { $name }. Lessons lists them all.
page-misspelled-lesson = There is no lesson called { $name }. Did you mean { $lesson }?
page-link-unknown = This link names no lesson, script or practice topic. It may have been cut short.
page-link-not-a-number = In this link, { $name } must be a whole number.
page-file-of-another-tab = This address stands for a file that was opened in another tab. Share makes a link that works anywhere.
page-is-answer-file = { $name } is an answer file. Marking it needs the terminal program: keyglass grade.
page-empty-script = { $name } has no lines to play.
page-share-page = This page, with an empty session
page-share-session = Everything done so far, as it is now
page-share-lesson = This lesson, from its start
page-share-beat = This lesson, at beat { $beat }
page-share-problems = These very problems
page-share-topic = This topic, with fresh problems for each visitor
page-sheet-lesson =
    { $answers ->
        [one] Lesson { $name }: { $answers } answer
       *[other] Lesson { $name }: { $answers } answers
    }
page-sheet-practice =
    { $answers ->
        [one] Practice { $topic }, seed { $seed }: { $answers } answer
       *[other] Practice { $topic }, seed { $seed }: { $answers } answers
    }
page-sheet-gone = Those answers are no longer in this browser.
