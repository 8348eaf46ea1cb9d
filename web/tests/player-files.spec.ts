// How the player reads a game's zip. These need no browser.

import { strToU8, zipSync } from "fflate";

import { isGamePath, locate, unzip } from "../player/game";
import { expect, test } from "./support/harness";

const zipOf = (...names: string[]) => zipSync(Object.fromEntries(names.map((name) => [name, strToU8(name)])));

test("a zip's root is its one top folder, if it has nothing else", () => {
  const paths = (...names: string[]) => [...unzip(zipOf(...names)).keys()];
  expect(paths("art/a.png", "main.lua")).toEqual(["art/a.png", "main.lua"]);
  expect(paths("g/", "g/main.lua", "g\\art\\a.png", "__MACOSX/g/._a")).toEqual(["main.lua", "art/a.png"]);
  expect(paths(".molt/game.lua", ".molt/pack.json")).toEqual([".molt/game.lua", ".molt/pack.json"]);
  expect(() => unzip(zipOf("main.lua").subarray(0, 40))).toThrow("the game's zip is damaged");
});

test("only paths inside the game are taken", () => {
  expect(["main.lua", ".molt/a", "a b/é..png"].filter((path) => !isGamePath(path))).toEqual([]);
  expect(["", "/a", "a/", "a//b", "../a", "a/./b", "a\\b", "a\0"].filter(isGamePath)).toEqual([]);
});

test("a pack names its main script and id, and one of a later format is refused", () => {
  const packed = (manifest: string) => () => locate(new Map([[".molt/pack.json", strToU8(manifest)]]));
  expect(locate(new Map()).main).toBe("main.lua");
  expect(packed('{"format": 1, "name": "bricks", "main": ".molt/game.lua"}')()).toEqual({
    name: "bricks",
    main: ".molt/game.lua",
  });
  expect(packed('{"format": 2}')).toThrow("packed in format 2");
  expect(packed('{"format": 1}')).toThrow("is damaged");
  expect(packed("{")).toThrow("is damaged");
});
