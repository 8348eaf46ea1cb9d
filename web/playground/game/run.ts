// One run of a project's game, in a sandboxed frame of its own. Nothing of one run is left for the next.

import { catalog } from "virtual:catalog";

import { reasonOf } from "../../player/game";
import type { FileChanges, Files } from "../../player/types";
import { limitFault, SAVE_LIMITS, withChanges } from "../project/files";
import type { Project } from "../project/project";
import type { Store } from "../project/store";
import type { Kit } from "./kit";
import { type Order, readReport, type Report } from "./protocol";

/** How long after the last key an edit is applied. */
const QUIET_MS = 300;
/** Each answer is a copy of megabytes. */
const MOST_KIT_FILES = 16;

/** "edited" says that edits have been sent to the game. */
export type RunEvent = Exclude<Report, { id: number }> | { type: "edited" };

export class Run {
  readonly frame = document.createElement("iframe");
  private port: MessagePort | undefined;
  private saves: Files = new Map();
  private kitFiles = 0;
  private unsent = new Map<string, Uint8Array | null>();
  private timer: number | undefined;
  private stopped = false;

  /** It starts once `frame` is in the document. */
  constructor(
    private readonly project: Project,
    private readonly kit: Kit,
    private readonly store: Store,
    private readonly listener: (event: RunEvent) => void,
  ) {
    this.frame.title = "Game. Shift+Escape returns to the editor.";
    // Without allow-same-origin, it has an origin of its own: no page, storage or cookies.
    this.frame.setAttribute("sandbox", "allow-scripts");
    this.frame.allow = "autoplay *; fullscreen *; gamepad *";
    this.frame.src = catalog.frame;
    this.start().catch((error: unknown) => {
      const message = `The engine could not be loaded: ${reasonOf(error)}`;
      this.tell({ type: "ended", ending: { kind: "error", message } });
    });
  }

  edit(changes: FileChanges): void {
    for (const [path, content] of changes) this.unsent.set(path, content);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.flush(), QUIET_MS);
  }

  /** Applies the edits without waiting. */
  flush(): void {
    if (this.unsent.size === 0) return;
    this.order({ type: "edit", changes: this.unsent });
    this.unsent = new Map();
    this.tell({ type: "edited" });
  }

  stop(): void {
    this.stopped = true;
    this.port?.close();
    this.frame.remove();
  }

  private async start(): Promise<void> {
    const [engine, saves] = await Promise.all([
      this.kit.engine((done) => this.tell({ type: "progress", task: "Downloading the engine", done })),
      this.store.read("saves", this.project.record.saves),
      new Promise((resolve) => this.frame.addEventListener("load", resolve)),
    ]);
    if (this.stopped) return;
    const { port1, port2 } = new MessageChannel();
    this.frame.contentWindow?.postMessage("connect", "*", [port2]);
    this.port = port1;
    port1.onmessage = ({ data }) => this.hear(readReport(data));
    this.saves = saves;
    this.unsent = new Map();
    this.order({ type: "start", engine, files: this.project.files, saves });
  }

  private hear(report: Report | undefined): void {
    if (report?.type === "save") this.answer(report.id, this.save(report.changes));
    else if (report?.type === "kit") this.answer(report.id, this.kitFile(report.name));
    else if (report) this.tell(report);
  }

  /** The page chooses whose saves these are. The frame has no say in that. */
  private async save(changes: FileChanges): Promise<Uint8Array> {
    const saves = withChanges(this.saves, changes);
    const fault = limitFault(saves, SAVE_LIMITS);
    if (fault) throw new Error(fault);
    this.saves = saves;
    await this.store.save(this.project.record.saves, changes);
    return new Uint8Array();
  }

  private async kitFile(name: string): Promise<Uint8Array> {
    if (++this.kitFiles > MOST_KIT_FILES) throw new Error("the game has asked too often; restart it");
    return this.kit.file(name);
  }

  private answer(id: number, result: Promise<Uint8Array>): void {
    result.then(
      (bytes) => this.order({ type: "answer", id, bytes }),
      (error: unknown) => this.order({ type: "refusal", id, message: reasonOf(error) }),
    );
  }

  private order(order: Order): void {
    this.port?.postMessage(order);
  }

  private tell(event: RunEvent): void {
    if (!this.stopped) this.listener(event);
  }
}
