"""Measures Molt beside its peers and its limits, and prints one table. scripts/bench starts it."""

import argparse
import os
from pathlib import Path

import actors
import bodies
import browser
import calls
import colliders
import draws
import games
import haxe_reload
import idle
import nodes
import particles
import reload
import rewind
import sprites
import start
import terminal
import tiles
import voices
from table import print_table

import rgss

MOLT = os.environ.get("MOLT", Path(__file__).resolve().parent.parent / "build" / "bin" / "molt")

BENCHMARKS = {
    "sprites": sprites,
    "calls": calls,
    "games": games,
    "tiles": tiles,
    "particles": particles,
    "actors": actors,
    "colliders": colliders,
    "bodies": bodies,
    "draws": draws,
    "nodes": nodes,
    "voices": voices,
    "start": start,
    "idle": idle,
    "reload": reload,
    "haxe": haxe_reload,
    "rewind": rewind,
    "terminal": terminal,
    "browser": browser,
    "rgss": rgss,
}


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", choices=BENCHMARKS, help="all of them by default")
    parser.add_argument("--quick", action="store_true", help="fewer runs, and so noisier figures")
    arguments = parser.parse_args()
    chosen = [BENCHMARKS[name] for name in arguments.names or BENCHMARKS]
    print_table(row for benchmark in chosen for row in benchmark.rows(MOLT, arguments.quick))


if __name__ == "__main__":
    main()
