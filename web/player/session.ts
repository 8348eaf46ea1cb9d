// One run of a game, from a new instance of the engine to its ending.

import type { Area, Memory, Run } from "./area";
import { areas } from "./areas";
import type { DataFolder } from "./data-folder";
import { type CompiledEngine, Engine } from "./engine";
import { isGamePath, locate, reasonOf } from "./game";
import { GAME_FOLDER, GameFolder } from "./game-folder";
import { hostArea } from "./host";
import { readProblem } from "./problems";
import type { Ending, FileChanges, Listeners, LogLine, PlayerSetup, PlayOptions, Problem } from "./types";

/** By `Log::Level`. */
const LEVELS = ["info", "warning", "error"] as const;
const REPLAY_FILE = "/replay";
const RECORDING_FILE = "/recording";

function nextAnimationFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** Lets the page breathe, without the delay that a timer has. */
function nextTask(): Promise<number> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve(performance.now());
    };
    port2.postMessage(null);
  });
}

function checkOptions({ seed, frames, args = [] }: PlayOptions): void {
  if (seed !== undefined && !(/^\d+$/.test(seed) && BigInt(seed) < 2n ** 64n))
    throw new Error(`the seed must be a whole number below 2^64, not "${seed}"`);
  if (frames !== undefined && !(Number.isSafeInteger(frames) && frames > 0))
    throw new Error(`the number of frames must be a whole number above 0, not ${frames}`);
  if (args.some((arg) => arg.includes("\0"))) throw new Error("an argument can't hold a zero byte");
}

/** What the engine has thrown through the page's own frames can't be carried on from. */
function describeCrash(error: unknown): string {
  const reason = reasonOf(error);
  return /call stack|recursion/i.test(reason)
    ? "stack overflow: calls or data are nested more deeply than the browser allows"
    : reason;
}

export class Session implements Run {
  readonly canvas: HTMLCanvasElement;
  readonly options: PlayOptions;
  readonly files = new Map<string, Uint8Array>();
  /** Resolves once the first frame has run, or the run is over. */
  readonly started: Promise<void>;
  /** Resolves once the run is over, and has let go of everything. */
  readonly closed: Promise<void>;
  ending: Ending | undefined;

  private readonly engine = new Engine();
  private readonly folder = new GameFolder(this);
  private readonly listeners: Listeners;
  private readonly areas: Area[] = [];
  private over = false;
  private finish: () => void = () => undefined;
  private state: "loading" | "idle" | "busy" | "gone" = "loading";
  /** How the engine says that it has ended, which the page hears once the last picture is out. */
  private outcome: Ending | undefined;
  private problems: Problem[] | undefined;
  private preparing: Promise<void> = Promise.resolve();
  private edits: { changes: FileChanges; taken: () => void }[] = [];
  /** Those who wait for the end of the next frame. */
  private waiting: (() => void)[] = [];

  /** Nothing is touched before `compiled` resolves. */
  constructor(
    private readonly setup: PlayerSetup,
    private readonly data: DataFolder,
    compiled: Promise<CompiledEngine>,
    game: FileChanges,
  ) {
    this.canvas = setup.canvas;
    this.options = setup.options ?? {};
    this.listeners = setup.listeners ?? {};
    this.closed = new Promise<void>((resolve) => (this.finish = resolve)).then(() => this.close());
    this.started = Promise.race([new Promise<void>((resolve) => this.waiting.push(resolve)), this.closed]);
    this.preparing = this.guarded(async () => this.load(await compiled, game));
    void this.preparing.then(() => this.guarded(() => this.play()));
  }

  get canWait(): boolean {
    return this.engine.canWait;
  }

  get memory(): Memory {
    return this.engine;
  }

  get module(): Record<string, unknown> {
    return this.engine.module;
  }

  exported(name: string): (...args: number[]) => number {
    return this.engine.exported(name);
  }

  fetchKitFile(name: string): Promise<Uint8Array> {
    return this.setup.fetchKitFile?.(name) ?? Promise.reject(new Error(`this page has no ${name}`));
  }

  log(level: LogLine["level"], text: string): void {
    if (!this.over) this.listeners.log?.({ level, text });
  }

  progress(task: string, done: number): void {
    if (!this.over) this.listeners.progress?.(task, done);
  }

  /** With no `ending`, the page is not told. */
  end(ending?: Ending): void {
    if (this.over) return;
    this.over = true;
    this.ending = ending;
    this.engine.abandon();
    this.finish();
  }

  /** Ends the run as closing a window would, so that the game's `quit` can save. */
  async stop(): Promise<void> {
    if (this.state === "idle" && !this.over) {
      const quitting = this.enter("molt_quit").catch(() => undefined);
      await Promise.race([quitting, this.closed]);
    }
    this.end();
    await this.closed;
  }

  edit(changes: FileChanges): Promise<void> {
    const taken = new Promise<void>((resolve) => {
      this.preparing = this.preparing.then(() =>
        this.guarded(async () => {
          const prepared = await this.prepare(changes);
          this.edits.push({ changes: prepared, taken: resolve });
        }),
      );
    });
    return Promise.race([taken, this.closed]);
  }

