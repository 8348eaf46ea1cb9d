// The page's side of src/audio/speaker_browser.cpp. The engine mixes on the page's thread, so its sound is queued
// ahead as short buffers, end to end. A worklet would add nothing: without shared memory it too needs a queue.

import type { Area, Run } from "./area";
import { mayHaveGesture, onGesture } from "./events";

// In seconds. The queue is kept as long as the longest recent gap between two chances to fill it calls for.
const SHORTEST_QUEUE = 0.05;
const LONGEST_QUEUE = 0.3;
const SHRINKING = 0.02; // each second
const FADE = 0.005;
const GOODBYE = 0.03;

const FILL_EVERY_MS = 10;
/** In frames. The browser renders this many at a time. */
const QUANTUM = 128;

/** It outlives restarts, since some browsers would want another gesture for a new one. */
let shared: AudioContext | undefined;

export function speakerArea(run: Run): Area {
  const closing = new AbortController();
  let mixer = 0;
  let timer: ReturnType<typeof setInterval> | undefined;
  /** The frame at which the queued sound ends, on the context's clock. */
  let end = 0;
  let queue = SHORTEST_QUEUE;
  let lastFilled: number | undefined;
  let allowed = false;
  let missing = false;

  function wake(): void {
    try {
      if (!missing) shared ??= new AudioContext({ latencyHint: "interactive" });
    } catch {
      missing = true;
      run.log("warning", "the browser has no sound to offer, so the game is silent");
    }
    if (shared && shared.state !== "running") shared.resume().catch(() => undefined);
  }
  onGesture(() => mayHaveGesture("hasBeenActive") && wake(), closing.signal);

  /** The game stands still in a hidden tab, and so does its sound. */
  const heard = () => (shared?.state === "running" && !document.hidden ? shared : undefined);

  function append(context: AudioContext, frames: number, afterGap: boolean): void {
    const rate = context.sampleRate;
    const bytes = run.memory.bytes(run.exported("molt_mix")(mixer, frames, rate), 8 * frames);
    const mix = new Float32Array(bytes.buffer, bytes.byteOffset, 2 * frames);
    if (mix.some((sample) => sample !== 0)) {
      const buffer = context.createBuffer(2, frames, rate);
      const fade = afterGap ? FADE * rate : 0;
      for (const channel of [0, 1]) {
        const out = buffer.getChannelData(channel);
        for (let i = 0; i < frames; i++) out[i] = (mix[2 * i + channel] ?? 0) * (i < fade ? i / fade : 1);
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(end / rate);
    }
    end += frames;
  }

  function fill(extra = 0): undefined {
    const context = heard();
    const now = performance.now() / 1000;
    const gap = now - (lastFilled ?? now);
    lastFilled = context && now;
    if (!context || mixer === 0) return;
    queue = Math.min(Math.max(queue - SHRINKING * gap, 1.5 * gap, SHORTEST_QUEUE), LONGEST_QUEUE);

    const inQuanta = (seconds: number) => Math.ceil((seconds * context.sampleRate) / QUANTUM) * QUANTUM;
    // The browser may be rendering this much already.
    const soonest = inQuanta(context.currentTime + context.baseLatency) + QUANTUM;
    const afterGap = end < soonest;
    if (afterGap) end = soonest;
    const frames = Math.max(soonest + inQuanta(queue) - end, inQuanta(extra));
    if (frames >= 2 * QUANTUM) append(context, frames, afterGap);
  }

  function stop(): void {
    mixer = 0;
    clearInterval(timer);
  }

  return {
    imports: {
      speaker_open(address: number) {
        mixer = address;
        timer = setInterval(() => fill(), FILL_EVERY_MS);
        // A frame may have the leave of the page around it.
        if (mayHaveGesture("hasBeenActive") || window.parent !== window) wake();
      },
      speaker_close() {
        fill(GOODBYE);
        stop();
      },
      speaker_heard() {
        // A gamepad's button counts as a gesture, but sends no event.
        if (!allowed && mayHaveGesture("hasBeenActive")) {
          allowed = true;
          wake();
        }
        return heard() !== undefined;
      },
    },
    afterFrame: () => fill(),
    close() {
      stop();
      closing.abort();
    },
  };
}
