// Stands in for slangc, for src/gpu/shaders/slang/slangc_browser.cpp. A pack holds its Slang compiled, so the
// compiler, which is larger than the engine, is fetched only once some source differs from the pack's.

import type { MakeArea, Run } from "./area";
import { reasonOf } from "./game";
import { type Compilation, SlangCompiler } from "./slang-compiler";
import type { Files } from "./types";

/** src/tools/pack/browser_media.cpp writes it: this first line, and then a hash and a path on each. */
const SOURCES_PATH = ".molt/slang/sources.txt";
const SOURCES_FORMAT = "molt slang sources 1";
const TASK = "Loading the Slang compiler";

/** `stable_hash` of src/core/hash.h. */
function stableHash(bytes: Uint8Array): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of bytes) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

function needsCompiler(files: Files): boolean {
  const shaders = [...files.keys()].filter((path) => path.endsWith(".slang"));
  if (shaders.length === 0) return false;
  const [format, ...lines] = new TextDecoder().decode(files.get(SOURCES_PATH)).split("\n");
  const hashes = new Map(lines.filter(Boolean).map((line) => [line.slice(17), line.slice(0, 16)]));
  if (format !== SOURCES_FORMAT || !shaders.every((path) => hashes.has(path))) return true;
  return [...hashes].some(([path, hash]) => {
    const bytes = files.get(path);
    return !bytes || stableHash(bytes) !== hash;
  });
}

/** It outlasts a restart. */
let compiler: SlangCompiler | undefined;

async function load(run: Run): Promise<SlangCompiler> {
  if (compiler) return compiler.again();
  const [script, wasm] = await Promise.all([run.fetchKitFile("slang.js"), run.fetchKitFile("slang.wasm")]);
  return SlangCompiler.start(new TextDecoder().decode(script), wasm);
}

export const slangArea: MakeArea = (run) => {
  const sources = new Map<string, string>();
  let whyNot = "it wasn't compiled when the game was packed";

  function compile(main: string): Compilation {
    try {
      if (compiler && !compiler.crashed) return compiler.compile(main, sources);
    } catch {
      whyNot = "the Slang compiler crashed; the next edit tries again";
    } finally {
      sources.clear();
    }
    return { status: -1, wgsl: "", messages: whyNot, reflection: "" };
  }

  return {
    async prepare(changes) {
      if (compiler && !compiler.crashed) return;
      const files = new Map(run.files);
      for (const [path, bytes] of changes) {
        if (bytes) files.set(path, bytes);
        else files.delete(path);
      }
      if (!needsCompiler(files)) return;
      run.progress(TASK, 0);
      try {
        compiler = await load(run);
      } catch (error) {
        whyNot = `the Slang compiler couldn't be loaded: ${reasonOf(error)}; the next edit tries again`;
      }
      run.progress(TASK, 1);
    },
    imports: {
      slang_add_file(path: number, pathSize: number, text: number, textSize: number) {
        sources.set(run.memory.text(path, pathSize), run.memory.text(text, textSize));
      },
    },
    slowImports: {
      slang_compile(path: number, pathSize: number, wgsl: number, messages: number, reflection: number) {
        const { memory } = run;
        const result = compile(memory.text(path, pathSize));
        const answer = (place: number, text: string) => {
          const address = memory.give(text); // before the view is made, since memory may grow
          memory.view().setUint32(place >>> 0, address, true);
        };
        answer(wgsl, result.wgsl);
        answer(messages, result.messages);
        answer(reflection, result.reflection);
        return result.status;
      },
    },
  };
};
