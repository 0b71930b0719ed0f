-- Read claims, and write one back, so that a WAIT which follows covers them all.
-- KEYS: a record. ARGV: the claims' fields.
local claims = {}
for i, field in ipairs(ARGV) do claims[i] = redis.call('HGET', KEYS[1], field) end
for i, claim in ipairs(claims) do
  if claim then
    redis.call('HSET', KEYS[1], ARGV[i], claim)
    break
  end
end
return claims
