"""No call of the API crashes or hangs, whatever it is given and whenever it is made.

tests/fuzz_api/ makes the calls from `molt api --json`. To see each as it is made, run the folder of a test that
failed with the same flags, and "trace" as a last argument.
"""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from drawing import backend_flags
from harness import ROOT
from models import Gltf, png, quad
from sounding import encode, sine

pytestmark = pytest.mark.sanitized

SEEDS = range(int(os.environ.get("MOLT_FUZZ_SEEDS", "1")))
FRAMES = 40
# The errors that a script earns after its call has returned. Each ends a run, and another goes on from there.
LATE_ERRORS = re.compile(
    "a tween has stopped|2D drawing takes a texture|a target can't be drawn onto itself|a layer's name"
)


def model():
    made = Gltf()
    mesh = made.mesh(**quad(), targets={"wide": [[1, 0, 0]] * 4})
    node = made.node("a", parent=made.node("b"), mesh=mesh)
    made.animation("wave", (node, "translation", [0, 0.1], [[0, 0, 0], [2, 0, 0]]))
    return made.glb()


@pytest.fixture
def api(game):
    """Fills the game's folder, and gives the schema."""
    for folder in ("fuzz_gpu", "fuzz_api"):  # the first for its shaders
        shutil.copytree(ROOT / "tests" / folder, game.path, dirs_exist_ok=True)
    described = game.molt("api", "--json").stdout
    picture = png([[(x * 30, y * 30, 200) for x in range(8)] for y in range(8)])
    files = {
        "api.json": described,
        "a.json": '{"a": [1, 2]}',
        "a.png": picture,
        "b.png": png([[(255, 0, 0, 128)] * 5] * 3),
        "damaged.png": picture[:60],
        "a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle r="6"/></svg>',
        "a.glb": model(),
        "a.wav": encode(sine(440, 0.05)),
        "a.ttf": Path(sys.prefix, "fonts", "SourceCodePro-Regular.ttf").read_bytes(),
    }
    game.write_all(None, files)
    return json.loads(described.replace('"molt.', '"'))


def entries(api):
    """The fuzzer's names for all that the schema has."""
    for scope in api["modules"] + api["classes"]:
        mark = ":" if scope in api["classes"] else "."
        yield from (f"{scope['name']}{mark}{function['name']}" for function in scope["functions"])
        for field in scope.get("fields", []):
            yield f"{scope['name']}.{field['name']}"
            if "assigned" in field:
                yield f"{scope['name']}.{field['name']}="
        yield from (
            f"{each['operator']}({','.join(each['operands'])})" for each in scope.get("operators", [])
        )


def options(api):
    """The fields of the records that calls take, as "Record.field"."""
    records = {record["name"]: record["fields"] for record in api["records"]}
    found = set()

    def follow(type_):
        for name in re.findall(r"\w+", re.sub(r"fun\(.*\)", "", type_)):
            for field in records.get(name, []):
                found.add(f"{name}.{field['name']}")
                follow(field["type"])

    for scope in api["modules"] + api["classes"]:
        for function in scope["functions"]:
            for parameter in function["parameters"]:
                follow(parameter["type"])
    return found


def said(verb, output):
    return set(re.findall(rf"^\s*{verb}\t(.*)$", output, re.MULTILINE))


def play(game, seed, *words):
    """The output of runs that make up FRAMES between them."""
    usual = ["--audio-out", game.base / "heard.wav"]
    if seed % 2 == 0:
        usual += ["--profile", game.base / "profile.json", "--record", game.base / "replay"]
    if seed % 4 == 3:
        usual += backend_flags("gl")
    output, left = "", FRAMES
    for attempt in range(FRAMES):
        flags = [*usual, "--seed", seed * FRAMES + attempt, "--", left, *words]
        result = game.run(None, *flags, frames=None)
        output += result.stdout
        if "finished" in result.stdout.splitlines() and result.returncode >= 0:
            return output
        last_error = result.stderr.rpartition("molt: error: ")[2]
        assert result.returncode == 1 and LATE_ERRORS.search(last_error), (flags, result.stderr[-3000:])
        left = max(left - len(said("frame", result.stdout)), 1)
    pytest.fail("no run got to its end")


def run_tests(game, seeds):
    """A test may fail, as when it is told to check that 1 is 2."""
    game.write("seeds.json", json.dumps(seeds))
    result = game.molt("test", game.path, "--update", "--verbose")
    assert result.returncode in (0, 1), result.stdout[-3000:] + result.stderr
    assert len(re.findall("^(ok|FAIL) ", result.stdout, re.MULTILINE)) == len(seeds) + 1, result.stdout[
        -3000:
    ]
    return result.stdout


def test_every_entry_and_option_of_the_schema_is_reached(game, api):
    """Each must succeed at least once, so a fuzzer that is turned away by the first check doesn't pass."""
    output = run_tests(game, [])
    for seed in range(1000, 1006):
        output += play(game, seed, "tour")
        missed = {
            "never called": set(entries(api)) - said("called", output),
            "never succeeded": set(entries(api)) - said("succeeded", output),
            "never accepted": options(api) - said("accepted", output),
        }
        if not any(missed.values()):
            return
    pytest.fail(f"tests/fuzz_api/hints.lua may need a line for each of these: {missed}")


@pytest.mark.parametrize("seed", SEEDS)
def test_random_calls_in_a_game(game, api, seed):
    play(game, seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_calls_in_tests_with_random_settings(game, api, seed):
    run_tests(game, [2 * seed, 2 * seed + 1])


@pytest.mark.parametrize("seed", SEEDS)
def test_random_calls_that_go_on_after_errors_and_saves(game, api, seed):
    """An error leaves a step half done, and the next save resumes from there."""
    running = game.start(None, "--seed", seed, "--", 0, "raise")
    running.until("frame\t", "molt: error: ")
    for save in range(4):
        for _ in range(4):
            if "molt: error: " in running.until("frame\t", "molt: error: ")[-1]:
                break
        game.write("saved.lua", f"require('calls').some(30) return {save}")
        running.applied("saved.lua")
