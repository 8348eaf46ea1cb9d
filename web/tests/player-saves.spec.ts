// Saves and the data folder, from one visit to the next.

import type { Page } from "@playwright/test";

import { expect, test } from "./support/harness";

function counter(id: string): string {
  return `
    local progress = molt.save.read("progress") or { visits = 0 }
    local function visit()
      progress.visits = progress.visits + 1
      molt.save.write("progress", progress)
      print("visit " .. molt.save.read("progress").visits)
    end
    return { id = "${id}", init = visit, update = function() if molt.input.pressed("space") then visit() end end }`;
}

/** Opens the database as docs/web.md describes it, puts `files` there, and gives all its keys. */
function stored(page: Page, files: Record<string, number[]> = {}, version = 1): Promise<IDBValidKey[]> {
  return page.evaluate(
    ([given, wanted]) =>
      new Promise<IDBValidKey[]>((resolve) => {
        const request = indexedDB.open("molt-saves", wanted);
        request.onupgradeneeded = ({ oldVersion }) =>
          oldVersion === 0 && request.result.createObjectStore("files");
        request.onsuccess = () => {
          const transaction = request.result.transaction("files", "readwrite");
          const store = transaction.objectStore("files");
          for (const [path, bytes] of Object.entries(given)) store.put(new Uint8Array(bytes), path);
          const keys = store.getAllKeys();
          transaction.oncomplete = () => {
            request.result.close();
            resolve(keys.result);
          };
        };
      }),
    [files, version] as const,
  );
}

test("saves and written files last, and so does what the game's quit writes", async ({ play, page }) => {
  const tab = await play(`
    local function read(path)
      local file = io.open(path)
      return file and file:read("a")
    end
    local function write(path, text) io.open(path, "w"):write(text):close() end
    local game = { id = "keeper" }
    function game.init()
      local save = molt.save.read("slot")
      print("found", save and save.big, molt.save.read("doomed"), read("notes/a.txt"), read("old"), read("bye"))
      if save then return end
      molt.save.write("slot", { big = math.maxinteger })
      molt.save.write("doomed", {})
      write("old", "\\0é")
    end
    function game.update()
      if not molt.input.pressed("space") then return end
      molt.save.delete("doomed")
      os.rename("old", "notes/a.txt")
      io.open("notes/a.txt", "w"):write("one"):close()
      io.open("notes/a.txt", "a"):write(" two"):close()
    end
    function game.quit() write("bye", "farewell") end
    return game`);
  expect(await tab.line()).toBe("found\tnil\tnil\tnil\tnil\tnil");
  const saves = ["keeper/saves/doomed.save", "keeper/saves/slot.save"];
  await expect.poll(() => stored(page)).toEqual(["keeper/old", ...saves]);
  await page.keyboard.press("Space");
  await expect.poll(() => stored(page)).toEqual(["keeper/notes/a.txt", saves[1]]);

  await tab.reload();
  expect(await tab.line()).toBe("found\t9223372036854775807\tnil\tone two\tnil\tfarewell");
  expect(tab.complaints).toEqual([]);
});

test("a frame that waits for the GPU is still stored whole", async ({ play, page }) => {
  // The store finishes with the first save just as the engine starts to wait.
  await page.addInitScript(() => {
    const waiting = new Promise<void>((resolve) => {
      const create = Reflect.get(GPUDevice.prototype, "createShaderModule");
      GPUDevice.prototype.createShaderModule = function (this: GPUDevice, descriptor) {
        if (descriptor.code.includes("slow_shader")) resolve();
        return create.call(this, descriptor);
      };
    });
    const commit = Reflect.get(IDBTransaction.prototype, "commit");
    IDBTransaction.prototype.commit = function (this: IDBTransaction) {
      const done = this.oncomplete?.bind(this);
      this.oncomplete = (event) => void waiting.then(() => void done?.(event));
      console.log("commit");
      commit.call(this);
    };
  });
  const tab = await play({
    "a.wgsl": "@fragment fn slow_shader() -> @location(0) vec4f { return vec4f(1); }",
    "main.lua": `
      return { id = "g", init = function() molt.save.write("a", {}) end, update = function()
        if not molt.input.pressed("space") then return end
        molt.save.write("b", {})
        molt.gpu.shader("a.wgsl")
        molt.save.write("c", {})
        print("written")
      end }`,
  });
  await tab.line("commit");
  expect(await stored(page)).toHaveLength(1);
  await page.keyboard.press("Space");
  await expect.poll(() => stored(page)).toHaveLength(3);
  await expect.poll(() => tab.printed).toEqual(["commit", "written", "commit"]);
});

