// Downloads from a host that may do nothing for us: no compression, no lengths and no types.

import { reasonOf } from "../player/game";

export interface Download {
  /** Relative to the page. */
  url: string;
  /** As the file lies on the host. */
  size: number;
}

function startsWith(bytes: Uint8Array, magic: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, magic.length)) === magic;
}

async function bytesOf(stream: ReadableStream): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Gives the file, unpacked if it is gzipped. A host that takes ".gz" for an encoding has had the browser do that
 * already. `magic` is how the result must start, and `onBytes` hears how many have come, up to `size`.
 */
export async function download(
  { url, size }: Download,
  magic: string,
  onBytes: (count: number) => void,
): Promise<Uint8Array> {
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
    let count = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        count += chunk.length;
        onBytes(Math.min(count, size));
        controller.enqueue(chunk);
      },
    });
    let bytes = await bytesOf(response.body.pipeThrough(counter));
    const gzipped = startsWith(bytes, "\x1f\x8b");
    // Some hosts answer with a page of their own for a file that they lack.
    if (!gzipped && (!startsWith(bytes, magic) || startsWith(bytes, "<")))
      throw new Error("the host sent something else in its place");
    if (count < size) throw new Error(`only ${count} of its ${size} bytes came`);
    if (gzipped)
      bytes = await bytesOf(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).catch(
        () => {
          throw new Error("it is damaged");
        },
      );
    return bytes;
  } catch (error) {
    throw new Error(`${url.replace(/\?.*/, "")}: ${reasonOf(error)}`, { cause: error });
  }
}
