// The list of examples, and of the projects that this browser keeps.

import { catalog } from "virtual:catalog";

import type { Example } from "../catalog";
import { exampleId, fragmentOf } from "../project/open";
import type { ProjectRecord } from "../project/store";
import { openDialog } from "./dialogs";
import { element } from "./dom";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function card({ name, title, summary, tags, picture }: Example, edited: boolean): HTMLElement {
  return element(
    "a",
    { class: "card", href: `#example=${name}` },
    element("img", { src: picture, alt: "", loading: "lazy" }),
    element("h4", {}, title, ...(edited ? [" ", element("mark", {}, "edited")] : [])),
    element("p", {}, summary),
    element("small", {}, tags.join(" · ")),
  );
}

function row(record: ProjectRecord): HTMLElement {
  const kind = record.origin.startsWith("share=") ? "from a link · " : "";
  const note = element("small", {}, kind + WHEN.format(record.changed));
  return element("a", { href: `#${fragmentOf(record)}` }, element("b", {}, record.title), " ", note);
}

export function showGallery(kept: readonly ProjectRecord[]): void {
  const edited = ({ name }: Example) => kept.some(({ id }) => id === exampleId(name));
  // An example's edits are listed here once the example itself has left the site.
  const own = kept.filter(({ id }) => !catalog.examples.some(({ name }) => exampleId(name) === id));
  const fresh = element("a", { href: "#new" }, element("b", {}, "+ New game"));
  const dialog = openDialog(
    "Open a game",
    element("h3", {}, "Yours"),
    element("div", { class: "projects" }, fresh, ...own.map(row)),
    element("h3", {}, "Examples"),
    element("div", { class: "cards" }, ...catalog.examples.map((one) => card(one, edited(one)))),
  );
  dialog.classList.add("wide");
  dialog.onclick = ({ target }) => {
    if ((target as Element).closest("a")) dialog.close();
  };
}
