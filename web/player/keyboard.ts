// Physical keys, and the text that they type.

import { Kind, type Send } from "./events";

const named = (prefix: string, endings: string) => endings.replace(/\S+/g, (ending) => prefix + ending);

/** `KeyboardEvent.code`s, in runs of consecutive USB HID usages, as in src/input/controls.cpp. */
const RUNS: [number, string][] = [
  [4, named("Key", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z")],
  [30, named("Digit", "1 2 3 4 5 6 7 8 9 0")],
  [40, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash"],
  [51, "Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"],
  [70, "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown"],
  [79, "ArrowRight ArrowLeft ArrowDown ArrowUp NumLock"],
  [84, named("Numpad", "Divide Multiply Subtract Add Enter 1 2 3 4 5 6 7 8 9 0 Decimal")],
  [100, "IntlBackslash ContextMenu"],
  [224, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight"],
];
const USAGES = new Map(
  RUNS.flatMap(([first, codes]) => codes.split(" ").map((code, i) => [code, first + i])),
);
const FIRST_MODIFIER = 224;

function isCharacter(key: string): boolean {
  return /^\P{Cc}$/u.test(key);
}

/** Whether the browser acts on a key too. The game hears of it either way. */
function leftToBrowser(event: KeyboardEvent, tools: boolean): boolean {
  const { code, key } = event;
  if (event.isComposing || key === "Dead" || key === "Process") return true;
  if (event.getModifierState("AltGraph") && isCharacter(key)) return false;
  if (event.metaKey || event.altKey) return true;
  if (event.ctrlKey) return !/^(Arrow|Space$|Home$|End$)/.test(code); // those would scroll
  if (/^F\d+$/.test(code)) return !(tools && /^F[1-8]$/.test(code));
  return code === "Tab" ? event.shiftKey : !USAGES.has(code) && !isCharacter(key);
}

/** Accents and input methods compose text only in a field, so an unseen one holds the focus. */
function makeField(canvas: HTMLCanvasElement, type: (text: string) => void): HTMLTextAreaElement {
  const field = document.createElement("textarea");
  field.inputMode = "none"; // no keyboard on a touch screen
  field.spellcheck = false;
  field.ariaLabel = "The game";
  field.style.cssText =
    "position:fixed;left:0;bottom:0;width:1px;height:1px;padding:0;border:0;font-size:16px;opacity:0;" +
    "overflow:hidden;resize:none;pointer-events:none";
  field.addEventListener("compositionend", (event) => {
    type(event.data);
    field.value = "";
  });
  field.addEventListener("input", (event) => {
    if (event.isComposing) return;
    if (event.inputType === "insertText") type(event.data ?? "");
    field.value = "";
  });
  canvas.after(field);
  return field;
}

/** `tools` keeps F1 to F8 from the browser. */
export function followKeyboard(
  canvas: HTMLCanvasElement,
  tools: boolean,
  send: Send,
  signal: AbortSignal,
): void {
  const held = new Set<number>();
  const release = (code: number) => {
    if (held.delete(code)) send({ kind: Kind.key, code, x: 0 });
  };
  const releaseKey = (name: string) => release(USAGES.get(name) ?? 0);
  const type = (text: string) => {
    if (text) send({ kind: Kind.text, text });
  };

  const field = makeField(canvas, type);
  const focus = () => field.focus({ preventScroll: true });
  const forGame = (target: unknown) => [field, canvas, document.body, null].includes(target as HTMLElement);
  // A frame must not take the focus from the page around it.
  const focusIfFree = () => {
    if (document.hasFocus() && forGame(document.activeElement)) focus();
  };
  focusIfFree();
  addEventListener("focus", focusIfFree, { signal });
  canvas.addEventListener("pointerdown", focus, { signal });
  signal.addEventListener("abort", () => field.remove());

  const down = (event: KeyboardEvent) => {
    if (!forGame(event.target)) return;
    const code = USAGES.get(event.code);
    if (code !== undefined) {
      send(held.has(code) ? { kind: Kind.keyRepeat, code } : { kind: Kind.key, code, x: 1 });
      held.add(code);
    }
    if (leftToBrowser(event, tools)) return;
    event.preventDefault();
    if (isCharacter(event.key) && (!event.ctrlKey || event.getModifierState("AltGraph"))) type(event.key);
  };
  const up = (event: KeyboardEvent) => {
    releaseKey(event.code);
    // Windows reports one release for both Shift keys.
    if (event.key === "Shift" && !event.shiftKey) ["ShiftLeft", "ShiftRight"].forEach(releaseKey);
    // macOS reports no release of a key while Command is down.
    if (event.key === "Meta") for (const code of held) if (code < FIRST_MODIFIER) release(code);
  };
  addEventListener("keydown", down, { signal });
  addEventListener("keyup", up, { signal });
  addEventListener("blur", () => held.forEach(release), { signal });
}
