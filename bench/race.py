"""Runs one workload in Molt, in LÖVE and in bare C++, and makes rows of their costs."""

from contextlib import contextmanager
from dataclasses import dataclass

from peers import Cost, bare_game, compare, desktop, love_game, molt_game, shared_mesa, without_driver
from table import Row, Target


@dataclass
class Costs:
    molt: Cost
    love: Cost | None
    bare: Cost

    def row(self, field: str, what: str, target: Target | None = None) -> Row:
        figures = (each and getattr(each, field) for each in (self.molt, self.love, self.bare))
        return Row(what, *figures, target, is_cost=field != "count")

    def main_thread(self, what: str, target: Target | None = None) -> Row:
        return self.row("main_thread", what, target)

    def whole_frame(self, what: str, target: Target | None = None) -> Row:
        return self.row("all_threads", what, target)

    def count(self, what: str, target: Target | None = None) -> Row:
        return self.row("count", what, target)


class Race:
    """The folder `name` of bench/ and of bench/love/, and the workload of that name in bench/bare/."""

    def __init__(self, molt, env, name, rounds, flags):
        self.molt, self.env, self.name, self.rounds, self.flags = molt, env, name, rounds, flags
        self.method = (
            f"beside LÖVE on Mesa {shared_mesa(molt, env)}: CPU ms a frame, the median of {rounds} runs"
        )

    def run(self, *arguments, frames, driver=True, love=True) -> Costs:
        backend = "vulkan" if driver else "gl"
        games = [
            molt_game(self.molt, self.name, backend, *self.flags),
            bare_game(self.molt, self.name, backend),
        ]
        games += [love_game(self.name)] if love else []
        env = self.env if driver else without_driver(self.env)
        molt, bare, *peer = compare(games, env, arguments, frames, self.rounds)
        return Costs(molt, peer[0] if love else None, bare)


@contextmanager
def racing(molt, name, quick, *flags):
    """`flags` are for `molt run`. With --headless, a frame has one update however slowly it is drawn."""
    with desktop() as env:
        yield Race(molt, env, name, 1 if quick else 5, flags)
