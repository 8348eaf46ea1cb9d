// The right side: the game's frame, how it is doing, and the log.

import { catalog } from "virtual:catalog";

import type { Ending, FileChanges, Problem } from "../../player/types";
import { Kit } from "../game/kit";
import { Run, type RunEvent } from "../game/run";
import { exampleId } from "../project/open";
import type { Project } from "../project/project";
import type { Store } from "../project/store";
import { button, byId, element } from "./dom";
import { Log } from "./log";

/** Each has a label, and a hint beside it. */
const STATES = {
  loading: ["Starting", ""],
  running: ["Live", "Edits apply as you type. Click the game to play."],
  busy: ["Working", ""],
  broken: ["Error", "The last good version is still running."],
  paused: ["Paused", "The game goes on when you fix the error."],
  ended: ["Stopped", ""],
} as const;

const HEADINGS: Record<Ending["kind"], string> = {
  quit: "The game has ended",
  error: "The game has stopped",
  "no-gpu": "The game can't run here",
  "gpu-lost": "The GPU was lost",
};

export interface GameListeners {
  problems(problems: readonly Problem[]): void;
  title(title: string): void;
  /** The keyboard is to go back to the editor. */
  leave(): void;
}

export class GamePane {
  private readonly kit = new Kit();
  private readonly log = new Log(byId("log"));
  private readonly cover = byId("cover");
  private run: Run | undefined;
  private project: Project | undefined;
  private problems: readonly Problem[] = [];
  private started = false;
  private ending: Ending | undefined;

  constructor(
    private readonly store: Store,
    private readonly listeners: GameListeners,
  ) {
    byId("restart").onclick = () => this.restart();
    byId("clear-log").onclick = () => this.log.clear();
    byId("fullscreen").hidden = !document.fullscreenEnabled;
    byId("fullscreen").onclick = () =>
      void byId("stage")
        .requestFullscreen()
        .then(() => this.run?.frame.focus());
    // Started now, beside the project's download. A run that needs it reports a failure.
    this.kit.engine().catch(() => undefined);
  }

  open(project: Project): void {
    this.project = project;
    const example = catalog.examples.find(({ name }) => exampleId(name) === project.record.id);
    const poster = example ? `url("${new URL(example.picture, location.href).href}")` : "none";
    this.cover.style.setProperty("--poster", poster);
    this.restart();
  }

  restart(): void {
    if (!this.project) return;
    this.stop();
    this.started = false;
    this.ending = undefined;
    this.log.clear();
    this.hear({ type: "problems", problems: [] });
    this.hear({ type: "progress", task: "Starting", done: 0 });
    this.run = new Run(this.project, this.kit, this.store, (event) => this.hear(event));
    byId("screen").append(this.run.frame);
  }

  stop(): void {
    this.run?.stop();
    this.run = undefined;
  }

  edit(changes: FileChanges): void {
    this.run?.edit(changes);
  }

  flush(): void {
    this.run?.flush();
  }

  private hear(event: RunEvent): void {
    switch (event.type) {
      case "log":
        this.log.add(event.lines);
        return;
      case "title":
        this.listeners.title(event.title);
        return;
      case "leave":
        if (document.activeElement === this.run?.frame) this.listeners.leave();
        return;
      case "edited":
        if (this.ending?.kind === "quit" || this.ending?.kind === "error") this.restart();
        return;
      case "progress":
        this.showProgress(event.task, event.done);
        return;
      case "problems":
        this.problems = event.problems;
        this.listeners.problems(event.problems);
        // A game that fails as it loads has no first frame, and shows its error instead.
        this.started ||= event.problems.length > 0;
        break;
      case "started":
        this.started = true;
        this.ending = undefined;
        break;
      case "ended":
        this.showEnding(event.ending);
    }
    this.showState();
  }

  private showState(task?: string): void {
    const worst = this.problems.some(({ paused }) => paused) ? "paused" : "broken";
    const going = task ? "busy" : this.problems.length > 0 ? worst : "running";
    const state = this.ending ? "ended" : this.started ? going : "loading";
    byId("game").dataset.state = state;
    byId("state").textContent = STATES[state][0];
    byId("hint").textContent = task ?? STATES[state][1];
    this.cover.classList.toggle("over-game", this.started);
    this.cover.hidden = state !== "ended" && state !== "loading";
  }

  private showProgress(task: string, done: number): void {
    if (this.ending) return;
    const bar = element("progress", { value: String(done), "aria-hidden": "true" });
    if (!this.started) this.cover.replaceChildren(element("p", {}, task), bar);
    this.showState(this.started && done < 1 ? task : undefined);
  }

  private showEnding(ending: Ending): void {
    this.ending = ending;
    const why =
      ending.kind !== "quit" ? ending.message : ending.code ? `Its exit code was ${ending.code}.` : "";
    const next =
      ending.kind === "no-gpu"
        ? element("p", { class: "dim" }, "You can still read, edit, share and download the code.")
        : button({ class: "primary" }, () => this.restart(), "Start again");
    this.cover.replaceChildren(element("h2", {}, HEADINGS[ending.kind]), element("p", {}, why), next);
  }
}
