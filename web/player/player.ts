// The player runs the engine on a canvas, which it takes to be all that its document is for. A packed site's
// page and the playground's frame both use it through this file alone.

import { DataFolder } from "./data-folder";
import { compileEngine } from "./engine";
import { reasonOf, unzip } from "./game";
import { Session } from "./session";
import type { Files, Player, PlayerSetup } from "./types";

export { browserSaves } from "./saves";
export type * from "./types";

/** Returns at once. The listeners hear how the start goes. */
export function startPlayer(setup: PlayerSetup): Player {
  const { listeners = {} } = setup;
  const compiled = compileEngine(setup.engine).catch((error: unknown) => {
    throw new Error(`the engine can't be started in this browser: ${reasonOf(error)}`);
  });
  const data = new DataFolder(setup.saves, (message) => listeners.savesFailed?.(message));
  let files = new Map<string, Uint8Array>();
  let session: Session | undefined;
  let stopped = false;

  function restart(game?: Files | Uint8Array): Promise<void> {
    if (stopped) return Promise.resolve();
    const previous = session;
    previous?.end();
    if (previous) listeners.problems?.([]);
    let ready = Promise.all([compiled, previous?.closed]).then(([engine]) => engine);
    try {
      if (game) files = game instanceof Uint8Array ? unzip(game) : new Map(game);
    } catch (error) {
      ready = ready.then(() => {
        throw error;
      });
    }
    session = new Session(setup, data, ready, new Map(files));
    return session.started;
  }

  void restart(setup.game);
  return {
    restart,

    async edit(changes) {
      for (const [path, bytes] of changes) {
        if (bytes) files.set(path, bytes);
        else files.delete(path);
      }
      // An error that even a watched game can't be paused for may be what the edit mends.
      await (setup.options?.watch && session?.ending?.kind === "error" ? restart() : session?.edit(changes));
    },

    async stop() {
      stopped = true;
      await session?.stop();
    },

    recording: () => Promise.resolve(session?.recording() ?? ""),
  };
}
