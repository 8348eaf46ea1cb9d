// The web kit's files, each downloaded once for all the games that the page runs.

import { catalog } from "virtual:catalog";

import type { EngineBuild } from "../../player/types";
import { download } from "../../site/download";

type Progress = (done: number) => void;

export class Kit {
  private readonly assets = new Map(Object.entries(catalog.kit));
  private readonly downloads = new Map<string, Promise<Uint8Array>>();
  private readonly watchers = new Map<string, Progress | undefined>();

  /** Only the latest caller hears of progress. A failure isn't kept, so asking again tries again. */
  file(name: string, progress?: Progress): Promise<Uint8Array> {
    const asset = this.assets.get(name);
    if (!asset) return Promise.reject(new Error(`the web kit has no ${name}`));
    this.watchers.set(name, progress);
    let bytes = this.downloads.get(name);
    if (!bytes) {
      bytes = download(asset, "", (count) => this.watchers.get(name)?.(count / asset.size));
      bytes.catch(() => this.downloads.delete(name));
      this.downloads.set(name, bytes);
    }
    return bytes;
  }

  async engine(progress?: Progress): Promise<EngineBuild> {
    const [wasm, script] = await Promise.all([this.file("full.wasm", progress), this.file("engine.js")]);
    return { wasm, script: new TextDecoder().decode(script) };
  }
}
