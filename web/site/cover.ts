// What a packed site shows in front of its canvas: the loading bar, a notice, or a warning.

export type State = "loading" | "running" | "quit" | "error" | "no-gpu" | "gpu-lost" | "download-failed";

export interface Notice {
  heading: string;
  advice?: string;
  /** Shown as it is, in a box. */
  detail?: string;
  button?: { label: string; action: () => void };
}

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no element with the id "${id}"`);
  return found;
}

/** With no notice, it is the game that shows, once that has loaded. */
export function show(state: State, notice?: Notice): void {
  document.body.dataset.state = state;
  element("cover").hidden = state !== "loading" && !notice;
  element("loading").hidden = state !== "loading";
  element("notice").hidden = !notice;
  if (!notice) return;
  element("heading").textContent = notice.heading;
  element("advice").textContent = notice.advice ?? "";
  element("detail").textContent = notice.detail ?? "";
  // It isn't given the focus, or the key that ended the game might start it again.
  const again = element("again");
  again.hidden = !notice.button;
  again.textContent = notice.button?.label ?? "";
  again.onclick = notice.button?.action ?? null;
}

/** `done` goes from 0 to 1. */
export function showProgress(task: string, done: number): void {
  const percent = String(Math.floor(100 * done));
  const bar = element("bar");
  bar.setAttribute("aria-valuenow", percent);
  (bar.firstElementChild as HTMLElement).style.width = `${percent}%`;
  element("task").textContent = task;
}

/** It stays over the game until it is dismissed. */
export function showWarning(text: string): void {
  element("warning-text").textContent = text;
  element("warning").hidden = false;
  element("dismiss").onclick = () => (element("warning").hidden = true);
}

/** A message of the player's, which may be a mere clause. */
export function asSentence(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");
}
