## Code. The first line of each listing is its name; a line has at most 40 columns.

code-scripting-eval =
    eval(script)
    hold the clock; serve nobody else
    for each redis.call in the script:
      run the command
      hand its reply to Lua
    on an error: stop, undo nothing
