// From the fragment of the page's address to a project: example=NAME, new, share=CODE or project=ID.

import { catalog } from "virtual:catalog";

import { unzip } from "../../player/game";
import type { Files } from "../../player/types";
import { download } from "../../site/download";
import { Project } from "./project";
import { decodeShare } from "./share";
import type { ProjectRecord, Store } from "./store";

function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function freshId(): string {
  return hex(crypto.getRandomValues(new Uint8Array(8)));
}

/** A link's game finds its saves again, and no other link can be written to get them. */
async function savesOfLink(code: string): Promise<string> {
  // Elsewhere there is no digest, and no WebGPU either, so no game to save.
  if (!isSecureContext) return freshId();
  return `share-${hex(new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(code))))}`;
}

export function exampleId(name: string): string {
  return `example-${name}`;
}

/** The fragment that opens a project with its edits. */
export function fragmentOf(record: Pick<ProjectRecord, "id" | "origin">): string {
  return record.origin.startsWith("example=") ? record.origin : `project=${record.id}`;
}

async function openKept(store: Store, fragment: string): Promise<Project | undefined> {
  const record = (await store.projects()).find((one) => fragmentOf(one) === fragment);
  return record && new Project(store, record, await store.read("files", record.id), true);
}

/**
 * An example has one set of edits. A new game or a link gets an id of its own each time that it is opened, so it
 * never replaces what was kept. What this throws is for the user.
 */
export async function openProject(store: Store, origin: string): Promise<Project> {
  const kept = await openKept(store, origin);
  if (kept) return kept;

  const pristine = (id: string, title: string, files: Files, saves = id) =>
    new Project(store, { id, title, origin, saves }, files, false);
  const [, kind, value = ""] = /^([a-z]*)=?(.*)$/s.exec(origin) ?? [];
  switch (kind) {
    case "example": {
      const example = catalog.examples.find(({ name }) => name === value);
      if (!example) throw new Error("There is no example of that name.");
      const files = unzip(await download(example.zip, "PK", () => undefined));
      // Another tab may have edited it during the download.
      return (await openKept(store, origin)) ?? pristine(exampleId(example.name), example.title, files);
    }
    case "new":
      return pristine(
        freshId(),
        "New game",
        new Map([["main.lua", new TextEncoder().encode(catalog.starter)]]),
      );
    case "share": {
      const { title, files } = await decodeShare(value);
      return pristine(freshId(), title, files, await savesOfLink(value));
    }
    case "project":
      throw new Error("That project isn't in this browser. To send one to someone, use Share.");
    default:
      throw new Error("The address names nothing that the playground knows.");
  }
}
