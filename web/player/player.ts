// The player runs the engine on a canvas. A packed site's page and the playground's frame both use it through
// this file alone.

import type { Player, PlayerSetup } from "./types";

export type * from "./types";

/** Returns at once. The listeners hear how the start goes. */
export declare function startPlayer(setup: PlayerSetup): Player;