test("a store in format 1 is read by the game's id, and a newer one is left alone", async ({
  game,
  host,
  tab,
}) => {
  // What `molt.save.write("progress", { visits = 41 })` stored in that format.
  const sample = [...Buffer.from("6d6f6c742d7361766520310a05000104067669736974730252f210d8c6", "hex")];
  game.write(counter("mine"));
  await game.pack();
  await tab.page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await tab.page.goto(`${host.url}blank`);
  await stored(tab.page, { "mine/saves/progress.save": sample, "other/saves/progress.save": [1, 2, 3] });
  await tab.open(host.url);
  expect(await tab.line()).toBe("visit 42");
  expect(tab.complaints).toEqual([]);

  await stored(tab.page, {}, 2);
  await tab.reload();
  expect(await tab.line()).toBe("visit 1");
  await expect(tab.page.getByRole("status")).toContainText("stored by a newer Molt");
});

test("a full store is reported, and takes the save once there is room", async ({ play, page }) => {
  await page.addInitScript(() => {
    const put = Reflect.get(IDBObjectStore.prototype, "put");
    IDBObjectStore.prototype.put = function (this: IDBObjectStore, ...args) {
      if (!("roomy" in globalThis)) throw new DOMException("", "QuotaExceededError");
      return put.apply(this, args);
    };
  });
  const tab = await play(counter("full"));
  expect(await tab.line()).toBe("visit 1");
  await expect(page.getByRole("status")).toContainText("wasn't stored: the browser has no more room");
  await page.getByRole("button", { name: "OK" }).click();
  await expect(page.getByRole("status")).toBeHidden();
  expect(await stored(page)).toEqual([]);

  await page.evaluate(() => Object.assign(globalThis, { roomy: true }));
  await page.keyboard.press("Space");
  expect(await tab.line()).toBe("visit 2");
  await expect.poll(() => stored(page)).toEqual(["full/saves/progress.save"]);
});

test("in another site's frame, blocked storage is told of only once the game saves", async ({
  game,
  host,
  page,
}) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("The user denied permission to access the database.", "UnknownError");
    };
  });
  game.write(counter("framed").replace("init = visit, ", ""));
  await game.pack();
  const src = host.url.replace("127.0.0.1", "localhost");
  const frameIn = async (name: string, attributes = "") => {
    game.write({ [`../site/${name}.html`]: `<input autofocus><iframe src="${src}" ${attributes}></iframe>` });
    await page.goto(`${host.url}${name}.html`);
    return page.frameLocator("iframe");
  };
  const frame = await frameIn("plain");
  await expect(frame.locator("body")).toHaveAttribute("data-state", "running");
  await expect(frame.getByRole("status")).toBeHidden();
  await expect(page.locator("input")).toBeFocused();
  await frame.locator("canvas").click();
  await page.keyboard.press("Space");
  await expect(frame.getByRole("status")).toContainText("doesn't let this page store anything");

  const sandboxed = await frameIn("sandboxed", 'sandbox="allow-scripts"');
  await expect(sandboxed.getByRole("alert")).toContainText('needs "allow-same-origin"');
});

test("where storage is blocked, saves last until the page is closed", async ({ play, page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  const tab = await play(counter("blocked"));
  expect(await tab.line()).toBe("visit 1");
  await expect(page.getByRole("status")).toContainText("doesn't let this page store anything");
  await page.evaluate(() => moltPlayer?.restart());
  expect(await tab.line()).toBe("visit 2");
});
