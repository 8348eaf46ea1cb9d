// The canvas as a game's window.

import { expect, test } from "./support/harness";

test("the canvas follows the page's size and pixel ratio, and full screen", async ({ play, page }) => {
  const tab = await play(`
    local gfx, window = molt.gfx, molt.window
    local game, last = { title = "Tom & <Jerry>", aspect = "adaptive" }, nil
    function game.update()
      local width, height = window.size()
      local now = string.format("window %g %g %g %s", width, height, window.pixel_ratio(), window.fullscreen())
      if now ~= last then print(now) end
      last = now
      if molt.input.pressed("f") then window.set_fullscreen(not window.fullscreen()) end
    end
    function game.draw()
      local width, height = window.size()
      gfx.clear(0x000080)
      gfx.rect(width - 10, height - 10, 10, 10, 0xff0000)
      gfx.rect(20, 0, 1 / window.pixel_ratio(), height, 0xffffff)
    end
    return game`);
  const canvasSize = () => page.locator("canvas").evaluate((c: HTMLCanvasElement) => [c.width, c.height]);
  expect(await tab.line()).toBe("window 320 180 1 false");
  await tab.waitForPixel(315, 175, 0xff0000);
  await expect(page).toHaveTitle("Tom & <Jerry>");

  await page.setViewportSize({ width: 200, height: 240 });
  await tab.line("window 200 240 1 false");
  (await tab.waitForPixel(195, 235, 0xff0000)).expectPixel(185, 235, 0x000080);

  await page.keyboard.press("f");
  await tab.line(/true$/);
  expect(await page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  await page.keyboard.press("F11");
  await tab.line(/false$/);

  // As when the window is dragged to another screen.
  const devtools = await page.context().newCDPSession(page);
  const moveTo = (deviceScaleFactor: number) =>
    devtools.send("Emulation.setDeviceMetricsOverride", {
      width: 200,
      height: 100,
      deviceScaleFactor,
      mobile: false,
    });
  await moveTo(1.5);
  await tab.line("window 200 100 1.5");
  await expect.poll(canvasSize).toEqual([300, 150]);
  await moveTo(3);
  await tab.line("window 200 100 2");
  await expect.poll(canvasSize).toEqual([600, 300]);
  expect(tab.complaints).toEqual([]);
});

test("a game hides the pointer, and sees even the shortest loss of the focus", async ({ play, page }) => {
  const tab = await play(`
    local window, had = molt.window, nil
    return { update = function()
      if window.focused() ~= had then print("focused " .. tostring(window.focused())) end
      had = window.focused()
      window.set_pointer_visible(not had)
    end }`);
  const send = (...types: string[]) =>
    page.evaluate((all) => {
      for (const type of all) dispatchEvent(new Event(type));
    }, types);
  expect(await tab.line()).toBe("focused true");
  await expect(page.locator("canvas")).toHaveCSS("cursor", "none");

  await send("blur");
  expect(await tab.line()).toBe("focused false");
  await expect(page.locator("canvas")).toHaveCSS("cursor", "auto");
  await send("focus");
  expect(await tab.line()).toBe("focused true");

  // As when a tab has been hidden, and had no frames.
  await send("blur", "focus");
  expect([await tab.line(), await tab.line()]).toEqual(["focused false", "focused true"]);
  expect(tab.complaints).toEqual([]);
});

test.describe("at two pixels a point", () => {
  test.use({ deviceScaleFactor: 2 });

  test("a line of one pixel is sharp, and a terminal game's cells are on the canvas", async ({ play }) => {
    const tab = await play(
      `return { host = "terminal", width = 320, height = 180, draw = function()
         molt.gfx.rect(300, 0, 0.5, 180, 0xffffff)
         molt.term.print(0, 0, "    ", { background = 0x00ff00 })
       end }`,
      { frames: 1 },
    );
    await tab.ended();
    const picture = await tab.picture();
    expect([599, 600, 601].map((x) => picture.pixel(x, 200))).toEqual([0x000000, 0xffffff, 0x000000]);
    picture.expectPixel(28, 7, 0x00ff00);
    picture.expectPixel(36, 7, 0x000000);
  });
});
