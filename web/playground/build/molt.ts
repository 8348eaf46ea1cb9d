// The checkout and the native program that the site is made from.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

export const ROOT = path.resolve(import.meta.dirname, "../../..");
export const MOLT = path.resolve(process.env.MOLT ?? path.join(ROOT, "build/bin/molt"));
export const KIT = path.join(MOLT, "../../lib/molt/web");

/** What it wrote to stdout. Throws with its stderr if it fails. */
export async function output(program: string, ...words: string[]): Promise<Buffer> {
  const options = { cwd: ROOT, encoding: "buffer", maxBuffer: 1 << 28 } as const;
  return (await promisify(execFile)(program, words, options)).stdout;
}

export async function inScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(path.join(tmpdir(), "molt-playground-"));
  return use(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

/** Every file under `folder`, by its path there, in order. */
export async function readFolder(folder: string): Promise<Map<string, Buffer>> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map((file) => path.join(file.parentPath, file.name));
  const files = new Map<string, Buffer>();
  for (const file of paths.sort()) files.set(path.relative(folder, file), await readFile(file));
  return files;
}

export function isCheckout(root = ROOT): boolean {
  return existsSync(path.join(root, ".git"));
}

/**
 * Those files under `folder` of `root` that are fit to publish: the ones that Git tracks, or without Git, all but
 * hidden files and editors' backups.
 */
export async function readPublic(folder: string, root = ROOT): Promise<Map<string, Buffer>> {
  const place = path.join(root, folder);
  const tracked = isCheckout(root)
    ? new Set(String(await output("git", "-C", place, "ls-files", "-z")).split("\0"))
    : undefined;
  const isPublic = (name: string) => tracked?.has(name) ?? !/(^|\/)[.#]|~$/.test(name);
  return new Map([...(await readFolder(place))].filter(([name]) => isPublic(name)));
}
