## What each key does.

keyboard-submit = Run the line
keyboard-complete = Complete a command, key or option; again for the next
keyboard-complete-backwards = Go back to the previous completion
keyboard-older = An earlier line
keyboard-newer = A later line
keyboard-search = Search earlier lines
keyboard-back = A step back (:back)
keyboard-forward = A step forward, or on with the lesson (:step)
keyboard-back-command = A whole command back (:back command)
keyboard-forward-command = A whole command forward (:step command)
keyboard-escape = Interrupt, close help, or return to the present (:now)
keyboard-undo = Take back the last command (:undo)
keyboard-pause = Stop or start the clock (:pause, :resume)
keyboard-next-view = Show the next panel large (:view)
keyboard-replies-up = Scroll the replies up (:scroll replies up)
keyboard-replies-down = Scroll the replies down
keyboard-panels-back = Scroll the panels back (:scroll all up)
keyboard-panels-on = Scroll the panels on
keyboard-clear = Clear the replies and redraw (clear)
keyboard-delete-to-start = Delete to the start of the line
keyboard-end-of-input = Leave, if the line is empty (exit)
keyboard-quit = Clear the line or interrupt; when idle, leave
keyboard-line-ends = Go to the start or the end of the line
keyboard-move-by-word = Go a word back or forward
keyboard-delete-word-or-rest = Delete the word before, or the rest of the line
keyboard-yank = Put back the text that was last deleted
