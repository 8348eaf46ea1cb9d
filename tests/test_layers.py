"""The layering of src/, as its #include lines show it."""

import re
from pathlib import Path

import pytest
from harness import ROOT

# From the bottom up. A folder may use the rows below its own, and not its neighbours.
ROWS = [
    {"core"},
    {"files", "media", "input"},
    {"gpu", "audio"},
    {"draw"},
    {"world"},
    {"runtime"},
    {"api", "rgss", "hosts"},
    {"lua", "ruby"},
    {"tools"},
    {"cli", "embed"},
]
ROW_OF = {folder: row for row, folders in enumerate(ROWS) for folder in folders}

# The one folder that may see each of these, even through a header of ours.
CONFINED = {
    "gpu": re.compile(r"(.*/)?(webgpu|wgpu)\.h"),
    "lua": re.compile(r"(.*/)?(lua\.hpp|lua\.h|lauxlib\.h|lualib\.h|luaconf\.h)"),
    "ruby": re.compile(r"ruby\.h|ruby/.*"),
}


def read_includes(src: Path) -> dict[str, list[str]]:
    """What each C++ file includes, by its path under `src`."""
    return {
        file.relative_to(src).as_posix(): re.findall(
            r'^\s*#\s*include\s*["<](.+?)[">]', file.read_text(encoding="utf-8"), re.MULTILINE
        )
        for file in src.rglob("*")
        if file.suffix in (".h", ".cpp")
    }


def folder_of(path: str) -> str:
    return path.partition("/")[0]


def upward_includes(includes: dict[str, list[str]]) -> list[str]:
    def allowed(file: str, header: str) -> bool:
        user, used = folder_of(file), folder_of(header)
        if header not in includes:
            return ".." not in header  # which could reach any folder unseen
        return used == user or ROW_OF[used] < ROW_OF[user]

    pairs = ((file, header) for file, headers in includes.items() for header in headers)
    return sorted(f"{file} includes {header}" for file, header in pairs if not allowed(file, header))


def leaked_headers(includes: dict[str, list[str]]) -> list[str]:
    leaks = []
    for file in includes:
        seen, pending = set(), [file]
        while pending:
            fresh = set(includes.get(pending.pop(), [])) - seen
            seen |= fresh
            pending += fresh
        for owner, pattern in CONFINED.items():
            if folder_of(file) != owner:
                leaks += [f"{file} sees {name}" for name in seen - includes.keys() if pattern.fullmatch(name)]
    return sorted(leaks)


@pytest.fixture(scope="module")
def includes():
    found = read_includes(ROOT / "src")
    assert "core/error.h" in found["core/error.cpp"]
    return found


def test_every_folder_has_a_row(includes):
    assert {folder_of(file) for file in includes} <= ROW_OF.keys()


def test_a_folder_uses_only_rows_below_its_own(includes):
    assert upward_includes(includes) == []


def test_webgpu_and_the_script_vms_stay_in_their_folders(includes):
    assert leaked_headers(includes) == []


def test_the_public_headers_use_only_each_other_and_the_standard_library():
    public = read_includes(ROOT / "include")
    used = {header for headers in public.values() for header in headers}
    assert "molt/v1/engine.h" in used
    assert [header for header in used - public.keys() if not re.fullmatch("[a-z_]+", header)] == []


def test_the_rules_catch_a_tree_that_breaks_them():
    tree = {
        "core/a.h": ["draw/d.h"],
        "files/b.cpp": ["media/c.h", "../gpu/g.h", "vector"],
        "media/c.h": [],
        "gpu/g.h": ["webgpu.h"],
        "draw/d.h": ["media/c.h"],
        "draw/d.cpp": ["draw/d.h", "gpu/g.h"],
        "api/e.cpp": ["lua.hpp"],
    }
    assert upward_includes(tree) == [
        "core/a.h includes draw/d.h",
        "files/b.cpp includes ../gpu/g.h",
        "files/b.cpp includes media/c.h",
    ]
    assert leaked_headers(tree) == ["api/e.cpp sees lua.hpp", "draw/d.cpp sees webgpu.h"]
