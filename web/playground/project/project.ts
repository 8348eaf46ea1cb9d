// The files being edited. Each change is stored at once, and reaches other tabs that have the same project open.

import { reasonOf } from "../../player/game";
import type { FileChanges, Files } from "../../player/types";
import { filesFault, withChanges } from "./files";
import type { ProjectRecord, Store } from "./store";

/** What tabs tell each other. */
type News = FileChanges | "discarded" | { storageFault: string | undefined };

export interface ProjectListeners {
  changed(changes: FileChanges): void;
  /** `edited` or `storageFault` may have changed. */
  stored(): void;
  /** Its edits were discarded in another tab. */
  discarded(): void;
}

export class Project {
  /** Why its edits are only in this page, if they are. */
  storageFault: string | undefined;
  /** Whether the store has all the files, or will have once the writes under way are done. */
  private whole: boolean;
  private readonly writes = new Set<Promise<void>>();
  private listeners: ProjectListeners | undefined;
  private readonly tabs: BroadcastChannel;

  constructor(
    private readonly store: Store,
    readonly record: Omit<ProjectRecord, "changed">,
    public files: Files,
    public edited: boolean,
  ) {
    this.whole = edited;
    this.tabs = new BroadcastChannel(`molt-playground/1/${record.id}`);
    this.tabs.onmessage = ({ data }: MessageEvent<News>) => this.hear(data);
  }

  /** Whether closing the page now could lose an edit. */
  get atRisk(): boolean {
    return this.storageFault !== undefined || this.writes.size > 0;
  }

  /** Resolves once `storageFault` tells of every edit so far. */
  async settled(): Promise<void> {
    while (this.writes.size > 0) await Promise.all(this.writes);
  }

  listen(listeners: ProjectListeners): void {
    this.listeners = listeners;
  }

  /** Why `change` must not be given these, if it must not. */
  faultOf(changes: FileChanges): string | undefined {
    return filesFault(withChanges(this.files, changes));
  }

  change(changes: FileChanges): void {
    this.take(changes);
    this.tell(changes);
    this.keep(changes);
  }

  /** A game gives its title only once an edit has run, which is after that edit was stored. */
  retitle(title: string): void {
    if (title === this.record.title) return;
    this.record.title = title;
    if (this.edited) this.keep(new Map());
  }

  /** Removes its edits from the store. */
  async discard(): Promise<void> {
    await this.settled();
    // If they were never stored, there may be no store to ask.
    await this.store.discard(this.record.id).catch((error: unknown) => {
      if (!this.storageFault) throw error;
    });
    this.tell("discarded");
    this.forget();
  }

  close(): void {
    this.listeners = undefined;
    this.tabs.close();
  }

  private tell(news: News): void {
    this.tabs.postMessage(news);
  }

  private hear(news: News): void {
    if (news === "discarded") {
      this.forget();
      this.listeners?.discarded();
    } else if ("storageFault" in news) this.note(news.storageFault);
    else this.take(news);
  }

  private forget(): void {
    this.whole = this.edited = false;
    this.storageFault = undefined;
  }

  private note(storageFault: string | undefined): void {
    this.storageFault = storageFault;
    if (storageFault !== undefined) this.whole = false;
    this.listeners?.stored();
  }

  private take(changes: FileChanges): void {
    this.files = withChanges(this.files, changes);
    this.edited = true;
    this.listeners?.changed(changes);
    this.listeners?.stored();
  }

  private keep(changes: FileChanges): void {
    const all = !this.whole;
    this.whole = true;
    const outcome = (storageFault?: string) => {
      this.note(storageFault);
      // Other tabs show the same edits, so they must not call them kept either.
      if (this.listeners) this.tell({ storageFault });
    };
    const write = this.store
      .keep({ ...this.record, changed: Date.now() }, all ? this.files : changes, all)
      .then(
        () => {
          if (all) outcome();
        },
        (error: unknown) => outcome(reasonOf(error)),
      )
      .finally(() => this.writes.delete(write));
    this.writes.add(write);
  }
}
