/** `PageEvent::Kind` in src/hosts/browser/page.h, which says what each one's fields mean. */
export const Kind = {
  key: 0,
  keyRepeat: 1,
  text: 2,
  mouse: 3,
  button: 4,
  wheel: 5,
  padIn: 6,
  padOut: 7,
  padControl: 8,
  focus: 9,
} as const;

export interface PageEvent {
  kind: (typeof Kind)[keyof typeof Kind];
  code?: number;
  pad?: number;
  x?: number;
  y?: number;
  text?: string;
}

export type Send = (event: PageEvent) => void;

/** Calls `listener` at each event after which a browser may allow sound or full screen. */
export function onGesture(listener: () => void, signal: AbortSignal): void {
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"])
    addEventListener(type, listener, { signal, capture: true });
}

/** False if the page is sure to be refused what needs a gesture: one just now, or one at any time. */
export function mayHaveGesture(when: "isActive" | "hasBeenActive"): boolean {
  return (navigator as Partial<Navigator>).userActivation?.[when] ?? true;
}
