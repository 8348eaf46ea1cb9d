// The script API as `molt api --json` describes it, arranged for looking things up.

export interface Parameter {
  name: string;
  type: string;
  optional: boolean;
}

export interface Field extends Parameter {
  doc: string;
}

export interface Call {
  name: string;
  doc: string;
  effect: string;
  parameters: Parameter[];
  results: Parameter[];
}

export type Member = Field | Call;

interface Holder {
  name: string;
  doc: string;
  fields: Field[];
  functions: Call[];
}

export interface Schema {
  game: Holder;
  modules: Holder[];
  classes: Holder[];
  records: Holder[];
  enums: { name: string; values: string[] }[];
}

export function isCall(member: Member): member is Call {
  return "parameters" in member;
}

/** Such as "(x, y, color?)". */
export function parametersOf(call: Call): string {
  return `(${call.parameters.map(({ name, optional }) => (optional ? `${name}?` : name)).join(", ")})`;
}

/** A type is as the schema writes it, so it may be several, as in "string|molt.Sound". */
export class Api {
  private readonly members = new Map<string, Member[]>();
  private readonly classes: Set<string>;
  private readonly records: Set<string>;
  private readonly enums: Map<string, string[]>;

  constructor({ game, modules, classes, records, enums }: Schema) {
    for (const { name, fields, functions } of [game, ...modules, ...classes, ...records])
      this.members.set(name, [...fields, ...functions]);
    for (const { name, doc } of modules)
      if (name !== "molt")
        this.members.get("molt")?.push({ name: name.replace("molt.", ""), type: name, optional: false, doc });
    this.classes = new Set(classes.map(({ name }) => name));
    this.records = new Set([game, ...records].map(({ name }) => name));
    this.enums = new Map(enums.map(({ name, values }) => [name, values]));
  }

  membersOf(type: string): Member[] {
    return type.split("|").flatMap((one) => this.members.get(one) ?? []);
  }

  member(type: string, name: string): Member | undefined {
    return this.membersOf(type).find((member) => member.name === name);
  }

  /** What can follow `separator`: a class's methods take a colon, and all else a dot. */
  membersAfter(type: string, separator: string): Member[] {
    const isClass = type.split("|").some((one) => this.classes.has(one));
    return this.membersOf(type).filter((member) => (isClass && isCall(member)) === (separator === ":"));
  }

  /** The keys of a table that is written where `type` is wanted. */
  optionsOf(type: string): Member[] {
    return type.split("|").flatMap((one) => (this.records.has(one) ? this.membersOf(one) : []));
  }

  choicesOf(type: string): string[] {
    return type.split("|").flatMap((one) => this.enums.get(one) ?? []);
  }
}
