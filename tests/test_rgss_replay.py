"""An RPG Maker game's random numbers and clocks."""

import time

from harness import ROOT
from rpg import every_version

DICE = """
    puts rand(1 << 30), [*1..20].shuffle.join(' '), Random.new.rand(1 << 30), Random.new_seed
    srand
    puts rand
    srand(5)
    puts rand(1000)
"""


@every_version
def test_the_seed_decides_every_random_number(rpg, version):
    first, again = (rpg.output(DICE, *flags, version=version) for flags in [(), ("--seed", 0)])
    other = rpg.output(DICE, "--seed", 2**63 - 1, version=version)
    assert first == again
    assert [a == b for a, b in zip(first, other, strict=True)] == [False] * 5 + [True]


def test_a_replay_repeats_the_clocks_and_random_numbers_in_any_zone(rpg):
    script = """
        4.times do
          start, turns = Time.now, 0
          turns += 1 while Time.now - start < 0.003
          puts turns, rand, Time.now.inspect, Time.new.to_f, Time.now(in: 'UTC').inspect, Process.times.utime
          puts Process.clock_gettime(Process::CLOCK_MONOTONIC), Time.at(0).hour
          puts Process.clock_gettime(Process::CLOCK_REALTIME, :second)
          Graphics.update
        end
        puts Time.now.to_f
    """
    rpg.folder.env["TZ"] = "EAST-9:30"
    before = time.time()
    recorded = rpg.output(script, "--seed", 12, "--record", "run", "--size", "8x8")
    assert before <= float(recorded[-1]) <= time.time()
    assert recorded[2].endswith("+0930") and recorded[7] == "9"
    rpg.folder.env["TZ"] = "WEST+5"
    assert rpg.output(script, "--replay", "run", "--size", "8x8") == recorded

    diverged = rpg.run(
        script.replace("Graphics.update", "rand if _1 == 2; Graphics.update"), "--replay", "run"
    )
    assert "the replay diverges on frame 3" in diverged.stderr


def test_a_typed_replay_sets_the_time_and_the_clock_never_goes_back(rpg):
    script = """
        def clock = Process.clock_gettime(Process::CLOCK_MONOTONIC)
        puts Time.now.inspect, Time.new(2001, 2, 3).inspect
        Graphics.update
        puts clock
        Graphics.update
        puts clock >= 5000.5, Time.now.year > 2001
    """
    replay = "molt-replay 1\n0 time 1000000000\n0 zone -3600\n1 clock 5000.5\n"
    assert rpg.output(script, "--replay", "game/run", "--size", "8x8", files={"run": replay}) == [
        "2001-09-09 00:46:40 -0100",
        "2001-02-03 00:00:00 -0100",
        *["5000.5", "true", "true"],
    ]


def test_a_recording_of_the_first_format_still_plays(rpg):
    sample = ROOT / "tests/samples/rgss-replay-1"
    printed = rpg.output((sample / "game.rb").read_text(), "--replay", sample / "game.replay")
    assert printed == (sample / "printed.txt").read_text().splitlines()
