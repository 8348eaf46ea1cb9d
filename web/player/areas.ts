import type { MakeArea } from "./area";

/** They open, and prepare files, in this order. */
export const areas: readonly MakeArea[] = [];
