// The page's side of src/hosts/browser/: the canvas as a window, and what the player does there.

import type { Area, Run } from "./area";
import { Display } from "./display";
import { Kind, type PageEvent } from "./events";
import { gamepadPoller } from "./gamepads";
import { followKeyboard } from "./keyboard";
import { followPointer } from "./pointer";

export function hostArea(run: Run, setTitle: (title: string) => void): Area {
  const { canvas, memory } = run;
  const closing = new AbortController();
  const display = new Display(canvas, closing.signal);
  const events: PageEvent[] = [];
  const send = (event: PageEvent) => events.push(event);
  const pollGamepads = gamepadPoller(send);
  let title: string | undefined;

  followKeyboard(canvas, run.options.watch ?? false, send, closing.signal);
  followPointer(canvas, (event) => display.toPoints(event), send, closing.signal);
  addEventListener("focus", () => send({ kind: Kind.focus, x: 1 }), { signal: closing.signal });
  addEventListener("blur", () => send({ kind: Kind.focus, x: 0 }), { signal: closing.signal });

  const showPointer = (on: boolean) => {
    canvas.style.cursor = on ? "" : "none";
  };
  closing.signal.addEventListener("abort", () => showPointer(true));

  return {
    imports: {
      host_display(address: number) {
        const view = memory.view();
        view.setInt32(address, display.width, true);
        view.setInt32(address + 4, display.height, true);
        view.setFloat32(address + 8, display.ratio, true);
        view.setInt32(address + 12, Number(display.fullscreen), true);
      },

      host_next_event(address: number) {
        const event = events.shift();
        if (!event) return false;
        const text = event.text === undefined ? 0 : memory.give(event.text);
        const view = memory.view();
        view.setInt32(address, event.kind, true);
        view.setInt32(address + 4, event.code ?? 0, true);
        view.setInt32(address + 8, event.pad ?? 0, true);
        view.setFloat32(address + 12, event.x ?? 0, true);
        view.setFloat32(address + 16, event.y ?? 0, true);
        view.setUint32(address + 20, text, true);
        return true;
      },

      host_set_title(address: number, size: number) {
        const text = memory.text(address, size);
        if (text !== title) setTitle((title = text));
      },

      host_set_fullscreen: (on: number) => display.setFullscreen(on !== 0),
      host_show_pointer: (on: number) => showPointer(on !== 0),
    },

    beforeFrame() {
      display.measure();
      pollGamepads();
    },

    close: () => closing.abort(),
  };
}
