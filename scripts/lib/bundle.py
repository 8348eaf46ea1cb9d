"""Copies into a tree the libraries that Molt needs from the conda environment, and their licences.

The tree is an installation, or the build's kit/. `molt pack` copies from either, as lib/molt/parts.json says.

A process holds one library of each name, and the user's GPU driver shares Molt's process. So that neither
gets a version it wasn't built for, a library is bundled in one of three ways:

- What only a module, lavapipe or Ruby links (LLVM, libdrm, expat...) is renamed, and so never meets a driver.
- The core of X11 has to be shared with the window and the driver. The system's is used, and ours is
  kept in spare/ for a machine that has none.
- What molt links keeps its name. Of those a driver needs only zlib and libstdc++, which stay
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
LOADER, DRIVER = "libvulkan.so.1", "libvulkan_lvp.so"
SPARE = {"libX11.so.6", "libX11-xcb.so.1", "libxcb.so.1", "libXau.so.6", "libXdmcp.so.6"}
SYSTEM = {"libgcc_s.so.1"}
# Packages that are compiled into molt.
EMBEDDED = {
    "cli11",
    "glm",
    "glslang",
    "nlohmann_json",
    "webgpu-headers",
    "font-ttf-ibm-plex-sans",
    "font-ttf-source-code-pro",
}
# Packages whose licence text comes with another package of the same project.
LICENSED_AS = {"libfreetype6": "freetype"}
# GCC's libraries come with their exception, but not with the GPL that it amends. patchelf has that text.
GPL_3_FROM = "patchelf"
# Where a system keeps what libraries look for under the environment, such as fontconfig's settings.
SYSTEM_FOLDERS = {b"/etc": b"/etc", b"/var": b"/var", b"/share": b"/usr/share"}
# The parts of Ruby's standard library that are tools for its programmers, and so of no use to a game.
RUBY_TOOLS = (
    "bundle*",
    "irb*",
    "mkmf.rb",
    "rdoc*",
    "readline.rb",
    "reline*",
    "ruby_vm",
    "rubygems*",
    "syntax_suggest*",
)


class Environment:
    def __init__(self, prefix: Path, strip: Path):
        self.prefix, self.strip = prefix, strip
        records = (json.loads(path.read_text()) for path in prefix.glob("conda-meta/*.json"))
        self.records = {record["name"]: record for record in records}
        self.needed = functools.cache(lambda file: self.patchelf("--print-needed", file).split())

    def patchelf(self, *arguments: str | Path) -> str:
        command = [self.prefix / "bin/patchelf", *arguments]
        return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout

    def library(self, name: str) -> Path:
        return self.prefix / ("lib/pulseaudio" if name.startswith("libpulsecommon") else "lib") / name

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

    def copy(self, source: Path, copy: Path) -> None:
        """With no debugging information, and no path of the environment."""
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.unlink(missing_ok=True)  # a running game may have the old one mapped
        subprocess.run([self.strip, "--strip-unneeded", "-o", copy, source], check=True)
        copy.write_bytes(self.relocated(copy.read_bytes()))

    def ruby_library(self) -> list[Path]:
        """The files of the standard library, with its encodings and other extensions."""
        [root] = self.prefix.glob("lib/ruby/[0-9]*")
        tools = {path for pattern in RUBY_TOOLS for path in root.glob(pattern)}
        files = (path for path in sorted(root.rglob("*")) if path.is_file())
        return [file for file in files if tools.isdisjoint([file, *file.parents])]

    def packages_of(self, libraries: Iterable[str]) -> set[str]:
        files = {str(self.library(name).resolve().relative_to(self.prefix.resolve())) for name in libraries}
        names = {name for name, record in self.records.items() if not files.isdisjoint(record["files"])}
        return {LICENSED_AS.get(name, name) for name in names}

    def download(self, package: str) -> Path:
        """Its folder in conda's cache, which may have been cleaned."""
        return Path(self.records[package].get("extracted_package_dir", "/none"))

    def describe(self, package: str) -> dict[str, str]:
        record, about = self.records[package], self.download(package) / "info/about.json"
        return {
            "version": record["version"],
            "build": record["build"],
            "licence": record.get("license", "not stated"),
            "home": json.loads(about.read_text()).get("home", "") if about.is_file() else "",
        }

    def copy_licences(self, package: str, folder: Path) -> bool:
        """Most packages leave their texts in conda's cache of downloads, and a few install them."""
        record, cached = self.records[package], self.download(package) / "info/licenses"
        if cached.is_dir():
            shutil.copytree(cached, folder)
        for file in record["files"]:
            if file.startswith("share/licenses/"):
                folder.mkdir(exist_ok=True)
                shutil.copy(self.prefix / file, folder)
        gpl = self.download(GPL_3_FROM) / "info/licenses/COPYING"
        if "GCC-exception" in record.get("license", "") and folder.exists() and gpl.is_file():
            shutil.copy(gpl, folder)
        return folder.exists()


