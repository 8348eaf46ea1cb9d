// The folder that the engine reads a game from, and the edits that its watcher asks about
// (src/files/polling_monitor_browser.cpp).

import type { Area, Run } from "./area";
import type { FileSystem } from "./engine";
import type { FileChanges } from "./types";

export const GAME_FOLDER = "/game";

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/"));
}

export class GameFolder implements Area {
  private latest = 0;
  private readonly edits = new Map<string, number>();
  private readonly present = new Set<string>();

  constructor(private readonly run: Run) {}

  readonly imports = {
    latest_edit: () => this.latest,
    latest_edit_of: (path: number, size: number) => this.edits.get(this.run.memory.text(path, size)) ?? 0,
  };

  /** Only between frames. */
  write(fs: FileSystem, changes: FileChanges): void {
    fs.mkdirTree(GAME_FOLDER);
    this.latest++;
    // All go first, so that a file can take the place of a folder, and the other way round.
    for (const path of changes.keys()) this.remove(fs, `${GAME_FOLDER}/${path}`);
    for (const [path, bytes] of changes) {
      const file = `${GAME_FOLDER}/${path}`;
      this.edits.set(file, this.latest);
      if (!bytes) continue;
      try {
        fs.mkdirTree(parentOf(file));
        fs.writeFile(file, bytes, { canOwn: true }); // the engine never writes here, so no copy is needed
        this.present.add(file);
      } catch {
        this.run.log("warning", `${path} is left out, since a file and a folder can't share a name`);
      }
    }
  }

  private remove(fs: FileSystem, file: string): void {
    if (!this.present.delete(file)) return;
    fs.unlink(file);
    const empty = (folder: string) => fs.readdir(folder).every((name) => name === "." || name === "..");
    for (let folder = parentOf(file); folder !== GAME_FOLDER && empty(folder); folder = parentOf(folder))
      fs.rmdir(folder);
  }
}
