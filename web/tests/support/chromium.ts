// The browser that the tests run in: the system's Chromium, with WebGPU on its software rasteriser.

import { existsSync } from "node:fs";
import path from "node:path";

/** `MOLT_CHROMIUM`, or the one on the PATH. */
export function findChromium(): string {
  if (process.env.MOLT_CHROMIUM) return process.env.MOLT_CHROMIUM;
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => existsSync(file));
  if (!found) throw new Error("the browser tests need chromium on the PATH, or its path in MOLT_CHROMIUM");
  return found;
}

export const chromiumFlags = [
  // With any of these four missing, there is no adapter or screenshots don't show the canvas.
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--force-color-profile=srgb",
  // Nothing but the tests' own servers is reached.
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];
