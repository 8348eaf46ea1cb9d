import { defineConfig } from "@playwright/test";

import { chromiumFlags, findChromium } from "./tests/support/chromium";

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/web-test-results",
  // Software rendering keeps every core busy by itself.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Only a failing test ever waits this long.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 320, height: 180 },
    launchOptions: { executablePath: findChromium(), args: chromiumFlags },
  },
});
