// Draws SVG for src/media/browser/svg.cpp. Decoding can't be waited for everywhere, so each file that may be an
// SVG is decoded as it arrives. Drawing a decoded one at any size needs no waiting.

import { gunzipSync } from "fflate";

import type { MakeArea } from "./area";
import { reasonOf } from "./game";
import { decodeDrawing, type Drawing, rasterize } from "./svg-drawing";

/** As in src/media/svg.cpp. */
const MOST_UNPACKED = 64 << 20;

/** The engine asks for a gzipped drawing by what it unpacks to, and reports one that doesn't unpack. */
function unpacked(bytes: Uint8Array): Uint8Array {
  if (bytes.length < 4 || bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const size = new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true);
  try {
    return size > MOST_UNPACKED ? bytes : gunzipSync(bytes, { out: new Uint8Array(size) });
  } catch {
    return bytes;
  }
}

function decoderFor(bytes: Uint8Array): TextDecoder {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le");
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be");
  const prolog = new TextDecoder().decode(bytes.subarray(0, 100));
  try {
    return new TextDecoder(/^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(prolog)?.[1]);
  } catch {
    return new TextDecoder();
  }
}

/** Images are told apart by content. This lets through all that the engine takes for SVG, and a little more. */
function textIfSvg(bytes: Uint8Array): string | undefined {
  const decoder = decoderFor(bytes);
  if (!/^\s*(<|$)/.test(decoder.decode(bytes.subarray(0, 64)))) return undefined;
  const text = decoder.decode(bytes);
  return /[<:\s]svg\b/.test(text) ? text : undefined;
}

/** One character for each byte. */
function keyOf(bytes: Uint8Array): string {
  return new TextDecoder("latin1").decode(bytes);
}

export const svgArea: MakeArea = (run) => {
  /** Each version that the run has had, or why it is broken, since a rewind goes back to old ones. */
  const drawings: (Drawing | string)[] = [];
  /** Places in `drawings`, counted from 1. */
  const numbers = new Map<string, number>();

  async function add(file: Uint8Array): Promise<void> {
    const bytes = unpacked(file);
    const text = textIfSvg(bytes);
    if (text === undefined || numbers.has(keyOf(bytes))) return;
    numbers.set(keyOf(bytes), drawings.push(await decodeDrawing(text).catch(reasonOf)));
  }

  function refuse(reason: string, error: number, room: number): 0 {
    const place = run.memory.bytes(error, room).fill(0);
    new TextEncoder().encodeInto(reason, place.subarray(0, -1));
    return 0;
  }

  return {
    async prepare(changes) {
      await Promise.all([...changes.values()].filter((bytes) => bytes !== null).map(add));
    },
    imports: {
      svg_open(bytes: number, size: number, width: number, height: number, error: number, room: number) {
        const number = numbers.get(keyOf(run.memory.bytes(bytes, size))) ?? 0;
        const drawing = drawings[number - 1] ?? "a browser can draw only one that is among the game's files";
        if (typeof drawing === "string") return refuse(drawing, error, room);
        run.memory.view().setFloat64(width >>> 0, drawing.width, true);
        run.memory.view().setFloat64(height >>> 0, drawing.height, true);
        return number;
      },
      svg_draw(number: number, width: number, height: number, rgba: number, error: number, room: number) {
        try {
          const pixels = rasterize((drawings[number - 1] as Drawing).image, width, height);
          run.memory.bytes(rgba, pixels.length).set(pixels);
          return 1;
        } catch (cause) {
          return refuse(reasonOf(cause), error, room);
        }
      },
    },
  };
};
