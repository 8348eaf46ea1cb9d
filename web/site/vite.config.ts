// Builds a packed site's page and its script into the web kit.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { defineConfig } from "vite";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here("."),
  logLevel: "warn",
  build: {
    outDir: here("../../build/lib/molt/web"),
    emptyOutDir: false, // the engines are there
    target: "es2022",
    lib: { entry: here("page.ts"), formats: ["iife"], name: "moltPage", fileName: () => "player.js" },
  },
  plugins: [
    {
      name: "page-template",
      // As it is, since `molt pack` fills it in.
      generateBundle() {
        this.emitFile({ type: "asset", fileName: "index.html", source: readFileSync(here("index.html")) });
      },
    },
  ],
});
