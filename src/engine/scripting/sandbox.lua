-- What a script can reach. This runs once for each interpreter, and returns the scripts'
-- environment, the function that runs one, and the one that pays for `...`. Nothing is inherited:
-- a name that is not put in `globals` below does not exist, which is why there is no io,
-- require, debug or setfenv, and no newproxy, whose finalizers would run outside the meter.

---@type table<string, any>, integer
local native, HOOK_INTERVAL = ...
local spend, spend_string, explain = native.spend, native.spend_string, native.explain
local error, type, select, tonumber, next, xpcall = error, type, select, tonumber, next, xpcall

---@type table<string, any>
local globals = {}
for name in string.gmatch("_VERSION assert error getmetatable ipairs rawequal select tonumber type", "%S+") do
  globals[name] = _G[name]
end

--- Less than this is not worth a call to the meter.
local FEW = 32

--- One instruction passes on any number of values, and each is copied several times on the way.
---@type fun(...: any): ...
local function pay_per_value(...)
  local count = select("#", ...)
  if count > FEW then spend(2 * count) end
  return ...
end

-- Read-only tables ---------------------------------------------------------------------------------

local READ_ONLY = "Attempt to modify a readonly table"

--- A script gets an empty view of each shared table. This maps a view to the table behind it.
---@type table<table, table>
local behind = {}

---@param shared table
---@return table
local function view_of(shared)
  local view = setmetatable({}, {
    __index = shared,
    __newindex = function() error(READ_ONLY, 2) end,
    __metatable = false,
  })
  behind[view] = shared
  return view
end

-- These ignore metatables, so they must be told about views.
do
  local rawget, rawset, setmetatable, pairs = rawget, rawset, setmetatable, pairs

  ---@type fun(t: table, key: any): any
  function globals.rawget(t, key) return rawget(behind[t] or t, key) end

  ---@type fun(t: table, key: any): any, any
  function globals.next(t, key) return next(behind[t] or t, key) end

  ---@type fun(t: table): function, table, nil
  function globals.pairs(t)
    if behind[t] then return globals.next, t, nil end
    return pairs(t)
  end

  ---@type fun(t: table, ...: any): table
  function globals.rawset(t, ...)
    if behind[t] then error(READ_ONLY, 0) end
    return rawset(t, ...)
  end

  ---@type fun(t: table, ...: any): table
  function globals.setmetatable(t, ...)
    if behind[t] then error(READ_ONLY, 0) end
    return setmetatable(t, ...)
  end
end

-- Catching errors ----------------------------------------------------------------------------------
-- Every way to catch one goes through `explain`, which raises again once a limit is reached.

---@type fun(succeeded: boolean, ...: any): boolean, ...
local function explained(succeeded, ...)
  if succeeded then return pay_per_value(true, ...) end
  return false, explain((...))
end

--- Redis's pcall gives a failed command's message, not its table.
---@type fun(succeeded: boolean, ...: any): boolean, ...
local function flattened(succeeded, ...)
  if succeeded then return pay_per_value(true, ...) end
  local caught = explain((...))
  return false, type(caught) == "table" and caught.err or caught
end

---@type fun(...: any): boolean, ...
function globals.pcall(...) return flattened(pcall(...)) end

--- The hook is off while it raises, so a handler must not start after a limit is reached.
---@type fun(body: function, handler: function): boolean, ...
function globals.xpcall(body, handler)
  return explained(xpcall(body, function(caught) return handler(explain(caught)) end))
end

do
  local create, wrap, resume = coroutine.create, coroutine.wrap, coroutine.resume

  -- A coroutine counts instructions from zero, so it pays for its first interval in advance.
  ---@type fun(body: function): thread
  function coroutine.create(body) spend(HOOK_INTERVAL) return create(body) end

  ---@type fun(body: function): function
  function coroutine.wrap(body) spend(HOOK_INTERVAL) return wrap(body) end

  ---@type fun(...: any): boolean, ...
  function coroutine.resume(...) return explained(resume(...)) end
end

-- Library functions that loop in C, where the hook cannot count -------------------------------------

---@type fun(t: any): integer
local function length(t) return type(t) == "table" and #t or 0 end

---@type fun(text: string): string
local function pay_per_byte(text)
  if #text > FEW then spend(#text) spend_string(#text) end
  return text
end

do
  local insert, remove, sort, concat = table.insert, table.remove, table.sort, table.concat
  local unpack, log = unpack, math.log

  --- Shifting moves about four elements in the time of a step.
  ---@type fun(t: any, position: any)
  local function pay_for_shift(t, position)
    local moved = length(t) - (tonumber(position) or 0)
    if moved > FEW then spend(moved / 4) end
    -- Lua would wrap a position that does not fit a C int, and shift from far below zero.
    if moved < -2 ^ 30 then error("bad argument #2 (position out of bounds)") end
  end

  ---@type fun(t: table, ...: any)
  function table.insert(t, ...)
    if behind[t] then error(READ_ONLY, 0) end
    if select("#", ...) > 1 then pay_for_shift(t, (...)) end
    insert(t, ...)
  end

  ---@type fun(t: table, position: integer?): any
  function table.remove(t, position)
    if position then pay_for_shift(t, position) end
    return remove(t, position)
  end

  ---@type fun(a: any, b: any): boolean
  local function ascending(a, b) return a < b end

  --- Quicksort can be quadratic, so a long sort compares in Lua, where the hook counts.
  ---@type fun(t: table, less: function?)
  function table.sort(t, less)
    local n = length(t)
    spend(n * log(n + 1))
    if n <= FEW * FEW then return sort(t, less) end
    sort(t, less and function(a, b) return less(a, b) end or ascending)
  end

  ---@type fun(t: table, ...: any): string
  function table.concat(t, ...)
    spend(length(t))
    return pay_per_byte(concat(t, ...))
  end

  ---@type fun(t: table): number
  function table.maxn(t)
    local largest = 0
    for key in globals.pairs(t) do
      if type(key) == "number" and key > largest then largest = key end
    end
    return largest
  end

  ---@type fun(iterate: function): fun(t: table, visit: function): any
  local function visitor(iterate)
    return function(t, visit)
      for key, value in iterate(t) do
        local result = visit(key, value)
        if result ~= nil then return result end
      end
    end
  end
  table.foreach, table.foreachi = visitor(globals.pairs), visitor(ipairs)

  --- Lua 5.1.5 overflows an int on a range wider than 2^31.
  ---@type fun(t: table, first: integer?, last: integer?): ...
  function globals.unpack(t, first, last)
    local from, to = tonumber(first) or 1, tonumber(last) or length(t)
    if not (from > -2 ^ 30 and from < 2 ^ 30 and to > -2 ^ 30 and to < 2 ^ 30) then
      error("too many results to unpack")
    end
    return pay_per_value(unpack(t, first, last))
  end
