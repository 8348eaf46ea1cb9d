// What a packed site's page says while it loads, and when the game can't go on.

import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";

import type { Route } from "@playwright/test";

import { expect, test, withAndWithoutJspi } from "./support/harness";

declare global {
  var made: WeakRef<object>[];
}

const HELLO = 'return { title = "Little <b>Game</b>", init = function() print("hello") end }';
const WASM = /\.wasm/;

test("the bar counts what has come, and a host may unpack the engine", async ({ game, host, tab, page }) => {
  game.write(HELLO);
  await game.pack();
  const held = new Promise<Route>((resolve) => void page.route(WASM, resolve));
  await tab.open(host.url);
  await expect(page.getByRole("heading")).toHaveText("Little <b>Game</b>");

  const manifest = JSON.parse((await page.locator("#manifest").textContent()) ?? "") as Record<
    "wasm" | "script" | "game",
    { url: string; size: number }
  >;
  const small = manifest.script.size + manifest.game.size;
  const percent = Math.floor((100 * small) / (small + manifest.wasm.size));
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", String(percent));
  expect(await tab.state()).toBe("loading");

  const packed = readFileSync(path.join(game.site, manifest.wasm.url.replace(/\?.*/, "")));
  await (await held).fulfill({ body: gunzipSync(packed) });
  await tab.line("hello");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("the page says why a game can't start", async ({ game, host, tab, page }) => {
  game.write(HELLO);
  await game.pack();
  const failure = async (url = host.url) => {
    await tab.open(url);
    return `${await tab.failure()} (${await tab.state()})`;
  };

  const answers: [RegExp, (route: Route) => Promise<void>, RegExp][] = [
    [WASM, (route) => route.fulfill({ status: 404 }), /\.wasm\S*: the host answered 404/],
    [/\.zip/, (route) => route.abort(), /game\S*\.zip: /],
    [/\.zip/, (route) => route.fulfill({ body: "PK\x03\x04" }), /only 4 of its \d+ bytes came/],
    [WASM, (route) => route.fulfill({ body: "<!doctype html>" }), /sent something else/],
    [/player\.js/, (route) => route.abort(), /Check your connection/],
  ];
  for (const [file, answer, reason] of answers) {
    await page.route(file, answer);
    const text = await failure();
    expect(text).toMatch(/couldn't be downloaded.*\(download-failed\)$/s);
    expect(text).toMatch(reason);
    await page.unrouteAll();
  }

  expect(await failure(pathToFileURL(path.join(game.site, "index.html")).href)).toContain(
    "needs a web server",
  );

  await page.addInitScript(() => (navigator.gpu.requestAdapter = () => Promise.resolve(null)));
  expect(await failure()).toMatch(/needs WebGPU.*\(no-gpu\)$/s);
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "gpu"));
  expect(await failure()).toMatch(/needs WebGPU.*Try a recent.*\(no-gpu\)$/s);
  await page.addInitScript(() => Object.defineProperty(window, "isSecureContext", { value: false }));
  expect(await failure()).toMatch(/needs WebGPU.*https:\/\/.*\(no-gpu\)$/s);
});

withAndWithoutJspi(() => {
  test("an error and an ending are shown as text, and the game can start again", async ({ play, page }) => {
    const tab = await play(`
      local game = {}
      function game.init() print("hello") end
      function game.update()
        if molt.input.pressed("e") then error("<img src=x> broke") end
        if molt.input.pressed("q") then molt.quit(3) end
      end
      function game.draw() molt.gfx.clear(0xffffff) end
      function game.quit() io.write("half a line") end
      return game`);
    await tab.line("hello");
    await page.keyboard.press("e");
    expect(await tab.failure()).toMatch(/stopped with an error.*main\.lua:4: <img src=x> broke.*4 \| if/s);

    await page.getByRole("button", { name: "Start again" }).click();
    await expect.poll(() => tab.state()).toBe("running");
    await tab.waitForPixel(160, 90, 0xffffff);
    await page.keyboard.press("q");
    await expect(page.getByRole("alert")).toContainText(/The game has ended\s*Its exit code was 3/);
    expect(tab.printed).toEqual(["hello", "hello", "half a line"]);
    // The last picture, behind a veil.
    (await tab.picture()).expectPixel(2, 2, 0x414349);
  });
});

test("a run recorded in the browser replays natively, with its seed and arguments", async ({
  play,
  game,
  page,
}) => {
  const tab = await play(
    `local held = 0
     return { update = function()
       if molt.input.down("right") then held = held + math.random(1000) end
       if molt.input.pressed("right") then print("pressed", molt.frame()) end
       if molt.input.released("right") then
         print(molt.frame(), held, table.concat(molt.args, "|"))
         molt.quit()
       end
     end }`,
    { record: true, seed: "18446744073709551615", args: ["two words", "", "é"] },
  );
  await tab.started();
  await page.keyboard.down("ArrowRight");
  await tab.line("pressed");
  await page.keyboard.up("ArrowRight");
  const printed = await tab.ended();
  expect(printed.at(-1)).toMatch(/\ttwo words\|\|é$/);

  game.write({
    "../run.replay": new TextEncoder().encode(await page.evaluate(() => moltPlayer?.recording())),
  });
  expect(await game.runNatively(100_000, "--replay", "run.replay")).toEqual(printed);
});

test("restarts leave no engine or device behind", async ({ play, page }) => {
  await page.addInitScript(() => {
    globalThis.made = [];
    const instantiate = WebAssembly.instantiate.bind(WebAssembly);
    Object.assign(WebAssembly, {
      async instantiate(wasm: WebAssembly.Module, imports: WebAssembly.Imports) {
        const instance = await instantiate(wasm, imports);
        made.push(new WeakRef(instance.exports.memory as WebAssembly.Memory));
        return instance;
      },
    });
    const request = Reflect.get(GPUAdapter.prototype, "requestDevice");
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await request.call(this, descriptor);
      made.push(new WeakRef(device));
      return device;
    };
  });
  const tab = await play("return { width = 8, height = 8 }");
  await tab.started();
  for (let i = 0; i < 3; i++) await page.evaluate(() => moltPlayer?.restart());
  const alive = async () => {
    await page.requestGC();
    return page.evaluate(() => made.map((each) => Number(each.deref() !== undefined)).join(""));
  };
  await expect.poll(alive).toBe("00000011");
});

test("a packed game's endless loop is stopped if it makes tables", async ({ play }) => {
  const tab = await play("return { time_limit = 0.1, init = function() while true do local _ = {} end end }");
  expect(await tab.failure()).toContain("main.lua:1: still running after 0.1 seconds");
});
