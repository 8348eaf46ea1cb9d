"""Measures Molt beside its peers, and prints each figure with its target. scripts/bench starts it."""

import argparse
import os
from pathlib import Path

import actors
import bodies
import browser
import colliders
import draws
import games
import haxe_reload
import nodes
import particles
import reload
import rewind
import sprites
import terminal
import tiles
import voices

import rgss

MOLT = os.environ.get("MOLT", Path(__file__).resolve().parent.parent / "build" / "bin" / "molt")


def print_table(heading, rows):
    rows = [heading, *rows]
    for name, *cells in rows:
        print(f"  {name:<34}" + "".join(f"{cell:>10}" for cell in cells))
    print(flush=True)


def verdict(met):
    return "met" if met else "MISSED"


def bench_sprites(quick):
    print_table(
        ["", "Molt", "LÖVE", "ratio", "target"],
        [
            [
                name,
                round(ours, 1),
                round(theirs, 1),
                f"{theirs / ours:.2f}×",
                *([f"{least}×", verdict(theirs / ours >= least)] if least else []),
            ]
            for name, ours, theirs, least in sprites.rows(MOLT, 1 if quick else 5)
        ],
    )


def bench_games(quick):
    print_table(
        ["", "Molt", "LÖVE", "ratio", "target"],
        [
            [
                name,
                f"{round(ours, 2):g}",
                f"{round(theirs, 2):g}",
                f"{theirs / ours:.2f}×",
                *([f"{least}×", verdict(theirs / ours >= least)] if least else []),
                *([most, verdict(ours < most)] if most else []),
            ]
            for name, ours, theirs, least, most in games.rows(MOLT, 1 if quick else 5)
        ],
    )


def bench_actors(quick):
    print_table(
        ["", "measured", "target"],
        [
            [name, f"{figure:.3g}", *([target[0], verdict(target[1])] if target else [])]
            for name, figure, *target in actors.rows(MOLT, 1 if quick else 5)
        ],
    )


def bench_colliders(quick):
    print_table(
        ["", "Molt", "LÖVE", "target"],
        [
            [
                name,
                f"{ours:.2f}",
                f"{theirs:.2f}" if theirs else "",
                *([most, verdict(ours < most)] if most else []),
            ]
            for name, ours, theirs, most in colliders.rows(MOLT, 10 if quick else 60)
        ],
    )


def beside_love(module):
    def bench(quick):
        print_table(
            ["", "Molt", "LÖVE", "ratio"],
            [
                [name, f"{round(ours, 2):g}", f"{round(theirs, 2):g}", f"{theirs / ours:.2f}×"]
                for name, ours, theirs in module.rows(MOLT, 1 if quick else 5)
            ],
        )

    return bench


def bench_nodes(quick):
    print_table(
        ["", "median", "target"],
        [
            [name, f"{median:.3g}", *([most, verdict(median <= most)] if most else [])]
            for name, median, most in nodes.rows(MOLT, 30 if quick else 200)
        ],
    )


def bench_bodies(quick):
    print_table(
        ["", "Molt", "LÖVE", "ratio"],
        [
            [name, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.2f}×"]
            for name, ours, theirs in bodies.rows(MOLT, 120 if quick else 600)
        ],
    )


def bench_browser(quick):
    print_table(
        ["", "Chromium", "native", "ratio"],
        [
            [name, f"{there:.1f}", f"{here:.1f}", f"{there / here:.2f}×"]
            for name, there, here in browser.rows(MOLT, 10 if quick else 30)
        ],
    )
    size = browser.download_bytes(MOLT) / 1e6
    print_table(
        ["", "MB", "target"], [["examples/hello's download", f"{size:.2f}", 1.5, verdict(size < 1.5)]]
    )


def bench_reload(quick):
    print_table(
        ["", "median", "worst", "target"],
        [
            [name, f"{median:.1f}", f"{worst:.1f}", most, verdict(median < most)]
            for name, median, worst, most in reload.rows(MOLT, 9 if quick else 41)
        ],
    )


def bench_haxe(quick):
    print_table(
        ["", "median", "worst", "target"],
        [
            [name, f"{median:.1f}", f"{worst:.1f}", most or "", verdict(median < most) if most else ""]
            for name, median, worst, most in haxe_reload.rows(MOLT, 9 if quick else 41)
        ],
    )


def bench_rewind(quick):
    print_table(
        ["", "frames", "ms/minute"],
        [[name, frames, round(ms)] for name, frames, ms in rewind.rows(MOLT, 15 if quick else 65)],
    )


def bench_rgss(quick):
    print_table(
        ["", "Molt", "quoted", "ratio", "target"],
        [
            [
                name,
                f"{ours:.3g}",
                *(
                    [theirs, f"{theirs / ours:.1f}×", f"{least}×", verdict(theirs / ours >= least)]
                    if theirs
                    else []
                ),
            ]
            for name, ours, theirs, least in rgss.rows(MOLT, 1 if quick else 5)
        ],
    )


def bench_draws(quick):
    print_table(
        ["", "script", "submit", "Molt", "wgpu", "target"],
        [
            [
                name,
                round(script),
                round(submit),
                round(script + submit),
                round(wgpu),
                1000,
                verdict(script + submit < 1000),
            ]
            for name, script, submit, wgpu in draws.rows(MOLT, 10 if quick else 60)
        ],
    )


def bench_terminal(quick):
    print_table(
        ["", "Molt", "curses", "target"],
        [
            [
                name,
                f"{round(ours, 2):g}",
                f"{round(theirs, 2):g}",
                *([] if most is None else [round(most), verdict(ours <= most)]),
            ]
            for name, ours, theirs, most in terminal.snake_rows(MOLT, 5 if quick else 30)
        ],
    )
    print_table(
        ["", "frames/s", "kB/frame", "of a core"],
        [
            [name, f"{rate:.1f}", f"{size:.1f}", f"{share:.0f}%"]
            for name, rate, size, share in terminal.showcase_rows(MOLT, 3 if quick else 10)
        ],
    )


def bench_voices(quick):
    print_table(
        ["", "of a core"],
        [[name, f"{share:.1f}%"] for name, share in voices.rows(MOLT, 10 if quick else 60)],
    )


def main():
    benchmarks = {
        "actors": bench_actors,
        "bodies": bench_bodies,
        "browser": bench_browser,
        "colliders": bench_colliders,
        "draws": bench_draws,
        "games": bench_games,
        "haxe": bench_haxe,
        "nodes": bench_nodes,
        "particles": beside_love(particles),
        "reload": bench_reload,
        "rewind": bench_rewind,
        "rgss": bench_rgss,
        "sprites": bench_sprites,
        "terminal": bench_terminal,
        "tiles": beside_love(tiles),
        "voices": bench_voices,
    }
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", choices=benchmarks, help="all of them by default")
    parser.add_argument("--quick", action="store_true", help="fewer runs, and so noisier figures")
    arguments = parser.parse_args()
    for name in arguments.names or benchmarks:
        benchmarks[name](arguments.quick)


if __name__ == "__main__":
    main()
