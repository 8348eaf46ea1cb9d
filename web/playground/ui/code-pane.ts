// The left side: a tab for each file, the editor or a preview, and what is wrong.

import type { Extension } from "@codemirror/state";

import type { FileChanges, Problem } from "../../player/types";
import { Editor } from "../editor/editor";
import { asBytes, asText, isHaxe, listed } from "../project/files";
import type { Project } from "../project/project";
import { tell } from "./dialogs";
import { button, byId, element } from "./dom";
import { Preview } from "./preview";

export class CodePane {
  /** The file that is shown. */
  path: string | undefined;
  private project: Project | undefined;
  private problems: readonly Problem[] = [];
  /** What the editor last gave the project, which needn't be shown again when it comes back. */
  private typed: Uint8Array | undefined;
  private readonly tabs = byId("tabs");
  /** For games with more tabs than fit. */
  private readonly list = byId("file-list") as HTMLSelectElement;
  private readonly editor: Editor;
  private readonly preview = new Preview(byId("preview"));

  constructor(luaHelp: Extension) {
    this.editor = new Editor(byId("editor"), luaHelp, (path, text) => this.take(path, text));
    this.list.onchange = () => this.show(this.list.value);
    this.tabs.addEventListener("keydown", (event) => this.step(event));
    this.tabs.addEventListener("wheel", ({ deltaY }) => (this.tabs.scrollLeft += deltaY), { passive: true });
  }

  open(project: Project): void {
    this.project = project;
    this.problems = [];
    this.editor.forget();
    this.show(listed(project.files)[0]);
  }

  /** After the project's files have changed. */
  update(changes: FileChanges): void {
    if (!this.project || (changes.size === 1 && changes.get(this.path ?? "") === this.typed && this.typed))
      return;
    const { files } = this.project;
    this.show(this.path !== undefined && files.has(this.path) ? this.path : listed(files)[0]);
  }

  show(path: string | undefined): void {
    this.path = path;
    const content = this.project?.files.get(path ?? "");
    const text = content && asText(content);
    byId("editor").hidden = text === undefined;
    byId("read-only").hidden = !isHaxe(path ?? "");
    for (const id of ["rename", "delete"]) byId(id).toggleAttribute("disabled", !path || isHaxe(path));
    this.preview.hide();
    if (path !== undefined && text !== undefined) this.editor.show(path, text);
    else if (path !== undefined && content) this.preview.show(path, content);
    this.mark(this.problems);
    this.tabs.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  mark(problems: readonly Problem[]): void {
    this.problems = problems;
    this.editor.mark(problems);
    this.drawTabs();
    byId("problems").replaceChildren(...problems.map((problem) => this.linkTo(problem)));
  }

  focus(): void {
    if (byId("editor").hidden) this.focusTab();
    else this.editor.focus();
  }

  private take(path: string, text: string): void {
    const content = asBytes(text, this.project?.files.get(path));
    const changes = new Map([[path, content]]);
    const fault = this.project?.faultOf(changes);
    if (fault) {
      tell("That edit doesn't fit", fault);
      // The editor can't be changed while it is telling of a change.
      queueMicrotask(() => this.show(path));
      return;
    }
    this.typed = content;
    this.project?.change(changes);
  }

  private linkTo({ file, line, message }: Problem): HTMLElement {
    const go = () => {
      if (file === undefined || !listed(this.project?.files ?? new Map()).includes(file)) return;
      this.show(file);
      if (line !== undefined) this.editor.goTo(line);
      this.focus();
    };
    return button({ title: "Go to the line" }, go, message.split("\n", 1)[0] ?? "");
  }

  private drawTabs(): void {
    const hadFocus = this.tabs.contains(document.activeElement);
    const paths = listed(this.project?.files ?? new Map());
    // Tabs that stay are kept, so that a double click or the focus isn't lost with them.
    if (paths.join("\n") !== Array.from(this.tabs.children, (tab) => tab.textContent).join("\n")) {
      this.tabs.replaceChildren(...paths.map((path) => this.tabOf(path)));
      this.list.replaceChildren(...paths.map((path) => new Option(path, path)));
    }
    this.list.value = this.path ?? "";
    for (const tab of this.tabs.querySelectorAll("button")) {
      const selected = tab.textContent === this.path;
      const broken = this.problems.some(({ file }) => file === tab.textContent);
      tab.ariaSelected = String(selected);
      tab.tabIndex = selected ? 0 : -1;
      tab.classList.toggle("broken", broken);
      tab.title = broken ? "This file has an error" : "";
    }
    if (hadFocus) this.focusTab();
  }

  private tabOf(path: string): HTMLElement {
    const name = path.lastIndexOf("/") + 1;
    const folder = element("span", { class: "dim" }, path.slice(0, name));
    const attributes = { role: "tab", "aria-controls": "file", "aria-label": path };
    return button(attributes, () => this.show(path), folder, path.slice(name));
  }

  private focusTab(): void {
    this.tabs.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
  }

  private step(event: KeyboardEvent): void {
    const paths = listed(this.project?.files ?? new Map());
    const at = paths.indexOf(this.path ?? "");
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % paths.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.show(paths.at(next));
  }
}
