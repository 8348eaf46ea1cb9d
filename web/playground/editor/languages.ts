// Highlighting and indentation for each kind of file.

import { HighlightStyle, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { hxml } from "@codemirror/legacy-modes/mode/haxe";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { xml } from "@codemirror/legacy-modes/mode/xml";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

import { extensionOf } from "../project/files";

function words(list: string): Record<string, true> {
  return Object.fromEntries(list.split(/\s+/).map((word) => [word, true]));
}

/** Marks names that are called, and those that `isType` matches. */
function refined(parser: typeof lua, isType?: RegExp): StreamLanguage<unknown> {
  return StreamLanguage.define({
    ...parser,
    token(stream, state) {
      const style = parser.token(stream, state);
      if (style !== "variable" && style !== "builtin") return style;
      // The Lua mode takes "gfx.rect" or "a-b" for one name. A token can't be empty, whatever it starts with.
      stream.backUp(stream.current().replace(/^.[\w\u0080-\uffff]*/, "").length);
      if (isType?.test(stream.current())) return "typeName";
      return stream.peek() === "(" ? "variableName.function" : "variableName";
    },
  });
}

const wgsl = clike({
  name: "wgsl",
  keywords:
    words(`alias break case const const_assert continue continuing default discard else enable fn for if let
    loop override read read_write return storage struct switch uniform var while workgroup`),
  atoms: words("true false"),
  hooks: { "@": markWord, "#": markWord },
});

const slang = clike({
  name: "slang",
  keywords:
    words(`break case cbuffer const continue default discard do else enum extension for groupshared if import
    in inout interface let module out public return static struct switch typedef uniform var while`),
  atoms: words("true false"),
  hooks: { "#": markWord },
});

// CodeMirror's own mode for Haxe is older than `final`.
const haxe = clike({
  name: "haxe",
  keywords:
    words(`break case class continue default else enum extends final for function if import in inline new
    override private public return static super switch this typedef var while`),
  atoms: words("true false null"),
});

function markWord(stream: { eatWhile(match: RegExp): boolean }): string {
  stream.eatWhile(/\w/);
  return "meta";
}

const SHADER_TYPE =
  /^([fiu](16|32)|(vec|mat)[\dx]+[fiuh]?|(bool|float|half|u?int)[\dx]*|void|array|atomic|ptr|sampler|texture_\w+|[A-Z]\w*[a-z]\w*)$/;
const JSON_WITH_COMMENTS = [
  StreamLanguage.define({ ...json, tokenTable: { property: tags.propertyName } }),
  indentUnit.of("  "),
];

const LANGUAGES = new Map<string, Extension>([
  ["lua", [refined(lua), indentUnit.of("  ")]],
  ["wgsl", [refined(wgsl, SHADER_TYPE), indentUnit.of("    ")]],
  ["slang", [refined(slang, SHADER_TYPE), indentUnit.of("    ")]],
  ["json", JSON_WITH_COMMENTS],
  ["gltf", JSON_WITH_COMMENTS],
  ["svg", StreamLanguage.define(xml)],
  ["hx", refined(haxe, /^[A-Z]\w*[a-z]/)],
  ["hxml", StreamLanguage.define({ ...hxml, tokenTable: { a: tags.keyword } })],
]);

const colors = HighlightStyle.define([
  { tag: tags.comment, color: "var(--code-comment)" },
  { tag: [tags.keyword, tags.tagName], color: "var(--code-keyword)" },
  { tag: [tags.number, tags.atom, tags.bool], color: "var(--code-number)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: [tags.function(tags.variableName), tags.attributeName], color: "var(--code-call)" },
  { tag: [tags.typeName, tags.meta], color: "var(--code-type)" },
]);

export function languageOf(path: string): Extension {
  return [LANGUAGES.get(extensionOf(path)) ?? [], syntaxHighlighting(colors)];
}
