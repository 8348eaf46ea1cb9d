"""The one table that every benchmark prints into.

A benchmark is a function `rows(molt, quick)`. It yields a string to head a section, which says what is measured,
in what unit and beside which peer, and then a `Row` for each figure.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass
class Target:
    text: str
    is_met: Callable[[Row], bool]


def at_most(figure: float) -> Target:
    return Target(f"≤ {figure_text(figure)}", lambda row: row.molt <= figure)


def under(figure: float) -> Target:
    return Target(f"< {figure_text(figure)}", lambda row: row.molt < figure)


def better(times: float) -> Target:
    """The peer's figure is at least so many times Molt's."""
    return Target(f"{times:g}×", lambda row: row.peer >= times * row.molt)


@dataclass
class Row:
    what: str
    molt: float
    peer: float | None = None
    bare: float | None = None  # the limit: the same work from bench/bare, with no engine or script
    target: Target | None = None
    is_cost: bool = True  # if not, the peer's figure over Molt's means nothing


def figure_text(figure: float | None) -> str:
    if figure is None:
        return ""
    return f"{figure:,.0f}" if abs(figure) >= 100 else f"{figure:.3g}"


def line(what: str, *cells: str) -> str:
    return (f"  {what:<46}" + "".join(f"{cell:>10}" for cell in cells)).rstrip()


def row_text(row: Row) -> str:
    ratio = f"{figure_text(row.peer / row.molt)}×" if row.is_cost and row.peer and row.molt else ""
    verdict = [row.target.text, "met" if row.target.is_met(row) else "MISSED"] if row.target else []
    return line(
        row.what, figure_text(row.molt), figure_text(row.peer), ratio, figure_text(row.bare), *verdict
    )


def print_table(rows: Iterable[str | Row]) -> None:
    """Prints each row as it is measured."""
    print(line("", "Molt", "peer", "peer/Molt", "bare C++", "target"))
    verdicts = []
    for row in rows:
        print(f"\n{row}" if isinstance(row, str) else row_text(row), flush=True)
        if isinstance(row, Row) and row.target:
            verdicts.append(row.target.is_met(row))
    print(f"\n{sum(verdicts)} of {len(verdicts)} targets met")
