"""Random Lua programs of several files, and random edits to them. They run with random_reload/probe.lua."""

import itertools
import json
from dataclasses import dataclass, field

# In the order that they load. The last is loaded during play, and shares only the first two with the others.
SCRIPTS = ["tuning", "registry", "a", "b", "c", "main", "late"]
DATA = ["data.json", "extra.json"]
GLOBALS = ["G1", "G2", "G3", "G4"]
KEYS = list("pqrstu")

HEAD = """local probe = require("probe")
local made, at, put, append = probe.made, probe.at, probe.put, probe.append
"""


@dataclass(eq=False)
class Node:
    """A statement or an expression. Its label stays with it through edits."""

    kind: str
    label: str
    name: str = ""
    parts: dict = field(default_factory=dict)
    items: list = field(default_factory=list)
    refers_to: Node | None = None
    file: str = ""

    def walk(self):
        yield self
        for inner in [*self.parts.values(), *self.items]:
            yield from inner.walk()

    def paths(self):
        """The keys that lead to each value in a table that is written out."""
        yield [], self
        if self.kind == "table":
            for key, inner in [*self.parts.items(), *enumerate(self.items, 1)]:
                yield from (([key, *keys], found) for keys, found in inner.paths() if key != "class")


class Program:
    def __init__(self, rng):
        self.rng = rng
        self.numbers = itertools.count(1)
        self.scripts = {name: [] for name in SCRIPTS}
        self.data = {name: self.json(3) for name in DATA}
        for name, statements in self.scripts.items():
            for _ in range(rng.randint(3, 9)):
                statements.append(self.statement(name, len(statements)))

    def node(self, kind, name="", **fields):
        return Node(kind, f"{kind}{next(self.numbers)}", name, **fields)

    def json(self, depth):
        rng = self.rng
        values = [lambda: rng.randrange(100), lambda: rng.sample(range(9), rng.randrange(4))]
        values += [lambda: self.json(depth - 1)] * (depth > 1)
        return {key: rng.choice(values)() for key in rng.sample(KEYS, rng.randint(1, 4))}

    def scalar(self):
        n = self.rng.randrange(1, 6)  # few, so that different things often look alike
        texts = [n, n, n, n + 0.5, f'"s{n}"', f'("long"):rep({n + 20})', "true", "false", "0 / 0"]
        texts += [f"molt.math.vec2({n}, 1)", f"molt.math.euler(0, {n}, 0)", "math.random(1000)"]
        texts += [f'molt.gfx.target("t{n}", {n}, 1)']
        return self.node("text", str(self.rng.choice(texts)))

    def declared(self, file, index):
        """The statements that name a value, and that this one may use."""
        others = ["tuning"] if file == "late" else SCRIPTS[: SCRIPTS.index(file)]
        earlier = [each for name in others if name != "registry" for each in self.scripts[name]]
        own = self.scripts[file][:index]
        return [each for each in earlier + own + own if each.kind in ("local", "global", "field", "function")]

    def reference(self, file, index, *kinds):
        choices = [
            self.node("reference", json.dumps(keys)[1:-1], refers_to=statement)
            for statement in self.declared(file, index)
            for keys, found in statement.parts["value"].paths()
            if not kinds or found.kind in kinds
        ]
        return self.rng.choice(choices) if choices else self.scalar()

    def function(self, kind, file, index):
        locals_ = [each for each in self.scripts[file][:index] if each.kind == "local"]
        return self.node(kind, str(self.rng.randrange(4)), refers_to=self.rng.choice([None, *locals_]))

    def value(self, file, index, depth=2):
        rng = self.rng
        kinds = ["scalar"] * 4 + ["copy"] * 2
        if file != "tuning":
            kinds += ["alias", "lambda", "factory", "closure", "data", "level"]
            kinds += ["record", "record", "record", "list", "list", "instance"] * (depth > 0)
        inner = lambda: self.value(file, index, depth - 1)  # noqa: E731
        match kind := rng.choice(kinds):
            case "scalar":
                return self.scalar()
            case "copy":
                return self.reference(file, index)
            case "alias":
                return self.reference(file, index, "table", "closure", "lambda")
            case "lambda" | "factory":
                return self.function(kind, file, index)
            case "closure":
                return self.node(kind, parts={"of": self.reference(file, index, "factory"), "held": inner()})
            case "data" if file != "late":
                return self.node(kind, json.dumps(rng.sample(KEYS, rng.randrange(3)))[1:-1])
            case "data" | "level":
                return self.node("level", str(rng.randint(1, 3)))
            case "list":
                return self.node("table", items=[inner() for _ in range(rng.randrange(5))])
        parts = {key: inner() for key in rng.sample(KEYS, rng.randrange(4))}
        if kind == "instance":
            parts["class"] = self.reference(file, index, "table")
        return self.node("table", parts=parts)

    def statement(self, file, index):
        rng = self.rng
        kinds = ["local", "local", "local", "field", "field"]
        if file == "registry":
            kinds = ["register"]
        elif file != "tuning":
            kinds += ["function", "put", "put", "append", "register", *["global"] * 2 * (file != "late")]
        kind = "seed" if rng.random() < 0.02 else rng.choice(kinds)
        value = self.function("lambda", file, index) if kind == "function" else self.value(file, index)
        statement = self.node(kind, rng.choice(GLOBALS if kind == "global" else KEYS), file=file)
        statement.parts["value"] = value
        if kind == "local":
            statement.name = statement.label
        if kind in ("put", "append"):
            statement.parts["into"] = self.reference(file, index, "table")
        if kind == "register" and rng.random() < 0.6:
            statement.name = ""
        return statement

    def edit(self, name):
        """Makes one change, which may happen to change nothing."""
        if name in DATA:
            self.edit_json(self.data[name])
            return
        rng, statements = self.rng, self.scripts[name]
        index = rng.randrange(len(statements))
        roll = rng.random()
        if roll < 0.12:
            statements.insert(index, self.statement(name, index))
        elif roll < 0.2 and len(statements) > 2:
            del statements[index]
        elif roll < 0.25:
            statements.insert(rng.randrange(len(statements)), statements.pop(index))
        elif roll < 0.28 and statements[index].kind == "local":
            statements[index].name = f"renamed{next(self.numbers)}"
        else:
            self.edit_node(rng.choice(list(statements[index].walk())), name, index)

    def edit_node(self, node, file, index):
        rng = self.rng
        if node.kind == "text":
            node.name = self.scalar().name
        elif node.kind in ("lambda", "factory"):
            other = self.function(node.kind, file, index)
            node.name, node.refers_to = other.name, rng.choice([node, other]).refers_to
        elif node.kind == "level":
            node.name = str(rng.randint(1, 3))
        elif node.kind == "reference":
            other = self.reference(file, index)
            node.kind, node.name, node.refers_to = other.kind, other.name, other.refers_to
        elif node.kind == "table" and node.items and rng.random() < 0.8:
            taken = node.items.pop(rng.randrange(len(node.items))) if rng.random() < 0.7 else None
            if not taken or rng.random() < 0.5:
                node.items.insert(rng.randint(0, len(node.items)), taken or self.value(file, index, 1))
        elif node.kind == "table":
            key = rng.choice(KEYS)
            if not node.parts.pop(key, None) or rng.random() < 0.5:
                node.parts[key] = self.value(file, index, 1)
        elif node.kind in ("local", "global", "field", "put", "append", "register"):
            node.parts["value"] = self.value(file, index)

    def edit_json(self, record):
        key = self.rng.choice(KEYS)
        if isinstance(record.get(key), dict) and self.rng.random() < 0.7:
            self.edit_json(record[key])
        elif record.pop(key, None) is None or self.rng.random() < 0.7:
            record[key] = self.rng.choice(list(self.json(2).values()))

    def functions(self):
        """By its label, each function's file, its name if it has one, and what decides its text."""
        found = {}
        for file, statements in self.scripts.items():
            writer = Writer(file)
            for statement in statements:
                for node in statement.walk():
                    if node.kind in ("lambda", "factory"):
                        name = statement.name if statement.kind == "function" else None
                        found[node.label] = file, name, writer.slots(node)
                writer.statement(statement)
        return found

    def source(self, name, fault=None):
        """The file's name and its text. A `fault` is a line to put among its statements."""
        if name in DATA:
            return name, json.dumps(self.data[name]) + ("}" if fault else "")
        writer = Writer(name)
        lines = [writer.statement(statement) for statement in self.scripts[name]]
        if fault:
            lines.insert(self.rng.randint(0, len(lines)), fault)
        head = [HEAD + f'local M = made("{name}", {{}})']
        if name == "main":
            head += [f'require("{other}")' for other in SCRIPTS[: SCRIPTS.index(name)]]
        setters = "".join(f'if k == "{local}" then {local} = v end ' for local in writer.locals)
        fields = ", ".join(f"{local} = {local}" for local in writer.locals)
        tail = [f'function M.scope(k, v) {setters}return {{ {fields} }} end made("{name}.scope", M.scope)']
        tail += ["MAIN = M return probe.game" if name == "main" else "return M"]
        return f"{name}.lua", "\n".join(head + lines + tail) + "\n"


