import type { MakeArea } from "./area";
import { gpuArea } from "./gpu";
import { slangArea } from "./slang";
import { speakerArea } from "./speaker";
import { svgArea } from "./svg";

/** They open, and prepare files, in this order. */
export const areas: readonly MakeArea[] = [gpuArea, speakerArea, svgArea, slangArea];
