-- The calls that work only under `molt test`. Each test has a new engine.

local calls, pool, schema, valid = require("calls"), require("pool"), require("schema"), require("valid")

molt.test("each call can succeed", function(t)
  pool.keep(t)
  for _ = 1, 20 do
    calls.of("Test", 10, 0)
  end
  calls.politely(schema.named["molt.quit"])
  calls.politely(schema.named["Test:step_until_quit"])
end, { args = { "testing", "idle" } })

for _, seed in ipairs(molt.files.data("seeds.json")) do
  molt.test("seed " .. seed, function(t)
    pool.keep(t)
    calls.of("Test", 100, 0.7)
    valid.call("Test:step_until_quit")
  end, { seed = seed, frame_limit = 12, args = { "testing", "settings" } })
end

-- Only the run that lists the tests decides which there are, and that has no arguments.
for _ = 1, calls.asked.testing and 100 or 0 do
  valid.call("molt.test")
end
