// The parts of the playground that need no browser: what is published, links, the frame's reports, and reading source.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import path from "node:path";
import { deflateSync } from "node:zlib";

import { ensureSyntaxTree } from "@codemirror/language";
import { EditorState } from "@codemirror/state";

import { LISTED } from "../playground/build/examples";
import { readPublic } from "../playground/build/molt";
import { Api, type Schema } from "../playground/editor/api";
import { languageOf } from "../playground/editor/languages";
import { LuaSource } from "../playground/editor/lua-source";
import { readReport } from "../playground/game/protocol";
import { decodeShare, encodeShare } from "../playground/project/share";
import { expect, MOLT, ROOT, test } from "./support/harness";

/** Bytes that look random, and are the same in every run. */
function noise(seed: string, length: number): Uint8Array {
  return new Uint8Array(createHash("shake256", { outputLength: length }).update(seed).digest());
}

function codeOf(header: unknown, body: Uint8Array = new Uint8Array()): string {
  const plain = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), body]);
  return `1.${deflateSync(plain).toString("base64url")}`;
}

test("every example that a browser can run is listed", () => {
  const runnable = readdirSync(path.join(ROOT, "examples")).filter((name) => {
    const files = readdirSync(path.join(ROOT, "examples", name));
    const has = (pattern: RegExp) => files.some((file) => pattern.test(file));
    return has(/^main\.lua$|\.hxml$/) && !has(/\.(vert|frag|comp|glsl)$/);
  });
  expect(LISTED.map(([name]) => name).sort()).toEqual(runnable.sort());
});

test("only tracked files are published, or without Git, none that is hidden or a backup", async ({
  game,
}) => {
  const names = [".env", ".private/a.md", "a.md", "a.md~", "art/#é.png#", "art/é.png", "notes.md"];
  game.write(Object.fromEntries(names.map((name) => [`docs/${name}`, name])));
  const published = async () => [...(await readPublic("docs", game.folder)).keys()];
  expect(await published()).toEqual(["a.md", "art/é.png", "notes.md"]);
  for (const words of [
    ["init", "--quiet"],
    ["add", "docs/a.md", "docs/art/é.png"],
  ])
    execFileSync("git", words, { cwd: game.folder, stdio: "pipe" });
  expect(await published()).toEqual(["a.md", "art/é.png"]);
});

test("any text is highlighted to its end, in every language", () => {
  const pieces = [
    ...Array.from("aZ_1 \n\t\"'`/*\\-.:=#@$<>[](){}é×☃\u00a0\u2028"),
    "😀",
    "fn ",
    "end",
    "--[[",
  ];
  for (const extension of ["lua", "wgsl", "slang", "json", "svg", "hx", "hxml"])
    for (let seed = 0; seed < 200; seed++) {
      const doc = Array.from(noise(`text ${seed}`, 24), (byte) => pieces[byte % pieces.length]).join("");
      const state = EditorState.create({ doc, extensions: languageOf(`a.${extension}`) });
      expect(ensureSyntaxTree(state, doc.length, Infinity)?.length, `${extension}: ${doc}`).toBe(doc.length);
    }
});

test.describe("a share link", () => {
  test("of the first format still opens", async () => {
    const sample =
      "1.eJyrVirJLMlJVbJSck5MO7xSSUcpLTMntVjJKjpaKTcxM08vpzRRScfQIFYnWimxqET_8Eq9pMw8JR1jkEBqbkFJpV5JRYmSjkFsbC1XUWpJaVGeQnUtFwPXfwBhdR5M";
    expect(await decodeShare(sample)).toEqual({
      title: "Café",
      files: new Map([
        ["main.lua", new TextEncoder().encode("return {}\n")],
        ["art/é.bin", new Uint8Array([0, 10, 255])],
        ["empty.txt", new Uint8Array()],
      ]),
    });
  });

  test("gives back any files, and is refused when cut short or altered", async () => {
    for (let seed = 0; seed < 40; seed++) {
      const sizes = [...noise(`sizes ${seed}`, seed % 7)];
      const files = new Map(
        sizes.map((size, at) => [`d${at % 2}/f${at}`, noise(`${seed} ${at}`, size * at)]),
      );
      const shared = { title: `"\n${seed}`, files };
      const code = await encodeShare(shared);
      expect(await decodeShare(code)).toEqual(shared);
      const at = 6 + ((seed * 7919) % (code.length - 14));
      const altered = code.slice(0, at) + (code[at] === "A" ? "B" : "A") + code.slice(at + 1);
      for (const bad of [code.slice(0, at), altered])
        await expect(decodeShare(bad)).rejects.toThrow("damaged");
    }
  });

  test("is refused with the reason if it is not as it should be", async () => {
    const holding = (...files: unknown[]) => codeOf({ title: "", files });
    const many = Array.from({ length: 501 }, (_, at) => [`f${at}`, 0]);
    const paths = [
      "",
      "/a",
      "../a",
      "a/../b",
      "a//b",
      "a\\b",
      "C:a",
      ".git/config",
      "a\n",
      "__proto__",
      "a\u202e",
    ];
    const cases = [
      ["2.abc", "newer playground"],
      ["", "damaged"],
      ["1.%%%", "damaged"],
      [codeOf(null), "damaged"],
      [holding(7), "damaged"],
      [holding(["a", 1]), "damaged"],
      [holding(["a", 1], ["b", -1]), "damaged"],
      [holding(["a", 0], ["a", 0]), "damaged"],
      [holding(["a", 0], ["a/b", 0]), "both a file and a folder"],
      [holding(...many), "at most 500 files"],
      [codeOf({ title: "", files: [["a", 17 << 20]] }, new Uint8Array(17 << 20)), "more than a link may"],
      ...paths.map((name) => [holding([name, 0]), "can't be opened"] as const),
    ] as const;
    for (const [code, reason] of cases)
      await expect(decodeShare(code), code.slice(0, 60)).rejects.toThrow(reason);
  });

  test("is not made if it couldn't be opened", async () => {
    for (const content of [noise("large", 760_000), new Uint8Array(17 << 20)])
      await expect(encodeShare({ title: "", files: new Map([["a", content]]) })).rejects.toThrow("too large");
  });
});