class Bundle:
    """The tree's lib/molt/."""

    def __init__(
        self, environment: Environment, folder: Path, program: Path, modules: list[Path], rgss: Path | None
    ):
        self.environment, self.folder = environment, folder
        # By part: Molt's own files, and the libraries' names in the environment.
        self.own = {"player": ["player"], "lavapipe": ["lavapipe.json"]}
        self.libraries = {
            "player": environment.linked_by([program, environment.library(LOADER)]) | {LOADER},
            "lavapipe": environment.linked_by([environment.library(DRIVER)]) | {DRIVER},
        }
        for module in modules:
            part = module.stem.removeprefix("molt_")
            self.own[part], self.libraries[part] = [module.name], environment.linked_by([module])
        if rgss:
            extensions = [file for file in environment.ruby_library() if file.suffix == ".so"]
            self.own["rgss"], self.libraries["rgss"] = [], environment.linked_by([rgss, *extensions])
        self.everything = set().union(*self.libraries.values())
        private = self.everything - self.libraries["player"] - SPARE - {DRIVER}
        self.new_names = {name: name.replace("lib", "libmolt-", 1) for name in private}

    def place(self, library: str) -> str:
        return f"spare/{library}" if library in SPARE else self.new_names.get(library, library)

    def relink(self, file: Path, original: Path, *options: str, home: str | None = None) -> None:
        home = home or str(Path("$ORIGIN", os.path.relpath(self.folder, file.parent)))
        needed = self.environment.needed(original)
        # The loader turns $LIB into the system's folder: lib64, lib/x86_64-linux-gnu...
        search = f"{home}:/usr/$LIB:{home}/spare" if SPARE & set(needed) else home
        for name in needed:
            if name in self.new_names:
                options += ("--replace-needed", name, self.new_names[name])
        if options:
            self.environment.patchelf(*options, file)
        self.environment.patchelf("--set-rpath", search, file)

    def add(self, source: Path, name: str, *options: str, home: str | None = None) -> None:
        self.environment.copy(source, self.folder / name)
        self.relink(self.folder / name, source, *options, home=home)

    def add_libraries(self) -> None:
        for name in sorted(self.everything):
            renaming = ("--set-soname", self.new_names[name]) if name in self.new_names else ()
            self.add(self.environment.library(name), self.place(name), *renaming)
            (self.folder / self.place(name)).chmod(0o644)

    def add_ruby_library(self) -> None:
        """Ruby looks for it in lib/ruby/, under the folder that libruby is in."""
        prefix = self.environment.prefix
        shutil.rmtree(self.folder / "lib/ruby", ignore_errors=True)
        for source in self.environment.ruby_library():
            name = source.relative_to(prefix)
            if source.suffix == ".so":
                self.add(source, str(name))
            else:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).write_bytes(source.read_bytes().replace(os.fsencode(prefix), b"/none"))

    def index(self) -> dict:
        parts = {
            part: {
                "files": self.own[part] + sorted(map(self.place, libraries)),
                "packages": sorted(self.environment.packages_of(libraries) | EMBEDDED),
            }
            for part, libraries in self.libraries.items()
        }
        packages = sorted({name for part in parts.values() for name in part["packages"]})
        return {"parts": parts, "packages": {name: self.environment.describe(name) for name in packages}}


def bundle_licences(environment: Environment, packages: dict[str, dict], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    index = [f"{name} {each['version']}: {each['licence']}\n" for name, each in packages.items()]
    (folder / "packages.txt").write_text("".join(index))
    for package in packages:
        if not environment.copy_licences(package, folder / package):
            print(f"warning: found no licence text for {package}", file=sys.stderr)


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
    parser.add_argument("--strip", type=Path, required=True, help="the program of that name")
    parser.add_argument("--tree", type=Path, required=True)
    parser.add_argument("--program", type=Path, required=True, help="molt, as it was built")
    parser.add_argument("--modules", type=Path, nargs="+", required=True, help="as they were built")
    parser.add_argument("--installed", action="store_true", help="the tree has bin/molt, and gets slangc")
    parser.add_argument("--library", type=Path, help="libmolt as it was built, if the tree has it in lib/")
    parser.add_argument("--rgss", type=Path, help="molt-rgss as it was built, if the tree has it in bin/")
    options = parser.parse_args()

    environment, tree = Environment(options.environment, options.strip), options.tree
    bundle = Bundle(environment, tree / "lib/molt", options.program, options.modules, options.rgss)
    index, index_file = bundle.index(), bundle.folder / "parts.json"
    text = json.dumps(index, indent=1) + "\n"

    # This runs after each link of molt, and the libraries take most of the time.
    current = index_file.is_file() and index_file.stat().st_mtime > Path(__file__).stat().st_mtime
    current = current and index_file.read_text() == text and not options.installed
    index_file.unlink(missing_ok=True)
    if not current:
        bundle.add_libraries()
        bundle_licences(environment, index["packages"], tree / "share/molt/licenses")
    for module in options.modules:
        bundle.add(module, module.name)
    # A packed game's program is molt itself, above its lib/molt/.
    bundle.add(options.program, "player", home="$ORIGIN/lib/molt")
    if options.installed:
        bundle.relink(tree / "bin" / options.program.name, options.program)
        bundle_slang(environment, tree)
    if options.library:
        bundle.relink(tree / "lib" / options.library.name, options.library)
    if options.rgss:
        # It may also be copied into a game's folder, with lib/molt/ beside it.
        bundle.relink(
            tree / "bin" / options.rgss.name, options.rgss, home="$ORIGIN/lib/molt:$ORIGIN/../lib/molt"
        )
        bundle.add_ruby_library()
    index_file.write_text(text)


if __name__ == "__main__":
    main()
