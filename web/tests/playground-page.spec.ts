// The playground as a page: help in the editor, the keyboard, the layout, and the rest of the site.

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";

import { expect, ROOT } from "./support/harness";
import { test } from "./support/playground";

test("completion follows an alias, and a hover tells of a call", async ({ visitor, page }) => {
  await visitor.withholdEngine();
  await visitor.open(await visitor.linkTo({ "main.lua": "local g = molt.gfx\n", "ship.png": "" }));
  const offered = page.getByRole("listbox", { name: "Completions" }).locator(".cm-completionLabel");
  await visitor.editor.press("Control+End");
  await page.keyboard.type("g.circ");
  await expect(offered).toHaveText(["circle", "circle_outline"]);
  await expect(page.locator(".api-doc")).toContainText("circle(x, y, radius, color?, opacity?)");
  await expect(async () => {
    // The list ignores a choice in its first moments.
    await offered.first().click();
    await expect(offered).toHaveCount(0, { timeout: 500 });
  }).toPass();
  await page.keyboard.type('(1, 2, 3) g.image("s');
  await expect(offered).toHaveText(["ship.png"]);
  await page.keyboard.press("Escape");
  await expect(visitor.editor).toContainText('g.circle(1, 2, 3) g.image("s")');

  await visitor.editor.getByText("image").hover();
  await expect(page.locator(".cm-tooltip-hover")).toContainText("image(path) → Image");
});

test("Enter after a whole word starts a line, and after part of one completes it", async ({
  visitor,
  page,
}) => {
  await visitor.withholdEngine();
  await page.clock.install();
  await visitor.open(await visitor.linkTo({ "main.lua": "local i, speed\n" }));
  await visitor.editor.press("Control+End");
  for (const [typed, chosen] of [
    ["speed = i", "i"],
    ["do end", "end"],
    ["i = spe", "speed"],
  ] as const) {
    await page.keyboard.type(typed);
    await expect(
      page.getByRole("listbox", { name: "Completions" }).getByRole("option", { selected: true }),
    ).toHaveText(chosen);
    // The list ignores keys in its first moments.
    await page.clock.fastForward(1000);
    await page.keyboard.press("Enter");
  }
  await expect(visitor.editor.locator(".cm-line")).toHaveText([
    "local i, speed",
    "speed = i",
    "do end",
    "i = speed",
  ]);
});

test("a swatch rewrites its colour", async ({ visitor }) => {
  await visitor.withholdEngine();
  await visitor.open(await visitor.linkTo({ "main.lua": 'return { 0x112233, "#44556680", 0x12345678 }' }));
  const swatches = visitor.editor.getByLabel("Colour");
  await expect(swatches).toHaveCount(2);
  await swatches.first().fill("#aabbcc");
  await swatches.last().fill("#ddeeff");
  await expect(visitor.editor).toHaveText('return { 0xaabbcc, "#ddeeff80", 0x12345678 }');
});

test("the keyboard reaches the tabs, the split and the game, and gets out again", async ({
  visitor,
  page,
}) => {
  await visitor.play({
    "main.lua": 'return { update = function() if molt.input.pressed("x") then print("x") end end }',
    "other.lua": "return 2",
  });
  const { keyboard } = page;
  await page.getByRole("tab", { name: "main.lua" }).press("ArrowRight");
  await expect(visitor.editor).toHaveText("return 2");
  await expect(page.getByRole("tab", { name: "other.lua" })).toBeFocused();

  await visitor.editor.press("Escape");
  await keyboard.press("Tab");
  await expect(page.getByRole("separator")).toBeFocused();
  await keyboard.press("ArrowLeft");
  await expect(page.getByRole("separator")).toHaveAttribute("aria-valuenow", "46");

  for (let stops = 0; stops < 3; stops++) await keyboard.press("Tab");
  await expect(async () => {
    await keyboard.press("x");
    await expect(visitor.log).toContainText("x", { timeout: 1000 });
  }).toPass();
  await keyboard.press("Shift+Escape");
  await expect(visitor.editor).toBeFocused();
});

test("the split is dragged and remembered, and a narrow screen stacks the panes", async ({
  visitor,
  page,
}) => {
  await visitor.withholdEngine();
  await visitor.open();
  const box = (id: string) =>
    page.locator(id).evaluate((one) => one.getBoundingClientRect().toJSON() as DOMRect);
  await page.getByRole("separator").hover();
  await page.mouse.down();
  await page.mouse.move(600, 250, { steps: 3 });
  await page.mouse.up();
  await page.reload();
  expect((await box("#split")).left).toBeCloseTo(594, 0);
  expect((await box("#code")).right).toBeLessThan((await box("#screen")).left);

  await page.setViewportSize({ width: 340, height: 700 });
  expect((await box("#screen")).bottom).toBeLessThanOrEqual((await box("#code")).top);
  expect((await box("#screen")).width).toBe(340);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
});

test("a failed download and a missing WebGPU are told, and the editor still works", async ({
  visitor,
  page,
}) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "gpu"));
  await visitor.withholdEngine();
  await visitor.open();
  await expect(page.locator("#cover")).toContainText(/could not be loaded.*503/);
  await page.context().unrouteAll();
  await visitor.press("Start again");
  await expect(page.locator("#cover")).toContainText(/can't run here.*WebGPU/);
  await visitor.retype("90", "12");
  await expect(page.getByText("Edits kept")).toBeVisible();
});

test("the site has its source, its manual and its reference, with no broken link", async ({
  visitor,
  page,
  site,
}) => {
  await visitor.withholdEngine();
  await visitor.open();
  await visitor.press("Install");
  await expect(visitor.dialog).toContainText("scripts/run");
  if (existsSync(path.join(ROOT, ".git"))) {
    const [source] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download the source").click(),
    ]);
    expect(spawnSync("tar", ["tf", await source.path(), "molt/scripts/run"]).status).toBe(0);
  }
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Manual" }).click();
  await page.getByRole("complementary").getByRole("link", { name: "Live reload" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Live reload");
  await page.getByRole("link", { name: "API", exact: true }).click();
  await expect(page).toHaveTitle(/API/);

  const pages = readdirSync(site.folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    /^(manual\/.*|index)\.html$/.test(name),
  );
  const broken = pages.flatMap((name) => {
    const links = readFileSync(path.join(site.folder, name), "utf8").matchAll(
      /(?:href|src)="(?!https?:|#)([^"#]*)/g,
    );
    return [...links]
      .filter(([, link = ""]) => link === "" || !existsSync(path.join(site.folder, name, "..", link)))
      .map(([link]) => `${name}: ${link}`);
  });
  expect(pages.length).toBeGreaterThan(30);
  expect(broken).toEqual([]);
  expect(site.served.filter(({ status, path }) => status === 404 && path !== "/favicon.ico")).toEqual([]);
});

test("scripts/playground refuses a wrong flag, and a folder that holds something else", ({ game }) => {
  const run = (...words: string[]) =>
    spawnSync(path.join(ROOT, "scripts/playground"), words, { encoding: "utf8" });
  game.write("return {}");
  expect(run("--port", "many")).toMatchObject({ status: 2, stderr: expect.stringContaining("usage:") });
  expect(run("-o", game.folder)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("neither empty"),
  });
  expect(readdirSync(game.folder)).toEqual(["main.lua"]);
});
