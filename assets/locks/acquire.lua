-- Takes a lock that is free, or takes once more a lock that the caller holds.
-- Returns nil on success, and otherwise the milliseconds left of the holder's lease.

---@type string, string, string
local lock, owner, lease_ms = KEYS[1], ARGV[1], ARGV[2]

if redis.call('EXISTS', lock) == 0 or redis.call('HEXISTS', lock, owner) == 1 then
  redis.call('HINCRBY', lock, owner, 1)
  redis.call('PEXPIRE', lock, lease_ms)
  return nil
end
return redis.call('PTTL', lock)
