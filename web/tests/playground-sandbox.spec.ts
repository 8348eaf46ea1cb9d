// A shared game can't reach the page around it, the network, or another game's saves.

import { readdirSync } from "node:fs";
import path from "node:path";

import { expect } from "./support/harness";
import { test } from "./support/playground";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

test("a game's title, prints and errors stay text", async ({ visitor, page }) => {
  const main = `return { title = "${MARKUP}", init = function() print("${MARKUP}") error("${MARKUP}") end }`;
  await visitor.open(await visitor.linkTo({ "main.lua": main }, MARKUP));
  await expect(visitor.log.locator(".print")).toHaveText(MARKUP);
  await expect(page.getByRole("status", { name: "Problems" })).toContainText(MARKUP);
  await expect(page.locator("#title")).toHaveText(MARKUP);
  await visitor.marked().locator(".cm-lintRange-error").first().hover();
  await expect(page.locator(".cm-diagnostic")).toContainText(MARKUP);
  await visitor.editor.press("Enter");
  await page.locator("#choose").click();
  await expect(visitor.dialog).toContainText(MARKUP);
  await expect(page.locator("img[src=x], b:text-is('bold')")).toHaveCount(0);
});

test("the frame has no way to the page, to storage or to a server", async ({ visitor, page, host }) => {
  await visitor.play({ "main.lua": "return {}" });
  const reached = await visitor.frame().evaluate(async (url) => {
    const ways: Record<string, () => unknown> = {
      page: () => parent.document.title,
      address: () => (parent.location.href = url),
      storage: () => localStorage.length,
      database: () => indexedDB.open("molt-playground"),
      cookies: () => document.cookie,
      popup: () => open(url),
      fetch: () => fetch(url, { mode: "no-cors" }),
      image: () => Object.assign(new Image(), { src: url }).decode(),
      script: () => import(url),
    };
    const results = Object.entries(ways).map(async ([name, way]) => {
      try {
        return (await way()) === null ? [] : [name];
      } catch {
        return [];
      }
    });
    return (await Promise.all(results)).flat();
  }, host.url);
  expect(reached).toEqual([]);

  const refused = page.waitForEvent("console", (message) => message.text().includes("frame-src"));
  await visitor.frame().evaluate((url) => void (location.href = url), host.url);
  await refused;
  expect(host.served).toEqual([]);
});

test("the page stands up to whatever the frame sends", async ({ visitor, page }) => {
  await page.addInitScript(() =>
    addEventListener("message", ({ ports }) => Object.assign(window, { port: ports[0] })),
  );
  await visitor.play({ "main.lua": "return {}" });
  const refusals = await visitor.frame().evaluate(async () => {
    const port = Reflect.get(window, "port") as MessagePort;
    const answers: unknown[] = [];
    const answered = new Promise((resolve) =>
      port.addEventListener("message", ({ data }) => answers.push(data) === 2 && resolve(answers)),
    );
    const flood = Array.from({ length: 5000 }, () => ({ level: "print", text: "x" }));
    for (const message of [
      null,
      { type: "log", lines: [{ level: "print bold", text: 1 }] },
      { type: "problems", problems: [{ message: "far", file: "main.lua", line: 1e300 }] },
      { type: "kit", id: 1, name: "../index.html" },
      { type: "save", id: 2, changes: new Map([["big", new Uint8Array(17 << 20)]]) },
      { type: "log", lines: flood },
      { type: "log", lines: [{ level: "error", text: "y".repeat(1e6) }] },
    ])
      port.postMessage(message);
    return answered;
  });
  expect(refusals).toEqual(
    expect.arrayContaining([
      { type: "refusal", id: 1, message: "the web kit has no ../index.html" },
      { type: "refusal", id: 2, message: "The files can hold at most 16 MiB." },
    ]),
  );
  await expect(visitor.log.locator(".error")).toHaveText(`${"y".repeat(3999)}…`);
  await expect(visitor.log.locator("div")).toHaveCount(500);
  await expect(visitor.marked()).toHaveText(["return {}"]);
});

test("the frame's page does nothing outside a sandbox", async ({ page, site }) => {
  const frame = readdirSync(path.join(site.folder, "assets")).find((name) => name.startsWith("frame-"));
  await page.goto(`${site.url}assets/${frame ?? ""}`);
  const listens = await page.evaluate(async () => {
    const taken = new Promise<boolean>((resolve) =>
      addEventListener("message", ({ ports }) => resolve(ports[0]?.onmessage !== null)),
    );
    postMessage("connect", "*", [new MessageChannel().port2]);
    return taken;
  });
  expect(listens).toBe(false);
});

test("saves last, and a game with another's id doesn't get them", async ({ visitor, page }) => {
  const main = `return { id = "same", init = function()
    local visits = (molt.save.read("visits") or { count = 0 }).count + 1
    molt.save.write("visits", { count = visits })
    print("visit " .. visits)
  end }`;
  const stored = () =>
    page.evaluate(async () => {
      const done = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("molt-playground"));
      return done(database.transaction("saves").objectStore("saves").count());
    });
  await visitor.play({ "main.lua": main });
  await expect(visitor.log).toHaveText("visit 1");
  await expect.poll(stored).toBeGreaterThan(0);
  await page.reload();
  await expect(visitor.log).toHaveText("visit 2");

  await visitor.play({ "main.lua": `${main} -- another` });
  await expect(visitor.log).toHaveText("visit 1");

  await visitor.play({ "main.lua": main });
  await expect(visitor.log).toHaveText(/visit [23]/);
  await visitor.press("Clear saves");
  await visitor.press("Clear");
  await expect(visitor.log).toHaveText("visit 1");
});
