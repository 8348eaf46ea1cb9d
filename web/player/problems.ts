import type { Files, Problem } from "./types";

/**
 * Finds where a message of the engine's points. In "main.lua:3: gfx.shader: glow.wgsl:12:5: ...", each place
 * leads to the next, and the fault is at the last.
 */
export function readProblem(message: string, paused: boolean, files: Files): Problem {
  const problem: Problem = { message, paused };
  for (const part of (message.split("\n")[0] ?? "").split(": ")) {
    const [, name = "", line] = /^(.*?)(?::(\d+)(?::\d+)?)?$/s.exec(part) ?? [];
    // Lua cuts the start off a long name.
    const file = name.startsWith("...")
      ? [...files.keys()].find((path) => path.endsWith(name.slice(3)))
      : name;
    if (file === undefined) continue;
    if (line !== undefined && (files.has(file) || problem.file === undefined))
      Object.assign(problem, { file, line: Number(line) });
    else if (files.has(file)) problem.file ??= file;
  }
  return problem;
}
