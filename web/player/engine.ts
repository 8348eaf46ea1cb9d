// One instance of the engine's WebAssembly, with the script that Emscripten made for it.

import type { Area, Import, Memory } from "./area";
import type { EngineBuild } from "./types";

/** The part of Emscripten's file system that is used here. Its calls throw on failure. */
export interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array | string, options?: { canOwn: boolean }): void;
  readFile(path: string): Uint8Array;
  readdir(path: string): string[];
  rmdir(path: string): void;
  unlink: (path: string) => void;
  rename: (from: string, to: string) => void;
  open: (path: unknown, flags: number | string, mode?: number) => Stream;
  write: (stream: Stream, ...rest: unknown[]) => number;
  getPath(node: unknown): string;
}

export interface Stream {
  node: unknown;
  isWrite: boolean;
}

type Export = (...args: number[]) => number;
type Factory = (module: Record<string, unknown>) => Promise<unknown>;

interface PromiseIntegration {
  Suspending: new (wait: Import) => Import;
  promising(exported: Export): (...args: number[]) => Promise<number>;
}

function promiseIntegration(): PromiseIntegration | undefined {
  return "Suspending" in WebAssembly && "promising" in WebAssembly
    ? (WebAssembly as unknown as PromiseIntegration)
    : undefined;
}

export interface CompiledEngine {
  wasm: WebAssembly.Module;
  create: Factory;
}

async function runScript(text: string): Promise<Factory> {
  const script = document.createElement("script");
  script.src = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  URL.revokeObjectURL(script.src);
  script.remove();
  const create = Reflect.get(globalThis, "createMoltEngine") as Factory | undefined;
  if (!create) throw new Error("its script is damaged, or this page may not run it");
  return create;
}

export async function compileEngine(build: EngineBuild): Promise<CompiledEngine> {
  const [create, wasm] = await Promise.all([
    runScript(build.script),
    WebAssembly.compile(build.wasm as Uint8Array<ArrayBuffer>),
  ]);
  return { create, wasm };
}

export class Engine implements Memory {
  readonly module: Record<string, unknown> = {};
  private readonly jspi = promiseIntegration();
  private exports: WebAssembly.Exports = {};
  private readonly entries = new Map<string, (...args: number[]) => unknown>();
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  private secondsWaited = 0;
  private abandoned = false;

  get canWait(): boolean {
    return this.jspi !== undefined;
  }

  get fs(): FileSystem {
    return this.module.FS as FileSystem;
  }

  async instantiate({ wasm, create }: CompiledEngine, areas: readonly Area[]): Promise<void> {
    const molt: Record<string, Import> = {
      busy_seconds: () => performance.now() / 1000 - this.secondsWaited,
    };
    for (const area of areas) {
      Object.assign(molt, area.imports);
      for (const [name, slow] of Object.entries(area.slowImports ?? {})) molt[name] = this.excused(slow);
      for (const [name, { wait, otherwise }] of Object.entries(area.waitingImports ?? {}))
        molt[name] = this.jspi ? new this.jspi.Suspending(this.timed(wait)) : otherwise;
    }
    await new Promise((resolve, reject) => {
      this.module.instantiateWasm = (
        imports: WebAssembly.Imports,
        receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
      ) => {
        WebAssembly.instantiate(wasm, { ...imports, molt })
          .then((instance) => {
            this.exports = instance.exports;
            receive(instance, wasm);
          })
          .catch(reject);
        return {};
      };
      create(this.module).then((made) => resolve(Object.assign(this.module, made)), reject);
    });
  }

  /** Calls an export that may wait. Only one such call may be under way. */
  async enter(name: string, ...args: number[]): Promise<void> {
    let entry = this.entries.get(name);
    if (!entry) {
      entry = this.jspi?.promising(this.exported(name)) ?? this.exported(name);
      this.entries.set(name, entry);
    }
    await entry(...args);
  }

  /** A call that is waiting never carries on, so nothing that it uses need outlive this. */
  abandon(): void {
    this.abandoned = true;
  }

  exported(name: string): Export {
    const found = this.exports[name];
    if (typeof found !== "function") throw new Error(`the engine has no ${name}`);
    return found as Export;
  }

  bytes(address: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer, address >>> 0, size >>> 0);
  }

  view(): DataView {
    return new DataView(this.buffer);
  }

  text(address: number, size: number): string {
    return this.decoder.decode(this.bytes(address, size));
  }

  give(data: Uint8Array | string): number {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    const address = this.exported("malloc")(bytes.length + 1) >>> 0;
    if (address === 0) return 0;
    const place = this.bytes(address, bytes.length + 1);
    place.set(bytes);
    place[bytes.length] = 0;
    return address;
  }

  private get buffer(): ArrayBuffer {
    return (this.exports.memory as WebAssembly.Memory).buffer;
  }

  private excused(slow: Import): Import {
    return (...args) => {
      const before = performance.now();
      const result = slow(...args);
      this.secondsWaited += (performance.now() - before) / 1000;
      return result;
    };
  }

  /** Keeps the time that the engine stands still from counting against a script's time limit. */
  private timed(wait: Import): Import {
    return async (...args) => {
      const before = performance.now();
      const result = await wait(...args);
      this.secondsWaited += (performance.now() - before) / 1000;
      return this.abandoned ? new Promise(() => undefined) : result;
    };
  }
}
