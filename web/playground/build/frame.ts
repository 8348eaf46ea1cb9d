// The page of the game's frame, as one file: a sandboxed frame on a plain host can load no module.

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import path from "node:path";

import { build, type Rolldown } from "vite";

import { ROOT } from "./molt.ts";

const FOLDER = path.join(ROOT, "web/playground/game");

export async function framePage(): Promise<string> {
  const [bundle] = (await build({
    configFile: false,
    root: FOLDER,
    logLevel: "warn",
    build: { write: false, lib: { entry: "frame.ts", formats: ["iife"], name: "frame" } },
  })) as Rolldown.RolldownOutput[];
  // These would end or confuse the element, and can only be in a string or a pattern.
  const script = bundle?.output[0].code.replace(/<(?=\/?script|!--)/gi, "\\x3c") ?? "";
  return (await readFile(path.join(FOLDER, "frame.html"), "utf8"))
    .replace("{{hash}}", `sha256-${createHash("sha256").update(script).digest("base64")}`)
    .replace("<!-- script -->", () => `<script>${script}</script>`);
}
