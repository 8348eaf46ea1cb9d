// Slang's own WebAssembly build, made to answer as slangc does with the flags in src/gpu/shaders/slang/slangc.cpp.

/** `Output` of src/gpu/shaders/slang/slangc.h. */
export interface Compilation {
  status: number;
  wgsl: string;
  messages: string;
  reflection: string;
}

/** One of its C++ objects. */
interface Handle {
  $$: { ptr: number };
  delete(): void;
}

interface Component extends Handle {
  link(): Component | null;
  getEntryPointCode(entryPoint: number, target: number): string;
  getLayout(target: number): { toJsonObject(): unknown } | null;
}

interface SlangModule extends Component {
  getDefinedEntryPointCount(): number;
  getDefinedEntryPoint(index: number): Component | null;
}

interface Session extends Handle {
  loadModuleFromSource(text: string, name: string, path: string): SlangModule | null;
  createCompositeComponentType(parts: Component[]): Component | null;
}

interface GlobalSession extends Handle {
  createSession(target: number): Session | null;
}

interface Library {
  createGlobalSession(): GlobalSession | null;
  getLastError(): { message: string };
  /** scripts/lib/web_slang.py adds this. */
  files: {
    mkdirTree(path: string): void;
    writeFile(path: string, text: string): void;
    unlink(path: string): void;
  };
}

type Factory = (settings: object) => Promise<Library>;

interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  malloc(size: number): number;
}

/** The engine finds a game's path after "molt-game/". */
const ROOT = "/molt-game/";

// From slang.h.
const WGSL = 28;
const COLUMN_MAJOR = 2;
const STANDARD_LINE_DIRECTIVES = 2;
const OPTIONS = { preserveParameters: 38, debugInformation: 44 };
const METHODS = { release: 2, createSession: 3 };
/** Where in a handle's object the pointer to its C++ interface is. Another version of the library may differ. */
const INTERFACE_AT = { globalSession: 0, session: 12 };

/** A step has failed, for the reason that the library has kept. */
class Refusal extends Error {}

function checked<T>(result: T | null | ""): T {
  if (!result) throw new Refusal();
  return result;
}

/** From lines like "PATH(3): error 30015: CAUSE" to slangc's machine-readable form. */
function asSlangcMessages(messages: string): string {
  const errors = [...messages.matchAll(/^(.*?)\((\d+)\): (?:\w+ )?error (\d+): (.*)$/gm)];
  const lines = errors.map(([, path, line, code, cause]) =>
    [code, "error", path, line, 0, 0, 0, cause].join("\t"),
  );
  return lines.length > 0 ? lines.join("\n") : messages;
}

export class SlangCompiler {
  /** Then it can't be used again, but `again` gives another. */
  crashed = false;

  private readonly global: GlobalSession;
  private readonly settings: number;

  private constructor(
    private readonly library: Library,
    private readonly exports: Exports,
    readonly again: () => Promise<SlangCompiler>,
  ) {
    this.global = checked(library.createGlobalSession());
    this.settings = this.describeSession();
  }

  /** `script` is the body of a function that returns the library's factory. */
  static async start(script: string, wasm: Uint8Array): Promise<SlangCompiler> {
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- the script itself makes functions from text
    const create = (new Function(script) as () => Factory)();
    const compiled = await WebAssembly.compile(wasm as Uint8Array<ArrayBuffer>);
    const instantiate = async (): Promise<SlangCompiler> => {
      let exports: unknown;
      const library = await new Promise<Library>((resolve, reject) => {
        const instantiateWasm = (
          imports: WebAssembly.Imports,
          receive: (made: WebAssembly.Instance) => void,
        ) => {
          WebAssembly.instantiate(compiled, imports)
            .then((instance) => {
              exports = instance.exports;
              receive(instance);
            })
            .catch(reject);
        };
        create({ instantiateWasm }).then(resolve, reject);
      });
      return new SlangCompiler(library, exports as Exports, instantiate);
    };
    return instantiate();
  }

