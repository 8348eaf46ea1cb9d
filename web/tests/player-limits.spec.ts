// Limits on time and size, where a browser's clock or its 32-bit sizes could make them come out wrong.

import { expect, test } from "./support/harness";

test("sizes past 32 bits are refused as they are natively", async ({ game, play }) => {
  const tab = await play(
    `local gpu = molt.gpu
     return { width = 8, height = 8, init = function()
       print(pcall(gpu.target, "a", { kind = "3d", width = 1024, layers = 1024 }))
       print(pcall(gpu.target, "b", { kind = "array", width = 8192, layers = 16, format = "rgba32f" }))
       print(pcall(gpu.texture_from_data, "c", 2048, 2048, "", { kind = "3d", layers = 256 }))
       print(pcall(gpu.buffer, "d", (1 << 32) + 16))
       print(pcall(molt.gfx.image_from_pixels, "e", 1 << 16, 1 << 16, ""))
     end }`,
    { frames: 1 },
  );
  const printed = await tab.ended();
  expect(printed[0]).toContain("a texture can take 256 MB, and this would take 4096");
  expect(printed.filter((line) => line.startsWith("false"))).toHaveLength(5);
  expect(printed).toEqual(await game.runNatively(1));
});

test("a script that hoards memory is stopped at its line, while the engine still has room", async ({
  play,
}) => {
  const tab = await play(`
    return { time_limit = 1000, init = function()
      local block, all = ("x"):rep(1 << 20), {} for i = 1, 1e9 do all[i] = block .. i end
    end }`);
  expect(await tab.failure()).toContain("main.lua:2: out of memory: a game's Lua values may take up 1 GiB");
});

test("an hour in a hidden tab, on a shader or in the Slang compiler isn't the script's", async ({
  play,
  page,
}) => {
  await page.addInitScript(() => {
    const HOUR = 3_600_000;
    let lost = 0;
    const now = performance.now.bind(performance);
    performance.now = () => now() + lost;
    const anHourIf = (text: unknown, mark: string) => (lost += String(text).includes(mark) ? HOUR : 0);

    // A hidden tab is given no frames.
    let hiding = false;
    addEventListener("keydown", ({ key }) => (hiding = key === "h"));
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (frame) =>
      request((time) => {
        if (hiding) lost += HOUR;
        hiding = false;
        frame(time + lost);
      });
    const create = Reflect.get(GPUDevice.prototype, "createShaderModule");
    GPUDevice.prototype.createShaderModule = function (this: GPUDevice, descriptor) {
      queueMicrotask(() => anHourIf(descriptor.code, "slow_shader")); // by when the engine is waiting
      return create.call(this, descriptor);
    };
    // The last thing that the stand-in for slangc does is to hand over its messages.
    const encode = Reflect.get(TextEncoder.prototype, "encode");
    TextEncoder.prototype.encode = function (this: TextEncoder, text) {
      anHourIf(text, "the Slang compiler couldn't be loaded");
      return encode.call(this, text);
    };
    const { log } = console;
    console.log = (text: unknown) => {
      anHourIf(text, "slow print");
      log(text);
    };
  });
  const tab = await play(
    {
      "a.wgsl": "@fragment fn slow_shader() -> @location(0) vec4f { return vec4f(1); }",
      "main.lua": `
        local function work() for _ = 1, 10000 do end end -- enough for the clock to be read
        local slow = {
          h = function() end,
          w = function() molt.gpu.shader("a.wgsl") end,
          s = function() assert(select(2, pcall(molt.gpu.shader, "a.slang")):find("Slang compiler")) end,
          p = function() print("slow print") end,
        }
        return { width = 8, height = 8, time_limit = 1000, update = function()
          for key, call in pairs(slow) do
            if molt.input.pressed(key) then work() call() work() print("done", key) end
          end
          if molt.input.pressed("t") then print("time", molt.time()) end
        end }`,
    },
    { watch: true },
  );
  await tab.started();
  await tab.edit({ "a.slang": "" });
  for (const key of "hws") {
    await page.keyboard.press(key);
    await tab.line(`done\t${key}`);
  }
  await page.keyboard.press("t");
  expect(Number((await tab.line("time")).split("\t")[1])).toBeLessThan(1000);
  expect(tab.complaints).toEqual([]);

  await page.keyboard.press("p");
  await expect.poll(() => tab.complaints.join()).toContain("still running after 1000 seconds");
});
