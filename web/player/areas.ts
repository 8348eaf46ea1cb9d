import type { MakeArea } from "./area";
import { gpuArea } from "./gpu";
import { speakerArea } from "./speaker";

/** They open, and prepare files, in this order. */
export const areas: readonly MakeArea[] = [gpuArea, speakerArea];
