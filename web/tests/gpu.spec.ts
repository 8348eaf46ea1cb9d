// What the engine draws on a browser's WebGPU, and what it does when that objects, lags or goes.

import { cpSync, readFileSync } from "node:fs";
import path from "node:path";

import { expect, type Files, Picture, ROOT, type Tab, test, withAndWithoutJspi } from "./support/harness";

const RED = 0xff0000;
const GREEN = 0x00ff00;
const BLUE = 0x0000ff;

declare global {
  /** Set by `watchDevice`. */
  var gpuDevice: GPUDevice | undefined;
  var gpuHeld: (() => void)[] | undefined;
}

/** Lets a test reach the device that the page opens, and have its frames stay unfinished while `gpuHeld` is set. */
async function watchDevice(tab: Tab): Promise<void> {
  await tab.page.addInitScript(() => {
    const request = Reflect.get(GPUAdapter.prototype, "requestDevice");
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await request.call(this, descriptor);
      const done = device.queue.onSubmittedWorkDone.bind(device.queue);
      device.queue.onSubmittedWorkDone = async () => {
        await new Promise<void>((resolve) => globalThis.gpuHeld?.push(resolve) ?? resolve());
        return done();
      };
      return (globalThis.gpuDevice = device);
    };
  });
}

/** Waits for the next thing that Molt complains of, which must be the only one. */
async function complaint(tab: Tab): Promise<string> {
  await expect.poll(() => tab.complaints.length, { intervals: [25] }).toBeGreaterThan(0);
  await nextUpdates(tab);
  expect(tab.complaints).toHaveLength(1);
  return tab.complaints.pop() ?? "";
}

/** An edit of nothing is taken in by the next frame, so this waits for a few, even in a paused game. */
async function nextUpdates(tab: Tab): Promise<void> {
  await tab.page.evaluate(async () => {
    for (let i = 0; i < 5; ++i) await globalThis.moltPlayer?.edit(new Map());
  });
}

const paint = (color: string) =>
  `// One colour.\n@fragment fn main() -> @location(0) vec4f {\n  return ${color};\n}\n`;

const EVERYTHING: Files = {
  "main.lua": `
    local gfx, gfx3d, gpu, term = molt.gfx, molt.gfx3d, molt.gpu, molt.term
    local game = { width = 320, height = 180 }
    local invert, shade, fill = gpu.shader("invert.wgsl"), gpu.shader("shade.wgsl"), gpu.shader("fill.wgsl")
    local computed = gpu.target("computed", { width = 8, height = 8, storage = true })
    local drawn = gpu.target("drawn", { width = 8, height = 8, samples = 4, mipmaps = true })
    local world

    function game.init()
      world = gfx3d.node()
      gfx3d.node({ parent = world, mesh = gfx3d.plane({ size = 4 }), color = 0x608050 })
      gfx3d.node({ parent = world, mesh = gfx3d.box(), color = 0xffc860, position = { 0, 0.5, 0 } })
    end

    function game.draw()
      print("frame " .. molt.frame())
      gpu.pass({ clear = { 1e30, 0.5, 0, 1e30 } }, function() end) -- premultiplied, this is infinite
      gfx3d.draw(world, { camera = { position = { 3, 3, 5 }, target = { 0, 0, 0 } }, background = 0x203050 })
      gfx.rect(0, 0, 20, 20, 0x804020)
      gfx.rect(20, 0, 20, 20, 0x000000)
      gfx.rect(20, 0, 20, 20, "#ff000080")
      gfx.effect(invert, nil, function() gfx.rect(40, 0, 20, 20, 0x804020) end)
      gpu.dispatch(fill, { groups = 1, bind = { picture = computed } })
      gfx.sprite(computed, 70, 10)
      gpu.pass({ target = drawn, depth = true }, function()
        gpu.draw(shade, { bind = { picture = computed, smooth_sampler = gpu.sampler({ anisotropy = 8 }) } })
      end)
      gfx.sprite(drawn, 90, 10)
      gfx.text("Molt", 240, 4)
      local _, rows = term.size()
      term.box(0, rows - 3, 10, 3, { border = "rounded", title = "Grid", background = 0x0000ff })
    end

    return game`,
  "invert.wgsl": `
    var picture: texture_2d<f32>;
    var picture_sampler: sampler;
    @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
      if uv.y > 0.5 { return vec4f(0); }
      let color = textureSample(picture, picture_sampler, uv);
      return vec4f(1 - color.rgb, color.a);
    }`,
  "fill.wgsl": `
    var picture: texture_storage_2d<rgba8unorm, write>;
    @compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {
      textureStore(picture, id.xy, vec4f(0.2, 0.4, 0.6, 1));
    }`,
  "shade.wgsl": `
    var picture: texture_2d<f32>;
    var smooth_sampler: sampler;
    @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
      return textureSample(picture, smooth_sampler, uv).bgra;
    }`,
};

