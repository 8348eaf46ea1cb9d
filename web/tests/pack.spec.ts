// `molt pack --web`: what it writes, what it refuses, and that its site runs on a plain host.

import { cpSync, existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";

import { unzipSync, zipSync } from "fflate";

import { expect, type Files, type Game, MOLT, ROOT, test, withAndWithoutJspi } from "./support/harness";

const KIT = path.join(MOLT, "../../lib/molt/web");
const SAMPLE = path.join(ROOT, "tests/samples/site-1");

function filesIn(folder: string): string[] {
  const all = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return all.filter((name) => statSync(path.join(folder, name)).isFile()).sort();
}

/** As text, which compares quickly. */
function contents(folder: string): Map<string, string> {
  return new Map(filesIn(folder).map((name) => [name, readFileSync(path.join(folder, name), "latin1")]));
}

function unzipped(file: string): Map<string, string> {
  const entries = Object.entries(unzipSync(readFileSync(file)));
  return new Map(entries.map(([name, bytes]) => [name, Buffer.from(bytes).toString("latin1")]));
}

function differing(a: Map<string, string>, b: Map<string, string>): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((name) => a.get(name) !== b.get(name));
}

/** Returns what Molt said. */
async function pack(game: Game, output: string, code = 0, source = "game"): Promise<string> {
  const outcome = await game.molt("pack", source, "--web", "-o", output);
  expect(outcome.code, outcome.stderr).toBe(code);
  expect(readdirSync(game.base).filter((name) => name.startsWith(".molt-pack-"))).toEqual([]);
  return outcome.stderr;
}

withAndWithoutJspi(() => {
  test("hello runs from a sub-path, on under 1.5 MB from a host that compresses nothing", async ({
    game,
    host,
    play,
  }) => {
    game.copyExample("hello");
    const tab = await play();
    await tab.waitForPixel(8, 58, 0x73e3c0);
    expect(tab.complaints).toEqual([]);
    const served = host.served.filter((each) => each.path !== "/favicon.ico");
    expect(served.filter((each) => each.status !== 200)).toEqual([]);
    expect(served.map((each) => each.path)).toEqual(expect.arrayContaining(["engine.wasm.gz", "game.zip"]));
    expect(served.reduce((sum, each) => sum + each.bytes, 0)).toBeLessThan(1_500_000);
  });
});

test("a site is the same bytes each time, and its zip has the same files at its root", async ({ game }) => {
  game.copyExample("hello");
  for (const output of ["one", "one.zip"]) await pack(game, output);
  utimesSync(path.join(game.folder, "main.lua"), 0, 0);
  for (const output of ["two", "two.zip"]) await pack(game, output);

  const at = (name: string) => path.join(game.base, name);
  expect(readdirSync(at("one")).sort()).toEqual([
    ".molt-packed.txt",
    "engine.js.gz",
    "engine.wasm.gz",
    "game.zip",
    "index.html",
    "licenses",
    "player.js",
  ]);
  expect(differing(contents(at("one")), contents(at("two")))).toEqual([]);
  expect(differing(contents(at("one")), unzipped(at("one.zip")))).toEqual([]);
  expect(readFileSync(at("one.zip")).equals(readFileSync(at("two.zip")))).toBe(true);
});

test("a site has the licences of what it holds", async ({ game }) => {
  game.write("");
  await game.pack();
  const text = (name: string) => [...contents(path.join(game.site, "licenses", name)).values()].join("\n");
  expect(text("molt")).toContain(readFileSync(path.join(ROOT, "LICENSE"), "latin1"));
  expect(text("lua")).toContain("PUC-Rio");
  expect(text("font-ttf-ibm-plex-sans")).toContain("SIL Open Font License");
  for (const name of ["emscripten", "fflate", "musl"])
    expect(text(name)).toContain("Permission is hereby granted");
  expect(differing(contents(path.join(game.site, "licenses")), contents(path.join(KIT, "licenses")))).toEqual(
    [],
  );
});

test("the title is the page's, and is only text", async ({ game, host, page }) => {
  const title = `</title><script>console.log("ran")</script> & "é" {{manifest}} $&`;
  game.write(`return { title = [[${title}]] .. "\\n\\xff" }`);
  await game.pack();
  await page.route("**/player.js*", (route) => route.abort()); // which would set it again
  await page.goto(host.url);
  expect(await page.title()).toBe(`${title} \ufffd`);
  expect(await page.locator("script").count()).toBe(2);
});

const ENGINES: [string, "lean" | "full", Files][] = [
  ["a plain game", "lean", { "main.lua": "" }],
  [
    "a game that asks for native modules",
    "lean",
    { "main.lua": `return { modules = { "lavapipe", "svg" } }` },
  ],
  ["a game with rigid bodies", "full", { "main.lua": "return { init = function() molt.world.Body() end }" }],
  ["a game that asks for physics", "full", { "main.lua": `return { modules = { "physics" } }` }],
];

for (const [what, engine, files] of ENGINES)
  test(`${what} gets the ${engine} engine`, async ({ game }) => {
    game.write(files);
    expect(await game.pack()).toMatch(new RegExp(`^molt: packed game for the web .* engine: ${engine}\n$`));
    const packed = readFileSync(path.join(game.site, "engine.wasm.gz"));
    expect(packed.equals(readFileSync(path.join(KIT, `${engine}.wasm.gz`)))).toBe(true);
  });

