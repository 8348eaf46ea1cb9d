"""The real scripts and presets, in a checkout whose `molt` is a few lines long."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import ROOT, Folder
from terminal import Pty

PROJECT = """
cmake_minimum_required(VERSION 3.28)
project(stand_in CXX)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_executable(molt main.cpp)
add_custom_target(kit DEPENDS molt)
add_custom_target(some_tests ALL COMMAND false)
"""

# Prints its working directory and arguments. Its exit code is $EXIT_CODE.
PROGRAM = """
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int count, char** arguments) {
    puts(getcwd(nullptr, 0));
    for (int i = 1; i < count; ++i) puts(arguments[i]);
    return getenv("EXIT_CODE") ? atoi(getenv("EXIT_CODE")) : 0;
}
"""

# Logs its calls, takes a moment, and leaves half an environment if $BREAK is set.
INSTALLER = """#!/bin/sh
echo "$4" >>"$HOME/installs"
mkdir -p "$4/conda-meta"
sleep 0.2
[ -z "$BREAK" ] || { : >"$4/half"; exit 1; }
"""

# Stands for `python -m pip install ... --target FOLDER slangtorch==VERSION`.
PIP = """#!/bin/sh
shift $(($# - 2))
echo "$2" >>"$HOME/installs"
mkdir -p "$1/slangtorch/bin" "$1/slangtorch-${2#*==}.dist-info"
: >"$1/slangtorch/bin/slangc"
[ -z "$BREAK" ]
"""

BASIC_TOOLS = ["bash", "dirname", "flock", "mkdir", "realpath", "rm", "rmdir", "sed", "sha256sum", "sleep"]


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my checkout"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in ("environment.yml", "CMakePresets.json"):
        shutil.copy(ROOT / name, folder)
    (folder / "CMakeLists.txt").write_text(PROJECT)
    (folder / "main.cpp").write_text(PROGRAM)
    return folder


@pytest.fixture
def home(tmp_path):
    """A new user's home, whose bin/ has the basic tools and no conda."""
    folder = tmp_path / "home"
    (folder / "bin").mkdir(parents=True)
    for tool in BASIC_TOOLS:
        (folder / "bin" / tool).symlink_to(shutil.which(tool))
    return folder


def call(command, cwd, variables):
    variables = {name: str(value) for name, value in variables.items()}
    return subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True, timeout=300)


def add_installer(path):
    path.write_text(INSTALLER)
    path.chmod(0o755)
    return path


def set_up(checkout, home, **variables):
    """Sources the set-up file as a new user, and prints where the environment is."""
    command = ["bash", "-c", 'source "$0" && printf %s "$CONDA_PREFIX"', checkout / "scripts/lib/setup.sh"]
    return call(command, home, {"HOME": home, "PATH": home / "bin", **variables})


def installs(home):
    return (home / "installs").read_text().splitlines()


def run(checkout, *arguments, **variables):
    """Calls scripts/run from outside the checkout, with the environment that these tests run in."""
    given = {"HOME": checkout.parent, "PATH": os.defpath, "MOLT_ENV": sys.prefix, **variables}
    return call([checkout / "scripts/run", *arguments], checkout.parent, given)


@pytest.mark.parametrize("script", ["build", "run", "test", "lint"])
def test_without_conda_one_line_says_how_to_get_it(checkout, home, script):
    result = call([checkout / "scripts" / script], home, {"HOME": home, "PATH": home / "bin"})
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert "needs micromamba, mamba or conda; get one with" in line


@pytest.mark.parametrize("variable", ["MAMBA_EXE", "CONDA_EXE"])
def test_an_installer_off_the_path_is_found_by_its_variable(checkout, home, variable):
    result = set_up(checkout, home, **{variable: add_installer(home / "an installer")})
    assert installs(home) == [result.stdout]
    assert Path(result.stdout).parent == home / ".cache/molt"


def test_clones_share_an_environment_until_its_packages_differ(checkout, home):
    add_installer(home / "bin/conda")
    clone = shutil.copytree(checkout, checkout.with_name("clone"))
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda folder: set_up(folder, home).stdout, [checkout, clone])
    assert installs(home) == [first] == [second]

    with open(clone / "environment.yml", "a") as file:
        file.write("  - cowpy\n")
    third = set_up(clone, home).stdout
    assert third != first and installs(home) == [first, third]


def test_an_interrupted_install_is_redone_from_nothing(checkout, home):
    add_installer(home / "bin/micromamba")
    broken = set_up(checkout, home, BREAK=1)
    assert broken.returncode == 1 and "micromamba could not install" in broken.stderr
    prefix = set_up(checkout, home).stdout
    assert installs(home) == [prefix, prefix]
    assert os.listdir(prefix) == ["conda-meta"]


def test_a_folder_that_is_no_environment_is_left_alone(checkout, home):
    add_installer(home / "bin/mamba")
    result = set_up(checkout, home, MOLT_ENV=checkout.with_name("home"))
    assert result.returncode == 1 and "is not a conda environment" in result.stderr
    assert os.listdir(home) == ["bin"]


