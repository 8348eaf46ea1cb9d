// A game's files as the page gives them, and how to start it.

import { unzipSync } from "fflate";

import type { Files } from "./types";

const MANIFEST = ".molt/pack.json";
/** That of src/tools/game_location.cpp. */
const PACK_FORMAT = 1;

export function reasonOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  const { message, name } = error as Partial<Error>;
  return [message, name].find(Boolean) ?? "no reason was given";
}

/** Whether `path` names a file inside the game, in the one spelling that the engine uses. */
export function isGamePath(path: string): boolean {
  return !/[\\\0]/.test(path) && path.split("/").every((name) => !["", ".", ".."].includes(name));
}

/** A zip with everything inside one top folder has that folder as its root. */
export function unzip(zip: Uint8Array): Map<string, Uint8Array> {
  let entries: [string, Uint8Array][];
  try {
    const filter = ({ name }: { name: string }) => !/[/\\]$|^__MACOSX\//.test(name);
    entries = Object.entries(unzipSync(zip, { filter }));
  } catch (error) {
    throw new Error(`the game's zip is damaged: ${reasonOf(error)}`, { cause: error });
  }
  entries = entries.map(([name, bytes]) => [name.replaceAll("\\", "/").replace(/^(\.\/)+/, ""), bytes]);
  const top = /^[^/]+\//.exec(entries[0]?.[0] ?? "")?.[0] ?? "";
  const root = top !== ".molt/" && entries.every(([name]) => name.startsWith(top)) ? top : "";
  return new Map(entries.map(([name, bytes]) => [name.slice(root.length), bytes]));
}

/** The main script, and the id that the game has unless it sets one. Throws for a pack that can't be read. */
export function locate(files: Files): { main: string; name: string } {
  const bytes = files.get(MANIFEST);
  if (!bytes) return { main: "main.lua", name: "game" };
  let manifest: { format?: unknown; main?: unknown; name?: unknown };
  try {
    manifest = { ...(JSON.parse(new TextDecoder().decode(bytes)) as object) };
  } catch (error) {
    throw new Error(`${MANIFEST} is damaged: ${reasonOf(error)}`, { cause: error });
  }
  const { format, main, name } = manifest;
  if (format !== PACK_FORMAT)
    throw new Error(
      `the game was packed in format ${String(format)}, and this Molt reads format ${PACK_FORMAT}; use a later Molt`,
    );
  if (typeof main !== "string" || typeof name !== "string")
    throw new Error(`${MANIFEST} is damaged: it needs a "main" and a "name"`);
  return { main, name };
}
