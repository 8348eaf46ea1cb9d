// The playground's files: keeping, sharing and downloading them, and never losing them unasked.

import { readFileSync } from "node:fs";
import path from "node:path";

import type { Page, Route } from "@playwright/test";
import { unzipSync } from "fflate";

import { expect, type Game, type Host } from "./support/harness";
import { test, Visitor } from "./support/playground";

test.beforeEach(({ visitor }) => visitor.withholdEngine());

function fillStore(): void {
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "QuotaExceededError");
  };
}

/** Loads the page, and holds back its first example until the route is continued. */
async function openSlowly(page: Page, site: Host): Promise<Route> {
  const held = new Promise<Route>((resolve) => void page.route("**/moths-*.zip", resolve));
  await page.goto(site.url);
  return held;
}

async function downloaded(visitor: Visitor, game: Game): Promise<string> {
  const [download] = await Promise.all([visitor.page.waitForEvent("download"), visitor.press("Download")]);
  const file = path.join(game.base, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

test("edits survive a reload and a change of example, until they are discarded", async ({
  visitor,
  page,
}) => {
  await visitor.open();
  await visitor.retype("90", "12");
  await page.reload();
  await expect(visitor.editor).toContainText("MOTHS = 12");

  await visitor.choose("Hello");
  await expect(visitor.editor).toContainText('title = "Hello"');
  await page.goBack();
  await expect(visitor.editor).toContainText("MOTHS = 12");

  await visitor.press("Discard edits");
  await visitor.press("Cancel");
  await expect(visitor.editor).toContainText("MOTHS = 12");
  await visitor.press("Discard edits");
  await visitor.press("Discard");
  await expect(visitor.editor).toContainText("MOTHS = 90");
  await page.reload();
  await expect(visitor.editor).toContainText("MOTHS = 90");
});

test("two tabs on one project keep each other's edits, and discard them together", async ({
  visitor,
  context,
  site,
}) => {
  await visitor.open();
  const other = new Visitor(await context.newPage(), site);
  await other.open();
  await other.editor.press("Control+Home");
  await other.page.keyboard.type("--second\n");
  // The whole line, since a key's edit that came later would start this editor afresh.
  await expect(visitor.editor.locator(".cm-line").first()).toHaveText("--second");
  await visitor.retype("90", "12");
  await expect(other.editor).toContainText("MOTHS = 12");
  await visitor.reloadOnceKept();
  await expect(visitor.editor).toContainText(/--second.*MOTHS = 12/);

  // A question about the project must not outlive it.
  await other.press("Delete file");
  await visitor.press("Discard edits");
  await visitor.press("Discard");
  await expect(other.editor).toContainText("MOTHS = 90");
  await expect(other.page.getByText("Edits kept")).toHaveCount(0);
  await expect(other.dialog).toHaveCount(0);
});

test("the editor takes no typing that it would lose, before its files have come", async ({
  visitor,
  page,
  site,
}) => {
  const route = await openSlowly(page, site);
  await visitor.editor.click();
  await page.keyboard.type("lost");
  await expect(visitor.editor).toHaveText("");
  await route.continue();
  await expect(visitor.editor).toContainText("MOTHS = 90");
  await visitor.retype("90", "12");
  await expect(visitor.editor).toContainText("MOTHS = 12");
});

test("a tab that was slow to open an example gets the edits made meanwhile", async ({
  visitor,
  context,
  site,
}) => {
  await visitor.open();
  const other = await context.newPage();
  const route = await openSlowly(other, site);
  await visitor.retype("90", "12");
  // Only a reload shows that the edit has reached the store.
  await visitor.page.reload();
  await expect(visitor.editor).toContainText("MOTHS = 12");
  await route.continue();
  await expect(other.locator(".cm-content")).toContainText("MOTHS = 12");
});

test("an edit that one tab fails to store isn't called kept in another, which stores it next", async ({
  visitor,
  page,
  context,
  site,
}) => {
  await visitor.open();
  await visitor.retype("90", "12");
  const other = new Visitor(await context.newPage(), site);
  await other.page.addInitScript(fillStore);
  await other.open();
  await other.showFile("wings.json");
  await other.retype("0.70", "0.77");
  await expect(page.getByText("Edits are not being kept")).toBeVisible();
  await visitor.retype("12", "13");
  await expect(other.page.getByText("Edits kept")).toBeVisible();
  await page.reload();
  await visitor.showFile("wings.json");
  await expect(visitor.editor).toContainText("0.77");
});

test("an edit that comes just as the address changes is kept, and doesn't hold the page back", async ({
  visitor,
  page,
}) => {
  await visitor.open();
  await visitor.editor
    .getByLabel("Colour")
    .first()
    .evaluate((swatch: HTMLInputElement) => {
      location.hash = "example=hello";
      swatch.value = "#123456";
      swatch.dispatchEvent(new Event("input"));
    });
  await expect(page.locator("#title")).toHaveText("Hello");
  await expect(page).toHaveURL(/#example=hello$/);
  await visitor.choose("Moths");
  await expect(visitor.editor).toContainText("0x123456");
});

test("examples still open once the store has been taken away", async ({ visitor, page }) => {
  await visitor.open();
  await page.evaluate(
    () =>
      new Promise((resolve) => (indexedDB.deleteDatabase("molt-playground").onsuccess = () => resolve(0))),
  );
  await visitor.choose("Hello");
  await visitor.retype("120", "111");
  await expect(page.getByText("Edits are not being kept")).toBeVisible();
});

test("an edit leaves a file's byte order mark, line ends and letters as they were", async ({
  visitor,
  game,
}) => {
  const files = { "a.lua": "\ufeff-- é\r\nreturn 1\r\n", "é/☃.wgsl": "const é = 1;\n" };
  await visitor.open(await visitor.linkTo(files));
  await visitor.retype("1", "2\n");
  await visitor.showFile("é/☃.wgsl");
  await visitor.retype("1", "2\n");
  const zip = unzipSync(readFileSync(await downloaded(visitor, game)));
  expect(Object.entries(zip).map(([name, bytes]) => [name, Buffer.from(bytes).toString()])).toEqual([
    ["a.lua", "\ufeff-- é\r\nreturn 2\r\n\r\n"],
    ["é/☃.wgsl", "const é = 2\n;\n"],
  ]);
});

test("where nothing can be stored, the page says so and warns before edits go", async ({ visitor, page }) => {
  await page.addInitScript(fillStore);
  await visitor.open();
  await visitor.retype("90", "12");
  await expect(page.getByText("Edits are not being kept")).toBeVisible();

  await page.locator("#choose").click();
  await page.getByRole("link", { name: /^Hello/ }).click();
  await expect(visitor.dialog).toContainText("Throw away your edits?");
  await visitor.press("Cancel");
  await expect(page).toHaveURL(/#example=moths$/);
  await expect(visitor.editor).toContainText("MOTHS = 12");

  const [asked] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(asked.type()).toBe("beforeunload");
  await asked.accept();
});

test("what the first format of the store kept still opens", async ({ visitor, page, site }) => {
  await page.goto(`${site.url}api.html`);
  await page.evaluate(async () => {
    const request = indexedDB.open("molt-playground", 1);
    request.onupgradeneeded = () => {
      const record = {
        id: "0123456789abcdef",
        title: "Old",
        origin: "new",
        saves: "0123456789abcdef",
        changed: 1,
      };
      request.result.createObjectStore("projects", { keyPath: "id" }).put(record);
      const content = new TextEncoder().encode("return { title = 'Old' }");
      request.result.createObjectStore("files").put(content, [record.id, "main.lua"]);
      request.result.createObjectStore("saves");
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  });
  await visitor.open();
  await visitor.choose("Old");
  await expect(visitor.editor).toHaveText("return { title = 'Old' }");
});

test("files are added, renamed and deleted, and a bad name is refused", async ({ visitor, page }) => {
  await visitor.open(await visitor.linkTo({ "main.lua": "return {}" }));
  await visitor.press("New file");
  for (const [name, fault] of [
    ["main.lua", "already a file"],
    ["../up.lua", "can't start or end with a dot"],
    ["main.lua/in.lua", "both a file and a folder"],
    [".molt/game.lua", "Molt's own"],
    ["Main.hx", "Haxe can't be compiled"],
  ] as const) {
    await visitor.dialog.getByRole("textbox").fill(name);
    await page.keyboard.press("Enter");
    await expect(visitor.dialog.getByRole("alert")).toContainText(fault);
  }
  await visitor.dialog.getByRole("textbox").fill("lib/a.lua");
  await page.keyboard.press("Enter");
  await expect(visitor.editor).toBeFocused();
  await page.keyboard.type("return 1");

  await page.getByRole("tab", { name: "lib/a.lua" }).press("F2");
  await page.keyboard.type("b\n");
  await expect(page.getByRole("tab")).toHaveText(["main.lua", "lib/b.lua"]);
  await page.locator("#picker").setInputFiles({ name: "beep.wav", mimeType: "", buffer: Buffer.alloc(2048) });
  await expect(page.locator("#preview")).toContainText("beep.wav · 2 KiB");

  await visitor.reloadOnceKept();
  await expect(page.getByRole("tab")).toHaveText(["main.lua", "beep.wav", "lib/b.lua"]);
  await visitor.showFile("lib/b.lua");
  await expect(visitor.editor).toHaveText("return 1");
  await visitor.press("Delete file");
  await visitor.press("Delete");
  await expect(page.getByRole("tab")).toHaveText(["main.lua", "beep.wav"]);
});

test("a link carries the files, and opening or editing it loses no kept edits", async ({
  visitor,
  page,
  browser,
}) => {
  await visitor.open(`${visitor.site.url}#example=hello`);
  await visitor.retype("120", "111");
  await visitor.press("Share");
  const link = await visitor.dialog.getByRole("textbox").inputValue();
  await page.keyboard.press("Escape");
  await visitor.retype("111", "222");

  const stranger = await browser.newPage();
  await new Visitor(stranger, visitor.site).withholdEngine();
  await stranger.goto(link);
  await expect(stranger.locator(".cm-content")).toContainText("SPEED = 111");
  await stranger.getByRole("tab", { name: "ship.png" }).click();
  await expect(stranger.locator("#preview")).toContainText(/\d+×\d+/);
  await stranger.close();

  await visitor.open(link);
  await visitor.retype("111", "333");
  await expect(page).toHaveURL(/#project=/);
  const copy = page.url();
  for (const [url, speed] of [
    [link, 111],
    [copy, 333],
    [`${visitor.site.url}#example=hello`, 222],
  ] as const) {
    await page.goto(url);
    await expect(visitor.editor).toContainText(`SPEED = ${speed}`);
  }

  await visitor.open(link.slice(0, -20));
  await expect(visitor.dialog).toContainText("The link is damaged");
});

test("a download is a zip of the edited sources, which molt runs", async ({ visitor, game }) => {
  await visitor.open(`${visitor.site.url}#example=hello`);
  await visitor.retype("local SPEED", "print(6 * 7) local SPEED");
  const zip = await downloaded(visitor, game);
  expect(path.basename(zip)).toBe("hello.zip");
  expect(Object.keys(unzipSync(readFileSync(zip))).sort()).toEqual(["main.lua", "ship.png"]);
  expect(await game.molt("run", zip, "--headless", "--frames", "2")).toEqual({
    code: 0,
    stdout: "42\n",
    stderr: "",
  });
});

test("Haxe is read-only and says why, and its download runs", async ({ visitor, page, game }) => {
  await visitor.open(`${visitor.site.url}#example=haxe-triangle`);
  await expect(page.getByRole("tab", { selected: true })).toHaveText("src/Main.hx");
  await expect(page.getByText("its compiler doesn't run in a browser")).toBeVisible();
  await visitor.editor.pressSequentially("zzz");
  await expect(visitor.editor).not.toContainText("zzz");
  await expect(page.getByRole("button", { name: "Delete file" })).toBeDisabled();

  await visitor.showFile("triangle.wgsl");
  await visitor.editor.pressSequentially("// zzz");
  await expect(visitor.editor).toContainText("zzz");
  const zip = await downloaded(visitor, game);
  expect(await game.molt("run", zip, "--headless", "--frames", "2")).toMatchObject({ code: 0, stderr: "" });
});
