// The code in a share link: "1.", then in base64url a zlib stream of one line of JSON, which has the title and
// each file's path and size, followed by the files' bytes in that order.

import type { Files } from "../../player/types";
import { isRecord } from "../values";
import { describeSize, filesFault, MEBIBYTE } from "./files";

export interface Shared {
  title: string;
  files: Files;
}

const FORMAT = 1;
/** Firefox opens no address of more than 2^20 characters. */
const LONGEST_CODE = 1_000_000;
const MOST_UNPACKED = 16 * MEBIBYTE;
export const LONGEST_TITLE = 80;
const DAMAGED = "The link is damaged. It may have been cut short when it was sent.";

function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
}

/** Nothing if it comes to more than `MOST_UNPACKED`, which is found without unpacking the rest. */
async function inflate(packed: Uint8Array): Promise<Uint8Array | undefined> {
  // A browser unpacks each piece whole, and a piece can grow a thousandfold.
  const PIECE = 1024;
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (at < packed.length) stream.enqueue(packed.slice(at, (at += PIECE)));
      else stream.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MOST_UNPACKED) {
      await reader.cancel();
      return undefined;
    }
    parts.push(read.value);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

function parse(bytes: Uint8Array): Shared {
  let at = bytes.indexOf(0x0a) + 1;
  const header: unknown = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  if (!isRecord(header) || typeof header.title !== "string" || !Array.isArray(header.files))
    throw new Error("no header");
  const files = new Map<string, Uint8Array>();
  for (const [path, size] of header.files as unknown[][]) {
    if (typeof path !== "string" || files.has(path)) throw new Error("a bad path");
    if (typeof size !== "number" || !Number.isInteger(size) || size < 0) throw new Error("a bad size");
    files.set(path, bytes.slice(at, (at += size)));
  }
  if (at !== bytes.length) throw new Error("the sizes don't add up");
  return { title: header.title.slice(0, LONGEST_TITLE), files };
}

export async function encodeShare({ title, files }: Shared): Promise<string> {
  const header = JSON.stringify({ title, files: [...files].map(([path, bytes]) => [path, bytes.length]) });
  const plain = new Blob([header, "\n", ...[...files.values()].map((bytes) => bytes.slice())]);
  if (plain.size <= MOST_UNPACKED) {
    const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).blob();
    if ((packed.size * 4) / 3 + 4 <= LONGEST_CODE)
      return `${FORMAT}.${toBase64Url(new Uint8Array(await packed.arrayBuffer()))}`;
  }
  throw new Error(
    `These files (${describeSize(plain.size)}) are too large for a link. Download them instead.`,
  );
}

/** Anyone can write a link, so this trusts nothing in it. What it throws is for the user. */
export async function decodeShare(code: string): Promise<Shared> {
  const [, format, body = ""] = /^(\d{1,6})\.(.*)$/.exec(code) ?? [];
  if (Number(format) > FORMAT)
    throw new Error(`The link is from a newer playground (format ${format ?? ""}).`);
  if (Number(format) !== FORMAT) throw new Error(DAMAGED);
  let shared: Shared | undefined;
  try {
    const bytes = code.length <= LONGEST_CODE ? await inflate(fromBase64Url(body)) : undefined;
    shared = bytes && parse(bytes);
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
  if (!shared) throw new Error(`The link holds more than a link may (${describeSize(MOST_UNPACKED)}).`);
  const fault = filesFault(shared.files);
  if (fault) throw new Error(`The link's files can't be opened. ${fault}`);
  return shared;
}
