// Gives the engine the browser's WebGPU and the canvas, and holds its frames back until the GPU is ready for
// them. src/gpu/browser/page.h says what each import is for.

import type { Area, Run } from "./area";
import { openGpu } from "./gpu-device";
import { Verdicts } from "./gpu-verdicts";

/** How many frames the GPU may still be at work on when another starts. Word of a finished one takes time too. */
const FRAMES_AHEAD = 2;

/** One of the tables in which Emscripten keeps the objects that C++ has handles for. */
interface Handles<T> {
  objects: Record<number, { object: T }>;
  create(object: T): number;
  get(handle: number): T;
}

interface HandleTables {
  mgrBindGroup: Handles<GPUBindGroup>;
  mgrBuffer: Handles<GPUBuffer>;
  mgrComputePipeline: Handles<GPUComputePipeline>;
  mgrRenderPipeline: Handles<GPURenderPipeline>;
  mgrShaderModule: Handles<GPUShaderModule>;
  mgrTexture: Handles<GPUTexture>;
}

/** By the fields of `gpu::ObjectCounts`. */
const COUNTED: readonly (readonly (keyof HandleTables)[])[] = [
  ["mgrRenderPipeline", "mgrComputePipeline"],
  ["mgrShaderModule"],
  ["mgrBindGroup"],
  ["mgrBuffer"],
  ["mgrTexture"],
];

/** Counts the readbacks that are on their way. */
class Downloads {
  /** Resolves when there are none. */
  arrived = Promise.resolve();
  private count = 0;
  private resolve: (() => void) | undefined;

  add(change: number): number {
    if (this.count === 0 && change > 0) this.arrived = new Promise((resolve) => (this.resolve = resolve));
    this.count += change;
    if (this.count === 0) this.resolve?.();
    return this.count;
  }
}

export function gpuArea(run: Run): Area {
  // Nothing but `open` and `close` is called unless `open` has set these.
  let device: GPUDevice;
  let context: GPUCanvasContext;
  let format: GPUTextureFormat;
  let verdicts: Verdicts;

  const downloads = new Downloads();
  const framesAhead: Promise<unknown>[] = [];
  const retired: (GPUBuffer | GPUTexture)[] = [];
  let canvasTexture: GPUTexture | undefined;
  let maxAnisotropy = 1;
  let closed = false;

  const tables = () => run.module.WebGPU as HandleTables;
  const give = (text: string | undefined) => (text === undefined ? 0 : run.memory.give(text));

  function destroyRetired(): void {
    for (const object of retired.splice(0)) if (object !== canvasTexture) object.destroy();
  }

  return {
    async open() {
      try {
        ({ device, context, format } = await openGpu(run.canvas));
      } catch (error) {
        run.end({ kind: "no-gpu", message: error instanceof Error ? error.message : String(error) });
        return;
      }
      void device.lost.then(({ message }) => {
        const reason = message.trim() && ` The browser says: ${message.trim()}`;
        if (!closed)
          run.end({
            kind: "gpu-lost",
            message: `The graphics device was lost, perhaps to a driver's reset or a shader that ran too long.${reason}`,
          });
      });
      verdicts = new Verdicts(device, run.canWait);
      const createSampler = device.createSampler.bind(device);
      device.createSampler = (descriptor) => createSampler({ ...descriptor, maxAnisotropy });
      run.module.preinitializedWebGPUDevice = device;
    },

    imports: {
      gpu_take_late_refusal: () => verdicts.takeLateRefusal(),
      gpu_take_late_error: () => give(verdicts.takeLateError()),
      gpu_count_downloads: (change: number) => downloads.add(change),
      gpu_set_anisotropy: (samples: number) => (maxAnisotropy = samples),
      gpu_retire_buffer: (handle: number) => retired.push(tables().mgrBuffer.get(handle)),
      gpu_retire_texture: (handle: number) => retired.push(tables().mgrTexture.get(handle)),
      gpu_count_objects: (kind: number) =>
        (COUNTED[kind] ?? []).reduce((sum, name) => sum + Object.keys(tables()[name].objects).length, 0),

      gpu_canvas_is_bgra: () => format === "bgra8unorm",
      gpu_resize_canvas(width: number, height: number) {
        Object.assign(run.canvas, { width, height });
        context.configure({ device, format, alphaMode: "opaque" });
      },
      gpu_canvas_texture() {
        try {
          canvasTexture = context.getCurrentTexture();
        } catch {
          return 0;
        }
        return tables().mgrTexture.create(canvasTexture);
      },
    },

    waitingImports: {
      gpu_take_verdict: {
        wait: async () => give(await verdicts.wait()),
        otherwise: () => give(verdicts.take()),
      },
      gpu_wait_for_downloads: { wait: async () => downloads.arrived, otherwise: () => undefined },
    },

    beforeFrame() {
      verdicts.beginFrame();
    },

    async afterFrame() {
      destroyRetired();
      framesAhead.push(device.queue.onSubmittedWorkDone().catch(() => undefined));
      await Promise.all([
        verdicts.endFrame(),
        downloads.arrived,
        ...framesAhead.splice(0, framesAhead.length - FRAMES_AHEAD),
      ]);
    },

    close() {
      closed = true;
      if (!run.module.WebGPU) return;
      // Destroying the device would clear the canvas, so only what takes room on it goes at once.
      for (const table of [tables().mgrBuffer, tables().mgrTexture])
        for (const { object } of Object.values<{ object: GPUBuffer | GPUTexture }>(table.objects))
          retired.push(object);
      destroyRetired();
    },
  };
}
