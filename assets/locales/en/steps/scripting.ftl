## A script's steps. $call is a command with its arguments, and $answer is its reply in brief.

lua-started = Script { $sha } starts. Until it ends, the clock stands still and no other client is served.
lua-calling = The script calls { $call }.
lua-given = { $call } gives the script { $answer }.
lua-given-nil = { $call } gives the script nil, which is false in Lua.
lua-returned =
    { $calls ->
        [0] The script ended without calling a command.
        [one] The script made { $calls } call, with no other client's command in between.
       *[other] The script made { $calls } calls, with no other client's command in between.
    }
lua-failed = The script ended in an error. Nothing is rolled back, so any writes it made stand.

lua-long-call = { $first } and { $more } more
lua-error-reply = an error ({ $code })
lua-items =
    { $count ->
        [one] { $count } item
       *[other] { $count } items
    }

## Lines of the log

lua-call-line = {"  "}lua: { $call } → { $answer }
lua-more-calls-line = {"  "}lua: …

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-scripting-eval =
    eval(script)
    hold the clock; serve nobody else
    for each redis.call in the script:
      run the command
      hand its reply to Lua
    on an error: stop, undo nothing
