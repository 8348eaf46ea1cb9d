// Gamepads, which a browser only lets us poll.

import { Kind, type Send } from "./events";

const MAX_PADS = 4;

/** For each `PadControl` of src/input/controls.h up to the sticks' directions, its standard button. */
const BUTTONS = [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15, 6, 7];
const FIRST_TRIGGER = 15;

function controlsOf({ buttons, axes }: Gamepad): number[] {
  return [
    ...BUTTONS.map((index, control) =>
      control < FIRST_TRIGGER ? Number(buttons[index]?.pressed ?? false) : (buttons[index]?.value ?? 0),
    ),
    ...[0, 1, 2, 3].flatMap((axis) => [-1, 1].map((sign) => Math.max(0, sign * (axes[axis] ?? 0)))),
  ];
}

/** Without the vendor's and product's numbers, which Chromium puts after it and Firefox before. */
function nameOf({ id }: Gamepad): string {
  return (
    id.replace(/\s*\([^(]*(STANDARD GAMEPAD|Vendor:)[^)]*\)$|^[\da-f]{1,4}-[\da-f]{1,4}-/g, "") || "Gamepad"
  );
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    return []; // a frame that isn't allowed them
  }
}

/** Gives a function that sends what has changed since it was last called. A pad takes the lowest free number. */
export function gamepadPoller(send: Send): () => void {
  const slots = Array<{ index: number; id: string; controls: number[] } | undefined>(MAX_PADS).fill(
    undefined,
  );

  return () => {
    const present = connected();
    slots.forEach((slot, pad) => {
      if (!slot || present.some(({ index, id }) => index === slot.index && id === slot.id)) return;
      slots[pad] = undefined;
      send({ kind: Kind.padOut, pad });
    });
    for (const gamepad of present) {
      let pad = slots.findIndex((slot) => slot?.index === gamepad.index);
      if (pad < 0) {
        pad = slots.indexOf(undefined);
        if (pad < 0) continue;
        send({ kind: Kind.padIn, pad, text: nameOf(gamepad) });
      }
      const controls = controlsOf(gamepad);
      controls.forEach((x, code) => {
        if (x !== (slots[pad]?.controls[code] ?? 0)) send({ kind: Kind.padControl, pad, code, x });
      });
      slots[pad] = { index: gamepad.index, id: gamepad.id, controls };
    }
  };
}
