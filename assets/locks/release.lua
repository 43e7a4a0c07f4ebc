-- Gives up one hold. The last one frees the lock, and tells those who wait for it.
-- Returns the holds left, or nil if the caller does not hold the lock.

---@type string, string?, string, string, string
local lock, queue, owner, lease_ms, channel = KEYS[1], KEYS[2], ARGV[1], ARGV[2], ARGV[3]

if redis.call('HEXISTS', lock, owner) == 0 then
  return nil
end
---@type integer
local holds = redis.call('HINCRBY', lock, owner, -1)
if holds > 0 then
  redis.call('PEXPIRE', lock, lease_ms)
  return holds
end
redis.call('DEL', lock)
if queue then
  -- A fair lock wakes only the first in line, on that waiter's own channel.
  ---@type string|false
  local first = redis.call('LINDEX', queue, 0)
  if first then redis.call('PUBLISH', channel .. ':' .. first, 0) end
else
  redis.call('PUBLISH', channel, 0)
end
return 0