const REFUSED: [Files, string][] = [
  [{ "main.lua": "", "a.frag": "", "fx/b.GLSL": "" }, "a.frag, fx/b.GLSL: GLSL doesn't run in a browser"],
  [{ "main.lua": `return { modules = { "glsl" } }` }, `the setting modules has "glsl"`],
  [{ "main.lua": "return { unsafe = true }" }, "the setting unsafe is on"],
  [{ "main.lua": "", "later.lua": "\nx = = 1" }, "later.lua:1:"],
  [{ "main.lua": `error("no")` }, "main.lua:1: no"],
  [{ "main.lua": "", "a.slang": "float4 f() { return nothing; }" }, "a.slang:1: "],
];

for (const [files, error] of REFUSED)
  test(`it refuses with: ${error}`, async ({ game }) => {
    game.write(files);
    expect(await pack(game, "new/site", 1)).toContain(error);
    expect(existsSync(path.join(game.base, "new"))).toBe(false);
  });

test("it refuses an RPG Maker game by name", async ({ game }) => {
  expect(await pack(game, "site", 1, path.join(ROOT, "examples/rpg-maker"))).toContain(
    "RGSS doesn't run in a browser",
  );
});

test("only an untouched site is replaced", async ({ game }) => {
  game.write("");
  await pack(game, "site");
  game.write({ more: "" });
  await pack(game, "site");
  expect(unzipped(path.join(game.site, "game.zip")).has("more")).toBe(true);

  writeFileSync(path.join(game.site, "index.html"), "mine");
  const before = contents(game.site);
  expect(await pack(game, "site", 1)).toContain(`has "index.html"`);
  expect(differing(contents(game.site), before)).toEqual([]);
  expect(await pack(game, "site.tar.gz", 1)).toContain(
    "a web pack is a folder, or an archive that ends in .zip",
  );
});

test("only an untouched zip is replaced", async ({ game }) => {
  const zip = path.join(game.base, "site.zip");
  game.write("");
  for (let i = 0; i < 2; i++) await pack(game, "site.zip");

  const packed = unzipSync(readFileSync(zip));
  const mine = Buffer.from("mine");
  for (const [bytes, error] of [
    [zipSync({ ...packed, "notes.txt": mine }, { level: 0 }), `has "notes.txt"`],
    [zipSync({ ...packed, "index.html": mine }, { level: 0 }), `has "index.html"`],
    [zipSync({ "index.html": mine }), "didn't make it"],
    [mine, "didn't make it"],
  ] as const) {
    writeFileSync(zip, bytes);
    expect(await pack(game, "site.zip", 1)).toContain(error);
    expect(readFileSync(zip).equals(bytes)).toBe(true);
  }
});

test("earlier sites in the game's folder are left out", async ({ game }) => {
  game.write("");
  for (const output of ["game/site", "game/site.zip"]) await pack(game, output);
  const said = await game.pack();
  for (const name of ["site/", "site.zip"]) expect(said).toContain(`${name}: is an earlier pack`);
  expect([...unzipped(path.join(game.site, "game.zip")).keys()]).toEqual(["main.lua", ".molt/pack.json"]);
});

test("a browser that has cached a site plays its update", async ({ game, host, tab }) => {
  // With the dates that a zip gives them, files stay fresh in a cache for years, and never seem modified.
  const publish = async (version: string) => {
    game.write(`return { init = function() print("version ${version}") end }`);
    await game.pack();
    for (const name of filesIn(game.site)) utimesSync(path.join(game.site, name), 946684800, 946684800);
  };
  const visit = async () => {
    await tab.page.goto("about:blank");
    host.served.length = 0;
    await tab.open(host.url);
    return tab.line("version");
  };
  await publish("one");
  expect(await visit()).toBe("version one");
  await publish("two");
  expect(await visit()).toBe("version two");
  expect(tab.page.url(), "where the cached page went").toContain("?v=");
  expect(host.served.map((each) => each.path)).not.toContain("engine.wasm.gz");
  expect(await visit()).toBe("version two");
  expect(tab.page.url()).toBe(host.url);
});

test.describe("a site of format 1", () => {
  test("has a cached page that finds its update, and a game that today's engine plays", async ({
    game,
    host,
    tab,
  }) => {
    game.write("");
    await game.pack();
    cpSync(path.join(SAMPLE, "game.zip"), path.join(game.site, "game.zip"));
    await tab.page.route(host.url, (route) => route.fulfill({ path: path.join(SAMPLE, "index.html") }), {
      times: 1,
    });
    await tab.open(host.url, { frames: 1 });
    expect(await tab.ended()).toEqual(["sample\tvec3(0, 0, 0)\tvec3(3, 2, 0)"]);
    expect(tab.page.url()).toContain("?v=");
    (await tab.picture()).expectPixel(160, 90, 0x00ff00);
  });

  test("is replaced by a new pack of its own game", async ({ game }) => {
    cpSync(SAMPLE, game.site, { recursive: true });
    await pack(game, "site", 0, path.join(SAMPLE, "game.zip"));
    expect(unzipped(path.join(game.site, "game.zip")).get(".molt/pack.json")).toContain(`"name": "sample"`);
  });
});
