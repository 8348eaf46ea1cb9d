// What a project's files may be called, how much they may hold, and what kind each is.

import type { FileChanges, Files } from "../../player/types";

export interface Limits {
  files: number;
  bytes: number;
}

export const MEBIBYTE = 1 << 20;
export const PROJECT_LIMITS: Limits = { files: 500, bytes: 64 * MEBIBYTE };
export const SAVE_LIMITS: Limits = { files: 1000, bytes: 16 * MEBIBYTE };

const LONGEST_PATH = 200;
const LARGEST_TEXT = 2 * MEBIBYTE;

/** Whether `molt pack` made it: compiled Haxe or Slang, or a converted model. Such a file has no tab. */
export function isBuilt(path: string): boolean {
  return path.startsWith(".molt/");
}

export function extensionOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
}

export function isHaxe(path: string): boolean {
  return ["hx", "hxml"].includes(extensionOf(path));
}

/** Why no file may have this path, if none may. The rules keep a downloaded zip safe to unpack anywhere. */
export function pathFault(path: string): string | undefined {
  if (path === "") return "A file needs a name.";
  if (path.length > LONGEST_PATH) return `A path can have at most ${LONGEST_PATH} characters.`;
  if (/[\\:*?"<>|\p{Cc}\p{Cs}\p{Bidi_Control}]/u.test(path))
    return "A path can't have any of \\ : * ? \" < > | or a control character.";
  const parts = (isBuilt(path) ? path.slice(1) : path).split("/");
  if (parts.includes("")) return "A path can't start or end with a slash, or have two in a row.";
  if (parts.some((part) => /^[. ]|[. ]$/.test(part) || part === "__proto__"))
    return "A name can't start or end with a dot or a space, or be __proto__.";
  return undefined;
}

export function limitFault(files: Files, limits: Limits): string | undefined {
  if (files.size > limits.files) return `There can be at most ${limits.files} files.`;
  let bytes = 0;
  for (const content of files.values()) bytes += content.length;
  return bytes > limits.bytes ? `The files can hold at most ${describeSize(limits.bytes)}.` : undefined;
}

/** Why these can't be a project's files, if they can't. */
export function filesFault(files: Files): string | undefined {
  const tooMuch = limitFault(files, PROJECT_LIMITS);
  if (tooMuch) return tooMuch;
  for (const path of files.keys()) {
    const fault = pathFault(path);
    if (fault) return fault;
    for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1))
      if (files.has(path.slice(0, slash)))
        return `${path.slice(0, slash)} can't be both a file and a folder.`;
  }
  return undefined;
}

export function withChanges(files: Files, changes: FileChanges): Files {
  const changed = new Map(files);
  for (const [path, content] of changes) {
    if (content) changed.set(path, content);
    else changed.delete(path);
  }
  return changed;
}

/** The files that have tabs: the main one, and then folder by folder. */
export function listed(files: Files): string[] {
  const rank = (path: string) => (/^main\.lua$|(^|\/)Main\.hx$/.test(path) ? 0 : path.split("/").length);
  return [...files.keys()]
    .filter((path) => !isBuilt(path))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, "en"));
}

/** Nothing for a file that an editor would spoil, or that is too long for one. */
export function asText(content: Uint8Array): string | undefined {
  if (content.length > LARGEST_TEXT || content.includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(content);
  } catch {
    return undefined;
  }
}

/** The editor's text, with the byte order mark and the line ends that the file had `before`. */
export function asBytes(text: string, before: Uint8Array = new Uint8Array()): Uint8Array {
  const mark = before[0] === 0xef && before[1] === 0xbb && before[2] === 0xbf ? "\ufeff" : "";
  const crlf = before[before.indexOf(0x0a) - 1] === 0x0d;
  return new TextEncoder().encode(mark + (crlf ? text.replaceAll("\n", "\r\n") : text));
}

export function describeSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} bytes`;
  return bytes < MEBIBYTE ? `${Math.round(bytes / 1024)} KiB` : `${+(bytes / MEBIBYTE).toFixed(1)} MiB`;
}
