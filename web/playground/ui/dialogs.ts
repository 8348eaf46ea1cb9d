// Modal dialogs. The browser keeps the focus inside, closes one on Escape, and gives the focus back.

import { button, element } from "./dom";

export function openDialog(title: string, ...content: (Node | string)[]): HTMLDialogElement {
  const close = button({ class: "close", "aria-label": "Close" }, () => dialog.close(), "×");
  const body = element("div", {}, element("h2", {}, title), ...content, close);
  const dialog = element("dialog", { "aria-label": title }, body);
  dialog.addEventListener("close", () => dialog.remove());
  // The body fills the dialog, so this is a press on the backdrop.
  dialog.onpointerdown = ({ target }) => {
    if (target === dialog) dialog.close();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Whether it was closed by its form, and `accept` let it. */
function askWith(
  title: string,
  content: Node[],
  submit: HTMLButtonElement,
  accept: () => boolean = () => true,
): Promise<boolean> {
  const cancel = button({}, () => dialog.close(), "Cancel");
  const form = element("form", {}, ...content, element("div", { class: "choices" }, cancel, submit));
  const dialog = openDialog(title, form);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (accept()) dialog.close("yes");
  };
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/** Cancels those that are open, which were about a project that has gone. */
export function withdrawQuestions(): void {
  for (const form of document.querySelectorAll("dialog form")) form.closest("dialog")?.close();
}

export function tell(title: string, text: string): void {
  openDialog(title, element("p", {}, text));
}

/** Asks before something is lost. The focus starts on Cancel. */
export function warn(title: string, text: string, action: string): Promise<boolean> {
  return askWith(title, [element("p", {}, text)], element("button", { class: "danger" }, action));
}

/** Stays open while `faultOf` has something to say. */
export async function askForPath(
  title: string,
  action: string,
  path: string,
  faultOf: (path: string) => string | undefined,
): Promise<string | undefined> {
  const input = element("input", {
    value: path,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  const fault = element("p", { class: "fault", role: "alert" });
  const label = element("label", {}, "Name, such as enemy.lua or art/glow.wgsl", input);
  const answer = askWith(title, [label, fault], element("button", { class: "primary" }, action), () => {
    fault.textContent = faultOf(input.value.trim()) ?? "";
    return fault.textContent === "";
  });
  input.setSelectionRange(path.lastIndexOf("/") + 1, path.replace(/\.[^./]*$/, "").length);
  return (await answer) ? input.value.trim() : undefined;
}
