// Images, sounds, models and Slang in the browser, against what the native engine makes of the same files.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

import type { Page } from "@playwright/test";

import { expect, type Game, ROOT, type Tab, test } from "./support/harness";
import { test as playgroundTest } from "./support/playground";

// Nothing here may need the engine to wait.
test.use({ jspi: false });

/** Has tests/web_media.py write a kind of file into the game's media/, and returns their names. */
function addMedia(game: Game, kind: string): string[] {
  const folder = path.join(game.folder, "media");
  execFileSync("python", ["-B", path.join(ROOT, "tests/web_media.py"), kind, folder]);
  return readdirSync(folder).sort();
}

function luaList(names: string[]): string {
  return `{ ${names.map((name) => JSON.stringify(name)).join(", ")} }`;
}

/** A game that prints, for each file, its name and what `describe` returns or fails with. */
function describing(names: string[], describe: string): string {
  return `
    local function describe(path) ${describe} end
    return { width = 8, height = 8, init = function()
      for _, name in ipairs(${luaList(names)}) do print(name, select(2, pcall(describe, "media/" .. name))) end
    end }`;
}

async function expectComplaint(tab: Tab, words: string): Promise<void> {
  await expect.poll(() => tab.complaints.join("\n")).toContain(words);
}

const PIXELS = `
  local image, all = molt.gfx.image(path), {}
  for i = 0, image.width * image.height - 1 do
    all[#all + 1] = table.concat({ image:pixel(i % image.width, i // image.width) }, ",")
  end
  return image.width, image.height, table.concat(all, " ")`;

test("every kind of image has its native pixels, and a broken one its native error", async ({
  game,
  play,
}) => {
  game.write(describing(addMedia(game, "images"), PIXELS));
  const printed = await (await play({}, { frames: 1 })).ended();
  expect(printed).toEqual(await game.runNatively(1));
  expect(printed.filter((line) => /\t(19\t11|11\t19)\t/.test(line))).toHaveLength(10);
  expect(printed.filter((line) => line.includes(": truncated "))).toHaveLength(5);
});

test.describe("SVG", () => {
  test("is measured, drawn and refused as natively", async ({ game, play }) => {
    game.write(describing(addMedia(game, "svgs"), PIXELS));
    // Each XML parser has its own words for a cause.
    const plain = (lines: string[]) => lines.map((line) => line.replace(/(at line \d+: )\w.*/, "$1"));
    const printed = plain(await (await play({}, { frames: 1 })).ended());
    expect(printed).toEqual(plain(await game.runNatively(1)));
    expect(printed.join("\n")).toContain("invalid SVG at line 3: ");
    expect(printed.join("\n")).toContain("no-size\t410\t7\t");
  });

  test("is sharp at any scale, fetches and runs nothing, and outlasts a broken edit", async ({
    host,
    play,
  }) => {
    const drawing = (color: string) => `
      <svg xmlns="http://www.w3.org/2000/svg" width="4" height="4" onload="console.log('ran')">
        <style>@import "${host.url}fetched.css";</style>
        <script>console.log("ran")</script>
        <image width="4" height="4" href="${host.url}fetched.png"/>
        <foreignObject width="4" height="4"><img xmlns="http://www.w3.org/1999/xhtml" src="fetched.gif"/></foreignObject>
        <rect x="1.25" width="2.75" height="4" fill="${color}"/>
      </svg>`;
    const tab = await play(
      {
        "main.lua": `return { width = 320, height = 180, draw = function()
          molt.gfx.clear(0)
          molt.gfx.sprite(molt.gfx.image("a.svg"), 160, 90, 0, 80, 20)
        end }`,
        "a.svg": drawing("red"),
      },
      { watch: true },
    );
    (await tab.waitForPixel(100, 90, 0xff0000)).expectPixel(99, 90, 0x000000);
    await tab.edit({ "a.svg": "<svg>\n<g>\n</svg>" });
    await expectComplaint(tab, "a.svg: invalid SVG at line 3");
    (await tab.picture()).expectPixel(100, 90, 0xff0000);
    await tab.edit({ "a.svg": drawing("lime") });
    await tab.waitForPixel(100, 90, 0x00ff00);
    expect(tab.printed).toEqual([]);
    expect(host.served.filter((file) => file.path.includes("fetched"))).toEqual([]);
  });
});

const RATE = 48_000;

