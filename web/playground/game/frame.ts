// The script of the game's frame. It can fetch and store nothing, so the page hands it all that the player needs.

import { type LogLine, type Player, startPlayer } from "../../player/player";
import { LONGEST_TEXT, MOST_LINES, type Order, type Report } from "./protocol";

const LOG_EVERY_MS = 50;

class Frame {
  private player: Player | undefined;
  private lines: LogLine[] = [];
  private nextId = 0;
  private readonly asked = new Map<
    number,
    { resolve(bytes: Uint8Array): void; reject(error: Error): void }
  >();

  constructor(private readonly port: MessagePort) {
    port.onmessage = ({ data }: MessageEvent<Order>) => this.obey(data);
    // The game takes Tab and Escape, so the keyboard needs another way out.
    const leave = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || !event.shiftKey) return;
      event.stopImmediatePropagation();
      this.report({ type: "leave" });
    };
    addEventListener("keydown", leave, { capture: true });
  }

  private obey(order: Order): void {
    if (order.type === "start") this.start(order);
    else if (order.type === "edit") void this.player?.edit(order.changes);
    else {
      if (order.type === "answer") this.asked.get(order.id)?.resolve(order.bytes);
      else this.asked.get(order.id)?.reject(new Error(order.message));
      this.asked.delete(order.id);
    }
  }

  private start({ engine, files, saves }: Order & { type: "start" }): void {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    this.player = startPlayer({
      canvas,
      engine,
      game: files,
      options: { watch: true },
      saves: {
        load: () => Promise.resolve(saves),
        save: (changes) => this.ask((id) => ({ type: "save", id, changes })).then(() => undefined),
      },
      fetchKitFile: (name) => this.ask((id) => ({ type: "kit", id, name })),
      listeners: {
        log: (line) => this.log(line),
        savesFailed: (text) => this.log({ level: "warning", text }),
        problems: (problems) => this.report({ type: "problems", problems }),
        progress: (task, done) => this.report({ type: "progress", task, done }),
        started: () => this.report({ type: "started" }),
        title: (title) => this.report({ type: "title", title }),
        ended: (ending) => this.report({ type: "ended", ending }),
      },
    });
  }

  /** Lines go in batches, and of a flood only the end, so that a game can't keep the page busy. */
  private log({ level, text }: LogLine): void {
    if (this.lines.length === 0)
      setTimeout(
        () => this.report({ type: "log", lines: this.lines.splice(0).slice(-MOST_LINES) }),
        LOG_EVERY_MS,
      );
    this.lines.push({ level, text: text.slice(0, LONGEST_TEXT + 1) });
    if (this.lines.length > 2 * MOST_LINES) this.lines = this.lines.slice(-MOST_LINES);
  }

  private ask(question: (id: number) => Report): Promise<Uint8Array> {
    const id = this.nextId++;
    this.report(question(id));
    return new Promise((resolve, reject) => this.asked.set(id, { resolve, reject }));
  }

  private report(report: Report): void {
    this.port.postMessage(report);
  }
}

function connect({ source, ports: [port] }: MessageEvent): void {
  if (source !== parent || !port) return;
  removeEventListener("message", connect);
  new Frame(port);
}

// It runs whatever script it is given as the engine, so outside a sandbox it must do nothing.
if (window.origin === "null") addEventListener("message", connect);
