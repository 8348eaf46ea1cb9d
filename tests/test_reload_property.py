"""The three-way rule on seeded random programs, against a model of it."""

import copy
import random

import pytest

FILES = ["a", "b", "c"]
KEYS = list("pqrstuvw")

MAIN = """
    local modules = { a = require("a"), b = require("b"), c = require("c") }
    local function show(value)
      if type(value) == "function" then return "f" .. value() end
      if type(value) ~= "table" then return tostring(value) end
      local keys = {}
      for key in pairs(value) do keys[#keys + 1] = key end
      table.sort(keys)
      for i, key in ipairs(keys) do keys[i] = key .. "=" .. show(value[key]) end
      return "{" .. table.concat(keys, ",") .. "}"
    end
    local function roots() return { a = modules.a(), b = modules.b(), c = modules.c() } end
    return {
      reloaded = function(path) if path == "play.txt" then load(molt.files.read(path))(roots()) end end,
      init = function() molt.files.read("play.txt") end,
      update = function() print("state", show(roots())) end,
    }
"""


class Function(int):
    """A function that returns this number."""


def random_value(rng, depth):
    roll = rng.random()
    if depth > 0 and roll < 0.4:
        return {key: random_value(rng, depth - 1) for key in rng.sample(KEYS, rng.randint(0, 4))}
    return Function(rng.randrange(10**6)) if roll > 0.8 else rng.randrange(10**6)


def to_lua(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {to_lua(item)}" for key, item in value.items()) + " }"
    return f"function() return {int(value)} end" if isinstance(value, Function) else str(value)


def shown(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{key}={shown(value[key])}" for key in sorted(value)) + "}"
    return f"f{int(value)}" if isinstance(value, Function) else str(value)


def random_place(rng, table, path=()):
    key = rng.choice(KEYS)
    inner = table.get(key)
    if isinstance(inner, dict) and rng.random() < 0.8:
        return random_place(rng, inner, (*path, key))
    return table, key, path


def merged(base, new, live):
    """The rule itself. The game only ever writes numbers, so a live table is always the source's own."""
    if isinstance(base, dict) and isinstance(new, dict):
        if not isinstance(live, dict):
            return live
        fields = {key: merged(base.get(key), new.get(key), live.get(key)) for key in KEYS}
        return {key: value for key, value in fields.items() if value is not None}
    if isinstance(base, Function) and isinstance(new, Function):
        return new if isinstance(live, Function) else live
    return live if base == new else copy.deepcopy(new)


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_and_play_agree_with_the_model(game, seed):
    rng = random.Random(seed)
    sources = {name: {key: random_value(rng, 3) for key in KEYS} for name in FILES}
    live = copy.deepcopy(sources)

    def save(name, turn):
        game.write(
            f"{name}.lua",
            f"-- {turn}\nlocal root = {to_lua(sources[name])}\nreturn function() return root end",
        )

    for name in FILES:
        save(name, "start")
    running = game.start(MAIN, files={"play.txt": "-- nothing yet"})
    assert running.state() == [shown(live)]

    for turn in range(25):
        name = rng.choice(FILES)
        writes = []
        for _ in range(3):
            table, key, path = random_place(rng, live[name])
            table[key] = -rng.randrange(1, 10**6)
            writes.append(f"roots.{'.'.join((name, *path, key))} = {table[key]}")
        game.write("play.txt", "local roots = ... " + " ".join(writes))
        running.applied("play.txt")

        base = copy.deepcopy(sources[name])
        for _ in range(rng.randint(0, 3)):
            table, key, _ = random_place(rng, sources[name])
            table.pop(key, None)
            if rng.random() < 0.8:
                table[key] = random_value(rng, 2)
        save(name, turn)
        running.applied(f"{name}.lua")
        live[name] = merged(base, sources[name], live[name])
        assert running.state() == [shown(live)]
