// The Vite plugin that adds all but the page's own code to the site, and tells the page where it is.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { gzipSync } from "node:zlib";

import type { Plugin } from "vite";

import type { Download } from "../../site/download";
import type { Catalog } from "../catalog";
import { prepareExamples } from "./examples.ts";
import { framePage } from "./frame.ts";
import { manualFiles } from "./manual.ts";
import { inScratchFolder, isCheckout, KIT, MOLT, output, readFolder, ROOT } from "./molt.ts";

const CATALOG = "virtual:catalog";
const FONTS = ["bricolage-grotesque", "jetbrains-mono"];
/** The files of the kit that are only for packed sites. */
const PACKS_ONLY = /^(lean\.|index\.html$|player\.js)/;

type Content = string | Uint8Array;
type Write = (place: string, content: Content) => void;

/** Writes it under a name that changes with it, so that no cache gives a page another version's. */
function writeAsset(write: Write, name: string, content: Content): Download {
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 10);
  const url = `assets/${name.replace(/\.[^/]*$|$/, (ending) => `-${hash}${ending}`)}`;
  write(url, content);
  return { url, size: Buffer.byteLength(content) };
}

async function writeKit(write: Write): Promise<Catalog["kit"]> {
  if (!existsSync(KIT)) throw new Error(`there is no web kit in ${KIT}; scripts/build-web makes it`);
  const kit: Catalog["kit"] = {};
  for (const [file, content] of await readFolder(KIT)) {
    if (file.startsWith("licenses/")) write(file, content);
    else if (!PACKS_ONLY.test(file)) kit[file.replace(/\.gz$/, "")] = writeAsset(write, file, content);
  }
  return kit;
}

/** The main.lua of `molt new`, without its first comment, which is about the command line. */
function starter(): Promise<string> {
  return inScratchFolder(async (scratch) => {
    await output(MOLT, "new", path.join(scratch, "game"));
    return (await readFile(path.join(scratch, "game/main.lua"), "utf8")).replace(/^(--.*\n)+\n/, "");
  });
}

/** The last commit. Without Git nothing tells the source from whatever lies beside it, so there is none. */
async function writeSource(write: Write): Promise<string | undefined> {
  if (!isCheckout()) return undefined;
  const archive = await output("git", "archive", "--format=tar.gz", "--prefix=molt/", "HEAD");
  return writeAsset(write, "molt.tar.gz", archive).url;
}

async function writeCatalog(write: Write, warn: (message: string) => void): Promise<Catalog> {
  return {
    kit: await writeKit(write),
    frame: writeAsset(write, "frame.html", await framePage()).url,
    api: writeAsset(write, "api.json.gz", gzipSync(await output(MOLT, "api", "--json"))),
    examples: (await prepareExamples(warn)).map((example) => ({
      ...example,
      picture: writeAsset(write, `examples/${example.name}.png`, example.picture).url,
      zip: writeAsset(write, `examples/${example.name}.zip`, example.zip),
    })),
    starter: await starter(),
    source: await writeSource(write),
  };
}

export function site(): Plugin {
  return {
    name: "molt-site",
    resolveId: (id) => (id === CATALOG ? `\0${CATALOG}` : undefined),

    async load(id) {
      if (id !== `\0${CATALOG}`) return undefined;
      const write: Write = (fileName, source) => void this.emitFile({ type: "asset", fileName, source });
      const catalog = await writeCatalog(write, (message) => this.warn(message));
      return `export const catalog = ${JSON.stringify(catalog)};`;
    },

    async generateBundle(_options, bundle) {
      const write: Write = (fileName, source) => void this.emitFile({ type: "asset", fileName, source });
      const built = (name: RegExp) => Object.keys(bundle).find((place) => name.test(place)) ?? "";
      const looks = { style: built(/^assets\/manual-.*\.css$/), icon: built(/^assets\/icon-.*\.svg$/) };
      for (const [place, content] of await manualFiles(looks)) write(place, content);
      write("api.html", await output(MOLT, "api", "--html"));
      for (const font of FONTS) {
        const licence = path.join(ROOT, "web/node_modules/@fontsource-variable", font, "LICENSE");
        write(`licenses/playground/${font}.txt`, await readFile(licence));
      }
    },
  };
}