def confusable(before, after):
    """The edited functions that a reload may take for others, since it pairs them by their text and their name.

    A dump can't tell, since it has only those that the program keeps.
    """

    def resembles(label, others):
        (file, name, was), (_, _, now) = before[label], after[label]
        text = was if others is after else now
        return any(
            other != label and its_file == file and (its_name == name if name else its_text == text)
            for other, (its_file, its_name, its_text) in others.items()
        )

    edited = [label for label in before.keys() & after.keys() if before[label] != after[label]]
    return {label for label in edited if resembles(label, before) or resembles(label, after)}


class Writer:
    """Turns the statements of one file into Lua, in order."""

    def __init__(self, file):
        self.file = file
        self.locals = []

    def statement(self, node):
        value = node.parts["value"]
        if node.kind == "function":
            slots = self.slots(value, f', name = "{value.label}"')  # two of one name and text can't be paired
            return f'function M.{node.name}() return {slots} end made("{value.label}", M.{node.name})'
        text = self.value(value)
        registry = "M" if self.file == "registry" else 'require("registry")'
        match node.kind:
            case "local":
                self.locals.append(node.name)
                return f"local {node.name} = {text}"
            case "global":
                return f"{node.name} = {text}"
            case "field":
                return f"M.{node.name} = {text}"
            case "put":
                return f'put({self.value(node.parts["into"])}, "{node.name}", {text})'
            case "append":
                return f"append({self.value(node.parts['into'])}, {text})"
            case "register":
                return (
                    f'put({registry}, "{node.name}", {text})' if node.name else f"append({registry}, {text})"
                )
        return f"math.randomseed({len(text)})"

    def slots(self, node, more=""):
        local = node.refers_to.name if node.refers_to else None
        sees = f', sees = {local}, of = "{self.file} {local}"' if local in self.locals else ""
        return f"{{ code = {node.name}{sees}{more} }}"

    def value(self, node):
        match node.kind:
            case "text":
                return node.name
            case "reference":
                return f"at({', '.join(filter(None, [self.root(node.refers_to), node.name]))})"
            case "data":
                return f"at({', '.join(filter(None, ['probe.data("data.json")', node.name]))})"
            case "closure":
                return f'probe.closure("{node.label}", {", ".join(map(self.value, node.parts.values()))})'
            case "lambda":
                text = f"function() return {self.slots(node)} end"
            case "factory":
                slots = self.slots(node, f', held = held, maker = "{node.label}"')
                inner = f"function(k, v) if k then held = v end return {slots} end"
                text = f"function(k, held) if k then return {inner} end return {self.slots(node, ', makes = true')} end"
            case "level":
                return f'probe.level("{node.label}", {node.name})'
            case _:
                fields = [f"{self.value(item)} or 0" for item in node.items]
                fields += [
                    f"{key} = {self.value(part)}" for key, part in node.parts.items() if key != "class"
                ]
                text = f"{{ {', '.join(fields)} }}"
                if "class" in node.parts:
                    text = f"probe.instance({text}, {self.value(node.parts['class'])})"
        return f'made("{node.label}", {text})'

    def root(self, statement):
        own = statement.file == self.file
        if statement.kind == "global" or (statement.kind == "local" and own):
            return statement.name
        module = "M" if own else f'require("{statement.file}")'
        return f'{module}, {'"scope", ' if statement.kind == "local" else ""}"{statement.name}"'
