"""Fetches the libraries of web/sources.toml into a cache, and prints CMake code that says where each is."""

import argparse
import hashlib
import http.client
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import urllib.request
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


class UnavailableError(Exception):
    """One way to get an archive has failed, for the reason given."""


def sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def download(url: str, expected: str, scratch: Path) -> Path:
    file = scratch / "download"
    try:
        with urllib.request.urlopen(url, timeout=20) as response, file.open("wb") as stream:
            shutil.copyfileobj(response, stream)
    except (OSError, http.client.HTTPException) as error:
        raise UnavailableError(f"{url}: {error}") from error
    if (found := sha256(file)) != expected:
        raise UnavailableError(f"{url}: its SHA-256 is {found}, not {expected}")
    return file


def run(*command: str, folder: Path | None = None) -> str:
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False
        )
    except OSError as error:
        raise UnavailableError(f"{command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise UnavailableError(f"{command[0]}: {done.stderr.strip()}")
    return done.stdout


class Debian:
    """The source packages on the Debian mirror that this system uses. It changes nothing of the system's apt."""

    def __init__(self, scratch: Path):
        self.scratch = scratch
        self.options: dict[str, list[str]] = {}

    @staticmethod
    def mirror() -> str:
        # Without release files, this works before the first `apt-get update` too.
        listed = run("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)").split()
        for address in listed:
            if address.rstrip("/").endswith(("/debian", "/debian.list")):
                return address
        raise UnavailableError("apt has no Debian mirror among its sources")

    def options_for(self, suite: str) -> list[str]:
        if suite not in self.options:
            home = self.scratch / f"apt-{suite}"
            for folder in ("lists/partial", "cache", "none"):
                (home / folder).mkdir(parents=True, exist_ok=True)
            (home / "list").write_text(f"deb-src [signed-by={KEYRING}] {self.mirror()} {suite} main\n")
            places = {
                "Etc::SourceList": "list",
                "Etc::SourceParts": "none",
                "State::Lists": "lists",
                "Cache": "cache",
            }
            options = [f"-oDir::{key}={home / place}" for key, place in places.items()]
            run("apt-get", *options, "-qq", "--error-on=any", "update")
            self.options[suite] = options
        return self.options[suite]

    def download(self, package: str, suite: str, expected: str, scratch: Path) -> Path:
        options = self.options_for(suite)
        # Found by the hash, since Debian's own revision of a package changes while its orig tarball stays.
        listed = run("apt-cache", *options, "showsrc", "--only-source", package)
        for entry in listed.split("\n\n"):
            version = re.search(r"^Version: (\S+)$", entry, re.MULTILINE)
            name = re.search(rf"^ {expected} \d+ (\S+)$", entry, re.MULTILINE)
            if version and name:
                wanted = ("--download-only", "--tar-only", "--only-source", f"{package}={version[1]}")
                run("apt-get", *options, "-qq", "source", *wanted, folder=scratch)
                if sha256(scratch / name[1]) == expected:
                    return scratch / name[1]
        offered = re.findall(r"^ (\w{64}) \d+ (\S+\.orig\.tar\.\w+)$", listed, re.MULTILINE)
        raise UnavailableError(
            f"Debian's {suite} no longer has the {package} that web/sources.toml names; to move the pin, "
            "put there the SHA-256 of what it has now, and the maker's url and SHA-256 for that version: "
            + (", ".join(f"{file} is {digest}" for digest, file in offered) or "it has none")
        )


def files_in(archive: Path) -> Iterator[tuple[str, bytes]]:
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as opened:
            yield from (
                (entry.filename, opened.read(entry)) for entry in opened.infolist() if not entry.is_dir()
            )
    else:
        with tarfile.open(archive) as opened:
            yield from ((entry.name, opened.extractfile(entry).read()) for entry in opened if entry.isfile())


def unpack(archive: Path, folder: str, keep: list[str], target: Path) -> None:
    """Writes out what is under `folder` in the archive's one top folder."""
    wanted = [PurePosixPath(folder, name) for name in keep or ["."]]
    for name, content in files_in(archive):
        path = PurePosixPath(*PurePosixPath(name).parts[1:])
        if path.parts and ".." not in path.parts and any(path.is_relative_to(place) for place in wanted):
            file = target / path.relative_to(folder)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)


def first_archive(name: str, source: dict, debian: Debian, scratch: Path) -> tuple[Path, dict]:
    """The archive from the first origin that has it, and that origin."""
    reasons = []
    for key, origin in (("url", source), ("debian", source.get("debian")), ("older", source.get("older"))):
        try:
            if key == "url":
                return download(origin["url"], origin["sha256"], scratch), origin
            if origin:
                archive = debian.download(origin["package"], origin["suite"], origin["sha256"], scratch)
                if key == "older":
                    print(f"molt: warning: using an older {name}: {reasons[-1]}", file=sys.stderr)
                return archive, origin
        except UnavailableError as error:
            reasons.append(str(error))
    sys.exit("\n  ".join([f"molt: could not fetch {name}:", *reasons]))


def fetch(name: str, source: dict, debian: Debian, target: Path) -> None:
    print(f"molt: fetching the source of {name}", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=debian.scratch) as temporary:
        scratch = Path(temporary)
        archive, origin = first_archive(name, source, debian, scratch)
        unpack(archive, origin.get("folder", ""), source.get("keep", []), scratch / "unpacked")
        (scratch / "unpacked").rename(target)


def place_of(name: str, source: dict, cache: Path) -> Path:
    key = hashlib.sha256(json.dumps([source["sha256"], source.get("keep")]).encode()).hexdigest()
    return cache / f"{name}-{key[:12]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("cache", type=Path)
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=arguments.cache, prefix="unfinished-") as scratch:
        debian = Debian(Path(scratch))
        for name, source in tomllib.loads(arguments.list.read_text()).items():
            target = place_of(name, source, arguments.cache)
            if not target.is_dir():
                fetch(name, source, debian, target)
            print(f'set({name}_SOURCE "{target}")')


if __name__ == "__main__":
    main()
