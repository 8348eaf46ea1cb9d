// Each example, packed, against the golden that its own tests/picture.lua holds it to natively.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { LISTED } from "../playground/build/examples";
import { expect, Picture, ROOT, test } from "./support/harness";

const USE_GLSL = ["cube", "post"];

/** At most this share of the pixels may be over that many levels off. */
type Tolerance = [share: number, levels: number];

const AS_NATIVELY: Tolerance[] = [[0.002, 2]];
/** Chromium's rasteriser snaps vertices more coarsely than Mesa's, and it draws SVGs itself, so edges differ. */
const SOFT_EDGES: Tolerance[] = [
  [0.02, 8],
  [0.006, 32],
];
const TOLERANCES: Record<string, Tolerance[] | undefined> = {
  barrage: SOFT_EDGES,
  deferred: SOFT_EDGES,
  diorama: SOFT_EDGES,
  koi: SOFT_EDGES,
  marble: SOFT_EDGES,
  moths: SOFT_EDGES,
  // Its sparks are smaller than a pixel, and so are all edge.
  particles: [
    [0.1, 8],
    [0.008, 32],
  ],
  showcase: SOFT_EDGES,
  toybox: SOFT_EDGES,
};

/** What an example's first screen test does: it only steps, and then compares. */
function pictureTest(name: string) {
  const tests = path.join(ROOT, "examples", name, "tests");
  const source = readFileSync(path.join(tests, "picture.lua"), "utf8");
  const [, before = "", golden = ""] = /^(.*?)t:screen\("(\w+)"/s.exec(source) ?? [];
  return {
    frames: [...before.matchAll(/t:step\((\d*)\)/g)].reduce(
      (sum, [, count]) => sum + (Number(count) || 1),
      0,
    ),
    pixelRatio: Number(/pixel_ratio = ([\d.]+)/.exec(source)?.[1] ?? 1),
    golden: Picture.load(path.join(tests, "golden", `${golden}.png`)),
  };
}

const names = readdirSync(path.join(ROOT, "examples")).filter((name) =>
  existsSync(path.join(ROOT, "examples", name, "tests/picture.lua")),
);

const compared = names.filter((name) => !USE_GLSL.includes(name));

test("all that the playground lists are compared", () => {
  expect(compared).toEqual(expect.arrayContaining(LISTED.map(([name]) => name)));
});

for (const name of compared)
  test.describe(() => {
    const { frames, pixelRatio, golden } = pictureTest(name);
    test.use({
      viewport: { width: golden.width / pixelRatio, height: golden.height / pixelRatio },
      deviceScaleFactor: pixelRatio,
    });

    test(`${name} looks as it does natively`, async ({ game, play }, info) => {
      game.copyExample(name);
      const tab = await play({}, { seed: "0", frames, lastFrameOnly: true });
      await tab.ended();
      const picture = await tab.picture();
      writeFileSync(info.outputPath("picture.png"), picture.png);
      for (const [share, levels] of TOLERANCES[name] ?? AS_NATIVELY)
        expect(picture.differenceFrom(golden, levels), `over ${levels} levels off`).toBeLessThanOrEqual(
          share,
        );
    });
  });

for (const name of USE_GLSL)
  test(`${name} is refused for its GLSL`, async ({ game }) => {
    game.copyExample(name);
    const { code, stderr } = await game.molt("pack", "game", "--web", "-o", "site");
    expect(code).toBe(1);
    expect(stderr).toMatch(/\.(frag|vert): GLSL doesn't run in a browser/);
    expect(existsSync(game.site)).toBe(false);
  });
