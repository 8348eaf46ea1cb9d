// The files being edited. Each change is stored at once, and reaches other tabs that have the same project open.

import type { FileChanges, Files } from "../../player/types";
import { messageOf } from "../values";
import { filesFault, withChanges } from "./files";
import type { ProjectRecord, Store } from "./store";

/** What tabs tell each other. */
type News = FileChanges | "discarded";

export interface ProjectListeners {
  changed(changes: FileChanges): void;
  /** `edited` or `storageFault` may have changed. */
  stored(): void;
}

export class Project {
  /** Why its edits are only in this page, if they are. */
  storageFault: string | undefined;
  /** Whether the store has all the files, or will have once the writes under way are done. */
  private whole: boolean;
  private writing = 0;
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
    this.tabs.onmessage = ({ data }: MessageEvent<News>) => {
      if (data === "discarded") this.whole = false;
      else this.take(data);
    };
  }

  /** Whether closing the page now could lose an edit. */
  get atRisk(): boolean {
    return this.storageFault !== undefined || this.writing > 0;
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
    this.tabs.postMessage(changes satisfies News);
    void this.keep(changes);
  }

  /** Removes its edits from the store. */
  async discard(): Promise<void> {
    // If they were never stored, there may be no store to ask.
    await this.store.discard(this.record.id).catch((error: unknown) => {
      if (!this.storageFault) throw error;
    });
    this.tabs.postMessage("discarded" satisfies News);
    this.whole = this.edited = false;
    this.storageFault = undefined;
  }

  close(): void {
    this.listeners = undefined;
    this.tabs.close();
  }

  private take(changes: FileChanges): void {
    this.files = withChanges(this.files, changes);
    this.edited = true;
    this.listeners?.changed(changes);
    this.listeners?.stored();
  }

  private async keep(changes: FileChanges): Promise<void> {
    const all = !this.whole;
    this.whole = true;
    this.writing++;
    try {
      await this.store.keep({ ...this.record, changed: Date.now() }, all ? this.files : changes, all);
      if (all) this.storageFault = undefined;
    } catch (error) {
      this.whole = false;
      this.storageFault = messageOf(error);
    }
    this.writing--;
    this.listeners?.stored();
  }
}
