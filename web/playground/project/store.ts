// Edited projects and games' saves, in IndexedDB. A file is a record of its own, so a key press writes little.

import type { FileChanges, Files } from "../../player/types";

export interface ProjectRecord {
  id: string;
  title: string;
  /** The fragment that opens it without its edits. */
  origin: string;
  /** Whose saves its game gets. */
  saves: string;
  /** When it last changed, in milliseconds since 1970. */
  changed: number;
}

const NAME = "molt-playground";
/** The format's version. A browser that holds a later one refuses to open it, so nothing is overwritten. */
const FORMAT = 1;

/** Both are keyed by [owner, path]. */
type Folder = "files" | "saves";

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

function allOf(owner: string): IDBKeyRange {
  // A list sorts after every string.
  return IDBKeyRange.bound([owner], [owner, []]);
}

function putAll(folder: IDBObjectStore, owner: string, changes: FileChanges): void {
  for (const [path, content] of changes) {
    if (content) folder.put(content, [owner, path]);
    else folder.delete([owner, path]);
  }
}

/** Where the browser allows no storage, it reads as empty and every write is rejected. */
export class Store {
  private constructor(private database: IDBDatabase | undefined) {
    if (!database) return;
    // The site's data was cleared, or a newer playground wants it. The page goes on without.
    database.onclose = database.onversionchange = () => {
      database.close();
      this.database = undefined;
    };
  }

  static async open(): Promise<Store> {
    try {
      const request = indexedDB.open(NAME, FORMAT);
      request.onupgradeneeded = () => {
        request.result.createObjectStore("projects", { keyPath: "id" });
        request.result.createObjectStore("files");
        request.result.createObjectStore("saves");
      };
      return new Store(await resultOf(request));
    } catch {
      return new Store(undefined);
    }
  }

  /** The last changed comes first. */
  async projects(): Promise<ProjectRecord[]> {
    if (!this.database) return [];
    const request = this.database.transaction("projects").objectStore("projects").getAll();
    return ((await resultOf(request)) as ProjectRecord[]).sort((a, b) => b.changed - a.changed);
  }

  async read(name: Folder, owner: string): Promise<Files> {
    if (!this.database) return new Map();
    const folder = this.database.transaction(name).objectStore(name);
    const [keys, contents] = (await Promise.all([
      resultOf(folder.getAllKeys(allOf(owner))),
      resultOf(folder.getAll(allOf(owner))),
    ])) as [[string, string][], Uint8Array[]];
    return new Map(keys.map(([, path], index) => [path, contents[index] ?? new Uint8Array()]));
  }

  /** With `whole`, these are all of its files. */
  keep(record: ProjectRecord, changes: FileChanges, whole: boolean): Promise<void> {
    return this.write((transaction) => {
      transaction.objectStore("projects").put(record);
      if (whole) transaction.objectStore("files").delete(allOf(record.id));
      putAll(transaction.objectStore("files"), record.id, changes);
    });
  }

  discard(id: string): Promise<void> {
    return this.write((transaction) => {
      transaction.objectStore("projects").delete(id);
      transaction.objectStore("files").delete(allOf(id));
    });
  }

  save(owner: string, changes: FileChanges): Promise<void> {
    return this.write((transaction) => putAll(transaction.objectStore("saves"), owner, changes));
  }

  clearSaves(owner: string): Promise<void> {
    return this.write((transaction) => transaction.objectStore("saves").delete(allOf(owner)));
  }

  /** Hands it all to the browser before returning, so that a page that is closed next loses nothing. */
  private write(fill: (transaction: IDBTransaction) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      if (!this.database) throw new Error("this browser's storage can't be used");
      const transaction = this.database.transaction(["projects", "files", "saves"], "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error ?? new Error("the browser's storage failed"));
      try {
        fill(transaction);
        transaction.commit();
      } catch (error) {
        transaction.abort();
        throw error;
      }
    });
  }
}
