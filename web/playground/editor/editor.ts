// The text editor. Each file keeps its own selection, scroll and undo history while another is shown.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, Prec, type StateEffect } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";

import type { Problem } from "../../player/types";
import { extensionOf, isHaxe } from "../project/files";
import { languageOf } from "./languages";
import { swatches } from "./swatches";

/** After a whole word, such as `end`, Enter is for a new line, and the list of completions must not take it. */
function passEnter(view: EditorView): boolean {
  const { state } = view;
  const choice = selectedCompletion(state);
  const word = state.wordAt(state.selection.main.head);
  if (choice && word && state.sliceDoc(word.from, word.to) === (choice.apply ?? choice.label))
    closeCompletion(view);
  return false;
}

const COMMON: Extension = [
  Prec.highest(keymap.of([{ key: "Enter", run: passEnter }])),
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightActiveLine(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  history(),
  drawSelection(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  search({ top: true }),
  autocompletion({ icons: false }),
  swatches,
  EditorState.allowMultipleSelections.of(true),
  EditorView.lineWrapping,
  EditorView.darkTheme.of(true),
  // The page has uses of its own for this key, and for dropped files.
  Prec.high(keymap.of([{ key: "Mod-Enter", run: () => true }])),
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
  ]),
];

export class Editor {
  private readonly view: EditorView;
  private readonly shelved = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  private path: string | undefined;

  constructor(
    parent: HTMLElement,
    private readonly luaHelp: Extension,
    private readonly typed: (path: string, text: string) => void,
  ) {
    // Until a file is shown, what was typed would have nowhere to go.
    this.view = new EditorView({ parent, extensions: EditorView.editable.of(false) });
  }

  /** A file whose text was changed elsewhere starts a new history. */
  show(path: string, text: string): void {
    if (this.path !== undefined)
      this.shelved.set(this.path, { state: this.view.state, scroll: this.view.scrollSnapshot() });
    const earlier = this.shelved.get(path);
    const unchanged = earlier?.state.doc.eq(earlier.state.toText(text)) ? earlier : undefined;
    if (unchanged && path === this.path) return;
    this.path = path;
    this.view.setState(unchanged?.state ?? this.stateOf(path, text));
    this.view.dispatch({ effects: unchanged?.scroll ?? EditorView.scrollIntoView(0, { y: "end" }) });
  }

  /** For another project, whose files may have the same names. */
  forget(): void {
    this.shelved.clear();
    this.path = undefined;
  }

  /** Marks those that are in the file shown, and no others. */
  mark(problems: readonly Problem[]): void {
    const diagnostics = problems.flatMap(({ file, line, message }): Diagnostic[] => {
      if (file !== this.path || line === undefined) return [];
      return [{ ...this.codeOfLine(line), severity: "error", message }];
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(line: number): void {
    const anchor = this.codeOfLine(line).from;
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
  }

  focus(): void {
    this.view.focus();
  }

  private codeOfLine(number: number): { from: number; to: number } {
    const { doc } = this.view.state;
    const { to, text } = doc.line(Math.min(number, doc.lines));
    return { from: to - text.trimStart().length, to };
  }

  private stateOf(path: string, doc: string): EditorState {
    return EditorState.create({
      doc,
      extensions: [
        COMMON,
        languageOf(path),
        extensionOf(path) === "lua" ? this.luaHelp : [],
        EditorState.readOnly.of(isHaxe(path)),
        EditorView.contentAttributes.of({ "aria-label": path, "aria-describedby": "editor-keys" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) this.typed(path, state.doc.toString());
        }),
      ],
    });
  }
}
