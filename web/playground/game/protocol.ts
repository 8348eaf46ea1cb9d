// What the page and the game's frame say to each other. The frame runs a stranger's game, so the page acts only on
// what `readReport` lets through.

import type { Ending, EngineBuild, FileChanges, Files, LogLine, Problem } from "../../player/types";
import { SAVE_LIMITS } from "../project/files";
import { LONGEST_TITLE } from "../project/share";
import { isRecord } from "../values";

/** From the page. */
export type Order =
  | { type: "start"; engine: EngineBuild; files: Files; saves: Files }
  | { type: "edit"; changes: FileChanges }
  | { type: "answer"; id: number; bytes: Uint8Array }
  | { type: "refusal"; id: number; message: string };

/** From the frame. One with an `id` gets an answer or a refusal. */
export type Report =
  | { type: "log"; lines: readonly LogLine[] }
  | { type: "problems"; problems: readonly Problem[] }
  | { type: "progress"; task: string; done: number }
  | { type: "started" }
  | { type: "title"; title: string }
  | { type: "ended"; ending: Ending }
  /** The player asks for the keyboard to go back to the page. */
  | { type: "leave" }
  | { type: "save"; id: number; changes: FileChanges }
  | { type: "kit"; id: number; name: string };

export const MOST_LINES = 500;
export const LONGEST_TEXT = 4000;
const MOST_PROBLEMS = 20;
const LONGEST_PATH = 1024;

function text(value: unknown, longest: number): string {
  if (typeof value !== "string") throw new TypeError("not text");
  return value.length > longest ? `${value.slice(0, longest - 1)}…` : value;
}

function number(value: unknown): number {
  if (typeof value !== "number" || !Number.isFinite(value)) throw new TypeError("not a number");
  return value;
}

function record(value: unknown): Record<string, unknown> {
  if (!isRecord(value)) throw new TypeError("not an object");
  return value;
}

function records(value: unknown, most: number): Record<string, unknown>[] {
  if (!Array.isArray(value)) throw new TypeError("not a list");
  return Array.from(value.slice(-most), record);
}

function oneOf<const T>(value: unknown, choices: readonly T[]): T {
  const found = choices.find((choice) => choice === value);
  if (found === undefined) throw new TypeError("not a choice");
  return found;
}

function problem({ message, file, line, paused }: Record<string, unknown>): Problem {
  return {
    message: text(message, LONGEST_TEXT),
    file: file === undefined ? undefined : text(file, LONGEST_PATH),
    line: line === undefined ? undefined : Math.max(1, Math.floor(number(line))),
    paused: paused === true,
  };
}

function ending({ kind, code, message }: Record<string, unknown>): Ending {
  if (kind === "quit") return { kind, code: number(code) };
  return { kind: oneOf(kind, ["error", "no-gpu", "gpu-lost"]), message: text(message, LONGEST_TEXT) };
}

function fileChanges(value: unknown): FileChanges {
  if (!(value instanceof Map) || value.size > 4 * SAVE_LIMITS.files) throw new TypeError("not changes");
  const changes = new Map<string, Uint8Array | null>();
  for (const [path, content] of value as Map<unknown, unknown>) {
    if (typeof path !== "string" || path.length > LONGEST_PATH) throw new TypeError("not a path");
    if (content !== null && !(content instanceof Uint8Array)) throw new TypeError("not bytes");
    // A view would be stored with the whole of its buffer, past the limits.
    changes.set(path, content && content.length < content.buffer.byteLength ? content.slice() : content);
  }
  return changes;
}

function report(data: Record<string, unknown>): Report | undefined {
  const { type } = data;
  switch (type) {
    case "log":
      return {
        type,
        lines: records(data.lines, MOST_LINES).map((line) => ({
          level: oneOf(line.level, ["print", "info", "warning", "error"]),
          text: text(line.text, LONGEST_TEXT),
        })),
      };
    case "problems":
      return { type, problems: records(data.problems, MOST_PROBLEMS).map(problem) };
    case "progress":
      return {
        type,
        task: text(data.task, LONGEST_TITLE),
        done: Math.min(1, Math.max(0, number(data.done))),
      };
    case "started":
    case "leave":
      return { type };
    case "title":
      return { type, title: text(data.title, LONGEST_TITLE) };
    case "ended":
      return { type, ending: ending(record(data.ending)) };
    case "save":
      return { type, id: number(data.id), changes: fileChanges(data.changes) };
    case "kit":
      return { type, id: number(data.id), name: text(data.name, LONGEST_PATH) };
    default:
      return undefined;
  }
}

/** A copy with only the known fields, each within its bounds; or nothing, if it is not a report. */
export function readReport(data: unknown): Report | undefined {
  try {
    return report(record(data));
  } catch {
    return undefined;
  }
}
