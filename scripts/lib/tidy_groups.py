"""Joins sources into one text, so that clang-tidy goes through their headers once for all of them.

Headers are most of a check's time. A joined text is only a short cut to a pass: if it fails, for whatever reason,
its sources are checked one by one.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

LARGEST = 10
INCLUDE = re.compile(r"^#include .*$", re.MULTILINE)
HIDDEN = re.compile(r"^namespace \{$(.*?)^\} // namespace$", re.MULTILINE | re.DOTALL)
# The name in a declaration that starts a line.
DECLARED = re.compile(
    r"^(?:\[\[.*?\]\] )?[a-zA-Z][^(={;\n]*?\b(\w+)(?: final)?(?:[({\[;]| = | [{:])", re.MULTILINE
)


def shared_flags(command: dict) -> tuple[str, ...]:
    """All but the names of the source and its object."""
    arguments = command["arguments"]
    own = {command["file"], arguments[arguments.index("-o") + 1]}
    return tuple(flag for flag in arguments if flag not in own)


def private_names(text: str) -> set[str]:
    """Roughly, those that another source may use for something else."""
    names = {name for block in HIDDEN.findall(text) for name in DECLARED.findall(block)}
    return names | ({"main"} if "int main(" in text else set())


def groups_of(commands: list[dict]) -> Iterator[list[dict]]:
    """Sources of one folder, with the same flags, that will probably compile as one."""
    kin = defaultdict(list)
    for command in commands:
        text = Path(command["file"]).read_text()
        if "#define" in text:
            yield [command]
            continue
        names, groups = private_names(text), kin[Path(command["file"]).parent, shared_flags(command)]
        for members, taken in groups:
            if len(members) < LARGEST and not names & taken:
                members.append(command)
                taken.update(names)
                break
        else:
            groups.append(([command], names))
    yield from (members for groups in kin.values() for members, _ in groups)


def joined(group: list[dict]) -> str:
    """The texts, not #includes of them, since some checks look only at the main file."""
    seen, texts = set(), []
    for command in group:
        text = Path(command["file"]).read_text()
        texts.append(INCLUDE.sub(lambda line: "" if line[0] in seen else line[0], text))
        seen.update(INCLUDE.findall(text))
    return "".join(texts)
