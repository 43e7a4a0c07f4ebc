-- Takes a waiter that gives up out of a fair lock's line. If it was first, the next one is told.

---@type string, string, string, string
local queue, deadlines, owner, channel = KEYS[2], KEYS[3], ARGV[1], ARGV[3]

---@type boolean
local was_first = redis.call('LINDEX', queue, 0) == owner
redis.call('LREM', queue, 0, owner)
redis.call('ZREM', deadlines, owner)
---@type string|false
local first = was_first and redis.call('LINDEX', queue, 0)
if first then redis.call('PUBLISH', channel .. ':' .. first, 0) end
