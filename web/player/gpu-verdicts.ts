// Finds out what WebGPU makes of the engine's calls, which it says only after they have returned.
//
// Each shader module, layout and pipeline is judged on its own. With JSPI the engine waits for that. Without,
// it takes the object on trust, and a refusal is remembered by the object's description: the engine then makes
// the object again, and this time hears at the call. Any other mistake is found a frame at a time.

const JUDGED = [
  "createShaderModule",
  "createBindGroupLayout",
  "createPipelineLayout",
  "createRenderPipeline",
  "createComputePipeline",
] as const;

const FILTERS: readonly GPUErrorFilter[] = ["validation", "internal"];
const REFUSALS_KEPT = 256;

function linesOf(message: string): string[] {
  return message
    .split("\n")
    .map((line) => line.replace(/^[\s-]+|[\s.]+$/g, ""))
    .filter((line) => line && !line.startsWith("While calling"));
}

function oneLine(error: GPUError): string {
  return linesOf(error.message).join("; ") || "it gives no reason";
}

/** As src/gpu/shaders/validate_browser.cpp reads it. */
async function explain(made: object, error: GPUError): Promise<string> {
  if (!(made instanceof GPUShaderModule)) return oneLine(error);
  const info = await made.getCompilationInfo().catch(() => undefined);
  const first = info?.messages.find((message) => message.type === "error");
  if (!first) return oneLine(error);
  return `line ${String(first.lineNum)}: ${linesOf(first.message)[0] ?? oneLine(error)}`;
}

export class Verdicts {
  /** On what was made since the engine last asked, in order. */
  private due: Promise<string | undefined>[] = [];
  private known: string | undefined;

  private readonly descriptions = new WeakMap<object, string>();
  private readonly refusals = new Map<string, string>();
  private lateRefusals = 0;
  private lateRefusalsTaken = 0;
  private lateError: string | undefined;

  /** Wraps the methods of `device` that make what is judged. */
  constructor(
    private readonly device: GPUDevice,
    private readonly canWait: boolean,
  ) {
    for (const name of JUDGED) {
      const make = device[name].bind(device) as (descriptor: object) => object;
      Object.assign(device, { [name]: (descriptor: object) => this.judge(descriptor, make) });
    }
    device.addEventListener("uncapturederror", ({ error }) => (this.lateError ??= oneLine(error)));
  }

  /** The first refusal among what was made since the last call. */
  async wait(): Promise<string | undefined> {
    return (await Promise.all(this.due.splice(0))).find((refusal) => refusal !== undefined);
  }

  /** The same for an engine that can't wait, as far as it is known from earlier tries. */
  take(): string | undefined {
    const { known } = this;
    this.known = undefined;
    return known;
  }

  takeLateRefusal(): boolean {
    const any = this.lateRefusals > this.lateRefusalsTaken;
    this.lateRefusalsTaken = this.lateRefusals;
    return any;
  }

  takeLateError(): string | undefined {
    const { lateError } = this;
    this.lateError = undefined;
    return lateError;
  }

  beginFrame(): void {
    this.device.pushErrorScope("validation");
  }

  /** Resolves once all that the frame made has been judged, which in most frames is nothing. */
  async endFrame(): Promise<void> {
    const taken = this.lateRefusalsTaken;
    const judged = this.wait().then((refusal) => {
      // The engine doesn't ask about its 2D pipelines.
      this.lateError ??= this.canWait ? refusal : this.take();
    });
    void Promise.all([this.popScope(), judged]).then(([error]) => {
      // A frame that used a refused object fails for that reason alone.
      if (error && this.lateRefusals === taken) this.lateError ??= oneLine(error);
    });
    return judged;
  }

  private judge(descriptor: object, make: (descriptor: object) => object): object {
    for (const filter of FILTERS) this.device.pushErrorScope(filter);
    const made = make(descriptor);
    const verdict = Promise.all(FILTERS.map(async () => this.popScope())).then(async (errors) => {
      const error = errors.find((each) => each !== null);
      return error && explain(made, error);
    });
    this.due.push(this.canWait ? verdict : this.remember(descriptor, made, verdict));
    return made;
  }

  private async remember(descriptor: object, made: object, verdict: Promise<string | undefined>) {
    const description = JSON.stringify(
      descriptor,
      (_, value: unknown) => this.descriptions.get(value as object) ?? value,
    );
    this.descriptions.set(made, description);
    const earlier = this.refusals.get(description);
    this.known ??= earlier;
    const refusal = earlier ?? (await verdict);
    if (refusal !== undefined && earlier === undefined) {
      ++this.lateRefusals;
      this.refusals.set(description, refusal);
      for (const oldest of [...this.refusals.keys()].slice(0, -REFUSALS_KEPT)) this.refusals.delete(oldest);
    }
    return refusal;
  }

  /** Some browsers reject once the device is lost, which is told in another way. */
  private async popScope(): Promise<GPUError | null> {
    return this.device.popErrorScope().catch(() => null);
  }
}
