// Games that a test writes, and the real molt program run on them.

import { execFile } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { expect } from "@playwright/test";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const MOLT = path.resolve(process.env.MOLT ?? path.join(ROOT, "build/bin/molt"));

/** By path. Text is dedented, and starts at its first line of code. */
export type Files = Record<string, string | Uint8Array>;

export interface Outcome {
  code: number;
  stdout: string;
  stderr: string;
}

function dedent(text: string): string {
  const lines = text.replace(/^\n+/, "").split("\n");
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** A game's folder, and an environment with no display, the bundled driver and a data folder of its own. */
export class Game {
  readonly folder: string;
  /** Where `pack` puts it. */
  readonly site: string;

  constructor(readonly base: string) {
    this.folder = path.join(base, "game");
    this.site = path.join(base, "site");
    mkdirSync(this.folder, { recursive: true });
  }

  /** A string is main.lua. */
  write(files: string | Files): void {
    for (const [name, content] of Object.entries(typeof files === "string" ? { "main.lua": files } : files)) {
      const file = path.join(this.folder, name);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, typeof content === "string" ? dedent(content) : content);
    }
  }

  copyExample(name: string): void {
    cpSync(path.join(ROOT, "examples", name), this.folder, { recursive: true });
  }

  /** Runs molt in `base`. */
  molt(...words: string[]): Promise<Outcome> {
    const env = {
      ...process.env,
      DISPLAY: undefined,
      WAYLAND_DISPLAY: undefined,
      MOLT_BACKEND: undefined,
      VK_DRIVER_FILES: path.join(MOLT, "../../lib/molt/lavapipe.json"),
      XDG_DATA_HOME: path.join(this.base, "data"),
    };
    return new Promise((resolve, reject) => {
      execFile(MOLT, words, { cwd: this.base, env, maxBuffer: 1 << 26 }, (error, stdout, stderr) => {
        if (!error) resolve({ code: 0, stdout, stderr });
        else if (typeof error.code === "number") resolve({ code: error.code, stdout, stderr });
        else reject(new Error(`${MOLT} didn't run to its end: ${error.message}`));
      });
    });
  }

  /** The lines printed by a headless native run, which must succeed without a word from Molt. */
  async runNatively(frames: number, ...flags: string[]): Promise<string[]> {
    const run = await this.molt("run", this.folder, "--headless", "--frames", String(frames), ...flags);
    expect({ code: run.code, stderr: run.stderr }).toEqual({ code: 0, stderr: "" });
    return run.stdout.split("\n").slice(0, -1);
  }

  /** `molt pack --web`, which must succeed. Returns what it said. */
  async pack(): Promise<string> {
    const { code, stderr } = await this.molt("pack", this.folder, "--web", "-o", this.site);
    expect(code, stderr).toBe(0);
    return stderr;
  }
}
