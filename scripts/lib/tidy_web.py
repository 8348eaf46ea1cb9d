"""Runs clang-tidy on the sources that only the web build compiles, and remembers passes as tidy.py does."""

import argparse
import json
import os
import re
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tidy import BUILD, ROOT, included_files, key_of, output_of, run_tidy

# It runs only in builds without threads, to find races.
LEFT_OUT = "--checks=-bugprone-dynamic-static-initializers"


def web_commands() -> list[dict]:
    native = {entry["file"] for entry in json.loads((BUILD / "compile_commands.json").read_text())}
    commands = {}
    for entry in json.loads((BUILD / "web/compile_commands.json").read_text()):
        file = entry["file"]
        if file not in native and Path(file).is_relative_to(ROOT / "src"):
            # Another version of Clang made the precompiled header.
            arguments = shlex.split(re.sub(r'-include-pch ("[^"]*"|\S+)', "", entry["command"]))
            commands[file] = {"directory": entry["directory"], "file": file, "arguments": [*arguments, "-w"]}
    return list(commands.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, required=True, help="the folder that remembers passes")
    cache = parser.parse_args().cache
    cache.mkdir(parents=True, exist_ok=True)
    commands = web_commands()
    version = output_of("clang-tidy", "--version").partition("Host CPU")[0]

    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "compile_commands.json")
        database.write_text(json.dumps(commands))
        includes = included_files(database)

        def passes(command: dict) -> bool:
            file = command["file"]
            mark = cache / key_of(command, includes[file], version) if file in includes else None
            if not (mark and mark.exists()):
                tidy = run_tidy([command], [LEFT_OUT])
                if tidy.returncode != 0:
                    print(tidy.stdout or tidy.stderr, end="", flush=True)
                    return False
            if mark:
                mark.touch()
            return True

        with ThreadPoolExecutor(os.process_cpu_count()) as pool:
            failed = list(pool.map(passes, commands)).count(False)

    print(f"{len(commands)} files: {failed} with findings")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
