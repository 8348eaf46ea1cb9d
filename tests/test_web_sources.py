"""How the web build fetches its libraries: the real script, against a server and an apt of the test's own."""

import functools
import hashlib
import http.server
import io
import re
import subprocess
import sys
import tarfile
import threading
import zipfile
from pathlib import Path

import pytest
from harness import ROOT

FILES = {"README": b"read me", "src/a.c": b"int a;", "src/deep/b.c": b"int b;", "tests/big": b"unwanted"}

# Stands for apt-get and apt-cache, with one source package whose orig tarball is orig.tar.gz beside it.
APT = """#!/bin/sh
here=${0%/*}
case "$*" in
indextargets*) echo file:/mirror/debian-security/ file:/mirror/debian/ ;;
*update) for option; do case $option in *SourceList=*) cp "${option#*=}" "$here/list" ;; esac; done ;;
*showsrc*) printf 'Version: 1-7\\nChecksums-Sha256:\\n %s 1 thing.orig.tar.gz\\n' "$(sha256sum <"$here/orig.tar.gz" | cut -c-64)" ;;
*" thing=1-7") cp "$here/orig.tar.gz" thing.orig.tar.gz ;;
*) exit 1 ;;
esac
"""


def archive(path: Path, top: str = "thing-1/") -> str:
    """Writes FILES to `path`, and returns its hash."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as opened:
            for name, content in FILES.items():
                opened.writestr(top + name, content)
    else:
        with tarfile.open(path, "w:gz") as opened:
            for name, content in FILES.items():
                entry = tarfile.TarInfo(top + name)
                entry.size = len(content)
                opened.addfile(entry, io.BytesIO(content))
    return hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.fixture
def server(tmp_path):
    """The address at which `tmp_path` is served."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


@pytest.fixture
def fetch(tmp_path):
    for name in ("apt-get", "apt-cache"):
        (tmp_path / name).write_text(APT)
        (tmp_path / name).chmod(0o755)

    def run(entry: str) -> subprocess.CompletedProcess:
        (tmp_path / "sources.toml").write_text(f"[thing]\n{entry}")
        command = [sys.executable, ROOT / "scripts/lib/web_sources.py", "sources.toml", tmp_path / "cache"]
        variables = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
        return subprocess.run(
            command, cwd=tmp_path, env=variables, capture_output=True, text=True, timeout=60
        )

    return run


def unpacked(done: subprocess.CompletedProcess) -> dict[str, bytes]:
    assert done.returncode == 0, done.stderr
    folder = Path(re.fullmatch(r'set\(thing_SOURCE "(.*)"\)\n', done.stdout)[1])
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("name", ["thing.tar.gz", "thing.zip"])
def test_the_makers_archive_is_unpacked_once(tmp_path, server, fetch, name):
    entry = f'url = "{server}/{name}"\nsha256 = "{archive(tmp_path / name)}"'
    assert unpacked(fetch(entry)) == FILES
    (tmp_path / name).unlink()
    assert unpacked(fetch(entry)) == FILES


def test_debian_serves_where_the_maker_does_not(tmp_path, server, fetch):
    digest = archive(tmp_path / "orig.tar.gz", top="host-2/third/thing/")
    done = fetch(f"""url = "{server}/gone.tar.gz"\nsha256 = "0"\nkeep = ["src"]
        debian = {{ package = "thing", suite = "testing", sha256 = "{digest}", folder = "third/thing" }}""")
    assert unpacked(done).keys() == {"src/a.c", "src/deep/b.c"}
    assert (tmp_path / "list").read_text().endswith("] file:/mirror/debian/ testing main\n")


def test_a_stable_suite_serves_with_a_warning_once_testing_has_moved_on(tmp_path, server, fetch):
    digest = archive(tmp_path / "orig.tar.gz")
    done = fetch(f"""url = "{server}/gone.tar.gz"\nsha256 = "0"
        debian = {{ package = "thing", suite = "testing", sha256 = "abc" }}
        older = {{ package = "thing", suite = "trixie", sha256 = "{digest}" }}""")
    assert unpacked(done) == FILES
    assert "warning: using an older thing" in done.stderr


def test_archives_with_other_hashes_are_refused_and_leave_nothing(tmp_path, server, fetch):
    digest = archive(tmp_path / "orig.tar.gz")
    done = fetch(f"""url = "{server}/orig.tar.gz"\nsha256 = "abc"
        debian = {{ package = "thing", suite = "testing", sha256 = "abc" }}""")
    assert done.returncode == 1
    assert f"its SHA-256 is {digest}, not abc" in done.stderr
    assert "Debian's testing no longer has the thing that web/sources.toml names" in done.stderr
    assert f"thing.orig.tar.gz is {digest}" in done.stderr
    assert list((tmp_path / "cache").iterdir()) == []
