// How a part of the page serves the engine. C++ declares a function as
//
//     __attribute__((import_module("molt"), import_name("gpu_wait"))) void gpu_wait();
//
// and an area listed in areas.ts provides it under that name.

import type { Ending, Files, LogLine, PlayOptions } from "./types";

/** Pointers and sizes arrive as numbers, and 64-bit integers as bigints. It must not throw. */
export type Import = (...args: never[]) => unknown;

/** An import that the engine waits for. Any C++ may call one, except a static constructor. */
export interface WaitingImport {
  /** Where the browser has JSPI. The engine stands still until a returned promise settles; it must not reject. */
  wait: Import;
  /** Elsewhere. It answers at once. */
  otherwise: Import;
}

/** The engine's memory. A view is good only until the engine next runs or allocates, since memory can grow. */
export interface Memory {
  bytes(address: number, size: number): Uint8Array<ArrayBuffer>;
  view(): DataView;
  /** Decodes UTF-8. */
  text(address: number, size: number): string;
  /** Copies into memory from `malloc`, with a zero after it, for C++ to `free`. Gives 0 if there is no room. */
  give(data: Uint8Array | string): number;
}

/** What an area can reach. It lasts for one run: a restart makes a new engine, and new areas. */
export interface Run {
  readonly canvas: HTMLCanvasElement;
  readonly options: PlayOptions;
  /** Whether the browser has JSPI. */
  readonly canWait: boolean;
  /** Not before `Area.open` has finished. */
  readonly memory: Memory;
  /** Emscripten's `Module`. `Area.open` may add settings; the runtime's exports appear on it afterwards. */
  readonly module: Record<string, unknown>;
  /** The game's files as the engine has them. */
  readonly files: Files;
  /** An export of the engine that never waits. Not before `Area.open` has finished. */
  exported(name: string): (...args: number[]) => number;
  fetchKitFile(name: string): Promise<Uint8Array>;
  log(level: LogLine["level"], text: string): void;
  progress(task: string, done: number): void;
  /** Stops the run, and tells the page why. The first ending counts. */
  end(ending: Ending): void;
}

export interface Area {
  imports?: Record<string, Import>;
  /** They don't wait, but may take seconds, which don't count against a script's time limit. */
  slowImports?: Record<string, Import>;
  waitingImports?: Record<string, WaitingImport>;
  /** Comes first, before the engine exists. To refuse, call `Run.end`; a rejection is an "error" ending. */
  open?(): Promise<void>;
  /**
   * Sees files before the engine does: all of them at the start, and then each edit's, with null for a removed one.
   * It may add to `changes`. `Run.files` is still as it was. A file that is broken is for the engine to report,
   * when the game asks for it.
   */
  prepare?(changes: Map<string, Uint8Array | null>): Promise<void>;
  /** Around each frame. The next frame waits for a promise from `afterFrame`. */
  beforeFrame?(): void;
  afterFrame?(): Promise<void> | undefined;
  /** The run is over. The canvas should keep its last picture. */
  close?(): void;
}

export type MakeArea = (run: Run) => Area;