  /** `sources` has `main` and all that it may import. Throws only if the compiler crashes. */
  compile(main: string, sources: ReadonlyMap<string, string>): Compilation {
    const { files } = this.library;
    const handles: Handle[] = [];
    const own = <T extends Handle>(handle: T | null): T => {
      handles.push(checked(handle));
      return checked(handle);
    };
    this.crashed = true;
    for (const [path, text] of sources) {
      files.mkdirTree(ROOT + path.slice(0, path.lastIndexOf("/") + 1));
      files.writeFile(ROOT + path, text);
    }
    const result = { status: 0, wgsl: "", messages: "", reflection: "" };
    try {
      const session = own(this.newSession());
      const name = main.replace(/^.*\/|\.slang$/g, "");
      const module = own(session.loadModuleFromSource(sources.get(main) ?? "", name, ROOT + main));
      const count = module.getDefinedEntryPointCount();
      const entryPoints = Array.from({ length: count }, (_, i) => own(module.getDefinedEntryPoint(i)));
      const program = own(own(session.createCompositeComponentType([module, ...entryPoints])).link());
      result.wgsl = entryPoints.map((_, i) => checked(program.getEntryPointCode(i, 0))).join("\n");
      result.reflection = JSON.stringify(checked(program.getLayout(0)).toJsonObject());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      result.status = 1;
      result.messages = asSlangcMessages(this.library.getLastError().message);
    }
    for (const handle of handles.reverse()) handle.delete();
    for (const path of sources.keys()) files.unlink(ROOT + path);
    this.crashed = false;
    return result;
  }

  /**
   * Its JavaScript interface takes no settings, and the defaults would transpose matrices, drop parameters that
   * nothing reads and lose lines. So this has the C++ interface make a session, whose binary form Slang keeps
   * stable, and puts that in a handle.
   */
  private newSession(): Session {
    const session = checked(this.global.createSession(WGSL));
    const place = session.$$.ptr + INTERFACE_AT.session;
    this.call(this.wordAt(place), METHODS.release);
    const global = this.wordAt(this.global.$$.ptr + INTERFACE_AT.globalSession);
    if (this.call(global, METHODS.createSession, this.settings, place) < 0)
      throw new Error("it made no session");
    return session;
  }

  /** A `SessionDesc`, for as long as the compiler lasts. Each field that isn't named keeps its default of 0. */
  private describeSession(): number {
    const text = this.store(new TextEncoder().encode(`${ROOT}\0`));
    const searchPaths = this.storeWords(text);
    // CompilerOptionEntry: name, kind, two numbers and two strings.
    const setToOne = Object.values(OPTIONS);
    const options = this.storeWords(...setToOne.flatMap((name) => [name, 0, 1, 0, 0, 0]));
    // TargetDesc: size, format, profile, flags, floats, line directives, and three more.
    const target = this.storeWords(36, WGSL, 0, 0, 0, STANDARD_LINE_DIRECTIVES, 0, 0, 0);
    // Size, targets, flags, matrices, search paths, macros, file system, syntaxes, options, and one more. A list
    // is a pointer and a count.
    return this.storeWords(
      56,
      target,
      1,
      0,
      COLUMN_MAJOR,
      searchPaths,
      1,
      0,
      0,
      0,
      0,
      options,
      setToOne.length,
      0,
    );
  }

  private call(object: number, method: number, ...args: number[]): number {
    const index = this.wordAt(this.wordAt(object) + 4 * method);
    const target = this.exports.__indirect_function_table.get(index) as (...args: number[]) => number;
    return target(object, ...args);
  }

  private wordAt(address: number): number {
    return new DataView(this.exports.memory.buffer).getUint32(address, true);
  }

  private storeWords(...words: number[]): number {
    return this.store(new Uint8Array(Uint32Array.from(words).buffer));
  }

  private store(bytes: Uint8Array): number {
    const address = this.exports.malloc(bytes.length);
    new Uint8Array(this.exports.memory.buffer).set(bytes, address);
    return address;
  }
}
