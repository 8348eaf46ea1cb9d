import path from "node:path";

import { defineConfig } from "vite";

import { site } from "./build/site.ts";

const here = (name: string) => path.join(import.meta.dirname, name);

export default defineConfig({
  root: here("."),
  // Every address is relative, so the site runs from any sub-path.
  base: "./",
  appType: "mpa",
  plugins: [site()],
  build: {
    outDir: here("../../build/playground"),
    emptyOutDir: true,
    // The page's policy allows no fonts from data addresses, and the manual shares the icon.
    assetsInlineLimit: 0,
    // Nearly all of it is the editor, which the first screen needs.
    chunkSizeWarningLimit: 700,
    reportCompressedSize: false,
    license: { fileName: "licenses/playground/scripts.md" },
    rolldownOptions: {
      input: { index: here("index.html"), manual: here("style/manual.css") },
      checks: { bundlerTimings: false },
    },
  },
  preview: { host: "127.0.0.1", cors: false },
});