/** Stands in for the speakers: each line "listen" that the game prints takes one second from the mixer. */
async function listen(page: Page): Promise<() => Promise<Buffer[]>> {
  await page.addInitScript((rate) => {
    const seconds: string[] = [];
    Object.assign(globalThis, { seconds });
    const instantiate = WebAssembly.instantiate.bind(WebAssembly);
    const intercept = async (
      module: WebAssembly.Module,
      imports: Record<string, WebAssembly.ModuleImports>,
    ) => {
      let mixer = 0;
      Object.assign(imports.molt ?? {}, {
        speaker_open: (address: number) => (mixer = address),
        speaker_heard: () => true,
      });
      const instance = await instantiate(module, imports);
      const exports = instance.exports as { memory: WebAssembly.Memory; molt_mix(...args: number[]): number };
      const log = console.log;
      console.log = (line: string) => {
        if (line === "listen") {
          const address = exports.molt_mix(mixer, rate, rate);
          const mix = new Float32Array(exports.memory.buffer, address, 2 * rate);
          const bytes = new Uint8Array(Int16Array.from(mix, (sample) => Math.round(sample * 32768)).buffer);
          seconds.push((bytes as unknown as { toBase64(): string }).toBase64());
        }
        log(line);
      };
      return instance;
    };
    Object.assign(WebAssembly, { instantiate: intercept });
  }, RATE);
  return async () => {
    const seconds = await page.evaluate(() => Reflect.get(globalThis, "seconds") as string[]);
    return seconds.map((second) => Buffer.from(second, "base64"));
  };
}

function largestDifference(a: Buffer, b: Buffer): number {
  let largest = 0;
  for (let at = 0; at < a.length; at += 2)
    largest = Math.max(largest, Math.abs(a.readInt16LE(at) - b.readInt16LE(at)));
  return largest / 32768;
}

test("every kind of sound has its native length, rate, loop and samples", async ({ game, play, page }) => {
  const names = addMedia(game, "sounds");
  // Natively an update takes the second that the listener takes here. A long sound starts just short of its
  // loop's end, and so seeks twice.
  const source = (rate: number) => `
    local names, voice = ${luaList(names)}, nil
    return { width = 8, height = 8, rate = ${rate}, update = function()
      if voice then print("listen") voice:stop() end
      local name = names[molt.frame()]
      if not name then return molt.quit() end
      local sound = molt.audio.sound("media/" .. name)
      print(name, sound.duration, sound.rate, sound.channels)
      voice = molt.audio.play(sound, { loop = true, volume = 0.5, position = sound.duration > 10 and 10 or 0 })
    end }`;
  game.write(source(1));
  const natively = await game.runNatively(names.length + 1, "--audio-out", "mix.wav");
  const mix = readFileSync(path.join(game.base, "mix.wav")).subarray(44);

  const heard = await listen(page);
  expect(await (await play(source(240))).ended()).toEqual(natively);
  const seconds = await heard();
  expect(seconds).toHaveLength(names.length);
  const silence = Buffer.alloc(4 * RATE);
  const faults = seconds.flatMap((second, i) => {
    const error = largestDifference(second, mix.subarray(4 * RATE * i));
    // A tone that is one sample early or late is out by 0.003 or more.
    return error < 0.001 && largestDifference(second, silence) > 0.05 ? [] : [`${names[i] ?? ""}: ${error}`];
  });
  expect(faults).toEqual([]);
});

