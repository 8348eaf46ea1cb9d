"""Random GPU calls never reach one of wgpu-native's aborts, or an error that it finds only in a whole frame."""

import os

import pytest
from harness import ROOT

pytestmark = pytest.mark.sanitized

SEEDS = range(int(os.environ.get("MOLT_FUZZ_SEEDS", "2")))


@pytest.mark.parametrize("seed", SEEDS)
def test_random_gpu_calls(gpu, seed):
    result = gpu.game.molt(
        "run", ROOT / "tests" / "fuzz_gpu", "--headless", "--frames", 40, "--seed", seed, *gpu.flags
    )
    assert (result.returncode, result.stderr) == (0, "")
    successes = {name: int(count) for name, count in map(str.split, result.stdout.splitlines())}
    assert len(successes) == 17
    assert min(successes.values()) > 0, successes