test("2D, text, cells, effects, passes, compute and 3D look as they do natively", async ({
  game,
  play,
  tab,
}) => {
  await tab.page.addInitScript(() => {
    const Suspending = Reflect.get(WebAssembly, "Suspending") as new (wait: unknown) => object;
    const logging = new Proxy(Suspending, {
      construct: (_, [wait]: [(...args: unknown[]) => unknown]) =>
        new Suspending((...args: unknown[]) => {
          console.log("wait");
          return wait(...args);
        }),
    });
    Reflect.set(WebAssembly, "Suspending", logging);
  });
  await play(EVERYTHING, { frames: 3 });
  // Only the first frame has anything to wait for.
  expect((await tab.ended()).slice(-3)).toEqual(["wait", "frame 2", "frame 3"]);
  const picture = await tab.picture();
  picture.expectPixel(10, 10, 0x804020, 0);
  picture.expectPixel(30, 10, 0x800000, 1);
  picture.expectPixel(50, 10, 0x7fbfdf, 1);
  picture.expectPixel(72, 12, 0x336699, 1);
  picture.expectPixel(92, 12, 0x996633, 1);
  const native = path.join(game.base, "native.png");
  await game.runNatively(3, "--capture", native);
  expect(picture.differenceFrom(Picture.load(native), 8)).toBeLessThan(0.01);
});

test("the canvas follows its size, is opaque, and frees the old size's textures", async ({ play }) => {
  const tab = await play(`
    local game = { width = 100, height = 100 }
    function game.draw()
      molt.gfx.clear(0x00ff00)
      molt.gfx.blend("replace")
      molt.gfx.rect(0, 0, 20, 20, "#00000000")
      print("size", molt.stats().gpu.textures, molt.gpu.size())
    end
    return game`);
  await tab.page.addStyleTag({ content: "html, body, canvas { background: red !important }" });
  const textures = (await tab.line(/^size\t[1-9]\d*\t180\t180$/)).split("\t")[1] ?? "";
  const wide = await tab.waitForPixel(160, 90, GREEN, 0);
  expect([wide.count(GREEN, 0), wide.count(RED, 100)]).toEqual([180 * 180 - 36 * 36, 0]);

  await tab.page.setViewportSize({ width: 100, height: 200 });
  await tab.line(`size\t${textures}\t100\t100`);
  await expect.poll(async () => (await tab.picture()).count(GREEN, 0)).toBe(100 * 100 - 20 * 20);
  expect(tab.complaints).toEqual([]);
});

/** Expressions of the whole number `x`, with operators mixed as C allows and WGSL's standard doesn't. */
function mixedExpressions(count: number, seed: number): string[] {
  let state = seed;
  const pick = (list: string): string => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const items = list.split(" ");
    return items[(state >>> 16) % items.length] ?? "";
  };
  const term = () => `${pick("x ~x (x^x>>3u) vec2<u32>(x,7u).y*x")}${pick("+0u +5u *3u")}`;
  const number = () =>
    `${term()} ${pick("& | ^ +")} ${term()} ${pick(">> <<")} ${pick("1u 2u+x%3u")} ${pick("& | ^")} ${term()}`;
  const truth = () => `${term()} ${pick(">> <<")} 1u ${pick(">= == != <=")} ${term()}`;
  return Array.from({ length: count }, (_, i) =>
    i % 2 ? number() : `u32(${truth()} ${pick("&& ||")} ${truth()} ${pick("&& ||")} ${truth()})`,
  );
}

