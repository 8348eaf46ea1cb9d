// A project as a download.

import { zipSync } from "fflate";

import type { Files } from "../../player/types";
import { isBuilt } from "./files";

/** A Lua game needs only its sources. One in Haxe also takes what was compiled, so it runs with no compiler. */
export function zipOf(files: Files): Uint8Array<ArrayBuffer> {
  const wanted = [...files].filter(([path]) => !isBuilt(path) || !files.has("main.lua"));
  return zipSync(Object.fromEntries(wanted));
}

export function zipNameOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return `${words?.join("-") ?? "game"}.zip`;
}
