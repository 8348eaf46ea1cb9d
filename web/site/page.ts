// The script of a packed site: it downloads the engine and the game, and plays them.

import { reasonOf } from "../player/game";
import { browserSaves, type Ending, type Player, type PlayOptions, startPlayer } from "../player/player";
import { asSentence, element, type Notice, show, showProgress, showWarning } from "./cover";
import { type Download, download } from "./download";
import { ensureFresh } from "./fresh";

declare global {
  /** A script that runs before this one may set it. */
  var moltOptions: PlayOptions | undefined;
  var moltPlayer: Player | undefined;
}

/** What `molt pack --web` writes into index.html. */
interface Manifest {
  version: string;
  wasm: Download;
  script: Download;
  game: Download;
}

const CONSOLE = { print: "log", info: "info", warning: "warn", error: "error" } as const;
const options = globalThis.moltOptions ?? {};

const reload = (label: string) => ({ label, action: () => location.reload() });

function noGpu(advice: string): Notice {
  return { heading: "This game needs WebGPU", advice };
}

function playAgain(label: string): Notice["button"] {
  return {
    label,
    action() {
      show("loading");
      void globalThis.moltPlayer?.restart();
    },
  };
}

function noticeOf(ending: Ending): Notice | undefined {
  switch (ending.kind) {
    case "quit":
      if (options.frames !== undefined) return undefined; // the picture is what was asked for
      return {
        heading: "The game has ended",
        advice: ending.code === 0 ? "" : `Its exit code was ${ending.code}.`,
        button: playAgain("Play again"),
      };
    case "error":
      return {
        heading: "The game has stopped with an error",
        detail: ending.message,
        button: playAgain("Start again"),
      };
    case "no-gpu":
      return noGpu(asSentence(ending.message));
    case "gpu-lost":
      return {
        heading: "The game has lost its graphics",
        advice: `${asSentence(ending.message)} Saved games are kept.`,
        button: reload("Start again"),
      };
  }
}

/** Shows why the game can't run here, if that can be told before anything is downloaded. */
function refuse(): boolean {
  if (location.protocol === "file:")
    show("download-failed", {
      heading: "This game needs a web server",
      advice:
        "A browser won't load it from a folder. Upload the folder to any web host, or run this in it and open " +
        "the address that it prints:",
      detail: "python3 -m http.server --bind 127.0.0.1",
    });
  else if (!isSecureContext)
    show(
      "no-gpu",
      noGpu("Browsers offer it only to secure pages. Open this one with https://, or from localhost."),
    );
  else if (!(navigator as Partial<Navigator>).gpu)
    show(
      "no-gpu",
      noGpu(
        "This browser doesn't have it, or has it turned off. Try a recent Chrome, Edge, Firefox or Safari.",
      ),
    );
  return document.body.dataset.state !== "loading";
}

function downloadAll({ wasm, script, game }: Manifest): Promise<[Uint8Array, Uint8Array, Uint8Array]> {
  const counts = new Map<Download, number>();
  const total = wasm.size + script.size + game.size;
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
  const get = (file: Download, magic: string) =>
    download(file, magic, (count) => {
      counts.set(file, count);
      const done = [...counts.values()].reduce((sum, each) => sum + each);
      showProgress(done < total ? `${megabytes(done)} of ${megabytes(total)} MB` : "Starting", done / total);
    });
  return Promise.all([get(wasm, "\0asm"), get(script, ""), get(game, "PK")]);
}

function play([wasm, script, game]: [Uint8Array, Uint8Array, Uint8Array]): void {
  const player = startPlayer({
    canvas: element("game") as HTMLCanvasElement,
    engine: { wasm, script: new TextDecoder().decode(script) },
    game,
    options,
    saves: browserSaves(),
    listeners: {
      log: ({ level, text }) => console[CONSOLE[level]](text),
      progress: showProgress,
      started: () => show("running"),
      title: (title) => (document.title = title),
      savesFailed(message) {
        console.warn(message);
        showWarning(asSentence(message));
      },
      ended(ending) {
        if (ending.kind !== "quit") console.error(ending.message);
        show(ending.kind, noticeOf(ending));
      },
    },
  });
  globalThis.moltPlayer = player;
  addEventListener("pagehide", () => void player.stop());
  // The browser has kept the page, but its game was told to quit.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

async function main(): Promise<void> {
  if (refuse()) return;
  const manifest = JSON.parse(element("manifest").textContent) as Manifest;
  const [downloaded] = await Promise.allSettled([downloadAll(manifest), ensureFresh(manifest.version)]);
  if (downloaded.status === "fulfilled") play(downloaded.value);
  else
    show("download-failed", {
      heading: "The game couldn't be downloaded",
      advice:
        origin === "null"
          ? 'It is in a sandboxed frame, which needs "allow-same-origin" to load its files.'
          : "Check your connection, and try again.",
      detail: reasonOf(downloaded.reason),
      button: reload("Try again"),
    });
}

void main();