test("WGSL that only the native compiler lets pass gives the same results", async ({ game, play }) => {
  const expressions = mixedExpressions(60, 1);
  const tab = await play(
    {
      "main.lua": `
        local gpu = molt.gpu
        local game = { width = 320, height = 180 }
        local results = gpu.buffer("results", ${expressions.length * 4}, { format = "u32" })
        function game.main()
          gpu.dispatch(gpu.shader("mixed.wgsl"), { groups = 1, bind = { results = results, x = 123456789 } })
          print(table.concat(gpu.read(results):wait():numbers(), " "))
          molt.wait(1)
        end
        function game.draw()
          local depths = gpu.target("depths", { width = 1, height = 1, format = "depth" })
          gpu.pass({ depth = depths, clear_depth = 1, target = gpu.target("unused", { width = 1, height = 1 }) }, function() end)
          gpu.draw(gpu.shader("flat.wgsl"), { count = 3, bind = { depths = depths } })
        end
        return game`,
      "mixed.wgsl": `
        var<uniform> x: u32;
        var<storage, read_write> results: array<u32>;
        @compute @workgroup_size(1) fn main() {
          ${expressions.map((expression, i) => `results[${i}] ^= ${expression};`).join("\n          ")}
        }`,
      "flat.wgsl": `
        diagnostic(warning, derivative_uniformity);
        var depths: texture_depth_2d;
        var depths_sampler: sampler;
        struct Corner { @builtin(position) place: vec4f, @location(0) green: u32 }
        @vertex fn corner(@builtin(vertex_index) i: u32) -> Corner {
          return Corner(vec4f(f32(i << 2 & 4) - 1, f32(i & 2) * 2 - 1, 0, 1), 1);
        }
        @fragment fn main(in: Corner) -> @location(0) vec4f {
          if in.place.x < 100 { return vec4f(0, f32(in.green), 0, 1); }
          return vec4f(0, 0, dpdx(in.place.x) * textureSample(depths, depths_sampler, vec2f()), 1);
        }`,
    },
    { frames: 3 },
  );
  const printed = await tab.ended();
  expect(new Set(printed[0]?.split(" ")).size).toBeGreaterThan(20);
  expect(printed).toEqual(await game.runNatively(3));
  const picture = await tab.picture();
  picture.expectPixel(50, 90, GREEN);
  picture.expectPixel(200, 90, BLUE);
});

test("random calls leave the browser nothing to refuse", async ({ game, play }) => {
  cpSync(path.join(ROOT, "tests/fuzz_gpu"), game.folder, { recursive: true });
  const tab = await play({}, { frames: 12, seed: "0" });
  expect(await tab.ended()).toHaveLength(17);
});

test("a call with a broken shader or with GLSL fails, and the game can catch that", async ({ play }) => {
  // Packing would refuse these.
  const tab = await play("return {}", { watch: true });
  await tab.started();
  await tab.edit({ "a.frag": "void main() { gl_FragColor = vec4(1); }" });
  await tab.edit({ "b.wgsl": paint("nothing") });
  await tab.edit({ "c.wgsl": "\n@compute @workgroup_size(4096) fn main() {}" });
  await tab.edit({
    "main.lua": `for _, path in ipairs({ "a.frag", "b.wgsl", "c.wgsl" }) do print(pcall(molt.gpu.shader, path)) end
     return {}`,
  });
  expect(await tab.line("false")).toContain("a.frag: GLSL doesn't work in a browser");
  expect(await tab.line("false")).toMatch(/b\.wgsl:3: .*nothing/);
  expect(await tab.line("false")).toMatch(/c\.wgsl:2: the back end "webgpu" refuses this shader: .*4096/);
  expect(tab.complaints).toEqual([]);
});