end

do
  local byte, format, upper, lower, reverse =
    string.byte, string.format, string.upper, string.lower, string.reverse
  local next_match, with_integers_printed = native.next_match, native.with_integers_printed

  ---@type fun(...: any): ...
  function string.byte(...) return pay_per_value(byte(...)) end
  ---@type fun(...: any): string
  function string.format(...) return pay_per_byte(format(with_integers_printed(...))) end
  ---@type fun(...: any): string
  function string.upper(...) return pay_per_byte(upper(...)) end
  ---@type fun(...: any): string
  function string.lower(...) return pay_per_byte(lower(...)) end
  ---@type fun(...: any): string
  function string.reverse(...) return pay_per_byte(reverse(...)) end

  ---@type fun(text: string, pattern: string): fun(): ...
  function string.gmatch(text, pattern)
    local from = 0
    ---@type fun(resume_at: integer?, ...: any): ...
    local function found(resume_at, ...)
      from = resume_at or from
      return ...
    end
    return function() return found(next_match(text, pattern, from)) end
  end

  for name, replacement in pairs(native.string) do string[name] = replacement end
  string.gfind, string.dump = string.gmatch, nil
  math.random, math.randomseed = native.math.random, native.math.randomseed
end

-- What would give away an address, or the state of the heap ------------------------------------------

--- Stand-ins for addresses, numbered as the script asks for them.
---@type table<any, integer>?, integer
local numbers, numbered = nil, 0

---@type fun(...: any): string
function globals.tostring(...)
  local value = ...
  if value == native.cjson.null then return "userdata: (nil)" end
  local text, kind = tostring(...), type(value)
  if kind ~= "table" and kind ~= "function" and kind ~= "thread" then return text end
  if type(text) ~= "string" or not string.find(text, "^" .. kind .. ": %x[%xx]+$") then return text end
  numbers = numbers or {}
  if not numbers[value] then
    numbered = numbered + 1
    numbers[value] = numbered
  end
  return string.format("%s: 0x%08x", kind, numbers[value])
end

--- The meter decides when to collect.
---@type fun(): integer
function globals.collectgarbage() return 0 end
globals.gcinfo = globals.collectgarbage

-- Loading code ---------------------------------------------------------------------------------------

local environment = view_of(globals)

--- Source only: Lua does not verify bytecode.
---@type fun(source: string, name: string?): function?, string?
function globals.loadstring(source, name)
  if string.byte(source) == 27 then return nil, "attempt to load a binary chunk" end
  spend(HOOK_INTERVAL + 8 * string.len(source))
  local chunk, problem = loadstring(source, name)
  if not chunk then return nil, explain(problem) end
  local counted = native.count_varargs(source)
  if not counted then return setfenv(chunk, environment) end
  chunk, problem = loadstring(counted, name or source)
  if not chunk then return nil, explain(problem) end
  return setfenv(chunk, environment)(pay_per_value)
end

---@type fun(read: (fun(): string?), name: string?): function?, string?
function globals.load(read, name)
  local pieces = {}
  for piece in read do
    if piece == "" then break end
    pieces[#pieces + 1] = piece
  end
  return globals.loadstring(table.concat(pieces), name or "=(load)")
end

-- Putting it together --------------------------------------------------------------------------------

for name, library in pairs({
  redis = native.redis, cjson = native.cjson, cmsgpack = native.cmsgpack, struct = native.struct,
  bit = native.bit, os = native.os,
  string = string, table = table, math = math, coroutine = coroutine,
}) do
  globals[name] = view_of(library)
end
globals._G = environment
getmetatable("").__metatable = view_of({ __index = globals.string })

setmetatable(globals, {
  __index = function(_, name)
    error("Script attempted to access nonexistent global variable '" .. globals.tostring(name) .. "'", 2)
  end,
})

---@type integer?
local failed_at

--- Runs where the error was raised, while the script's frames are still there.
---@type fun(caught: any): any
local function locate(caught)
  failed_at = native.script_line()
  local _, explanation = pcall(explain, caught)
  return explanation
end

---@type fun(script: function, keys: string[], arguments: string[]): boolean, any, integer?
local function enter(script, keys, arguments)
  globals.KEYS, globals.ARGV = keys, arguments
  numbers, numbered, failed_at = nil, 0, nil
  local succeeded, value = xpcall(script, locate)
  globals.KEYS, globals.ARGV, numbers = false, false, nil
  return succeeded, value, failed_at
end

return environment, enter, pay_per_value
