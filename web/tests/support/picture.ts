// Screenshots and goldens as pixels. A colour is 0xRRGGBB.

import { readFileSync } from "node:fs";

import { expect, type Locator, type Page } from "@playwright/test";
import { PNG } from "pngjs";

/** The largest difference in red, green or blue. */
export function levelsApart(a: number, b: number): number {
  return Math.max(...[16, 8, 0].map((shift) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255))));
}

function hex(color: number): string {
  return `#${color.toString(16).padStart(6, "0")}`;
}

export class Picture {
  readonly width: number;
  readonly height: number;
  private readonly rgba: Buffer;

  constructor(readonly png: Buffer) {
    ({ width: this.width, height: this.height, data: this.rgba } = PNG.sync.read(png));
  }

  static load(file: string): Picture {
    return new Picture(readFileSync(file));
  }

  /** What is on the screen, in device pixels. */
  static async of(shown: Page | Locator): Promise<Picture> {
    return new Picture(await shown.screenshot());
  }

  pixel(x: number, y: number): number {
    if (!(x >= 0 && x < this.width && y >= 0 && y < this.height))
      throw new Error(`${[x, y].join(", ")} is outside a picture of ${[this.width, this.height].join("x")}`);
    return this.rgba.readUIntBE((Math.floor(y) * this.width + Math.floor(x)) * 4, 3);
  }

  /** How many pixels are within `tolerance` levels of `color`. */
  count(color: number, tolerance = 2): number {
    let count = 0;
    for (let at = 0; at < this.rgba.length; at += 4)
      if (levelsApart(this.rgba.readUIntBE(at, 3), color) <= tolerance) count++;
    return count;
  }

  /** The share of pixels, from 0 to 1, that are more than `tolerance` levels from those of `other`. */
  differenceFrom(other: Picture, tolerance = 2): number {
    expect([this.width, this.height], "the picture's size").toEqual([other.width, other.height]);
    let count = 0;
    for (let at = 0; at < this.rgba.length; at += 4)
      if (levelsApart(this.rgba.readUIntBE(at, 3), other.rgba.readUIntBE(at, 3)) > tolerance) count++;
    return count / (this.width * this.height);
  }

  expectPixel(x: number, y: number, color: number, tolerance = 2): void {
    expect(this.describe(x, y, color, tolerance), `the pixel at ${[x, y].join(", ")}`).toBe(hex(color));
  }

  /** The pixel as text: that of `wanted` if it is near enough, so that a failure shows both colours. */
  describe(x: number, y: number, wanted: number, tolerance: number): string {
    const found = this.pixel(x, y);
    return hex(levelsApart(found, wanted) <= tolerance ? wanted : found);
  }
}

/** Takes screenshots until the pixel has that colour, and returns the last. */
export async function waitForPixel(
  shown: Page | Locator,
  x: number,
  y: number,
  color: number,
  tolerance = 2,
): Promise<Picture> {
  let picture = await Picture.of(shown);
  if (levelsApart(picture.pixel(x, y), color) <= tolerance) return picture;
  await expect
    .poll(async () => (picture = await Picture.of(shown)).describe(x, y, color, tolerance), {
      message: `the pixel at ${[x, y].join(", ")}`,
    })
    .toBe(hex(color));
  return picture;
}
