// The games of examples/ that the playground lists, made ready for a browser by `molt pack --web`.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, stat, writeFile } from "node:fs/promises";
import path from "node:path";

import { unzipSync, zipSync } from "fflate";

import { extensionOf, isHaxe } from "../project/files.ts";
import { inScratchFolder, MOLT, output, readPublic, ROOT } from "./molt.ts";

/** In the order shown. The first is what a visitor sees. */
export const LISTED = [
  ["moths", "Moths", "Numbers, colours, a shader and a wing's outline to change as it flies."],
  ["showcase", "Afterglow", "A whole shooter, with music. Start with tuning.lua."],
  ["koi", "Koi", "Swim loops round lotus buds. A small whole game, with menus and saves."],
  ["platformer", "Fox Trot", "Tiles, animation and a character. Redraw the level as you play."],
  ["marble", "Marble", "Roll to the ring, in 3D with rigid bodies."],
  ["barrage", "Barrage", "Thousands of bullets, in patterns that you write."],
  ["particles", "Particles", "A compute shader moves 24,000 sparks."],
  ["deferred", "Deferred lighting", "A G-buffer and many lights, in Slang."],
  ["diorama", "Diorama", "A glTF island under a moving sun."],
  ["toybox", "Toybox", "Rigid bodies and joints to knock about."],
  ["snake", "Snake", "A game made of text, on a grid of cells."],
  ["hello", "Hello", "The smallest game: a sprite, some text and a key."],
  ["triangle", "Triangle", "The least that draws with a shader."],
  ["haxe-bricks", "Bricks", "A small game in Haxe, with actors and collision."],
  ["haxe-triangle", "Haxe triangle", "Vertex data in Haxe, and a shader that you can edit."],
] as const;

const TAGS = { lua: "Lua", hx: "Haxe", wgsl: "WGSL", slang: "Slang", json: "JSON", svg: "SVG", glb: "glTF" };
const CACHE = path.join(ROOT, "build/playground-cache");

export interface PreparedExample {
  name: string;
  title: string;
  summary: string;
  tags: string[];
  picture: Buffer;
  zip: Uint8Array;
}

/** Packs a copy, which has only `sources`. A pack leaves out those in Haxe, which the playground shows. */
function pack(example: string, sources: Map<string, Buffer>): Promise<Uint8Array> {
  return inScratchFolder(async (scratch) => {
    const folder = path.join(scratch, "games", example);
    for (const [name, content] of sources) {
      await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
      await writeFile(path.join(folder, name), content);
    }
    await output(MOLT, "pack", folder, "--web", "-o", path.join(scratch, "site"));
    const files = unzipSync(await readFile(path.join(scratch, "site/game.zip")));
    for (const [name, content] of sources) if (isHaxe(name)) files[name] = new Uint8Array(content);
    return zipSync(files, { mtime: new Date(2000, 0, 1) });
  });
}

/** Packs it again only if it, molt or this file has changed. */
async function packOnce(example: string, sources: Map<string, Buffer>): Promise<Uint8Array> {
  const hash = createHash("sha256").update(`${(await stat(MOLT)).mtimeMs} ${pack.toString()}`);
  for (const [name, content] of sources) hash.update(`\0${name}\0${content.length}\0`).update(content);
  const key = hash.digest();
  const file = path.join(CACHE, example);
  const cached = existsSync(file) ? await readFile(file) : undefined;
  if (cached?.subarray(0, key.length).equals(key)) return cached.subarray(key.length);

  const zip = await pack(example, sources);
  await mkdir(CACHE, { recursive: true });
  await writeFile(`${file}.${process.pid}`, [key, zip]);
  await rename(`${file}.${process.pid}`, file);
  return zip;
}

async function hasHaxe(): Promise<boolean> {
  return output(process.env.MOLT_HAXE ?? "haxe", "--version").then(Boolean, () => false);
}

/** Those in Haxe are left out, with a warning, where there is no compiler. */
export async function prepareExamples(warn: (message: string) => void): Promise<PreparedExample[]> {
  const prepared = [];
  for (const [name, title, summary] of LISTED) {
    const files = [...(await readPublic(`examples/${name}`))];
    const sources = new Map(files.filter(([file]) => !file.startsWith("tests/")));
    const kinds = new Set([...sources.keys()].map(extensionOf));
    if (kinds.has("hx") && !(await hasHaxe())) {
      warn(`examples/${name} is left out, since Haxe is not installed`);
      continue;
    }
    const [, picture] = files.find(([file]) => /^tests\/golden\/.*\.png$/.test(file)) ?? [];
    if (!picture) throw new Error(`examples/${name} needs a golden image, and its files added to Git`);
    prepared.push({
      name,
      title,
      summary,
      tags: Object.entries(TAGS).flatMap(([extension, tag]) => (kinds.has(extension) ? [tag] : [])),
      picture,
      zip: await packOnce(name, sources),
    });
  }
  return prepared;
}
