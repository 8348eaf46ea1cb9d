// The canvas's size and pixel ratio, and full screen.

import { mayHaveGesture, onGesture } from "./events";

export class Display {
  /** In the screen's own pixels, as of the last `measure`. */
  width = 0;
  height = 0;
  ratio = 1;
  /** How the browser has snapped the canvas to pixels, where it says. */
  private snapped: ResizeObserverSize | undefined;
  private wantsFullscreen = false;
  private readonly filling = matchMedia("(display-mode: fullscreen)");

  constructor(
    private readonly canvas: HTMLCanvasElement,
    signal: AbortSignal,
  ) {
    if ("devicePixelContentBoxSize" in ResizeObserverEntry.prototype) {
      const observer = new ResizeObserver(([entry]) => (this.snapped = entry?.devicePixelContentBoxSize[0]));
      observer.observe(canvas, { box: "device-pixel-content-box" });
      signal.addEventListener("abort", () => observer.disconnect());
    }
    onGesture(() => this.wantsFullscreen && this.setFullscreen(true), signal);
    const toggle = (event: KeyboardEvent) => {
      // Out of the browser's own full screen, only the browser can lead.
      if (event.code !== "F11" || event.repeat || !document.fullscreenEnabled) return;
      if (this.fullscreen && !document.fullscreenElement) return;
      event.preventDefault();
      this.setFullscreen(!this.fullscreen);
    };
    addEventListener("keydown", toggle, { signal });
    this.measure();
  }

  get fullscreen(): boolean {
    return Boolean(document.fullscreenElement) || this.filling.matches;
  }

  measure(): void {
    const box = this.canvas.getBoundingClientRect();
    this.ratio = devicePixelRatio;
    // The observer is a frame late, and knows nothing of a ratio that developer tools emulate.
    const pixels = (points: number, snapped = Infinity) =>
      Math.abs(snapped - points * this.ratio) < 1 ? snapped : Math.round(points * this.ratio);
    this.width = pixels(box.width, this.snapped?.inlineSize);
    this.height = pixels(box.height, this.snapped?.blockSize);
  }

  toPoints(event: MouseEvent): { x: number; y: number } {
    const box = this.canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /** A browser grants it only just after a gesture, so otherwise the wish waits for the next. */
  setFullscreen(on: boolean): void {
    this.wantsFullscreen = on && document.fullscreenEnabled && !document.fullscreenElement;
    if (!on && document.fullscreenElement) document.exitFullscreen().catch(() => undefined);
    if (!this.wantsFullscreen || !mayHaveGesture("isActive")) return;
    document.documentElement.requestFullscreen({ navigationUI: "hide" }).then(
      () => (this.wantsFullscreen = false),
      () => undefined,
    );
  }
}
