// A swatch before each colour in the source, which opens the browser's picker and rewrites the digits.

import {
  Decoration,
  type DecorationSet,
  type EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";

import { element } from "../ui/dom";

const COLOR = /(?:\b0x|"#)([\da-f]{6})(?=\b|[\da-f]{2}")/gi;
/** The length of `0x`, and of `"#`. */
const PREFIX = 2;

class Swatch extends WidgetType {
  constructor(private readonly color: string) {
    super();
  }

  override eq(other: Swatch): boolean {
    return other.color === this.color;
  }

  toDOM(view: EditorView): HTMLElement {
    const input = element("input", {
      type: "color",
      class: "swatch",
      tabindex: "-1",
      "aria-label": "Colour",
    });
    input.value = this.color;
    input.oninput = () => {
      const from = view.posAtDOM(input) + PREFIX;
      if (!view.state.readOnly)
        view.dispatch({ changes: { from, to: from + 6, insert: input.value.slice(1) } });
    };
    return input;
  }

  /** The element stays, since its picker would close with it. */
  override updateDOM(input: HTMLElement): boolean {
    (input as HTMLInputElement).value = this.color;
    return true;
  }
}

const matcher = new MatchDecorator({
  regexp: COLOR,
  decorate: (add, from, _to, [, digits = ""]) =>
    add(from, from, Decoration.widget({ widget: new Swatch(`#${digits}`), side: 1 })),
});

export const swatches = ViewPlugin.fromClass(
  class {
    decorations: DecorationSet;

    constructor(view: EditorView) {
      this.decorations = matcher.createDeco(view);
    }

    update(update: ViewUpdate): void {
      this.decorations = matcher.updateDeco(update, this.decorations);
    }
  },
  { decorations: (plugin) => plugin.decorations },
);
