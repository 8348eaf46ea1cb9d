// Opens the browser's GPU as the native engine opens its own: with all that the adapter can give.

const FEATURES: readonly GPUFeatureName[] = ["float32-filterable", "shader-f16"];

export interface OpenGpu {
  device: GPUDevice;
  context: GPUCanvasContext;
  format: GPUTextureFormat;
}

function limitsOf({ limits }: GPUAdapter): Record<string, number> {
  const all: Record<string, number> = {};
  // They are getters on its prototype, which `Object.entries` would miss.
  for (const name in limits) {
    const value: unknown = Reflect.get(limits, name);
    if (typeof value === "number") all[name] = value;
  }
  return all;
}

/** Rejects with a sentence for the player of the game. */
export async function openGpu(canvas: HTMLCanvasElement): Promise<OpenGpu> {
  const { gpu } = navigator as Partial<NavigatorGPU>;
  if (!gpu)
    throw new Error(
      isSecureContext
        ? "This browser doesn't have WebGPU, or has it turned off."
        : "Browsers offer WebGPU only to pages on https:// or localhost.",
    );
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
  if (!adapter)
    throw new Error(
      "The browser found no graphics card that it can use for WebGPU. " +
        "Check that graphics acceleration is turned on.",
    );
  const device = await adapter
    .requestDevice({
      requiredFeatures: FEATURES.filter((feature) => adapter.features.has(feature)),
      requiredLimits: limitsOf(adapter),
    })
    .catch((error: unknown) => {
      throw new Error(`The browser's WebGPU could not open the graphics card (${String(error)}).`);
    });
  const context = canvas.getContext("webgpu");
  if (!context) throw new Error("The browser's WebGPU can't draw on this page's canvas.");
  return { device, context, format: gpu.getPreferredCanvasFormat() };
}
