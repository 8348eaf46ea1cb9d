// Completion and hover text for Lua, from the API's own description.

import { type Completion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";

import { element } from "../ui/dom";
import { type Api, isCall, type Member, parametersOf } from "./api";
import { LuaSource } from "./lua-source";

const WORDS =
  `and break do else elseif end false for function goto if in local nil not or repeat return then true
  until while molt assert error ipairs math pairs pcall print require setmetatable string table tonumber tostring
  type`.split(/\s+/);

function short(type: string): string {
  return type.replaceAll("molt.", "");
}

function describe(member: Member): HTMLElement {
  const results = isCall(member) ? member.results.map(({ type }) => short(type)).join(", ") : "";
  const heading = isCall(member)
    ? `${parametersOf(member)}${results && ` → ${results}`}`
    : `: ${short(member.type)}`;
  const doc = member.doc.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
  const types = isCall(member) ? member.parameters.map(({ name, type }) => `${name}: ${short(type)}`) : [];
  return element(
    "div",
    { class: "api-doc" },
    element("code", {}, element("b", {}, member.name), heading),
    element("p", {}, ...doc),
    ...(types.length > 0 ? [element("small", {}, types.join(" · "))] : []),
  );
}

function completionOf(member: Member, isKey: boolean): Completion {
  return {
    label: member.name,
    apply: isKey ? `${member.name} = ` : member.name,
    detail: isCall(member) ? parametersOf(member) : short(member.type),
    info: () => describe(member),
  };
}

function complete(api: Api, paths: string[], context: CompletionContext): CompletionResult | null {
  const text = context.state.doc.toString();
  const source = new LuaSource(api, text);
  const around = source.textAround(context.pos);
  if (around) {
    const wanted = around.isString ? source.wantedAt(around.from) : undefined;
    if (!wanted) return null;
    const choices = /^(path|image)$/.test(wanted.name) ? paths : api.choicesOf(wanted.type);
    return { from: around.from + 1, options: choices.map((label) => ({ label })), validFor: /^[\w./-]*$/ };
  }

  const from = context.matchBefore(/\w*/)?.from ?? context.pos;
  const begun = from < context.pos || context.explicit;
  if (/\d/.test(text.slice(from, context.pos).charAt(0))) return null;
  const offered = source.offeredAt(from);
  if (offered) {
    if (offered.areKeys && !begun) return null;
    return {
      from,
      options: offered.members.map((one) => completionOf(one, offered.areKeys)),
      validFor: /^\w*$/,
    };
  }
  // A name that is being made up has nothing to be completed to.
  if (!begun || context.matchBefore(/\b(local|for) +(\w+, *)*\w+/)) return null;
  const others = `${text.slice(0, from)} ${text.slice(context.pos)}`.replace(/--.*/g, "");
  const words = new Set([...WORDS, ...(others.match(/\b[A-Za-z_]\w*/g) ?? [])]);
  return { from, options: [...words].map((label) => ({ label })), validFor: /^\w*$/ };
}

/** `api` may still be downloading. `paths` gives the project's files, for arguments that name one. */
export function luaHelp(api: Promise<Api | undefined>, paths: () => string[]): Extension {
  const autocomplete = async (context: CompletionContext) => {
    const known = await api;
    return known ? complete(known, paths(), context) : null;
  };
  const hover = hoverTooltip(async ({ state }, at) => {
    const known = await api;
    const word = state.wordAt(at);
    const member = known && word && new LuaSource(known, state.doc.toString()).memberAt(word.from, word.to);
    if (!word || !member) return null;
    return { pos: word.from, end: word.to, above: true, create: () => ({ dom: describe(member) }) };
  });
  return [EditorState.languageData.of(() => [{ autocomplete }]), hover];
}
