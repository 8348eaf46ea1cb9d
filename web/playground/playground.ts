// The page as a whole: it opens the project that the address names, and connects that to both panes.

import { catalog } from "virtual:catalog";

import { reasonOf } from "../player/game";
import { download } from "../site/download";
import { Api, type Schema } from "./editor/api";
import { luaHelp } from "./editor/lua-help";
import { listed } from "./project/files";
import { fragmentOf, openProject } from "./project/open";
import type { Project } from "./project/project";
import type { Store } from "./project/store";
import { CodePane } from "./ui/code-pane";
import { tell, warn, withdrawQuestions } from "./ui/dialogs";
import { byId } from "./ui/dom";
import { makeFileActions } from "./ui/file-actions";
import { showGallery } from "./ui/gallery";
import { GamePane } from "./ui/game-pane";
import { downloadZip, showInstall, showShare } from "./ui/sharing";

const HOME = `example=${catalog.examples[0]?.name ?? ""}`;

/** Without it, all works but completion. */
async function loadApi(): Promise<Api | undefined> {
  try {
    return new Api(
      JSON.parse(new TextDecoder().decode(await download(catalog.api, "{", () => undefined))) as Schema,
    );
  } catch (error) {
    console.warn(`completion is off: ${reasonOf(error)}`);
    return undefined;
  }
}

export class Playground {
  private project: Project | undefined;
  /** Counts the openings, so that a slow one doesn't replace a later one. */
  private openings = 0;
  private readonly code: CodePane;
  private readonly game: GamePane;

  constructor(private readonly store: Store) {
    this.code = new CodePane(luaHelp(loadApi(), () => listed(this.project?.files ?? new Map())));
    this.game = new GamePane(store, {
      problems: (problems) => this.code.mark(problems),
      leave: () => this.code.focus(),
      title: (title) => {
        // An example is listed under its own title, whatever its game says.
        if (!this.project || !title || this.project.record.origin.startsWith("example=")) return;
        this.project.retitle(title);
        byId("title").textContent = title;
      },
    });
    makeFileActions(() => this.project, this.code);

    byId("install").onclick = showInstall;
    byId("choose").onclick = () => void store.projects().then(showGallery, () => showGallery([]));
    this.onPress("share", showShare);
    this.onPress("download", downloadZip);
    this.onPress("discard", (project) => this.discard(project));
    this.onPress("clear-saves", (project) => this.clearSaves(project));
    addEventListener("keydown", (event) => this.shortcut(event));
    // Not `location`, which an edit that was stored in the meantime has pointed back at its project.
    addEventListener("hashchange", ({ newURL }) => void this.open(new URL(newURL).hash.slice(1)));
    addEventListener("beforeunload", (event) => {
      if (this.project?.atRisk) event.preventDefault();
    });
  }

  /** What can't be opened leaves the page as it was. */
  async open(fragment: string): Promise<void> {
    const opening = ++this.openings;
    let next: Project | undefined;
    try {
      next = await openProject(this.store, fragment || HOME);
    } catch (error) {
      if (opening !== this.openings) return;
      tell("That could not be opened", reasonOf(error));
      if (!this.project && fragment) return this.open("");
    }
    const wanted = next && opening === this.openings && (await this.mayLeave());
    if (next && wanted && opening === this.openings) this.show(next);
    else next?.close();
    if (opening === this.openings) this.showStorage();
  }

  private async mayLeave(): Promise<boolean> {
    await this.project?.settled();
    if (this.project?.storageFault === undefined) return true;
    const why =
      "This browser could not keep them. To save them, cancel, and then download or share the game.";
    return warn("Throw away your edits?", why, "Throw away");
  }

  private show(project: Project): void {
    withdrawQuestions();
    this.project?.close();
    this.project = project;
    byId("title").textContent = project.record.title;
    this.code.open(project);
    this.game.open(project);
    project.listen({
      changed: (changes) => {
        this.code.update(changes);
        this.game.edit(changes);
      },
      stored: () => this.showStorage(),
      discarded: () => void this.open(project.record.origin),
    });
  }

  /** Says whether there are edits and if they are kept, and has the address lead back to them. */
  private showStorage(): void {
    if (!this.project) return;
    const { edited, storageFault, record } = this.project;
    const kept = byId("kept");
    kept.textContent = storageFault === undefined ? (edited ? "Edits kept" : "") : "Edits are not being kept";
    kept.title = storageFault ?? "In this browser";
    kept.classList.toggle("fault", storageFault !== undefined);
    byId("discard").hidden = !edited;

    const fragment = edited ? fragmentOf(record) : record.origin;
    if ((location.hash.slice(1) || HOME) !== fragment) history.replaceState(null, "", `#${fragment}`);
  }

  private async discard(project: Project): Promise<void> {
    const { title, origin } = project.record;
    if (
      !(await warn(
        "Discard your edits?",
        `${title} goes back to how it began. This can't be undone.`,
        "Discard",
      ))
    )
      return;
    await project.discard();
    await this.open(origin);
  }

  private async clearSaves({ record }: Project): Promise<void> {
    if (!(await warn("Clear this game's saves?", "It restarts with none. Your edits stay.", "Clear"))) return;
    this.game.stop();
    await this.store.clearSaves(record.saves).finally(() => this.game.restart());
  }

  private shortcut(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    if (event.key.toLowerCase() === "s") this.game.flush();
    else if (event.key === "Enter") this.game.restart();
    else return;
    event.preventDefault();
  }

  private onPress(id: string, action: (project: Project) => Promise<void> | void): void {
    byId(id).onclick = async () => {
      try {
        if (this.project) await action(this.project);
      } catch (error) {
        tell("That didn't work", reasonOf(error));
      }
    };
  }
}
