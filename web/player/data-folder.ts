// The games' data folders. The engine reads and writes them in memory, and what it changes goes to the store.

import type { FileSystem } from "./engine";
import { isGamePath, reasonOf } from "./game";
import { parentOf } from "./game-folder";
import type { SaveStore } from "./types";

/** Below the folder of src/files/user_data_browser.cpp. */
const ROOT = "/data/molt/";

/** It outlives restarts, so they keep their saves even where nothing can be stored. */
export class DataFolder {
  private readonly files = new Map<string, Uint8Array>();
  private readonly loaded: Promise<void>;
  private fs: FileSystem | undefined;
  /** Paths that the engine has changed since the last flush, and those that the store has yet to take. */
  private readonly touched = new Set<string>();
  private readonly unsaved = new Set<string>();
  /** Whether a frame has made changes and not yet ended, as while it waits for the GPU. */
  private midFrame = false;
  private saving = 0;
  private failing = false;

  constructor(
    private store: SaveStore | undefined,
    private readonly onFailure: (message: string) => void,
  ) {
    this.loaded = this.load();
  }

  /** Fills a new engine's file system, and follows what it writes there. */
  async attach(fs: FileSystem): Promise<void> {
    await this.loaded;
    for (const [path, bytes] of this.files) {
      try {
        fs.mkdirTree(parentOf(ROOT + path));
        fs.writeFile(ROOT + path, bytes);
      } catch {
        // Another tab has used its folder's name for a file. It stays in the store.
      }
    }
    this.fs = fs;
    const touch = (path: string) => {
      if (!path.startsWith(ROOT)) return;
      this.touched.add(path.slice(ROOT.length));
      this.midFrame = true;
    };
    // Emscripten's system calls go through these, and it offers no other notice of a change.
    const { open, write, rename, unlink } = fs;
    fs.open = (...args) => {
      const stream = open(...args);
      if (stream.isWrite) touch(fs.getPath(stream.node));
      return stream;
    };
    fs.write = (stream, ...rest) => {
      touch(fs.getPath(stream.node));
      return write(stream, ...rest);
    };
    fs.rename = (from, to) => {
      rename(from, to);
      touch(from);
      touch(to);
    };
    fs.unlink = (path) => {
      unlink(path);
      touch(path);
    };
  }

  /** Call it between frames. Unless it is the `last` chance, changes gather while the store is busy. */
  flush(last = false): void {
    this.midFrame = false;
    if (!this.fs || (this.saving > 0 && !last)) return;
    const retry = last && this.unsaved.size > 0;
    if (this.touched.size === 0 && !retry) return;
    for (const path of this.touched) {
      try {
        this.files.set(path, this.fs.readFile(ROOT + path));
        this.unsaved.add(path);
      } catch {
        if (this.files.delete(path)) this.unsaved.add(path);
      }
    }
    this.touched.clear();
    void this.save();
  }

  private async load(): Promise<void> {
    try {
      for (const [path, bytes] of (await this.store?.load()) ?? [])
        if (isGamePath(path)) this.files.set(path, bytes);
    } catch (error) {
      this.store = undefined; // or a new game would be saved over one that couldn't be read
      this.onFailure(`saves can't be read or kept here: ${reasonOf(error)}`);
    }
  }

  private async save(): Promise<void> {
    const changes = new Map([...this.unsaved].map((path) => [path, this.files.get(path) ?? null]));
    this.unsaved.clear();
    if (!this.store || changes.size === 0) return;
    this.saving++;
    try {
      await this.store.save(changes);
      this.failing = false;
    } catch (error) {
      for (const path of changes.keys()) this.unsaved.add(path); // they go again with the next change
      if (!this.failing) this.onFailure(`the game's progress wasn't stored: ${reasonOf(error)}`);
      this.failing = true;
    } finally {
      this.saving--;
    }
    if (!this.midFrame) this.flush();
  }
}
