// README.md and docs/ as pages of the site, under manual/.

import { readFile } from "node:fs/promises";
import path from "node:path";

import { Marked } from "marked";

import { readPublic, ROOT } from "./molt.ts";

/** Paths in the site. */
export interface Looks {
  style: string;
  icon: string;
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

/** Where a file of the checkout is in the site. */
function placeOf(source: string): string {
  const name = source === "README.md" ? "index.md" : source.replace(/^docs\//, "");
  return `manual/${name.replace(/\.md$/, ".html").replace(/^LICENSE$/, "LICENSE.txt")}`;
}

/** As GitHub makes them, which the docs' links follow. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

function pageOf(source: string, sources: Map<string, Buffer>, looks: Looks): string {
  const to = (place: string) => escaped(path.relative(path.dirname(placeOf(source)), place));
  /** Nothing for a file that the site doesn't have, such as one in src/. */
  const addressOf = (href: string) => {
    if (/^(#|https?:)/.test(href)) return escaped(href);
    const [file = "", anchor] = href.split("#");
    const target = path.join(path.dirname(source), file);
    return sources.has(target) ? to(placeOf(target)) + (anchor ? `#${escaped(anchor)}` : "") : undefined;
  };
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      link({ href, tokens }) {
        const [address, text] = [addressOf(href), this.parser.parseInline(tokens)];
        return address === undefined ? text : `<a href="${address}">${text}</a>`;
      },
      image: ({ href, text }) => `<img src="${addressOf(href) ?? ""}" alt="${escaped(text)}">`,
      html: ({ text }) => (text === "<br>" ? text : escaped(text)),
    },
  });

  const markdown = String(sources.get(source));
  const rows = String(sources.get("README.md")).matchAll(/^\| \[(.+?)\]\((docs\/.+?\.md)\)/gm);
  const contents = [["", "Overview", "README.md"], ...rows].map(
    ([, name = "", file = ""]) =>
      `<a href="${to(placeOf(file))}"${file === source ? ' aria-current="page"' : ""}>${escaped(name)}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(/^# (.*)/.exec(markdown)?.[1] ?? source)} · Molt's manual</title>
<link rel="icon" href="${to(looks.icon)}">
<link rel="stylesheet" href="${to(looks.style)}">
<header class="masthead">
<a class="brand" href="${to("index.html")}"><img src="${to(looks.icon)}" alt="">Molt</a>
<nav aria-label="Molt"><a href="${to("index.html")}">Playground</a><a href="${to("api.html")}">API</a></nav>
</header>
<div class="manual">
<main>${marked.parse(markdown, { async: false })}</main>
<aside aria-label="Contents">${contents.join("\n")}</aside>
</div>
`;
}

/** By path in the site. */
export async function manualFiles(looks: Looks): Promise<Map<string, string | Buffer>> {
  const sources = new Map<string, Buffer>();
  for (const name of ["README.md", "THIRD_PARTY.md", "LICENSE"])
    sources.set(name, await readFile(path.join(ROOT, name)));
  for (const [name, content] of await readPublic("docs")) sources.set(`docs/${name}`, content);
  return new Map(
    [...sources].map(([name, content]) => [
      placeOf(name),
      name.endsWith(".md") ? pageOf(name, sources, looks) : content,
    ]),
  );
}
