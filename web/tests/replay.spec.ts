// What docs/replay.md promises of a recording that is made natively and played in a browser.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { PNG } from "pngjs";

import { expect, type Game, ROOT, test } from "./support/harness";

// Unlike the native window, which must make no difference.
test.use({ viewport: { width: 64, height: 36 } });

/** Someone who mashes the keys, the same way each time. */
function mashing(keys: string[], frames: number): string {
  let state = 1;
  const below = (limit: number) => (state = (state * 48271) % 0x7fffffff) % limit;
  const lines = ["molt-replay 1"];
  for (const key of keys)
    for (let frame = 2 + below(20), down = true; frame < frames; frame += 1 + below(40), down = !down)
      lines.push(`${String(frame)} key ${down ? "down" : "up"} ${key}`);
  return lines.join("\n") + "\n";
}

/** Plays the game natively, and returns its recording and what it printed. */
async function record(game: Game, keys: string[], frames: number) {
  writeFileSync(path.join(game.base, "typed.replay"), mashing(keys, frames));
  const flags = ["--seed", "12345678901234567890", "--replay", "typed.replay", "--record", "run.replay"];
  const printed = await game.runNatively(frames, ...flags);
  return { printed, replay: readFileSync(path.join(game.base, "run.replay"), "utf8") };
}

const NUMBER = /-?\d+\.\d+(?:e[-+]\d+)?/g;

/** Whole numbers and words must be the same, and other numbers agree to nine places. */
function expectNear(lines: string[], native: string[]): void {
  const words = (line: string) => line.replace(NUMBER, "#");
  const numbers = (all: string[]) => all.flatMap((line) => line.match(NUMBER) ?? []).map(Number);
  expect(lines.map(words)).toEqual(native.map(words));
  expect(numbers(lines)).toEqual(numbers(native).map((number) => expect.closeTo(number, 9)));
}

test("actors, collision, tweens, random numbers, pairs and sorting go the same way", async ({
  game,
  play,
}) => {
  cpSync(path.join(ROOT, "web/tests/games/crowd"), game.folder, { recursive: true });
  const { printed, replay } = await record(game, ["left", "right", "space"], 300);
  const inBrowser = await (await play({}, { replay, frames: 300, lastFrameOnly: true })).ended();

  const exact = (lines: string[]) => lines.filter((line) => line.startsWith("exact"));
  expect(exact(printed)).toHaveLength(3 * 63);
  expect(exact(inBrowser)).toEqual(exact(printed));
  expectNear(inBrowser, printed);
});

const EXAMPLES = [
  {
    name: "showcase",
    keys: ["left", "right", "up", "down", "space"],
    state: "ui.screen, run.score, run.hits, ship.x, ship.y",
  },
  {
    name: "barrage",
    keys: ["left", "right", "up", "down", "enter"],
    state: `require("run").score, require("run").lives, #molt.world.actors(molt.world.Transform)`,
  },
  {
    name: "platformer",
    keys: ["right", "space", "down"],
    state: `require("run").coins, require("run").tumbles, require("fox").at.x, require("fox").at.y`,
  },
  {
    name: "snake",
    keys: ["left", "right", "up", "down", "enter"],
    state: "screen, eaten, food, #snake, snake[1]",
  },
];

for (const { name, keys, state } of EXAMPLES)
  test(`${name} ends in the same state`, async ({ game, play }) => {
    game.copyExample(name);
    const spy = `
      local update = game.update or function() end
      game.draw = nil
      function game.update(dt)
        update(dt)
        if molt.frame() % 30 == 0 then print(${state}) end
      end
      return game`;
    game.write(readFileSync(path.join(game.folder, "main.lua"), "utf8").replace(/return game\n$/, spy));
    const { printed, replay } = await record(game, keys, 300);
    expect(new Set(printed).size, "different states").toBeGreaterThan(4);
    // A warning that the random numbers diverge would fail this too.
    expectNear(await (await play({}, { replay, frames: 300, lastFrameOnly: true })).ended(), printed);
  });

