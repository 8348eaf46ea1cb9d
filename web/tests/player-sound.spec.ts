// What a packed game hands to the browser's speakers.

import { expect, test } from "./support/harness";

interface Piece {
  /** In frames. */
  start: number;
  rate: number;
  left: number[];
  rightPeak: number;
}

declare global {
  var pieces: Piece[];
}

test("sound starts with the first gesture, and its pieces join to the sample", async ({
  game,
  host,
  page,
}) => {
  game.write(`
    local samples = {}
    for i = 1, 4800 do samples[i] = 0.5 * math.sin(2 * math.pi * 440 * i / 48000) end
    local TONE = molt.audio.sound_from_samples("tone", samples, { rate = 48000, channels = 1 })
    return {
      width = 32, height = 18,
      init = function() molt.audio.play(TONE, { loop = true, pan = -1 }) end,
      update = function() if molt.frame() == 10 then print("under way") end end,
    }`);
  await game.pack();
  await page.addInitScript(() => {
    globalThis.pieces = [];
    addEventListener("keydown", () => console.log(`pieces before: ${pieces.length}`), { capture: true });
    const start = Reflect.get(AudioBufferSourceNode.prototype, "start");
    AudioBufferSourceNode.prototype.start = function (this: AudioBufferSourceNode, when = 0) {
      const rate = this.context.sampleRate;
      const [left = [], right = []] = [0, 1].map((side) => [...(this.buffer?.getChannelData(side) ?? [])]);
      pieces.push({ start: when * rate, rate, left, rightPeak: Math.max(...right.map(Math.abs)) });
      start.call(this, when);
    };
  });
  // Only the console is listened to here, since the browser takes a test's look at the page for a gesture.
  const said = (text: string) => page.waitForEvent("console", (message) => message.text().startsWith(text));
  await Promise.all([said("under way"), page.goto(host.url)]);
  const [before] = await Promise.all([said("pieces before"), page.keyboard.press("x")]);
  expect(before.text()).toBe("pieces before: 0");

  // A busy machine leaves gaps, after which the sound fades in. So it is the joins without one that are judged.
  await page.waitForFunction(
    () =>
      pieces.filter(
        ({ start, left }, i) => Math.abs(start + left.length - (pieces[i + 1]?.start ?? 0)) < 0.01,
      ).length > 12,
  );
  const heard = await page.evaluate(() => pieces);
  let joins = 0;
  for (const [index, piece] of heard.entries()) {
    const earlier = heard[index - 1];
    expect(piece.start).toBeCloseTo(Math.round(piece.start), 3);
    expect(piece.rightPeak).toBeLessThan(1e-4);
    if (!earlier) continue;
    const gap = Math.round(piece.start - earlier.start) - earlier.left.length;
    expect(gap).toBeGreaterThanOrEqual(0);
    if (gap > 0) expect(piece.left[0]).toBeCloseTo(0, 5);
    if (gap > 0 || index < 3) continue;
    // Three samples of a sine in a row are bound by its frequency.
    const [a = 0, b = 0] = earlier.left.slice(-2);
    expect(piece.left[0]).toBeCloseTo(2 * Math.cos((2 * Math.PI * 440) / piece.rate) * b - a, 2);
    joins++;
  }
  expect(joins).toBeGreaterThan(9);
  expect(Math.max(...(heard.at(-1)?.left ?? []))).toBeCloseTo(0.5, 1);

  const whileHidden = await page.evaluate(async () => {
    Object.defineProperty(document, "hidden", { value: true });
    const before = pieces.length;
    for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
    return pieces.length - before;
  });
  expect(whileHidden).toBe(0);
});
