// A watched game: edits, errors and Molt's own keys.

import { readProblem } from "../player/problems";
import { expect, test, withAndWithoutJspi } from "./support/harness";

const main = (color: string, update = "") => `local presses = 0
local game = { width = 160, height = 90, time_limit = ${update.includes("while true") ? 0.2 : 60} }
function game.init() print("init") end
function game.update()
  ${update}
  if molt.input.pressed("space") then
    presses = presses + 1
    print("presses", presses, molt.files.data("data/tuning.json").speed)
  end
end
function game.draw() molt.gfx.clear(${color}) end
return game`;

const TUNING = "data/tuning.json";

withAndWithoutJspi(() => {
  test("edits apply with the state kept, and a broken one keeps the game running", async ({ play, page }) => {
    const tab = await play({ "main.lua": main("0xff0000"), [TUNING]: '{ "speed": 1 }' }, { watch: true });
    const press = async () => {
      await page.keyboard.press("Space");
      return tab.line("presses");
    };
    await tab.waitForPixel(2, 2, 0xff0000);
    expect(await press()).toBe("presses\t1\t1");

    await tab.edit({ "main.lua": main("0x00ff00"), [TUNING]: '{ "speed": 2 }' });
    expect(await press()).toBe("presses\t2\t2");
    (await tab.picture()).expectPixel(2, 2, 0x00ff00);

    await tab.edit({ "main.lua": main("0x0000ff", "if then") });
    expect(await press()).toBe("presses\t3\t2");
    (await tab.picture()).expectPixel(2, 2, 0x00ff00);
    expect(tab.complaints).toEqual([expect.stringMatching(/^main\.lua:5: /)]);

    // As on a disk, a file that goes is not an edit. It is missed when the game starts again.
    await tab.edit({ "main.lua": main("0x0000ff", 'print("update")'), [TUNING]: null });
    expect(await press()).toBe("presses\t4\t2");
    (await tab.picture()).expectPixel(2, 2, 0x0000ff);
    await page.keyboard.press("F5");
    await tab.line("init");
    await page.keyboard.press("Space");
    await expect.poll(() => tab.complaints.at(-1)).toContain("data/tuning.json: not found");
    const whilePaused = tab.printed.length;
    await tab.edit({ [TUNING]: '{ "speed": 3 }' });
    // A tap before the next update would count as made during the pause, and be dropped.
    await expect.poll(() => tab.printed.length).toBeGreaterThan(whilePaused);
    expect(await press()).toBe("presses\t2\t3");
  });

  test("endless loops and recursion pause the game, and the next edit resumes it", async ({ play }) => {
    const tab = await play({ "main.lua": main("0"), [TUNING]: "{}" }, { watch: true });
    await tab.started();
    const endless = /^main\.lua:5: still running after 0\.2 seconds/;
    const faults: [string, RegExp][] = [
      ["while true do end", endless],
      ["coroutine.wrap(function() while true do pcall(function() while true do end end) end end)()", endless],
      ["local function f() return ('x'):gsub('x', f) end f()", /stack overflow/],
      ["local function f() coroutine.wrap(f)() end f()", /stack overflow/],
      ["local function f() table.sort({ 1, 2 }, f) end f()", /stack overflow/],
      ["assert(load(('('):rep(1000)))", /overflow|too many/],
    ];
    for (const [index, [fault, message]] of faults.entries()) {
      await tab.edit({ "main.lua": main("0", fault) });
      await expect.poll(() => tab.complaints[index]).toMatch(message);
    }
    await tab.edit({ "main.lua": main("0x00ffff") });
    await tab.waitForPixel(2, 2, 0x00ffff);
    expect(tab.printed).toEqual(["init"]);
  });
});

test("F2 pauses a watched game, and F3 steps it", async ({ play, page }) => {
  const tab = await play(
    `local last
     return { draw = function()
       print(last == molt.frame() and "still" or "moved", molt.frame())
       last = molt.frame()
     end }`,
    { watch: true },
  );
  await tab.started();
  await page.keyboard.press("F2");
  // A fast display draws a frame more than once too, but never this often.
  const resting = () => tab.printed.slice(-12).every((line) => line.startsWith("still"));
  await expect.poll(resting).toBe(true);
  const frame = Number(tab.printed.at(-1)?.split("\t")[1]);
  await page.keyboard.press("F3");
  await expect.poll(() => tab.printed.at(-1)).toBe(`still\t${frame + 1}`);
});

test("a problem is placed at the last file and line that its message leads to", () => {
  const long = "levels/a rather long folder name/and another/one.lua";
  const files = new Map(
    ["main.lua", "fx/glow.wgsl", "ship.png", long].map((path) => [path, new Uint8Array()]),
  );
  const place = (message: string) => {
    const { file, line } = readProblem(message, false, files);
    return [file, line];
  };
  expect(place("main.lua:14: attempt to call a nil value\n  fx/glow.wgsl:2: no")).toEqual(["main.lua", 14]);
  expect(place("main.lua:3: gfx.shader: fx/glow.wgsl:12:5: unknown name")).toEqual(["fx/glow.wgsl", 12]);
  expect(place("main.lua:3: gfx.image: ship.png: is damaged")).toEqual(["main.lua", 3]);
  expect(place("main.lua:3: the time is 12:30: too late")).toEqual(["main.lua", 3]);
  expect(place("ship.png: is damaged")).toEqual(["ship.png", undefined]);
  expect(place("src/Main.hx:7: no such field")).toEqual(["src/Main.hx", 7]);
  expect(place("...folder name/and another/one.lua:2: oops")).toEqual([long, 2]);
  expect(place("out of memory")).toEqual([undefined, undefined]);
});
