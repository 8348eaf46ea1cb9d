// Saves in the browser's IndexedDB.

import type { SaveStore } from "./types";

/** The format: one object store, with a file's bytes under its path. Players' saves depend on it. */
const VERSION = 1;
const FILES = "files";

const BLOCKED = "the browser doesn't let this page store anything";

function explained(error: DOMException): Error {
  // As Chromium tells a frame from another site, when it blocks third-party cookies.
  if (error.message.includes("denied permission")) return new Error(BLOCKED);
  const reasons: Record<string, string> = {
    QuotaExceededError: "the browser has no more room for this site",
    SecurityError: BLOCKED,
    VersionError: "they were stored by a newer Molt, and are left alone",
  };
  return new Error(reasons[error.name] ?? (error.message || "the browser gave no reason"));
}

/** All pages of a site that use one `name` share a store, in which each game's id has a folder. */
export function browserSaves(name = "molt-saves"): SaveStore {
  let database: Promise<IDBDatabase> | undefined;

  const open = () =>
    new Promise<IDBDatabase>((resolve, reject) => {
      const request = indexedDB.open(name, VERSION);
      request.onupgradeneeded = () => request.result.createObjectStore(FILES);
      request.onerror = (event) => {
        event.preventDefault();
        reject(request.error ?? new DOMException());
      };
      request.onsuccess = () => {
        // The user has cleared the site's data, or another tab wants to upgrade it.
        request.result.onclose = request.result.onversionchange = () => {
          request.result.close();
          database = undefined;
        };
        resolve(request.result);
      };
    });

  async function transact(mode: IDBTransactionMode, work: (files: IDBObjectStore) => void): Promise<void> {
    try {
      const transaction = (await (database ??= open())).transaction(FILES, mode, { durability: "strict" });
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new DOMException("it was broken off"));
        work(transaction.objectStore(FILES));
      });
    } catch (error) {
      throw error instanceof DOMException ? explained(error) : error;
    }
  }

  return {
    async load() {
      const found = new Map<string, Uint8Array>();
      await transact("readonly", (files) => {
        const paths = files.getAllKeys();
        const contents = files.getAll();
        contents.onsuccess = () => {
          paths.result.forEach((path, index) => {
            const bytes: unknown = contents.result[index];
            if (typeof path === "string" && bytes instanceof Uint8Array) found.set(path, bytes);
          });
        };
      }).catch((error: unknown) => {
        // Then there are none to miss, and only a game that saves need tell its player. Saving fails too, since
        // the database is not opened again.
        if (!(error instanceof Error && error.message === BLOCKED)) throw error;
      });
      return found;
    },

    save: (changes) =>
      transact("readwrite", (files) => {
        for (const [path, bytes] of changes) {
          if (bytes) files.put(bytes, path);
          else files.delete(path);
        }
        files.transaction.commit(); // without waiting for the page, which may be closing
      }),
  };
}
