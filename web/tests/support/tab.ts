// A browser tab that plays a packed game.

import { expect, type Page } from "@playwright/test";

import type { PlayOptions } from "../../player/types";
import { Picture, waitForPixel } from "./picture";

const FAILURES = ["error", "no-gpu", "gpu-lost", "download-failed"];

export class Tab {
  /** What the game has printed since the page was loaded. */
  printed: string[] = [];
  /** The warnings and errors in the console since then, and exceptions that nothing caught. */
  complaints: string[] = [];
  private taken = 0;
  private crash: string | undefined;

  constructor(readonly page: Page) {
    page.on("console", (message) => {
      // The browser asks each host for an icon of its own accord.
      if (message.location().url.endsWith("/favicon.ico")) return;
      if (message.type() === "log") this.printed.push(...message.text().split("\n"));
      if (["warning", "error"].includes(message.type())) this.complaints.push(message.text());
    });
    page.on("pageerror", (error) => this.complaints.push(`uncaught: ${error.stack ?? error.message}`));
    page.on("crash", () => (this.crash = "the page crashed"));
  }

  /** Returns once the page has loaded, which is before the game starts. */
  async open(url: string, options: PlayOptions = {}): Promise<void> {
    await this.page.addInitScript((given) => Object.assign(globalThis, { moltOptions: given }), options);
    this.forget();
    await this.page.goto(url);
  }

  async reload(): Promise<void> {
    const url = this.page.url();
    // By way of a blank page, so that no line of the earlier run comes late.
    await this.page.goto("about:blank");
    this.forget();
    await this.page.goto(url);
  }

  /** "loading", "running", "quit", or one of the failures. */
  async state(): Promise<string> {
    return (await this.page.locator("body").getAttribute("data-state")) ?? "loading";
  }

  /** Waits for the next printed line that starts with `wanted`, or matches it. Those before it are passed. */
  async line(wanted: string | RegExp = ""): Promise<string> {
    const matches = (line: string) =>
      typeof wanted === "string" ? line.startsWith(wanted) : wanted.test(line);
    let found: string | undefined;
    await this.waitUntil(`a line with ${String(wanted)}`, () => {
      while (found === undefined && this.taken < this.printed.length) {
        const line = this.printed[this.taken++] ?? "";
        if (matches(line)) found = line;
      }
      return found !== undefined;
    });
    return found ?? "";
  }

  /** Waits for the game to start, or to be over already. */
  async started(): Promise<void> {
    await this.waitUntil("the game to start", (state) => state === "running" || state === "quit");
  }

  /** Waits for the game to end without a complaint, and returns all that it printed. */
  async ended(): Promise<string[]> {
    await this.waitUntil("the game to end", (state) => state === "quit");
    expect(this.complaints).toEqual([]);
    return this.printed;
  }

  /** Waits for the game to fail, and returns the page's text. */
  async failure(): Promise<string> {
    await this.waitUntil("the game to fail", (state) => FAILURES.includes(state));
    return this.page.locator("body").innerText();
  }

  /** Saves a watched game's files, or with null removes them, and waits until the engine has taken that in. */
  async edit(files: Record<string, string | Uint8Array | null>): Promise<void> {
    const changes = Object.entries(files).map(
      ([name, content]) => [name, content === null ? null : [...Buffer.from(content)]] as const,
    );
    await this.page.evaluate(
      (given) =>
        moltPlayer?.edit(new Map(given.map(([name, bytes]) => [name, bytes && Uint8Array.from(bytes)]))),
      changes,
    );
  }

  picture(): Promise<Picture> {
    return Picture.of(this.page);
  }

  waitForPixel(x: number, y: number, color: number, tolerance?: number): Promise<Picture> {
    return waitForPixel(this.page, x, y, color, tolerance);
  }

  private forget(): void {
    this.printed = [];
    this.complaints = [];
    this.taken = 0;
  }

  /** Fails at once, with what the console says, if the game is over and it hasn't come true. */
  private async waitUntil(what: string, done: (state: string) => boolean): Promise<void> {
    let problem: string | undefined;
    const settled = async () => {
      const state = this.crash ? "crashed" : await this.state();
      if (done(state)) return true;
      problem =
        this.crash ?? (state === "quit" || FAILURES.includes(state) ? `the page says "${state}"` : undefined);
      return problem !== undefined;
    };
    await expect
      .poll(settled, { intervals: [25] })
      .toBe(true)
      .catch(() => (problem = "time ran out"));
    if (problem !== undefined)
      throw new Error(
        [`waited for ${what}, but ${problem}`, ...this.printed.slice(-10), ...this.complaints].join("\n"),
      );
  }
}