test("a sound that is cut short is taken as natively, and no damage crashes a decoder", async ({
  game,
  play,
}) => {
  const names = addMedia(game, "damaged_sounds");
  game.write(describing(names, "return molt.audio.sound(path).duration"));
  const tab = await play({}, { frames: 1 });
  await tab.line("midi\t");
  expect(tab.printed).toHaveLength(names.length);
  expect(tab.printed.at(-1)).toContain("not a WAV, Ogg Vorbis, Opus, FLAC or MP3 file");

  const { stdout } = await game.molt("run", game.folder, "--headless", "--frames", "1");
  const cut = (lines: string[]) =>
    lines.filter((line) => line.startsWith("cut-")).map((line) => line.replace(/(can't be read):.*/, "$1"));
  expect(cut(tab.printed)).toEqual(cut(stdout.split("\n")));
});

test("a game takes the full engine only for the formats that need it", async ({ game }) => {
  const engineSize = async () => {
    await game.pack();
    const engine = readdirSync(game.site).find((name) => name.includes(".wasm")) ?? "";
    return readFileSync(path.join(game.site, engine)).length;
  };
  const kitSize = (name: string) =>
    readFileSync(path.join(ROOT, `build/lib/molt/web/${name}.wasm.gz`)).length;
  game.write({ "main.lua": "return {}", "a.svg": "<svg/>", a: "GIF89a", b: "RIFF....WAVE", c: "\x89PNG" });
  game.write({ "utf-16.txt": Buffer.from("\ufefftext", "utf16le") });
  expect(await engineSize()).toBe(kitSize("lean"));
  for (const start of ["\xff\xd8\xff", "RIFF....WEBP", "OggS", "fLaC", "ID3", "\xff\xfb"]) {
    game.write({ a: Buffer.from(start, "latin1") });
    expect(await engineSize(), start).toBe(kitSize("full"));
  }
});

const MODELS = `
  local gfx3d = molt.gfx3d
  local camera = { position = { 0, 0, 10 }, projection = "orthographic", height = 4.5 }
  local root
  return {
    width = 320,
    height = 180,
    init = function()
      root = gfx3d.node()
      for i, name in ipairs({ "jpeg.glb", "svg.glb", "art/sides.gltf", "old.obj" }) do
        gfx3d.node({ parent = root, model = "media/" .. name, position = { 2 * i - 5, 0, 0 } })
      end
      print(gfx3d.model("media/jpeg.glb"):duration("turn"))
      print(pcall(gfx3d.model, "media/broken.glb"))
    end,
    draw = function() gfx3d.draw(root, { camera = camera, tone_mapping = "none", samples = 1, ambient = 0 }) end,
  }`;

test("models are imported at pack time, with their textures and side files", async ({ game, host, tab }) => {
  addMedia(game, "models");
  game.write(MODELS);
  expect(await game.pack()).toContain("media/broken.glb: ");
  await tab.open(host.url, { watch: true });
  const picture = await tab.waitForPixel(40, 90, 0xfe0000);
  picture.expectPixel(120, 90, 0x0000ff);
  picture.expectPixel(200, 90, 0x00ff00);
  picture.expectPixel(280, 90, 0xffffff);
  expect(tab.printed).toEqual(await game.runNatively(1));

  await tab.edit({
    "media/art/green.png": "<svg width='1' height='1'><path d='M0 0h1v1h-1' fill='cyan'/></svg>",
  });
  await tab.waitForPixel(200, 90, 0x00ffff);
  await tab.edit({ "media/old.mtl": "newmtl a\nKd 1 0 0\n" });
  await expectComplaint(tab, "media/old.obj: a browser can't import models, and media/old.mtl has changed");
  (await tab.picture()).expectPixel(280, 90, 0xffffff);
});

test("a model stored in format 1 still loads", async ({ game, host, tab }) => {
  game.write("return {}");
  await game.pack();
  await tab.open(host.url);
  await tab.started();
  const zip = [...readFileSync(path.join(ROOT, "tests/samples/web-model-1.zip"))];
  await tab.page.evaluate((bytes) => globalThis.moltPlayer?.restart(Uint8Array.from(bytes)), zip);
  expect(await tab.line("grows")).toBe("grows for\t2.5");
  await tab.waitForPixel(160, 90, 0xff00ff);
});

/** It draws `tint` over the left half, by way of a matrix, two imports and a parameter that nothing reads. */
const SLANG = {
  "main.lua": `local gpu = molt.gpu
local corners = gpu.buffer("corners", { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } })
local unread = gpu.texture_from_data("unread", 1, 1, "\\0\\0\\0\\0")
local place = { 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1 }
return { aspect = "adaptive", draw = function()
  gpu.pass({ clear = 0x0000ff }, function()
    local bind = { place = place, tint = { 1, 1, 0, 1 }, unread = unread, on = true, gains = { 0, 1 } }
    gpu.draw(gpu.shader("fx/a.slang"), { vertices = corners, topology = "triangle_strip", bind = bind })
  end)
end }
`,
  "fx/a.slang": `import lib.color_mask;
uniform float4x4 place; uniform float4 tint; uniform bool on; uniform float gains[2]; Texture2D unread;
struct Out { float4 at : SV_Position; float none : COLOR; float one : NORMAL; };
[shader("vertex")] Out vs(float2 corner) { return { mul(place, float4(corner, 0, 1)), 0, 1 }; }
[shader("fragment")] float4 fs(float one : NORMAL) : SV_Target { return on ? masked(tint, gains[1]) * one : 0; }
`,
  "lib/color-mask.slang": `#include "../one.h"
float4 masked(float4 color, float gain) {
    return color * gain * float4(ONE, 0, 0, 1);
}
`,
  "one.h": "#define ONE 1\n",
};

test("a pack's Slang needs no compiler, until an edit does", async ({ play }) => {
  const tab = await play(SLANG, { watch: true });
  (await tab.waitForPixel(80, 90, 0xff0000)).expectPixel(240, 90, 0x0000ff);
  expect(tab.complaints).toEqual([]);
  await tab.edit({ "one.h": "#define ONE 0\n" });
  await expectComplaint(tab, "fx/a.slang: the Slang compiler couldn't be loaded: this page has no slang.js");
  (await tab.picture()).expectPixel(80, 90, 0xff0000);
});

playgroundTest(
  "Slang compiles in the page as natively, with its imports and their errors",
  async ({ visitor }) => {
    await visitor.play(SLANG);
    await visitor.expectColor(0.25, 0.3, 0xff0000);
    await visitor.expectColor(0.75, 0.3, 0x0000ff);
    await visitor.showFile("lib/color-mask.slang");
    await visitor.retype("ONE, 0", "oops, 1");
    await expect(visitor.log).toContainText("lib/color-mask.slang:3: undefined identifier 'oops'");
    await visitor.expectColor(0.25, 0.3, 0xff0000);
    await visitor.retype("oops", "0");
    await visitor.expectColor(0.25, 0.3, 0x00ff00);
  },
);
