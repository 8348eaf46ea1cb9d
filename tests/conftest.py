import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from harness import MOLT, ROOT, Folder
from rpg import Rpg
from shading import Gpu
from terminal import Tmux
from xserver import XServer


def pytest_configure():
    """Signals that `nohup` or a shell's `&` left ignored would be ignored by the programs that tests signal too."""
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        if signal.getsignal(number) == signal.SIG_IGN:
            # Unlike SIG_IGN, a handler isn't inherited.
            signal.signal(number, lambda *_: None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one worker: those of a file, and all that use an installation."""
    installing = {item.path for item in items if "tree" in item.fixturenames}
    for item in items:
        item.add_marker(pytest.mark.xdist_group("installed" if item.path in installing else item.path.stem))


@pytest.fixture(scope="session", autouse=True)
def sanitizer_folder(tmp_path_factory):
    """Where a program that was built with sanitizers leaves their reports. The caller's own options win."""
    folder = tmp_path_factory.mktemp("sanitizers")
    options = {
        "ASAN_OPTIONS": "allocator_may_return_null=1:handle_abort=1:allow_addr2line=1",
        "LSAN_OPTIONS": f"print_suppressions=0:suppressions='{ROOT / 'tests' / 'leaks.txt'}'",
        "UBSAN_OPTIONS": f"print_stacktrace=1:log_path='{folder / 'report'}'",
    }
    options["ASAN_OPTIONS"] += f":log_path='{folder / 'report'}'"
    with pytest.MonkeyPatch.context() as patch:
        for name, ours in options.items():
            patch.setenv(name, f"{ours}:{os.environ.get(name, '')}")
        yield folder


@pytest.fixture(autouse=True)
def no_sanitizer_report(sanitizer_folder):
    """A report fails the test, whatever the exit code and the output were."""
    yield
    reports = [path.read_text(errors="replace") for path in sanitizer_folder.iterdir()]
    for path in sanitizer_folder.iterdir():
        path.unlink()
    if faults := [report for report in reports if re.search("ERROR: |runtime error: |CHECK failed", report)]:
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.fixture
def game(tmp_path):
    """An empty game folder. Whatever was started in it is stopped afterwards, and must not have crashed."""
    folder = Folder(tmp_path)
    yield folder
    codes = [running.stop() for running in folder.started]
    # One that is stopped before its host has opened ends by the signal itself.
    assert all(code >= 0 or code == -signal.SIGTERM for code in codes), (
        f"molt was killed by a signal: {codes}"
    )


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with XServer(tmp_path_factory.mktemp("x")) as started:
        yield started


@pytest.fixture
def x(server, game):
    """An X server that the game opens its window on, with the pointer out of the way."""
    game.env["DISPLAY"] = server.name
    server.do("mousemove 1000 700")
    return server


@pytest.fixture
def tmux(game):
    """A terminal with a shell in it, in the game's folder."""
    with Tmux(game) as started:
        yield started


@pytest.fixture(params=["vulkan", "gl"])
def gpu(game, request):
    """The same, for shaders, on each back end in turn."""
    return Gpu(game, request.param)


@pytest.fixture(scope="session")
def tree(tmp_path_factory):
    """An installation: the CPack archive, unpacked elsewhere."""
    folder = tmp_path_factory.mktemp("install")
    cpack = [
        Path(sys.prefix, "bin/cpack"),
        "--config",
        MOLT.parents[1] / "CPackConfig.cmake",
        "-B",
        folder / "packed",
    ]
    subprocess.run(cpack, check=True, timeout=600)
    [archive] = folder.glob("packed/molt-*.tar.gz")
    shutil.unpack_archive(archive, folder / "un packed")
    shutil.rmtree(folder / "packed")
    [top] = (folder / "un packed").iterdir()
    yield top
    shutil.rmtree(folder)


@pytest.fixture
def rpg(game):
    """The same folder, as an RPG Maker game's."""
    return Rpg(game)
