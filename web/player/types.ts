// What a page gives the player, and what it hears back. Apart from the listeners and the store, all of it is
// plain data, which can be posted to a frame.

/** Files by their path in the game, such as "art/ship.png". */
export type Files = ReadonlyMap<string, Uint8Array>;

/** New contents by path, with null for a file that is removed. */
export type FileChanges = ReadonlyMap<string, Uint8Array | null>;

/** One of the web kit's engines. */
export interface EngineBuild {
  wasm: Uint8Array;
  /** The text of the script that Emscripten made with it. */
  script: string;
}

/** These follow the flags of `molt run`. */
export interface PlayOptions {
  /** Edits apply, the function keys work, and an error pauses the game instead of ending it. Off by default. */
  watch?: boolean;
  /** A whole number below 2^64, in decimal digits. */
  seed?: string;
  args?: readonly string[];
  /** The text of a replay to play. */
  replay?: string;
  /** Keeps a recording, for `Player.recording`. */
  record?: boolean;
  /**
   * Ends the game after this frame, whose picture stays on the canvas. It then runs as a headless one does:
   * silent, with the seed 0 unless it is given, and one update and one draw a frame, as fast as it can.
   */
  frames?: number;
  /** With `frames`, renders the screen only at the end, as `molt test` does. `draw` is still called in each. */
  lastFrameOnly?: boolean;
}

/** Keeps data folders between visits. A path starts with the game's own folder, as in "my-game/slot1.save". */
export interface SaveStore {
  load(): Promise<Files>;
  /** Stores all of the changes or none. Calls take effect in order. A rejection is reported to the player. */
  save(changes: FileChanges): Promise<void>;
}

export interface LogLine {
  /** "print" is the game's own output, and the rest are Molt's messages. */
  level: "print" | "info" | "warning" | "error";
  text: string;
}

/** Something wrong with a watched game, which an edit can put right. */
export interface Problem {
  /** As the log has it, which may take several lines. */
  message: string;
  /** Where it is, if that is known. Lines count from 1. */
  file?: string;
  line?: number;
  /** Whether it has paused the game. If not, the last good version is running. */
  paused: boolean;
}

/** Why a game is no longer running. */
export type Ending =
  /** It called `molt.quit`, returned from `main`, or reached `PlayOptions.frames`. */
  | { kind: "quit"; code: number }
  /** It failed while it was not being watched, or could not be started. */
  | { kind: "error"; message: string }
  | { kind: "no-gpu"; message: string }
  | { kind: "gpu-lost"; message: string };

export interface Listeners {
  log?(line: LogLine): void;
  /** All that is wrong now, whenever that changes. An empty list clears them. */
  problems?(problems: readonly Problem[]): void;
  /** Slow work before the game or an edit can run. `done` goes from 0 to 1. */
  progress?(task: string, done: number): void;
  /** The first frame has run, after a start or a restart. */
  started?(): void;
  /** The game's `title`, at the start and when it changes. */
  title?(title: string): void;
  /** Saves are not being kept. The game carries on, and has them until the page is closed. */
  savesFailed?(message: string): void;
  /** Not called for `Player.stop`. */
  ended?(ending: Ending): void;
}

export interface PlayerSetup {
  /** The page's style sets its size, which must not depend on its `width` and `height`. */
  canvas: HTMLCanvasElement;
  engine: EngineBuild;
  /** The game's files, or a zip of them. */
  game: Files | Uint8Array;
  options?: PlayOptions;
  /** Without one, saves last as long as the player. */
  saves?: SaveStore;
  listeners?: Listeners;
  /** Fetches a file of the web kit that only some games need, such as the Slang compiler, by its name there. */
  fetchKitFile?: (name: string) => Promise<Uint8Array>;
}

/** A game on a canvas. Calls take effect in order, and never reject: failures go to the listeners. */
export interface Player {
  /** Saves and removes files together, as an editor would. Resolves once the engine has taken them in. */
  edit(changes: FileChanges): Promise<void>;
  /** Starts afresh, even after an ending, with the files as they are now or with another game's. */
  restart(game?: Files | Uint8Array): Promise<void>;
  /** Ends the game for good, after its `quit`, and lets go of the canvas, the GPU and the speakers. */
  stop(): Promise<void>;
  /** The replay of this run so far, if `PlayOptions.record` is set. */
  recording(): Promise<string>;
}
