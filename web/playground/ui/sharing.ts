// Ways to take a project, or Molt itself, away from the page.

import { catalog } from "virtual:catalog";

import { reasonOf } from "../../player/game";
import type { Project } from "../project/project";
import { encodeShare } from "../project/share";
import { zipNameOf, zipOf } from "../project/zip";
import { openDialog, tell } from "./dialogs";
import { button, byId, element } from "./dom";

/** Chat and mail programs start to cut links at about this length. */
const LONG_LINK = 8000;

export async function showShare({ record, files }: Project): Promise<void> {
  const link = new URL(location.href);
  try {
    link.hash = `share=${await encodeShare({ title: record.title, files })}`;
  } catch (error) {
    tell("No link could be made", reasonOf(error));
    return;
  }
  const input = element("input", { readonly: "", value: link.href, "aria-label": "Link" });
  input.onfocus = () => input.select();
  const said = element("span", { class: "grow dim", role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link.href);
      said.textContent = "Copied.";
    } catch {
      input.focus();
      said.textContent = "The browser wouldn't copy it. It is selected for you.";
    }
  };
  const length = link.href.length.toLocaleString("en");
  const caution =
    link.href.length > LONG_LINK ? ` It has ${length} characters, and some apps cut such links short.` : "";
  openDialog(
    `Share ${record.title}`,
    element("p", {}, `The link itself holds the files as they are now, so nothing is uploaded.${caution}`),
    input,
    element(
      "div",
      { class: "choices" },
      said,
      button({ class: "primary" }, () => void copy(), "Copy link"),
    ),
  );
}

export function downloadZip({ record, files }: Project): void {
  const href = URL.createObjectURL(new Blob([zipOf(files)], { type: "application/zip" }));
  element("a", { href, download: zipNameOf(record.title) }).click();
  // The browser may ask where to save it before it reads it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function showInstall(): void {
  const text = document.importNode((byId("install-text") as HTMLTemplateElement).content, true);
  for (const part of text.querySelectorAll("[data-source]")) {
    if (catalog.source) part.querySelector("a")?.setAttribute("href", catalog.source);
    else part.remove();
  }
  openDialog("Install Molt", text);
}
