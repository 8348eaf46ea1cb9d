// The last lines that the game and the engine wrote.

import type { LogLine } from "../../player/types";
import { MOST_LINES } from "../game/protocol";
import { element } from "./dom";

export class Log {
  private waiting: LogLine[] = [];
  private drawing = false;

  constructor(private readonly box: HTMLElement) {}

  add(lines: readonly LogLine[]): void {
    this.waiting = [...this.waiting, ...lines].slice(-MOST_LINES);
    if (!this.drawing) requestAnimationFrame(() => this.draw());
    this.drawing = true;
  }

  clear(): void {
    this.waiting = [];
    this.box.replaceChildren();
  }

  /** It follows the end, unless the reader has scrolled away. */
  private draw(): void {
    const { box } = this;
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 8;
    box.append(...this.waiting.splice(0).map(({ level, text }) => element("div", { class: level }, text)));
    for (let extra = box.childElementCount - MOST_LINES; extra > 0; extra--) box.firstElementChild?.remove();
    if (atEnd) box.scrollTop = box.scrollHeight;
    this.drawing = false;
  }
}