withAndWithoutJspi((jspi) => {
  test("a broken edit keeps the old shader, and a broken new one pauses until it is mended", async ({
    play,
  }) => {
    const main = (shader: string) => `
      local game = { width = 320, height = 180 }
      local updates = 0
      function game.update() updates = updates + 1 end
      function game.reloaded(path) print("reloaded", path, updates) end
      function game.draw() molt.gpu.draw(molt.gpu.shader("${shader}")) end
      return game`;
    const tab = await play(
      {
        "main.lua": main("paint.wgsl"),
        "paint.wgsl": `#include "parts.wgsl"\n${paint("color()")}`,
        "parts.wgsl": "fn color() -> vec4f { return vec4f(1, 0, 0, 1); }",
      },
      { watch: true },
    );
    await tab.waitForPixel(2, 90, RED);

    await tab.edit({ "parts.wgsl": "fn color() -> vec4f {\n  return 1u;\n}" });
    expect(await complaint(tab)).toMatch(/parts\.wgsl:2: .*\n {2}2 \| return 1u;\nThe last good version/);
    (await tab.picture()).expectPixel(2, 177, RED);
    // This one is valid WGSL, of which no pipeline can be made.
    await tab.edit({
      "paint.wgsl": `${paint("vec4f(0, 0, 1, 1)")}@compute @workgroup_size(4096) fn big() {}`,
    });
    expect(await complaint(tab)).toMatch(/paint\.wgsl:5: .*refuses this shader[^]*The last good version/);
    (await tab.picture()).expectPixel(2, 177, RED);
    await tab.edit({ "paint.wgsl": paint("vec4f(0, 1, 0, 1)") });
    expect((await tab.waitForPixel(2, 177, GREEN)).count(GREEN)).toBe(320 * 180);

    await tab.edit({ "new.wgsl": paint("nothing") });
    await tab.edit({ "main.lua": main("new.wgsl") });
    expect(await complaint(tab)).toMatch(/new\.wgsl:3: .*nothing/);
    await tab.edit({ "new.wgsl": paint("vec4f(0, 0, 1, 1)") });
    expect((await tab.waitForPixel(2, 177, BLUE)).count(BLUE)).toBe(320 * 180);

    const counts = tab.printed.map((line) => Number(line.split("\t")[2]));
    expect(counts[0]).toBeGreaterThan(0);
    expect(counts).toEqual([...counts].sort((a, b) => a - b));
    expect(tab.complaints).toEqual([]);
  });

  test("a pipeline that only a browser refuses is an error at the draw's line", async ({ play }) => {
    const tab = await play({
      "main.lua": `
        local gpu = molt.gpu
        local function draw()
          local depths = gpu.target("depths", { format = "depth" })
          gpu.draw(gpu.shader("a.wgsl"), { bind = { depths = depths, how = gpu.sampler({ filter = "linear" }) } })
        end
        return { draw = draw }`,
      "a.wgsl": `
        var depths: texture_depth_2d;
        var how: sampler;
        @fragment fn main() -> @location(0) vec4f { return vec4f(textureSample(depths, how, vec2f())); }`,
    });
    expect(await tab.failure()).toMatch(/main\.lua:4: gpu\.draw: a\.wgsl:3: .*may need a "nearest" sampler/);
  });

  const READER: Files = {
    "main.lua": `
      local gpu = molt.gpu
      local game = { width = 16, height = 9, rate = 600 }
      local total = gpu.buffer("total", { 0 }, { format = "u32" })
      local asked = {}
      function game.init() asked[1] = gpu.read(total) end
      function game.update()
        while asked[1] and asked[1].ready do print(molt.frame(), table.remove(asked, 1):numbers()[1]) end
        gpu.dispatch(gpu.shader("add.wgsl"), { groups = 1, bind = { total = total, amount = molt.frame() } })
        asked[#asked + 1] = gpu.read(total)
        if molt.frame() == 20 then molt.quit() end
      end
      return game`,
    "add.wgsl": `
      var<uniform> amount: u32;
      var<storage, read_write> total: u32;
      @compute @workgroup_size(1) fn main() { total += amount; }`,
  };

  test("readbacks arrive at the updates that they do natively, also in a replay", async ({
    game,
    host,
    play,
  }) => {
    // At this rate, every frame has updates to catch up with.
    const tab = await play(READER);
    const native = await game.runNatively(20, "--record", "run.txt");
    expect(native.at(-1)).toBe("20\t190");
    expect(await tab.ended()).toEqual(native);
    await tab.open(host.url, { replay: readFileSync(path.join(game.base, "run.txt"), "utf8") });
    expect(await tab.ended()).toEqual(native);
  });

  test("no readback is lost when more are asked for than may be under way", async ({ play }) => {
    const tab = await play(`
      local game = { readback_depth = 2 }
      function game.main()
        local buffer, asked, values = molt.gpu.buffer("b", { 0 }, { format = "u32" }), {}, {}
        for i = 1, 5 do
          buffer:write({ i })
          asked[i] = molt.gpu.read(buffer)
        end
        print(asked[1].ready)
        for i, readback in ipairs(asked) do values[i] = readback:wait():numbers()[1] end
        print(table.concat(values, " "))
      end
      return game`);
    expect(await tab.ended()).toEqual([String(jspi), "1 2 3 4 5"]);
  });
});

test("frames wait for a GPU that is behind, a mistake pauses the game, and a lost device ends it", async ({
  play,
  tab,
}) => {
  await watchDevice(tab);
  await play(`return { draw = function() molt.gfx.clear(0x00ff00) print("drawn") end }`, { watch: true });
  await tab.line("drawn");

  const unfinished = await tab.page.evaluate(async () => {
    const held: (() => void)[] = (globalThis.gpuHeld = []);
    for (let i = 0; i < 20 || held.length < 3; ++i) await new Promise(requestAnimationFrame);
    globalThis.gpuHeld = undefined;
    for (const release of held) release();
    return held.length;
  });
  expect(unfinished).toBe(3);
  await nextUpdates(tab);

  await tab.page.evaluate(() => void globalThis.gpuDevice?.createBuffer({ size: 4, usage: 0 }));
  await expect.poll(() => tab.complaints.join("\n")).toContain("the GPU reports: ");

  await tab.page.evaluate(() => globalThis.gpuDevice?.destroy());
  expect(await tab.failure()).toContain("The graphics device was lost");
  expect(await tab.state()).toBe("gpu-lost");
});

test("a browser with WebGPU and no adapter says so", async ({ play, tab }) => {
  await tab.page.addInitScript(() => (GPU.prototype.requestAdapter = () => Promise.resolve(null)));
  await play("return {}");
  expect(await tab.failure()).toContain("no graphics card that it can use");
  expect(await tab.state()).toBe("no-gpu");
});