def test_an_environment_path_with_a_space_is_refused(checkout, home):
    result = set_up(checkout, home, XDG_CACHE_HOME=home / "my cache")
    assert result.returncode == 1 and "set MOLT_ENV to a folder with no space" in result.stderr


def test_run_leaves_stdout_the_exit_code_and_the_working_directory_to_the_game(checkout):
    expected = [str(checkout.parent), "run", "my game", "--", ""]
    foreign = {"CXX": "/no/compiler", "CXXFLAGS": "--no-such-flag", "CONDA_PREFIX": "/another"}
    with ThreadPoolExecutor() as pool:
        for cold in pool.map(lambda _: run(checkout, *expected[2:], **foreign), range(2)):
            assert (cold.returncode, cold.stdout.splitlines()) == (0, expected), cold.stderr

    warm = run(checkout, *expected[2:], EXIT_CODE=7)
    assert (warm.returncode, warm.stdout.splitlines(), warm.stderr) == (7, expected, "")


def test_run_alone_plays_the_showcase_and_without_a_display_captures_it(checkout):
    showcase, png = ["run", str(checkout / "examples/showcase")], str(checkout / "build/showcase.png")
    assert run(checkout, DISPLAY=":0").stdout.splitlines()[1:] == showcase
    assert run(checkout, WAYLAND_DISPLAY="wayland-0").stdout.splitlines()[1:] == showcase

    headless = run(checkout)
    assert headless.stdout.splitlines()[1:] == [*showcase, "--headless", "--frames", "240", "--capture", png]
    assert png in headless.stderr
    failed = run(checkout, EXIT_CODE=1)
    assert (failed.returncode, failed.stderr) == (1, "")


def test_run_alone_plays_the_showcase_in_a_terminal_that_has_no_display(checkout):
    given = {"HOME": str(checkout.parent), "PATH": os.defpath, "MOLT_ENV": sys.prefix}
    with Pty(Folder(checkout.parent), program=checkout / "scripts/run", **given) as pty:
        assert pty.exit_code() == 0
        assert pty.output.endswith(b"examples/showcase\r\n--terminal\r\n")


def test_a_moved_checkout_builds_its_own_sources_and_a_failed_build_runs_nothing(checkout):
    assert run(checkout, "game").returncode == 0
    moved = checkout.rename(checkout.with_name("moved"))
    assert run(moved, "game").returncode == 0

    (moved / "main.cpp").write_text("#error a typo\n")
    result = run(moved, "game")
    assert result.returncode != 0 and result.stdout == "" and "a typo" in result.stderr


def test_slangc_is_installed_once_and_a_failure_is_only_a_warning(checkout, home):
    for tool in ("chmod", "mv"):
        (home / "bin" / tool).symlink_to(shutil.which(tool))
    (home / "env/conda-meta").mkdir(parents=True)
    (home / "env/bin").mkdir()
    (home / "env/bin/python").write_text(PIP)
    (home / "env/bin/python").chmod(0o755)
    failed = set_up(checkout, home, MOLT_ENV=home / "env", BREAK=1)
    assert failed.returncode == 0 and "warning: could not install slangc" in failed.stderr
    for _ in range(2):
        assert "warning" not in set_up(checkout, home, MOLT_ENV=home / "env").stderr
    assert len(installs(home)) == 2
    assert os.access(home / "env/opt/slang/slangtorch/bin/slangc", os.X_OK)


def test_ci_ends_with_what_failed_and_runs_the_steps_after_it(checkout, home):
    shutil.copytree(ROOT / ".ci", checkout / ".ci")
    steps = {
        "test": "molt_step one sh -c 'seq 100; echo the cause >&2; exit 3'; molt_step two echo second",
        "sanitize": "molt_step three sh -c 'echo third; cat ../stays &'",
        "lint": "molt_step four seq 1000",
    }
    for name, text in steps.items():
        script = f"#!/bin/bash\nset -e\nsource scripts/lib/steps.sh\n{text}\nmolt_finish {name}\n"
        (checkout / "scripts" / name).write_text(script)
    (home / "dpkg-query").write_text("#!/bin/sh\necho installed\n")
    (home / "dpkg-query").chmod(0o755)

    os.mkfifo(checkout.parent / "stays")  # so a step leaves a process behind, until this is written
    result = call([checkout / ".ci/run"], home, {"PATH": f"{home}:{os.defpath}"})
    (checkout.parent / "stays").write_text("")
    assert (result.returncode, result.stderr) == (1, "molt: test failed: [one]\n")
    before, recap = result.stdout.split("lint passed\n")
    assert "\nsecond\n" in before and "\nsanitize passed\n" in before
    assert recap.splitlines() == ["== one failed, and ended with:", *map(str, range(42, 101)), "the cause"]
