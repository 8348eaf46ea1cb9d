// The mouse, and a finger or pen as the mouse.

import { Kind, type Send } from "./events";

/** For each `MouseButton` of src/input/controls.h, its bit in `MouseEvent.buttons`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];

/** Browsers count a notch as 100 or 120 pixels, or as 3 lines. */
function notches(delta: number, mode: number): number {
  if (mode === WheelEvent.DOM_DELTA_PIXEL) return delta / (delta % 120 === 0 ? 120 : 100);
  return mode === WheelEvent.DOM_DELTA_LINE ? delta / 3 : delta;
}

export function followPointer(
  canvas: HTMLCanvasElement,
  toPoints: (event: MouseEvent) => { x: number; y: number },
  send: Send,
  signal: AbortSignal,
): void {
  let buttons = 0;
  /** The pointer that holds them. Others don't count until it lets go. */
  let owner: number | undefined;

  const hold = (now: number) => {
    BUTTON_BITS.forEach((bit, code) => {
      if ((buttons ^ now) & bit) send({ kind: Kind.button, code, x: now & bit ? 1 : 0 });
    });
    buttons = now;
    if (now === 0) owner = undefined;
  };

  const follow = (event: PointerEvent) => {
    if (event.type === "pointerdown" && owner === undefined) {
      owner = event.pointerId;
      if (event.isTrusted) canvas.setPointerCapture(owner); // a drag goes on outside the canvas
    }
    const owns = owner === event.pointerId;
    if (!owns && (owner !== undefined || event.pointerType === "touch")) return;
    if (event.type !== "pointercancel") send({ kind: Kind.mouse, ...toPoints(event) });
    // A second button, pressed while the first is held, comes as a move.
    if (owns) hold(event.type === "pointercancel" ? 0 : event.buttons);
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
    canvas.addEventListener(type, follow, { signal });
  addEventListener("blur", () => hold(0), { signal });

  const turn = (event: WheelEvent) => {
    if (event.ctrlKey) return; // the browser's zoom
    event.preventDefault();
    const mode = event.deltaMode;
    send({ kind: Kind.wheel, x: notches(event.deltaX, mode), y: -notches(event.deltaY, mode) });
  };
  canvas.addEventListener("wheel", turn, { signal, passive: false });

  // These would move the focus, open a menu, and go back or forward.
  for (const type of ["mousedown", "contextmenu", "mouseup"])
    canvas.addEventListener(type, (event) => event.preventDefault(), { signal });
  canvas.style.touchAction = "none";
}
