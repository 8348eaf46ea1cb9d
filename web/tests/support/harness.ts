// What every spec imports: Playwright's `test`, with fixtures for making, packing, serving and playing a game.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { test as base } from "@playwright/test";

import type { PlayOptions } from "../../player/types";
import { type Files, Game } from "./game";
import { Host } from "./host";
import { Tab } from "./tab";

export { expect } from "@playwright/test";
export { type Files, Game, MOLT, ROOT } from "./game";
export { Host } from "./host";
export { levelsApart, Picture, waitForPixel } from "./picture";
export { Tab } from "./tab";

interface Fixtures {
  /** False makes the browser one without JavaScript Promise Integration, in every frame. */
  jspi: boolean;
  /** An empty game folder. */
  game: Game;
  /** Serves `game.site`. */
  host: Host;
  tab: Tab;
  /** Adds the files (a string is main.lua) to `game`, packs it, and opens it in `tab`. */
  play: (files?: string | Files, options?: PlayOptions) => Promise<Tab>;
}

export const test = base.extend<Fixtures>({
  jspi: [true, { option: true }],

  context: async ({ context, jspi }, use) => {
    if (!jspi)
      await context.addInitScript(() => {
        for (const name of ["Suspending", "promising", "SuspendError"])
          Reflect.deleteProperty(WebAssembly, name);
      });
    await use(context);
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern to see what a fixture needs
  game: async ({}, use) => {
    const folder = mkdtempSync(path.join(tmpdir(), "molt-web-"));
    await use(new Game(folder));
    rmSync(folder, { recursive: true, force: true });
  },

  host: async ({ game }, use) => {
    const host = await Host.start(game.site);
    await use(host);
    await host.stop();
  },

  tab: async ({ page }, use) => {
    await use(new Tab(page));
  },

  play: async ({ game, host, tab }, use) => {
    await use(async (files = {}, options = {}) => {
      game.write(files);
      await game.pack();
      await tab.open(host.url, options);
      return tab;
    });
  },
});

/** Declares the tests of `declare` twice. */
export function withAndWithoutJspi(declare: (jspi: boolean) => void): void {
  for (const jspi of [true, false])
    test.describe(jspi ? "with JSPI" : "without JSPI", () => {
      test.use({ jspi });
      declare(jspi);
    });
}