test("the sample of version 1 plays, with its clocks, environment, window and data folder", async ({
  play,
}) => {
  const sample = (name: string) => readFileSync(path.join(ROOT, "tests/samples/replay-1", name), "utf8");
  const files = { "main.lua": sample("main.lua"), "a.png": PNG.sync.write(new PNG({ width: 3, height: 3 })) };
  const tab = await play(files, { replay: sample("game.replay"), frames: 5 });
  const printed = (await tab.ended()).map((line) => line.replaceAll("\t", " "));
  expect(printed).toEqual(sample("printed.txt").trimEnd().split("\n"));
});

test("Lua formats, parses and packs values as it does natively", async ({ game, play }) => {
  game.write(String.raw`
    local function hex(bytes) return (bytes:gsub(".", function(c) return ("%02x"):format(c:byte()) end)) end
    for _ = 1, 200 do
      local x = math.ldexp(math.random() - 0.5, math.random(-70, 70))
      print(x, ("%.3f %g %e %a %q %.40f"):format(x, x, x, x, x, x), tonumber(("%.15g"):format(x)), x // 3, x % 0.7)
    end
    print(0.5, 2.5, ("%.0f %.0f %.1f"):format(0.5, 2.5, 0.25), 1e15, 2^53, 2^63, -0.0, 1 / 0, 5e-324, 10^22, 3^20)
    print(math.mininteger, math.maxinteger + 1, ("%x %5d %o"):format(-1, 1 << 40, 1 << 35), math.tointeger(2^62))
    print(tonumber("0x1p-2"), tonumber("1e400"), tonumber("zz", 36), "a" < "B", "é" < "z", ("É"):lower())
    print(("abc"):sub(1 << 32), ("abc"):sub(-(1 << 32)), ("abc"):sub(1, 1 << 32), ("abc"):byte((1 << 32) + 1))
    print(("abc"):find("b", (1 << 32) + 1), ("abc"):match(".", (1 << 32) + 2))
    print(os.date("!%c %x %X %p %j %U", 1 << 33), os.date("!*t", -1).year)
    for _, format in ipairs({ "l", "L", "T", "j", "i", "!bl", "!bXl", "!4bT", "!bi16", ">bn" }) do
      print(format, string.packsize(format), hex(string.pack(format, 1, 2)))
    end
    print(hex(string.pack("ss2", "ab", "c")), string.unpack("<ls", "\1\0\0\0\1\0\0\0\1\0\0\0\0\0\0\0x"))
    for _, text in ipairs({ "Hello, world", "AV fi To — é ß Ω", "two\nlines" }) do
      print(molt.gfx.measure_text(text, { size = 23 }))
    end
  `);
  const printed = await game.runNatively(1);
  expect(await (await play({}, { seed: "0", frames: 1 })).ended()).toEqual(printed);
});

test("the maths libraries differ by no more than the last bit", async ({ game, play }) => {
  game.write(`
    local function show(name, f, reach)
      local all = {}
      for i = 1, 2000 do
        all[i] = string.unpack("j", string.pack("n", f((math.random() * 2 - 1) * reach, math.random() * 9)))
      end
      print(name, table.concat(all, " "))
    end
    show("sqrt", function(x) return math.sqrt(math.abs(x)) end, 1e6)
    show("fmod", math.fmod, 1e6)
    for _, name in ipairs({ "sin", "cos", "tan", "atan", "exp" }) do show(name, math[name], 100) end
    for _, name in ipairs({ "asin", "acos" }) do show(name, math[name], 1) end
    for _, base in ipairs({ false, 2 }) do
      show("log", function(x) return math.log(math.abs(x), base or nil) end, 100)
    end
    show("power", function(x, y) return y ^ x end, 20)
  `);
  const native = await game.runNatively(1);
  const inBrowser = await (await play({}, { seed: "0", frames: 1 })).ended();
  expect(inBrowser).toHaveLength(12);
  for (const [row, line] of native.entries()) {
    const [name, ...expected] = line.split(/\s/);
    const found = inBrowser[row]?.split(/\s/).slice(1) ?? [];
    const gaps = expected.map((bits, i) => Math.abs(Number(BigInt(bits) - BigInt(found[i] ?? 0))));
    expect(Math.max(...gaps), name).toBeLessThanOrEqual(name === "sqrt" || name === "fmod" ? 0 : 1);
  }
});