  recording(): string {
    try {
      return new TextDecoder().decode(this.engine.fs.readFile(RECORDING_FILE));
    } catch {
      return "";
    }
  }

  private async guarded(work: () => Promise<void>): Promise<void> {
    try {
      if (!this.over) await work();
    } catch (error) {
      this.end({ kind: "error", message: describeCrash(error) });
    }
  }

  /** Never returns once the run is over, so that nothing is done after `close`. */
  private async unlessOver<T>(work: T): Promise<Awaited<T>> {
    const result = await work;
    if (this.over) await new Promise(() => undefined);
    return result;
  }

  private async load(compiled: CompiledEngine, game: FileChanges): Promise<void> {
    await this.unlessOver(undefined);
    checkOptions(this.options);
    this.areas.push(this.folder, { imports: this.imports() });
    for (const make of areas) {
      const area = make(this);
      this.areas.push(area);
      await this.unlessOver(area.open?.());
    }
    this.areas.push(hostArea(this, (title) => this.listeners.title?.(title)));
    this.module.print = (text: string) => this.log("print", text);
    this.module.printErr = (text: string) => this.log("warning", text);
    const [files] = await this.unlessOver(
      Promise.all([this.prepare(game), this.engine.instantiate(compiled, this.areas)]),
    );
    this.folder.write(this.engine.fs, files);
    await this.unlessOver(this.data.attach(this.engine.fs));
  }

  private async prepare(given: FileChanges): Promise<FileChanges> {
    const changes = new Map<string, Uint8Array | null>();
    for (const [path, bytes] of given) {
      if (isGamePath(path)) changes.set(path, bytes);
      else this.log("warning", `"${path}" is left out, since it is not a path inside the game`);
    }
    for (const area of this.areas) await this.unlessOver(area.prepare?.(changes));
    for (const [path, bytes] of changes) {
      if (bytes) this.files.set(path, bytes);
      else this.files.delete(path);
    }
    return changes;
  }

  private async play(): Promise<void> {
    const {
      watch = false,
      seed = "",
      args = [],
      replay,
      record,
      frames = 0,
      lastFrameOnly = false,
    } = this.options;
    const { main, name } = locate(this.files);
    // With this folder, the engine behaves as a packed game's does: see src/core/install_browser.cpp.
    if (!watch) this.engine.fs.mkdirTree("/lib/molt");
    if (replay !== undefined) this.engine.fs.writeFile(REPLAY_FILE, replay);
    const journal = [replay === undefined ? "" : REPLAY_FILE, record ? RECORDING_FILE : ""];
    const words = this.memory.give([GAME_FOLDER, main, name, seed, ...journal, ...args].join("\0"));
    await this.frame("molt_start", words, args.length, Number(watch), frames, Number(lastFrameOnly));

    for (let last: number | undefined; ;) {
      const now = await this.unlessOver(frames > 0 ? nextTask() : nextAnimationFrame());
      if (this.state !== "idle") return; // `stop` has got in between
      for (const { changes, taken } of this.edits.splice(0)) {
        this.folder.write(this.engine.fs, changes);
        this.waiting.push(taken);
      }
      await this.frame("molt_frame", (now - (last ?? now)) / 1000);
      if (last === undefined) this.listeners.started?.();
      last = now;
      for (const resolve of this.waiting.splice(0)) resolve();
    }
  }

  private async enter(name: string, ...args: number[]): Promise<void> {
    this.state = "busy";
    await this.engine.enter(name, ...args);
    this.state = this.outcome ? "gone" : "idle";
  }

  private async frame(name: string, ...args: number[]): Promise<void> {
    for (const area of this.areas) area.beforeFrame?.();
    await this.unlessOver(this.enter(name, ...args));
    this.data.flush();
    if (this.problems) this.listeners.problems?.(this.problems);
    this.problems = undefined;
    await Promise.all(this.areas.map(async (area) => area.afterFrame?.()));
    if (this.outcome) this.end(this.outcome);
    await this.unlessOver(undefined);
  }

  private imports(): Area["imports"] {
    const { engine } = this;
    return {
      log_line: (level: 0 | 1 | 2, text: number, size: number) =>
        this.log(LEVELS[level], engine.text(text, size)),
      game_quit: (code: number) => (this.outcome = { kind: "quit", code }),
      game_failed: (text: number, size: number) =>
        (this.outcome = { kind: "error", message: engine.text(text, size) }),
      clear_problems: () => (this.problems = []),
      add_problem: (text: number, size: number, paused: number) =>
        this.problems?.push(readProblem(engine.text(text, size), paused !== 0, this.files)),
    };
  }

  private close(): void {
    this.data.flush(true);
    for (const area of this.areas.toReversed()) area.close?.();
    if (this.ending) this.listeners.ended?.(this.ending);
  }
}
