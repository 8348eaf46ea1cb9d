// Edits typed into the playground reach the running game.

import { PNG } from "pngjs";

import { LISTED } from "../playground/build/examples";
import { expect, withAndWithoutJspi } from "./support/harness";
import { test, type Visitor } from "./support/playground";

/** A triangle over the lower left of a blue ground. Space counts, and each count adds a white bar at the top. */
const GAME = {
  "main.lua": `local gfx, gpu = molt.gfx, molt.gpu
local game = { aspect = "adaptive" }
local GROUND = 0x000080
local count = 0
function game.update()
  if molt.input.pressed("space") then count = count + 1 end
end
function game.draw()
  gfx.clear(GROUND)
  local corners = gpu.buffer("c", molt.files.data("corners.json"))
  gpu.draw(gpu.shader("paint.wgsl"), { vertices = corners })
  gfx.rect(0, 0, count * gfx.size() / 4, 30)
end
return game
`,
  "paint.wgsl": `@vertex fn place(@location(0) at: vec2f) -> @builtin(position) vec4f {
    return vec4f(at, 0, 1);
}
@fragment fn paint() -> @location(0) vec4f {
    return vec4f(1, 0, 0, 1);
}
`,
  "corners.json": "[[-1, -1], [0.0, -1], [-1, 1]]",
};

// Clear of the engine's own notices, which lie along the bottom.
const INSIDE = [0.1, 0.35] as const;
const OUTSIDE = [0.6, 0.35] as const;

async function countToTwo(visitor: Visitor): Promise<void> {
  // The frame is another process, so clicks find it, and keys follow, only after a moment.
  await expect(async () => {
    await visitor.screen.click();
    await expect(visitor.page.locator("iframe")).toBeFocused({ timeout: 2000 });
  }).toPass();
  await expect(visitor.frame().getByRole("textbox")).toBeFocused();
  for (const x of [0.2, 0.45]) {
    await visitor.page.keyboard.press("Space");
    await visitor.expectColor(x, 0.05, 0xffffff);
  }
}

async function expectCountOfTwo(visitor: Visitor, ground: number): Promise<void> {
  await visitor.expectColor(0.45, 0.05, 0xffffff);
  await visitor.expectColor(0.6, 0.05, ground);
}

test("the first picture is the moth, whose colour follows an edit", async ({ visitor }) => {
  await visitor.open();
  await visitor.expectState("running");
  const share = async (color: number) => {
    const picture = await visitor.picture();
    return picture.count(color) / (picture.width * picture.height);
  };
  // The rims of its wings, however far they are spread.
  await expect.poll(() => share(0xffc857)).toBeGreaterThan(0.005);
  await visitor.retype("ffc857", "00ff00");
  await expect.poll(() => share(0x00ff00)).toBeGreaterThan(0.005);
  expect(await share(0xffc857)).toBe(0);
});

test("edits to a shader, to Lua and to vertex data show, and a count lives through them", async ({
  visitor,
}) => {
  await visitor.play(GAME);
  await visitor.expectColor(...INSIDE, 0xff0000);
  await visitor.expectColor(...OUTSIDE, 0x000080);
  await countToTwo(visitor);

  await visitor.retype("000080", "008000");
  await visitor.expectColor(...OUTSIDE, 0x008000);
  await visitor.showFile("paint.wgsl");
  await visitor.retype("1, 0, 0", "1, 1, 0");
  await visitor.expectColor(...INSIDE, 0xffff00);
  await visitor.showFile("corners.json");
  await visitor.retype("0.0", "4.0");
  await visitor.expectColor(...OUTSIDE, 0xffff00);
  await expectCountOfTwo(visitor, 0x008000);

  await visitor.press("Restart");
  await visitor.expectColor(0.45, 0.05, 0x008000);
});

withAndWithoutJspi(() => {
  test("a broken edit keeps the picture and is marked at its line, and the next fixes it", async ({
    visitor,
  }) => {
    await visitor.play(GAME);
    await countToTwo(visitor);
    for (const [file, good, bad, mended, line, inside, outside] of [
      [
        "paint.wgsl",
        "1, 0, 0,",
        "1, oops, 0,",
        "1, 0, 1,",
        "return vec4f(1, oops, 0, 1);",
        0xff00ff,
        0x000080,
      ],
      ["main.lua", "0x000080", "= 1", "0x008080", "local GROUND = = 1", 0xff00ff, 0x008080],
    ] as const) {
      await visitor.showFile(file);
      const before = await visitor.picture();
      await visitor.retype(good, bad);
      await expect(visitor.marked()).toHaveText([line]);
      await visitor.expectState("broken");
      for (const [x, y] of [INSIDE, OUTSIDE])
        await visitor.expectColor(x, y, before.pixel(x * before.width, y * before.height));
      await expect(visitor.page.getByRole("status", { name: "Problems" })).toContainText(file);

      await visitor.retype(bad, mended);
      await visitor.expectColor(...INSIDE, inside);
      await visitor.expectColor(...OUTSIDE, outside);
      await expect(visitor.marked()).toHaveCount(0);
      await visitor.expectState("running");
    }
    await expectCountOfTwo(visitor, 0x008080);
  });
});

