// The playground's site, built once for all its specs and served from a sub-path, and a visitor's hands on it.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

import type { Frame, Locator, Page } from "@playwright/test";

import { encodeShare } from "../../playground/project/share";
import { expect, type Files, Host, Picture, ROOT, test as base } from "./harness";

export class Visitor {
  /** Exceptions that nothing caught, in the page or its frame. */
  readonly uncaught: string[] = [];
  readonly editor: Locator;
  readonly log: Locator;
  readonly dialog: Locator;
  readonly screen: Locator;

  constructor(
    readonly page: Page,
    readonly site: Host,
  ) {
    this.editor = page.locator(".cm-content");
    this.log = page.getByRole("log");
    this.dialog = page.getByRole("dialog").last();
    this.screen = page.locator("#screen");
    page.on("pageerror", (error) => this.uncaught.push(error.stack ?? error.message));
  }

  async linkTo(files: Files, title = "Test"): Promise<string> {
    const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)] as const);
    return `${this.site.url}#share=${await encodeShare({ title, files: new Map(entries) })}`;
  }

  /** Loads the page afresh, and waits for its files. */
  async open(url = this.site.url): Promise<void> {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(url);
    await expect(this.page.getByRole("tab").first()).toBeVisible();
  }

  /** Waits until the page wouldn't warn, since leaving loses a write that is queued behind another. */
  async reloadOnceKept(): Promise<void> {
    await this.page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await this.page.reload();
  }

  /** Opens a link to these files, and waits for their game's first frame. */
  async play(files: Files): Promise<void> {
    await this.open(await this.linkTo(files));
    await this.expectState("running");
  }

  /** Without the engine, which is most of the cost of a page whose game doesn't matter. */
  async withholdEngine(): Promise<void> {
    await this.page.context().route("**/full-*", (route) => route.fulfill({ status: 503 }));
  }

  async expectState(state: string): Promise<void> {
    const pane = this.page.locator("#game");
    const wanted = async () => {
      const found = await pane.getAttribute("data-state");
      return found === state ? found : `${found ?? ""}: ${await pane.innerText()}`;
    };
    await expect.poll(wanted, { intervals: [50] }).toBe(state);
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async showFile(name: string): Promise<void> {
    await this.page.getByRole("tab", { name, exact: true }).click();
  }

  async choose(title: string): Promise<void> {
    await this.page.locator("#choose").click();
    const heading = this.page.locator("h4, b").filter({ hasText: new RegExp(`^\\W*${title}( edited)?$`) });
    await this.dialog.getByRole("link").filter({ has: heading }).click();
    await expect(this.page.locator("#title")).toHaveText(title);
  }

  /** Selects `old` with the keys, on the first line that has it, and replaces it in one edit. */
  async retype(old: string, text: string): Promise<void> {
    const { keyboard } = this.page;
    const lines = await this.editor.locator(".cm-line").allTextContents();
    const row = lines.findIndex((line) => line.includes(old));
    const column = lines[row]?.indexOf(old) ?? -1;
    expect(column, `"${old}" in the editor`).not.toBe(-1);
    await this.editor.focus();
    // "Go to line", which counts the same however lines are wrapped.
    await keyboard.press("Control+Alt+g");
    await keyboard.press("Control+a");
    await keyboard.insertText(`${row + 1}:${column}`);
    await keyboard.press("Enter");
    await expect(this.editor).toBeFocused();
    for (let left = old.length; left > 0; left--) await keyboard.press("Shift+ArrowRight");
    await keyboard.insertText(text);
  }

  picture(): Promise<Picture> {
    return Picture.of(this.screen);
  }

  /** Waits for a colour at a place in the game's frame, which is given from 0 to 1 each way. */
  async expectColor(x: number, y: number, color: number): Promise<void> {
    const found = async () => {
      const picture = await this.picture();
      return picture.describe(x * picture.width, y * picture.height, color, 2);
    };
    await expect.poll(found, { intervals: [100] }).toBe(`#${color.toString(16).padStart(6, "0")}`);
  }

  /** The text of each line that is marked as an error. */
  marked(): Locator {
    return this.editor.locator(".cm-line", { has: this.page.locator(".cm-lintRange-error") });
  }

  frame(): Frame {
    const [frame] = this.page.mainFrame().childFrames();
    if (!frame) throw new Error("the page has no frame");
    return frame;
  }
}

export const test = base.extend<{ visitor: Visitor }, { site: Host }>({
  viewport: { width: 820, height: 480 },

  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to see what a fixture needs
    async ({}, use) => {
      const folder = mkdtempSync(path.join(tmpdir(), "molt-playground-"));
      const words = ["node_modules/vite/bin/vite.js", "build", "playground", "--outDir", folder];
      await promisify(execFile)(process.execPath, words, { cwd: path.join(ROOT, "web") });
      const host = await Host.start(folder);
      await use(host);
      await host.stop();
      rmSync(folder, { recursive: true, force: true });
    },
    { scope: "worker", timeout: 600_000 },
  ],

  visitor: async ({ page, site }, use) => {
    const visitor = new Visitor(page, site);
    await use(visitor);
    expect(visitor.uncaught).toEqual([]);
  },
});
