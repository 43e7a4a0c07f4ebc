-- Like acquire.lua, but a free lock goes only to the first in line; anyone else joins the line.
-- Returns nil on success, and otherwise the milliseconds after which to try again.

---@type string, string, string
local lock, queue, deadlines = KEYS[1], KEYS[2], KEYS[3]
---@type string, string, string, number
local owner, lease_ms, channel, now = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])

-- A waiter that is this late in coming back is taken for dead. Redisson allows as much.
---@type integer
local ALLOWANCE_MS = 5 * 60 * 1000

---@type fun(waiter: string): number
local function deadline_of(waiter)
  return tonumber(redis.call('ZSCORE', deadlines, waiter)) or now
end

---@type fun(waiter: string): string|false
local function next_after(waiter)
  redis.call('LPOP', queue)
  redis.call('ZREM', deadlines, waiter)
  return redis.call('LINDEX', queue, 0)
end

---@type string|false
local first = redis.call('LINDEX', queue, 0)
while first and first ~= owner and deadline_of(first) <= now do
  first = next_after(first)
end

---@type integer
local lease_left = redis.call('PTTL', lock)
---@type boolean
local is_free = lease_left == -2
if is_free and (not first or first == owner) or redis.call('HEXISTS', lock, owner) == 1 then
  redis.call('HINCRBY', lock, owner, 1)
  redis.call('PEXPIRE', lock, lease_ms)
  -- The next in line set its timer by the old holder's lease, and must learn of this one.
  first = first == owner and next_after(owner)
  if first then redis.call('PUBLISH', channel .. ':' .. first, 0) end
  return nil
end

---@type number
local sleep_ms = is_free and deadline_of(first) - now or lease_left
if sleep_ms < 0 then sleep_ms = ALLOWANCE_MS end
if redis.call('ZADD', deadlines, now + sleep_ms + ALLOWANCE_MS, owner) == 1 then
  redis.call('RPUSH', queue, owner)
end
return sleep_ms
