// Fetches the site's own files.

import type { Asset } from "./catalog";

/** A plain host compresses nothing, so the build gzips what is large. This undoes that, unless the host has. */
export async function download(asset: Asset, progress?: (done: number) => void): Promise<Uint8Array> {
  const response = await fetch(asset.url);
  if (!response.ok || !response.body) throw new Error(`${asset.url}: the server answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length;
      progress?.(Math.min(1, received / asset.size));
      output.enqueue(chunk);
    },
  });
  const bytes = new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
