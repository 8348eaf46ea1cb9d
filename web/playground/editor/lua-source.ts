// Works out which part of the API a place in Lua source is about. The source is mid-edit and seldom parses, so this
// reads backwards from the place, and takes a name to mean what it was last given. It knows nothing of scopes.

import { type Api, isCall, type Member } from "./api";

const COMMENT_OR_STRING =
  /--\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|\[(=*)\[[^]*?(?:\]\2\]|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const OPENERS = "({[";
const CLOSERS = ")}]";
/** How many names deep an alias is followed, which also ends `a = a.b`. */
const DEEPEST = 12;

/** The type of what a member gives: a field's own, or a call's first result. */
function typeOfMember(member: Member | undefined): string | undefined {
  return member && (isCall(member) ? member.results[0]?.type : member.type);
}

export class LuaSource {
  /** The text with each comment blanked, and each string turned into quotes, in the same places. */
  private readonly code: string;
  private readonly skipped: { from: number; to: number; isString: boolean; open: boolean }[] = [];

  constructor(
    private readonly api: Api,
    private readonly text: string,
  ) {
    this.code = text.replace(COMMENT_OR_STRING, (found: string, _a, _b, from: number) => {
      const isString = !found.startsWith("--");
      const open = isString ? found.length < 2 || !/["'\]]$/.test(found) : !found.startsWith("--[");
      this.skipped.push({ from, to: from + found.length, isString, open });
      return (isString ? '"' : " ").repeat(found.length);
    });
  }

  /** The comment or string that `at` is inside. */
  textAround(at: number): { from: number; isString: boolean } | undefined {
    return this.skipped.find(({ from, to, open }) => from < at && (at < to || (open && at === to)));
  }

  /** What the API offers for a name that starts at `at`: members after a dot or colon, or a table's keys. */
  offeredAt(at: number): { members: Member[]; areKeys: boolean } | undefined {
    const before = this.skipSpace(at);
    const last = this.code.charAt(before - 1);
    if (this.isAccess(before)) {
      const type = this.typeEndingAt(before - 1, 0);
      return type === undefined ? undefined : { members: this.api.membersAfter(type, last), areKeys: false };
    }
    if (last !== "{" && last !== ",") return undefined;
    const { opener } = this.enclosing(at);
    const members = this.code[opener] === "{" ? this.api.optionsOf(this.wantedAt(opener)?.type ?? "") : [];
    return members.length > 0 ? { members, areKeys: true } : undefined;
  }

  /** What the name from `from` to `to` stands for. */
  memberAt(from: number, to: number): Member | undefined {
    const offered = this.offeredAt(from);
    if (offered?.areKeys && /^\s*=(?!=)/.test(this.code.slice(to)))
      return offered.members.find(({ name }) => name === this.code.slice(from, to));
    return this.memberEndingAt(to, 0);
  }

  /** The parameter or option whose value starts at `at`. */
  wantedAt(at: number): { name: string; type: string } | undefined {
    const { opener, commas } = this.enclosing(at);
    const before = this.skipSpace(at);
    const last = this.code.charAt(before - 1);
    if (last === "=") {
      const name = this.nameEndingAt(this.skipSpace(before - 1));
      if (this.code[opener] !== "{") return { name, type: this.declaredType(name, at) ?? "" };
      const field = this.api.member(this.wantedAt(opener)?.type ?? "", name);
      return field && !isCall(field) ? field : undefined;
    }
    if (this.code[opener] === "{" && (last === "{" || last === ",")) {
      const list = this.wantedAt(opener);
      return list && { name: list.name, type: list.type.replaceAll("[]", "") };
    }
    // A table or a string can be a call's only argument with no brackets round it.
    const bare = last !== "(" && last !== ",";
    const call = this.memberEndingAt(bare ? before : Math.max(0, opener), 0);
    return call && isCall(call) ? call.parameters[bare ? 0 : commas] : undefined;
  }

  private skipSpace(at: number): number {
    while (at > 0 && /\s/.test(this.code.charAt(at - 1))) at--;
    return at;
  }

  private nameEndingAt(end: number): string {
    let start = end;
    while (start > 0 && /\w/.test(this.code.charAt(start - 1))) start--;
    return this.code.slice(start, end);
  }

  /** Whether a dot or colon ends at `end`, and is not half of `..` or `::`. */
  private isAccess(end: number): boolean {
    return /^[^.:][.:]$/.test(this.code.slice(Math.max(0, end - 2), end));
  }

  /** The bracket that is open at `at`, or -1, and the commas since it. */
  private enclosing(at: number): { opener: number; commas: number } {
    let depth = 0;
    let commas = 0;
    for (let opener = at - 1; opener >= 0; opener--) {
      const letter = this.code.charAt(opener);
      if (CLOSERS.includes(letter)) depth++;
      else if (OPENERS.includes(letter) && depth-- === 0) return { opener, commas };
      else if (letter === "," && depth === 0) commas++;
    }
    return { opener: -1, commas };
  }

  private memberEndingAt(at: number, depth: number): Member | undefined {
    const end = this.skipSpace(at);
    const name = this.nameEndingAt(end);
    if (name === "" || depth > DEEPEST) return undefined;
    const before = this.skipSpace(end - name.length);
    if (this.isAccess(before)) return this.api.member(this.typeEndingAt(before - 1, depth) ?? "", name);
    const value = this.valueGivenTo(name, end);
    return value === undefined ? undefined : this.memberEndingAt(value, depth + 1);
  }

  /** Of the expression that ends at `at`. */
  private typeEndingAt(at: number, depth: number): string | undefined {
    const end = this.skipSpace(at);
    if (depth > DEEPEST) return undefined;
    if (/[)}]/.test(this.code.charAt(end - 1))) {
      const { opener } = this.enclosing(end - 1);
      const call = opener < 0 ? undefined : this.memberEndingAt(opener, depth + 1);
      const type = call && isCall(call) ? typeOfMember(call) : undefined;
      // `actor:add(component)` and `actor:get(world.Transform)` give what their argument makes.
      if (type !== "T") return type;
      return this.typeEndingAt(end - 1, depth + 1) ?? typeOfMember(this.memberEndingAt(end - 1, depth + 1));
    }
    const name = this.nameEndingAt(end);
    if (name === "") return undefined;
    if (this.isAccess(this.skipSpace(end - name.length))) {
      const member = this.memberEndingAt(end, depth + 1);
      return member && !isCall(member) ? member.type : undefined;
    }
    const value = this.valueGivenTo(name, end);
    return (
      (value === undefined ? undefined : this.typeEndingAt(value, depth + 1)) ?? this.declaredType(name, end)
    );
  }

  /** From the last LuaLS annotation of `name` before `at`, or else from the name itself. */
  private declaredType(name: string, at: number): string | undefined {
    const type = String.raw`(molt\.\w+)`;
    const forms = [
      String.raw`---@param ${name}\?? ${type}`,
      String.raw`---@type ${type}.*\n\s*local ${name}\b`,
      String.raw`local ${name} +---@type ${type}`,
    ];
    const found = [...this.text.slice(0, at).matchAll(new RegExp(forms.join("|"), "g"))].at(-1);
    return (
      found?.slice(1).find(Boolean) ?? (name === "molt" ? "molt" : name === "game" ? "molt.Game" : undefined)
    );
  }

  /** Where the value ends that was last assigned to `name` before `at`, as in `local a, name = 1, molt.gfx`. */
  private valueGivenTo(name: string, at: number): number | undefined {
    const assignments = /(?<![\w.])(\w+(?: *<\w+>)?(?: *, *\w+(?: *<\w+>)?)*) *=(?!=)\s*/g;
    for (const found of [...this.code.matchAll(assignments)].reverse()) {
      const names = (found[1] ?? "").replace(/<\w+>| /g, "").split(",");
      if (found.index >= at || !names.includes(name)) continue;
      const isLocal = this.nameEndingAt(this.skipSpace(found.index)) === "local";
      if (!isLocal && this.code[this.enclosing(found.index).opener] === "{") continue; // a table's key
      const end = this.valueEnds(found.index + found[0].length)[names.indexOf(name)];
      // The cursor may be in the value itself, as in `local gfx = gfx.`.
      if (end === undefined || end < at || found.index + name.length >= at) return end;
    }
    return undefined;
  }

  /** The end of each expression in the list that starts at `from`. */
  private valueEnds(from: number): number[] {
    const ends = [];
    let depth = 0;
    let at = from;
    for (; at < this.code.length; at++) {
      const letter = this.code.charAt(at);
      if (OPENERS.includes(letter)) depth++;
      else if (CLOSERS.includes(letter) && depth-- === 0) break;
      else if (depth === 0 && letter === ",") ends.push(at);
      else if (depth === 0 && /[\n;]/.test(letter) && this.code[this.skipSpace(at) - 1] !== ",") break;
    }
    return [...ends, at];
  }
}
