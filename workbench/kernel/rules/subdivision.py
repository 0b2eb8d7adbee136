"""Close a weak inequality between algebraic terms, by cutting its domain into orthants.

The first four arguments are a `Frame`, all of which is left to be proved. Take each root to be
that of the radicand's absolute value. Then each term is continuous in the coordinates where it is
defined, so the strict inequalities and the failure of the goal hold on an open set. The weak
inequalities are linear, and strict at the point with which the script begins. So if there is a
counterexample, then there is a generic one, at which all are strict.

The rest of the script says, for each cell in turn whose coefficients do not rule that out, how to
cut it, or which cell it repeats, or that each of its regions is to be tested.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from workbench.kernel import cylinders
from workbench.kernel.errors import Rejected, require
from workbench.kernel.frames import Frame
from workbench.kernel.goal import Goal
from workbench.kernel.orthant import Cell, Cut
from workbench.kernel.rule import rule
from workbench.kernel.term import Term

CUT, REPEAT, TEST = range(3)


@rule("ffff[v]")
def subdivision(
    goal: Goal, signed: Term, region: Term, values: Term, kept: Term, *script: Term
) -> list[Goal]:
    require(all(entry.op == "num" for entry in script), "the script is not made of numbers")
    frame, numbers = Frame(signed, region, values, kept), (entry.value for entry in script)
    reader, finished = frame.reader(goal.formula), list[Cell]()
    point = [*(_next(numbers) for _ in reader.coordinates), Fraction(1)]
    for wall in frame.walls(reader):
        require(sum(w * y for w, y in zip(wall, point, strict=True)) > 0, "the point is not inside")
    for cell in frame.cells(goal.formula, reader):
        _follow(cell, numbers, finished)
    return frame.side_goals(goal)


def _next(numbers: Iterator[Fraction]) -> Fraction:
    if (number := next(numbers, None)) is None:
        raise Rejected("the script is too short")
    return number


def _follow(cell: Cell, numbers: Iterator[Fraction], finished: list[Cell]) -> None:
    if cell.sign == -1:
        return
    step, size = _next(numbers), cell.ring.nvars()
    if step == CUT:
        above, below, scale, *exponents = (_next(numbers) for _ in range(3 + size))
        for half in cell.halves(Cut(int(above), int(below), scale, tuple(map(int, exponents)))):
            _follow(half, numbers, finished)
    elif step == REPEAT:
        earlier = finished[int(_next(numbers)) :]
        require(earlier and earlier[0].text() == cell.text(), "the cell is not a repeat")
    else:
        require(cylinders.is_empty(cell), "the cell may hold a counterexample")
    finished.append(cell)
