"""Adds to the web kit the licences of all that a site is made of, and the Slang compiler."""

import argparse
import os
import re
import shutil
import sys
import tomllib
from pathlib import Path

from bundle import Environment
from web_slang import add_slang

ROOT = Path(__file__).resolve().parents[2]

# The native environment's packages that are compiled in.
PACKAGES = ("glm", "nlohmann_json", "font-ttf-ibm-plex-sans", "font-ttf-source-code-pro")
# Under Emscripten's folder. LLVM's other libraries have the same text as libc++.
RUNTIME = {
    "emscripten": "LICENSE",
    "musl": "system/lib/libc/musl/COPYRIGHT",
    "llvm": "system/lib/libcxx/LICENSE.TXT",
}
# The npm packages that are bundled into the player.
PLAYER_PACKAGES = ("fflate",)
README = """\
This site's engine is Molt, which is built from the software named by the folders here. Each has its licence.

Molt is based in part on the work of the FreeType Project (https://freetype.org) and of the Independent JPEG Group.
"""


def copy_licence(source: Path, name: str, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    if name.endswith(".h"):  # Some libraries have it only in the comment that ends a header.
        comment = (source / name).read_text().rpartition("\n/*")[2].partition("*/")[0]
        (folder / "LICENSE").write_text(f"/*{comment}*/\n")
    else:
        shutil.copyfile(source / name, folder / name.replace("/", "-"))


def gather_licences(build: Path, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "README.txt").write_text(README)
    copy_licence(ROOT, "LICENSE", folder / "molt")
    places = dict(re.findall(r'set\((\w+)_SOURCE "(.*)"\)', (build / "sources.cmake").read_text()))
    for name, source in tomllib.loads((ROOT / "web/sources.toml").read_text()).items():
        for file in source["licenses"]:
            copy_licence(Path(places[name]), file, folder / name)
    for name, file in RUNTIME.items():
        copy_licence(Path(os.environ["EMSCRIPTEN"], file).parent, Path(file).name, folder / name)
    for name in PLAYER_PACKAGES:
        copy_licence(ROOT / "web/node_modules" / name, "LICENSE", folder / name)
    environment = Environment(Path(os.environ["CONDA_PREFIX"]), strip=Path())
    for package in PACKAGES:
        if not environment.copy_licences(package, folder / package):
            print(f"warning: found no licence text for {package}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("kit", type=Path)
    arguments = parser.parse_args()
    arguments.kit.mkdir(parents=True, exist_ok=True)
    gather_licences(arguments.build, arguments.kit / "licenses")
    add_slang(arguments.kit)


if __name__ == "__main__":
    main()
