"""Runs molt-rgss on scripts that a test writes."""

import subprocess

import pytest
from harness import MOLT, PATIENCE

MOLT_RGSS = MOLT.with_name("molt-rgss")

every_version = pytest.mark.parametrize("version", [1, 2, 3])


class Rpg:
    """An RPG Maker game's folder. Each script is run in place of the game's own, and ends the run by ending."""

    def __init__(self, folder):
        self.folder = folder

    def run(self, script, *flags, version=3, files=None):
        folder = self.folder
        folder.write_all(None, {**(files or {}), "script.rb": script})
        command = [
            MOLT_RGSS,
            folder.path,
            "--headless",
            "--script",
            folder.path / "script.rb",
            "--rgss",
            version,
        ]
        return subprocess.run(
            [*map(str, command), *map(str, flags)],
            env=folder.env,
            cwd=folder.base,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE,
        )

    def output(self, script, *flags, **options):
        """The lines printed by a run that must succeed without a word from Molt."""
        result = self.run(script, *flags, **options)
        assert (result.returncode, result.stderr) == (0, ""), (result.returncode, result.stderr)
        return result.stdout.splitlines()

    def error(self, script, *flags, **options):
        """The stderr of a run that must fail cleanly."""
        result = self.run(script, *flags, **options)
        assert result.returncode == 1, (result.returncode, result.stderr)
        return result.stderr

    def capture(self, script, *flags, **options):
        """The last frame that the script's `Graphics.update` showed."""
        self.output(script, "--capture", self.folder.base / "capture.png", *flags, **options)
        return self.folder.captured()
