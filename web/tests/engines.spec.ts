// What differs between the lean and the full engine, and what they have in place of the native libraries.

import { expect, test } from "./support/harness";

const withBall = (component: string) => `
  local world = molt.world
  local function thing(y, options)
    local actor = world.actor()
    local at = actor:add(world.Transform({ x = 0, y = y }))
    actor:add(${component}(options))
    return at
  end
  return { width = 8, height = 8, main = function()
    thing(250, { kind = "static", width = 2000, height = 100 })
    local at = thing(0, { shape = "circle", radius = 10 })
    for _ = 1, 30 do molt.next_frame() end
    print("falling", math.floor(at.y + 0.5))
    for _ = 1, 90 do molt.next_frame() end
    print("resting", math.floor(at.y + 0.5))
  end }`;

test("a rigid body falls as gravity says, and comes to rest on the floor", async ({ play }) => {
  const tab = await play(withBall("world.Body"), { frames: 130 });
  // Each of 30 steps adds 490.5 / 60 to the speed, and then moves: 63.4 in all.
  await tab.line(/^falling\s63$/);
  // A body may sink in by a fiftieth of a metre, which is one unit.
  await tab.line(/^resting\s19[01]$/);
});

test("the lean engine refuses rigid bodies by name", async ({ play }) => {
  // Spelt so that packing can't see the need.
  const tab = await play(withBall(`world["Bo" .. "dy"]`), { frames: 130 });
  expect(await tab.failure()).toContain(`pack it with the setting modules = { "physics" }`);
});
