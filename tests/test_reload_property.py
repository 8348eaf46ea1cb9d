"""Random programs are played and edited, and each reload is held against fresh starts on the two sources."""

import os
import random
import signal

import pytest
from harness import ROOT
from merging import ROOTS, Merge, fresh_dump, items, reach, running_dump
from programs import DATA, GLOBALS, KEYS, SCRIPTS, Program, confusable

FIRST = int(os.environ.get("MOLT_FUZZ_FIRST", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("MOLT_FUZZ_SEEDS", "3")))
TURNS = 15
TUNING = ["tuning", "tuning.scope"]
FAULTS = ["error('on purpose')", "local = 1", "molt.quit()", "require('missing')"]


class Trial:
    def __init__(self, game, seed):
        self.game, self.rng = game, random.Random(seed)
        self.program = Program(self.rng)
        self.saves = 0
        game.write("probe.lua", (ROOT / "tests/random_reload/probe.lua").read_bytes())
        game.write("play.txt", "-- nothing yet")
        for name in SCRIPTS + DATA:
            game.write(*self.program.source(name))
        self.running = game.start()
        self.fresh, self.live, self.twins = {}, {}, {}
        self.functions, self.tuned = {}, None
        self.judge(self.dump())

    def dump(self):
        return running_dump(self.running.wait_for("dump\t").split("\t")[1])

    def judge(self, merged):
        [line] = self.game.output(None, "--", "fresh", frames=None)
        new = fresh_dump(line.split("\t")[1])
        functions = self.program.functions()
        merge = Merge(self.fresh, new, self.live, merged, self.twins, confusable(self.functions, functions))
        merge.check()
        self.fresh, self.live, self.twins, self.functions = new, merged, merge.twins, functions
        # A file that is loaded during play meets a value that an edit has added since as the game has it by then.
        tuned = {(name, key) for name in TUNING for key in new[name]}
        self.tuned = tuned if self.tuned is None else self.tuned & tuned

    def expect_no_change(self, dump):
        for number, slots in self.live.items():
            assert dump[number] == slots, f"{number} was {slots} and is {dump[number]}"

    def with_comment(self, name):
        if name in DATA:
            return self.program.source(name)
        return f"{name}.lua", "-- no edit\n" + (self.game.path / f"{name}.lua").read_text()

    def save(self, files):
        """Saves them together, however slow this process is."""
        process = self.running.process
        process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, process.pid, os.WSTOPPED)
        for name, text in files:
            self.saves += 1
            self.game.write(name, (text + " " * self.saves).encode())
        process.send_signal(signal.SIGCONT)

    def apply(self, files):
        self.save(files)
        for name, _ in sorted(files):
            self.running.applied(name)
            merged = self.dump()
        return merged

    def run(self, code):
        self.save([("play.txt", f"local objects, set = ...\n{code}")])
        self.running.until("reloaded play.txt")
        return self.dump()

    def play(self):
        """Has the game change some of what it can reach."""
        rng, live = self.rng, self.live
        # A top level that is loaded during play sees what the game has added to these, so only their numbers change.
        shared = [self.twins[name] for name in (*TUNING, "registry")]
        objects = [number for number in reach(live, 1)[1:] if number not in shared]
        free = [
            number for number in objects if "scope" not in live[number] and live[number]["(kind)"] == "table"
        ]
        factories = [number for number in objects if "makes" in live[number]]
        lines = []
        for number in rng.sample(objects, rng.randint(0, 6)):
            slots, it = live[number], f"objects[{number}]"
            mark = -rng.randrange(1, 10**6)
            values = [mark] * 6 + [f"molt.math.vec2({mark})", f"{{ p = {mark} }}"]
            values += [f"objects[{rng.choice(free)}]", f"setmetatable({{}}, objects[{rng.choice(free)}])"]
            values += [f"objects[{rng.choice(factories)}]('make', {mark})"] * 2 if factories else []
            value = rng.choice(values)
            if slots["(kind)"] == "function":
                names = ["held"] if "maker" in slots else [key for key in slots if key[-1].isdigit()]
                lines += [f"set({it}, '{rng.choice(names)}', {value})"] if names else []
            elif (length := len(items(slots))) and rng.random() < 0.8:
                i, j = rng.randint(1, length), rng.randint(1, length)
                changes = [f"table.insert({it}, {value})", f"table.remove({it}, {i})", f"{it}[{i}] = {value}"]
                lines.append(rng.choice([*changes, f"{it}[{i}], {it}[{j}] = {it}[{j}], {it}[{i}]"]))
            else:
                key = rng.choice([key for key in slots if key in KEYS] + rng.sample(KEYS, 1))
                lines.append(f"{it}.{key} = {rng.choice([value] * 5 + ['nil'])}")
        for name in TUNING:
            if keys := [
                key
                for key, value in self.fresh[name].items()
                if value.isdigit() and (name, key) in self.tuned
            ]:
                lines.append(
                    f"set(objects[{self.twins[name]}], '{rng.choice(keys)}', {-rng.randrange(1, 10**6)})"
                )
        if declared := [name for name in GLOBALS if name in self.fresh[ROOTS]]:
            lines.append(f"{rng.choice(declared)} = {-rng.randrange(1, 10**6)}")
        self.live = self.run(";\n".join(lines))

    def turn(self):
        rng, program = self.rng, self.program
        self.play()
        names = rng.sample(SCRIPTS + DATA, rng.choice([1, 1, 2, 3]))
        if rng.random() < 0.25:
            self.expect_no_change(self.apply([self.with_comment(name) for name in names]))
        for name in names:
            for _ in range(rng.randint(1, 3)):
                program.edit(name)
        if rng.random() < 0.25:
            self.save([program.source(names[0], rng.choice(FAULTS)), *map(program.source, names[1:])])
            self.running.refused()
            self.expect_no_change(self.run(""))
        self.judge(self.apply([program.source(name) for name in names]))


@pytest.mark.parametrize("seed", SEEDS)
def test_what_was_edited_is_as_on_a_fresh_start_and_the_rest_keeps_its_running_value(game, seed):
    trial = Trial(game, seed)
    for _ in range(TURNS):
        trial.turn()
