-- The watchdog's script: restores the full lease, but only for the lock's owner.
-- Returns 1 if it did, and otherwise 0.

---@type string, string, string
local lock, owner, lease_ms = KEYS[1], ARGV[1], ARGV[2]

if redis.call('HEXISTS', lock, owner) == 0 then
  return 0
end
return redis.call('PEXPIRE', lock, lease_ms)
