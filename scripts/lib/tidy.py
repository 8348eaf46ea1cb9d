"""Runs clang-tidy on the sources of build/compile_commands.json, or on those under the paths given.

A pass is remembered under a hash of all that decides it: the tool, its settings, the flags, and the text
of the file and of every header it includes. The checkout's own path is left out, so clones share passes.
"""

import argparse
import contextlib
import functools
import hashlib
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tidy_groups import groups_of, joined

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
SCRIPTS = (__file__, Path(__file__).with_name("tidy_groups.py"))
KEEP_SECONDS = 30 * 24 * 3600
# Nearly every source includes these, and parsing them anew would be a third of its check.
COMMON_HEADERS = "algorithm array cmath filesystem format functional map memory ranges set span unordered_map"
GCC_PRECOMPILED = re.compile(r' -Winvalid-pch -include ("[^"]*"|\S+)')


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


@functools.cache
def system_includes(compiler: str) -> list[str]:
    """Flags that show clang the headers GCC finds by itself, less GCC's built-in ones."""
    said = subprocess.run([compiler, "-xc++", "-E", "-v", os.devnull], capture_output=True, text=True).stderr
    listed = said.partition("<...> search starts here:\n")[2].partition("End of search list")[0]
    built_in = Path(output_of(compiler, "-print-file-name=include").strip()).resolve()
    folders = [Path(line.strip()).resolve() for line in listed.splitlines()]
    skipped = (built_in, built_in.with_name("include-fixed"))
    return ["-nostdlibinc", *(f"-isystem{folder}" for folder in folders if folder not in skipped)]


def clang_commands(paths: list[Path]) -> list[dict]:
    """The build's commands for our own sources under `paths`, one for each, as clang needs them."""
    commands = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        if file.is_relative_to(BUILD) or not any(file.is_relative_to(path) for path in paths):
            continue
        compiler, *flags = shlex.split(GCC_PRECOMPILED.sub("", entry["command"]))
        # Warnings are the compiler's job, and clang's differ from GCC's.
        flags = [flag for flag in flags if not flag.startswith("-mmemset-strategy")]  # GCC's own
        arguments = [compiler, *flags, "-w", *system_includes(compiler)]
        commands.setdefault(
            file, {"directory": entry["directory"], "file": str(file), "arguments": arguments}
        )
    return list(commands.values())


def dialect(command: dict) -> tuple[str, ...]:
    """The flags in which a precompiled header must agree with a source."""
    return tuple(flag for flag in command["arguments"] if flag.startswith(("-f", "-m", "-O", "-p", "-std")))


def precompile(command: dict, folder: Path, version: str) -> list[str]:
    """Compiles COMMON_HEADERS in the dialect of `command`, and returns the flags with which to use them."""
    header, result = folder / "common.h", folder / "common.pch"
    header.write_text("".join(f"#include <{name}>\n" for name in COMMON_HEADERS.split()))
    clang = "clang++-" + re.search(r"version (\d+)", version)[1]
    flags = [*dialect(command), *system_includes(command["arguments"][0]), "-fpch-instantiate-templates"]
    output_of(clang, "-xc++-header", *flags, header, "-o", result)
    return ["--extra-arg=-include-pch", f"--extra-arg={result}"]


def included_files(database: Path) -> dict[str, list[str]]:
    """Each source's text files, itself included. One that doesn't preprocess is absent."""
    command = ["clang-scan-deps", "-format=experimental-full", f"-compilation-database={database}"]
    scan = subprocess.run(command, capture_output=True, text=True)
    units = json.loads(scan.stdout or "{}").get("translation-units", [])
    return {job["input-file"]: job["file-deps"] for unit in units for job in unit["commands"]}


@functools.cache
def file_hash(path: str | Path) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def key_of(command: dict, includes: list[str], version: str) -> str:
    folders = [folder for folder in Path(command["file"]).parents if folder.is_relative_to(ROOT)]
    settings = [folder / ".clang-tidy" for folder in folders if (folder / ".clang-tidy").exists()]
    files = [f"{path} {file_hash(path)}" for path in (*SCRIPTS, *settings, *includes)]
    text = "\n".join([version, *command["arguments"], *files])
    return hashlib.sha256(text.replace(str(ROOT), "").encode()).hexdigest()


def run_tidy(group: list[dict], flags: list[str]) -> subprocess.CompletedProcess:
    """Checks the text of a whole group as if it were the first source's, and so under that one's settings."""
    first = group[0]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "compile_commands.json").write_text(json.dumps([first]))
        if len(group) > 1:
            text, overlay = Path(folder, "joined.cpp"), Path(folder, "overlay.json")
            text.write_text(joined(group))
            swap = {"type": "file", "name": first["file"], "external-contents": str(text)}
            overlay.write_text(json.dumps({"version": 0, "use-external-names": False, "roots": [swap]}))
            flags = [*flags, f"--vfsoverlay={overlay}"]
        command = ["clang-tidy", "--quiet", *flags, "-p", folder, first["file"]]
        return subprocess.run(command, capture_output=True, text=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, required=True, help="the folder that remembers passes")
    parser.add_argument("paths", type=Path, nargs="*", default=[ROOT])
    options = parser.parse_args()

    commands = clang_commands([path.resolve() for path in options.paths])
    if not commands:
        sys.exit("clang-tidy: the build has no sources there")
    options.cache.mkdir(parents=True, exist_ok=True)
    version = output_of("clang-tidy", "--version").partition("Host CPU")[0]

    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "compile_commands.json")
        database.write_text(json.dumps(commands))
        includes = included_files(database)
        usual = statistics.mode(map(dialect, commands))
        shortcut = precompile(
            next(each for each in commands if dialect(each) == usual), Path(folder), version
        )

        marks = {
            each["file"]: options.cache / key_of(each, includes[each["file"]], version)
            for each in commands
            if each["file"] in includes
        }
        known = {file for file, mark in marks.items() if mark.exists()}
        for file in known:
            marks[file].touch()

        def count_failures(group: list[dict]) -> int:
            flags = shortcut if dialect(group[0]) == usual else []
            tidy = run_tidy(group, flags)
            if tidy.returncode == 0:
                for file in marks.keys() & {each["file"] for each in group}:
                    marks[file].touch()
                return 0
            if len(group) > 1:
                return sum(count_failures([each]) for each in group)
            print(tidy.stdout or tidy.stderr, end="", flush=True)
            return 1

        groups = groups_of([each for each in commands if each["file"] not in known])
        with ThreadPoolExecutor(os.process_cpu_count()) as pool:
            failed = sum(pool.map(count_failures, sorted(groups, key=len, reverse=True)))

    for mark in options.cache.iterdir():
        with contextlib.suppress(FileNotFoundError):  # another clone may be pruning too
            if mark.stat().st_mtime < time.time() - KEEP_SECONDS:
                mark.unlink()

    print(f"{len(commands)} files: {len(known)} unchanged, {failed} with findings")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
