"""Copies into an installed tree the libraries it needs from the conda environment, and their licences.

A process holds one library of each name, and the user's GPU driver shares Molt's process. So that neither
gets a version it wasn't built for, a library is bundled in one of three ways:

- What only a module or lavapipe links (LLVM, libdrm, expat...) is renamed, and so never meets a driver.
- The core of X11 has to be shared with the window and the driver. The system's is used, and ours is
  kept in spare/ for a machine that has none.
- What a program links keeps its name. Of those a driver needs only zlib and libstdc++, which stay
  compatible with older code.

What SDL opens at run time (X11, Wayland, udev, sound) is the system's, as are glibc and libgcc.
"""

import argparse
import functools
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

# Opened by name at run time, so no file lists them as needed.
OPENED = ["libvulkan.so.1", "libvulkan_lvp.so"]
SPARE = {"libX11.so.6", "libX11-xcb.so.1", "libxcb.so.1", "libXau.so.6", "libXdmcp.so.6"}
SYSTEM = {"libgcc_s.so.1"}
# Packages that are compiled into molt.
EMBEDDED = {
    "cli11",
    "glm",
    "nlohmann_json",
    "webgpu-headers",
    "font-ttf-ibm-plex-sans",
    "font-ttf-source-code-pro",
}
# Packages whose licence text comes with another package of the same project.
LICENSED_AS = {"libfreetype6": "freetype"}
# Where a system keeps what libraries look for under the environment, such as fontconfig's settings.
SYSTEM_FOLDERS = {b"/etc": b"/etc", b"/var": b"/var", b"/share": b"/usr/share"}


class Environment:
    def __init__(self, prefix: Path):
        self.prefix = prefix
        self.needed = functools.cache(lambda file: self.patchelf("--print-needed", file).split())

    def patchelf(self, *arguments: str | Path) -> str:
        command = [self.prefix / "bin/patchelf", *arguments]
        return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout

    def library(self, name: str) -> Path:
        return self.prefix / "lib" / name

    def linked_by(self, files: Iterable[Path]) -> set[str]:
        """The names of the environment's libraries that `files` load, directly or not."""
        found: set[str] = set()
        pending = list(files)
        while pending:
            for name in self.needed(pending.pop()):
                if name not in found | SYSTEM and self.library(name).exists():
                    found.add(name)
                    pending.append(self.library(name))
        return found

    def relocated(self, binary: bytes) -> bytes:
        """Turns the paths that conda wrote into `binary` into the system's, or into dead ends."""
        prefix = re.escape(os.fsencode(self.prefix))

        def move(path: re.Match) -> bytes:
            return SYSTEM_FOLDERS.get(path[1], b"/none")

        def move_all(string: re.Match) -> bytes:
            moved = re.sub(prefix + b"(" + b"|".join(SYSTEM_FOLDERS) + b")?", move, string[0])
            if len(moved) > len(string[0]):
                sys.exit(f"can't bundle from {self.prefix}: the path is too short to overwrite")
            return moved.ljust(len(string[0]), b"\0")

        return re.sub(prefix + b"[^\0]*", move_all, binary)

    def packages_of(self, libraries: Iterable[str]) -> list[dict]:
        """conda's records of the packages that hold `libraries`, and of the embedded ones."""
        files = {str(self.library(name).resolve().relative_to(self.prefix.resolve())) for name in libraries}
        records = [json.loads(path.read_text()) for path in self.prefix.glob("conda-meta/*.json")]
        names = EMBEDDED | {record["name"] for record in records if files & set(record["files"])}
        names = {LICENSED_AS.get(name, name) for name in names}
        return sorted((record for record in records if record["name"] in names), key=lambda r: r["name"])

    def copy_licences(self, package: dict, folder: Path) -> bool:
        """Most packages leave their texts in conda's cache of downloads, and a few install them."""
        cached = Path(package.get("extracted_package_dir", "/none"), "info/licenses")
        if cached.is_dir():
            shutil.copytree(cached, folder)
        for file in package["files"]:
            if file.startswith("share/licenses/"):
                folder.mkdir(exist_ok=True)
                shutil.copy(self.prefix / file, folder)
        return folder.exists()


def bundle_libraries(
    environment: Environment, tree: Path, programs: list[Path], modules: list[Path]
) -> set[str]:
    """Returns the libraries' names in the environment."""
    folder = tree / "lib/molt"
    public = environment.linked_by(programs) | set(OPENED)
    everything = public | environment.linked_by([*modules, *map(environment.library, OPENED)])
    new_names = {name: name.replace("lib", "libmolt-", 1) for name in everything - public - SPARE}

    def relink(file: Path, needed: list[str], *options: str) -> None:
        home = Path("$ORIGIN", os.path.relpath(folder, file.parent))
        # The loader turns $LIB into the system's folder: lib64, lib/x86_64-linux-gnu...
        search = f"{home}:/usr/$LIB:{home}/spare" if SPARE & set(needed) else str(home)
        for name in needed:
            if name in new_names:
                options += ("--replace-needed", name, new_names[name])
        if options:
            environment.patchelf(*options, file)
        environment.patchelf("--set-rpath", search, file)

    (folder / "spare").mkdir(exist_ok=True)
    for name in sorted(everything):
        source = environment.library(name)
        copy = folder / "spare" / name if name in SPARE else folder / new_names.get(name, name)
        copy.unlink(missing_ok=True)  # a running game may have the old one mapped
        copy.write_bytes(environment.relocated(source.read_bytes()))
        relink(copy, environment.needed(source), *(("--set-soname", copy.name) if name in new_names else ()))
    for file in (*programs, *modules):
        relink(file, environment.needed(file))
    return everything


def bundle_licences(environment: Environment, packages: list[dict], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    index = [f"{each['name']} {each['version']}: {each.get('license', 'not stated')}\n" for each in packages]
    (folder / "packages.txt").write_text("".join(index))
    for package in packages:
        if not environment.copy_licences(package, folder / package["name"]):
            print(f"warning: found no licence text for {package['name']}", file=sys.stderr)


def bundle_slang(environment: Environment, tree: Path) -> None:
    """slangc is a process of its own, and needs only the system's libraries."""
    package, folder = environment.prefix / "opt/slang", tree / "lib/molt/slang"
    shutil.rmtree(folder, ignore_errors=True)
    if not package.is_dir():
        print("warning: slangc is not installed, so the tree will look for it on the PATH", file=sys.stderr)
        return
    shutil.copytree(package / "slangtorch/bin", folder)
    [record] = package.glob("slangtorch-*.dist-info")
    licences = tree / "share/molt/licenses"
    shutil.copytree(record / "licenses", licences / "slangtorch")
    with (licences / "packages.txt").open("a") as index:
        index.write(f"{record.stem.replace('-', ' ')}: Apache-2.0 WITH LLVM-exception\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--environment", type=Path, required=True)
    parser.add_argument("--tree", type=Path, required=True)
    parser.add_argument("--programs", nargs="+", required=True, help="names in the tree's bin/")
    parser.add_argument("--modules", nargs="+", required=True, help="names in the tree's lib/molt/")
    options = parser.parse_args()

    environment, tree = Environment(options.environment), options.tree
    programs = [tree / "bin" / name for name in options.programs]
    modules = [tree / "lib/molt" / name for name in options.modules]
    libraries = bundle_libraries(environment, tree, programs, modules)
    bundle_licences(environment, environment.packages_of(libraries), tree / "share/molt/licenses")
    bundle_slang(environment, tree)


if __name__ == "__main__":
    main()
