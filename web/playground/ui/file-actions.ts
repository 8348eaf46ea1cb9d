// Adding, renaming and deleting files, by button, key or drop.

import { reasonOf } from "../../player/game";
import type { FileChanges } from "../../player/types";
import { describeSize, isBuilt, isHaxe, listed, PROJECT_LIMITS } from "../project/files";
import type { Project } from "../project/project";
import type { CodePane } from "./code-pane";
import { askForPath, tell, warn } from "./dialogs";
import { byId } from "./dom";

function reservedFault(path: string): string | undefined {
  if (isBuilt(path)) return "The folder .molt is Molt's own.";
  return isHaxe(path) ? "Haxe can't be compiled in a browser." : undefined;
}

function newPathFault(project: Project, path: string, changes: FileChanges): string | undefined {
  if (project.files.has(path)) return `There is already a file called ${path}.`;
  return reservedFault(path) ?? project.faultOf(changes);
}

async function create(project: Project, pane: CodePane): Promise<void> {
  const creation = (path: string) => new Map([[path, new Uint8Array()]]);
  const path = await askForPath("New file", "Create", "", (one) => newPathFault(project, one, creation(one)));
  if (path === undefined) return;
  project.change(creation(path));
  pane.show(path);
  pane.focus();
}

async function rename(project: Project, pane: CodePane): Promise<void> {
  const from = pane.path;
  if (from === undefined || isHaxe(from)) return;
  const move = (to: string) => new Map([[to, project.files.get(from) ?? null]]).set(from, null);
  const faultOf = (to: string) => (to === from ? undefined : newPathFault(project, to, move(to)));
  const to = await askForPath("Rename file", "Rename", from, faultOf);
  if (to === undefined || to === from) return;
  project.change(move(to));
  pane.show(to);
  pane.focus();
}

async function remove(project: Project, pane: CodePane): Promise<void> {
  const { path } = pane;
  if (path === undefined || isHaxe(path)) return;
  if (!(await warn(`Delete ${path}?`, "This can't be undone.", "Delete"))) return;
  project.change(new Map([[path, null]]));
  pane.focus();
}

/** A file with the name of one in the project takes its place, in whichever folder that is. */
function placeFor(project: Project, shown: string | undefined, name: string): string {
  const namesakes = listed(project.files).filter((path) => `/${path}`.endsWith(`/${name}`));
  return namesakes.find((path) => path === shown) ?? namesakes[0] ?? name;
}

async function add(project: Project, pane: CodePane, files: readonly File[]): Promise<void> {
  const changes = new Map<string, Uint8Array>();
  try {
    if (files.reduce((sum, { size }) => sum + size, 0) > PROJECT_LIMITS.bytes)
      throw new Error(`A project can hold at most ${describeSize(PROJECT_LIMITS.bytes)}.`);
    for (const file of files) {
      const bytes = await file.arrayBuffer().catch(() => {
        throw new Error(`${file.name} could not be read. If it is a folder, add the files in it.`);
      });
      // Some systems spell an accented letter in two parts, which no name typed in a script would match.
      changes.set(placeFor(project, pane.path, file.name.normalize()), new Uint8Array(bytes));
    }
    const fault = [...changes.keys()].map(reservedFault).find(Boolean) ?? project.faultOf(changes);
    if (fault) throw new Error(fault);
  } catch (error) {
    tell("Nothing was added", reasonOf(error));
    return;
  }
  const replaced = [...changes.keys()].filter((path) => project.files.has(path)).join(", ");
  if (changes.size === 0) return;
  if (replaced && !(await warn(`Replace ${replaced}?`, "This can't be undone.", "Replace"))) return;
  project.change(changes);
  pane.show([...changes.keys()][0]);
}

export function makeFileActions(current: () => Project | undefined, pane: CodePane): void {
  const run = (action: typeof create) => {
    const project = current();
    if (project) void action(project, pane);
  };
  const addAll = (list: FileList | null | undefined) =>
    run((project) => add(project, pane, [...(list ?? [])]));

  byId("new-file").onclick = () => run(create);
  byId("rename").onclick = byId("tabs").ondblclick = () => run(rename);
  byId("delete").onclick = () => run(remove);
  byId("tabs").addEventListener("keydown", ({ key }) => {
    if (key === "F2") run(rename);
    if (key === "Delete") run(remove);
  });

  const picker = byId("picker") as HTMLInputElement;
  byId("upload").onclick = () => picker.click();
  picker.onchange = () => {
    addAll(picker.files);
    picker.value = "";
  };

  const dragging = (event: DragEvent, over: boolean) => {
    if (!event.dataTransfer?.types.includes("Files")) return false;
    event.preventDefault();
    document.body.classList.toggle("dropping", over);
    return true;
  };
  addEventListener("dragover", (event) => dragging(event, true));
  addEventListener("dragleave", (event) => dragging(event, event.relatedTarget !== null));
  addEventListener("drop", (event) => {
    if (dragging(event, false)) addAll(event.dataTransfer?.files);
  });
}
