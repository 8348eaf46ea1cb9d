import signal

import pytest
from harness import Folder
from shading import Gpu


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


@pytest.fixture(params=["vulkan", "gl"])
def gpu(game, request):
    """The same, for shaders, on each back end in turn."""
    return Gpu(game, request.param)