test("an error pauses the game, its message leads to the line, and a fix resumes it", async ({ visitor }) => {
  await visitor.play(GAME);
  await countToTwo(visitor);
  await visitor.retype("clear", "claer");
  await visitor.page.keyboard.press("Escape");
  await visitor.showFile("corners.json");
  await visitor.expectState("paused");
  await visitor.page.getByRole("button", { name: /^main\.lua:9:/ }).click();
  await expect(visitor.marked()).toHaveText(["gfx.claer(GROUND)"]);
  await expect(visitor.page.locator(".cm-activeLine")).toHaveText("gfx.claer(GROUND)");
  await visitor.retype("claer", "clear");
  await visitor.expectState("running");
  await expectCountOfTwo(visitor, 0x000080);
});

test("a game that is broken from the start runs once it is mended, and is listed by its title", async ({
  visitor,
  page,
}) => {
  await visitor.open(
    await visitor.linkTo({
      ...GAME,
      "main.lua": GAME["main.lua"].replace("= 0\n", "= = 0\n").replace("aspect", 'title = "Mended", aspect'),
    }),
  );
  await expect(visitor.marked()).toHaveText(["local count = = 0"]);
  await visitor.retype("= = ", "= ");
  await visitor.expectColor(...INSIDE, 0xff0000);
  await expect(page.locator("#title")).toHaveText("Mended");
  await page.locator("#choose").click();
  await expect(visitor.dialog.locator(".projects b")).toHaveText(["+ New game", "Mended"]);
});

test("an edit is sent 300 ms after the last key, and no sooner", async ({ visitor, page }) => {
  await page.clock.install();
  await page.addInitScript(() => {
    // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its port below
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (message: { type?: string } | null) {
      if (message?.type === "edit") document.body.dataset.edits = `${document.body.dataset.edits ?? ""}|`;
      post.call(this, message);
    };
  });
  await visitor.play(GAME);
  await visitor.editor.focus();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  for (const key of "-- ") {
    await page.keyboard.type(key);
    await page.clock.runFor(299);
  }
  expect(await page.locator("body").getAttribute("data-edits")).toBeNull();
  await page.clock.runFor(1);
  expect(await page.locator("body").getAttribute("data-edits")).toBe("|");
});

test("a Slang edit is compiled in the page, and a broken one is marked", async ({ visitor }) => {
  await visitor.play({
    "main.lua": `return { aspect = "adaptive", draw = function() molt.gpu.draw(molt.gpu.shader("fill.slang"), {}) end }`,
    "fill.slang": `[shader("fragment")]
float4 fill() : SV_Target {
    return float4(0, 1, 0, 1);
}
`,
  });
  await visitor.expectColor(...INSIDE, 0x00ff00);
  await visitor.showFile("fill.slang");
  await visitor.retype("0, 1, 0", "oops, 1, 1");
  await expect(visitor.marked()).toHaveText(["return float4(oops, 1, 1, 1);"]);
  await visitor.expectColor(...INSIDE, 0x00ff00);
  await visitor.retype("oops", "0");
  await visitor.expectColor(...INSIDE, 0x00ffff);
  await expect(visitor.marked()).toHaveCount(0);
});

test("a dropped image replaces the one of its name, in the game and the preview", async ({
  visitor,
  page,
}) => {
  const dot = (...rgb: number[]) =>
    PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([...rgb, 255]) }));
  await visitor.play({
    "main.lua": `return { draw = function() molt.gfx.sprite(molt.gfx.image("art/dot.png"), 320, 180, 0, 600, 600) end }`,
    "art/dot.png": dot(255, 0, 0),
  });
  await visitor.expectColor(0.5, 0.5, 0xff0000);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "dot.png"));
      return transfer;
    },
    [...dot(0, 0, 255)],
  );
  await visitor.editor.dispatchEvent("drop", { dataTransfer });
  await expect(visitor.dialog).toContainText("Replace art/dot.png?");
  await visitor.press("Replace");
  await visitor.expectColor(0.5, 0.5, 0x0000ff);
  await expect(page.locator("#preview")).toContainText("1×1");
});

test("every listed example starts without an error, and draws", async ({ visitor, page, site }) => {
  // A small game is cheaper to draw.
  await page.setViewportSize({ width: 320, height: 360 });
  const from = site.served.length;
  const games = [["new", "My game"], ...LISTED.map(([name, title]) => [`example=${name}`, title])];
  for (const [fragment = "", title = ""] of games)
    await test.step(title, async () => {
      await page.goto(`${site.url}#${fragment}`);
      await expect(page.locator("#title")).toHaveText(title);
      await visitor.expectState("running");
      await expect
        .poll(async () => {
          const picture = await visitor.picture();
          return picture.count(0x000000) / (picture.width * picture.height);
        })
        .toBeLessThan(0.9);
      await expect(visitor.log.locator(".warning, .error")).toHaveCount(0);
      await expect(page.locator("#game")).toHaveAttribute("data-state", "running");
    });
  await page.locator("#choose").click();
  await expect(visitor.dialog.locator("h4")).toHaveText(LISTED.map(([, title]) => title));

  // The engine was fetched once, each example when it was opened, and the Slang compiler never.
  const fetched = (part: string) => site.served.slice(from).filter(({ path }) => path.includes(part)).length;
  expect([fetched("full-"), fetched(".zip"), fetched("slang")]).toEqual([1, LISTED.length, 0]);
});

test("a link to a game with a model carries what was prepared for it", async ({ visitor, page, site }) => {
  await page.setViewportSize({ width: 320, height: 360 });
  await visitor.withholdEngine();
  await visitor.open(`${site.url}#example=diorama`);
  await visitor.press("Share");
  await page.context().unrouteAll();
  await visitor.open(await visitor.dialog.getByRole("textbox").inputValue());
  await visitor.expectState("running");
  await expect(visitor.log.locator(".warning, .error")).toHaveCount(0);
});