test("a report from the frame is dropped if it is malformed, and stripped to what is known", () => {
  for (const data of [
    "started",
    { type: "start" },
    { type: "log", lines: new Array(1e9) },
    { type: "progress", task: "", done: NaN },
    { type: "ended", ending: { kind: "constructor", message: "" } },
    { type: "save", id: 1, changes: new Map([["a", "text"]]) },
    { type: "save", id: 1, changes: new Map([[["another", "a"], null]]) },
  ])
    expect(readReport(data)).toBeUndefined();
  expect(readReport({ type: "started", id: 1 })).toEqual({ type: "started" });
  const report = readReport({
    type: "save",
    id: 1,
    changes: new Map([["a", new Uint8Array(99).subarray(0, 2)]]),
  });
  expect(report?.type === "save" && report.changes.get("a")?.buffer.byteLength).toBe(2);
});

test.describe("Lua source", () => {
  let api: Api;
  test.beforeAll(() => {
    api = new Api(JSON.parse(execFileSync(MOLT, ["api", "--json"], { encoding: "utf8" })) as Schema);
  });

  test("offers what fits the end of it", () => {
    const cases: [source: string, has: string | undefined, lacks?: string][] = [
      ["molt.", "gfx", "rect"],
      ["molt.gfx.", "rect", "gfx"],
      ["local gfx, input = molt.gfx, molt.input\ninput.", "pressed", "rect"],
      ["local m <const> = molt\nlocal g = m.gfx -- = molt.input\nif x then g.", "rect"],
      ["local g = molt.gfx\nlocal g = molt.audio\ng.", "play", "rect"],
      ["local g = molt.gfx\nlocal t = { a = 1, g = 2 }\ng.", "rect"],
      ["local gfx = molt.gfx\nlocal gfx = gfx.", "rect"],
      ['local ship = molt.gfx.image("a).png")\nship:', "region", "width"],
      ['molt.gfx.image("a"):region(0, 0, f(1), 1).', "width", "region"],
      ["local vec2 = molt.math.vec2\nvec2(1, 2):", "length"],
      ["local w = molt.world\nlocal at = w.actor():add(w.Transform({ x = 1 }))\nat.", "rotation"],
      ["---@param actor molt.Actor\nlocal function f(actor)\n  actor:require(molt.world.Motion).", "actor"],
      ["local all ---@type molt.Actor?\nall:", "dispose"],
      ["local game = {}\nfunction game.", "update"],
      ["local game = { width = 1, ", "title"],
      ['molt.gfx.text("a, b", 1, 2, { size = f(1, 2), ', "align"],
      ["molt.world.Renderable { source = { ", "image"],
      ["local gfx = {}\ngfx.", undefined],
      ["local a = a.b\na.", undefined],
      ["-- local g = molt.gfx\ng.", undefined],
      ["local g = molt.gfx\nprint(g..", undefined],
      ["molt.gfx.rect(1, ", undefined],
    ];
    for (const [source, has, lacks = ""] of cases) {
      const names = new LuaSource(api, source).offeredAt(source.length)?.members.map(({ name }) => name);
      if (has === undefined) expect(names, source).toBeUndefined();
      else expect(names ?? [], source).toContain(has);
      expect(names ?? [], source).not.toContain(lacks);
    }
  });

  test("knows the choices for a string", () => {
    const choices = (source: string) =>
      api.choicesOf(new LuaSource(api, source).wantedAt(source.length)?.type ?? "");
    expect(choices("molt.gfx.filter(")).toEqual(["linear", "nearest"]);
    expect(choices("local game = { aspect = ")).toEqual(["fit", "fill", "adaptive"]);
    expect(choices("molt.gfx.text(")).toEqual([]);
  });

  test("is read to an end at every place, however it is jumbled", () => {
    const pieces = [
      "local ",
      "a",
      "b",
      " = ",
      "molt",
      ".",
      ":",
      "gfx",
      "image",
      "(",
      ")",
      "{",
      "}",
      ",",
      '"',
      "\n",
    ];
    for (let seed = 0; seed < 300; seed++) {
      const text = Array.from(noise(`lua ${seed}`, 60), (byte) => pieces[byte % pieces.length]).join("");
      const source = new LuaSource(api, text);
      const readAll = () => {
        for (let at = 0; at <= text.length; at++) {
          source.offeredAt(at);
          source.wantedAt(at);
          source.memberAt(Math.max(0, at - 1), at);
        }
      };
      expect(readAll, text).not.toThrow();
    }
  });
});
