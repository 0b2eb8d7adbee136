"""Find the script with which the rule `subdivision` shows that cells hold no counterexample."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import lcm
from typing import Any, NamedTuple

from workbench.kernel import cylinders
from workbench.kernel.errors import Rejected
from workbench.kernel.orthant import Cell, Cut, combined
from workbench.kernel.rational import Polynomial
from workbench.kernel.rules.subdivision import CUT, REPEAT, TEST
from workbench.search.polynomials import corners, cuts

Script = list[Fraction | int]
_GENERIC = (1_009, 1_061, 983, 1_033, 953, 1_091, 971, 1_019, 997)  # near the middle of a cell
_DEPTH_OF_REPEATS = 8
_DEPTHS_OF_CURVES = range(8, 40, 3)
_MAX_DEPTH = 45
_DEPTHS_OF_TESTS = {7: 0.02, 14: 0.5, 24: 0.5}  # with the share of the work that one may take


class Unfinished(Rejected):
    """The work that was allowed did not suffice."""


class _Stuck(Exception):
    """Cuts are slow to finish. `args[0]` is the depth of the cell that is to be tested instead."""


class _Turn(NamedTuple):
    cut: Cut
    cell: Cell


class Scripter:
    """Work is counted in about milliseconds."""

    def __init__(self, allowed: float, tick: Callable[[], None]) -> None:
        self.allowed, self.tick, self.spent = allowed, tick, 0.0
        self.finished = 0
        self.texts: dict[str, int] = {}
        self.can_test = True
        self.is_unfinished = False  # whether more work might have found a script

    def script(self, cells: Iterable[Cell]) -> Script:
        """Raises `Rejected` if there is none, as where a cell holds a counterexample."""
        self.finished, self.texts, self.can_test = 0, {}, True
        return [entry for cell in cells for entry in self._settled(cell, [])]

    def _spend(self, work: float) -> None:
        self.tick()
        if self.spent + work > self.allowed:
            raise Unfinished("there are too many cells")
        self.spent += work

    def _settled(self, cell: Cell, path: list[_Turn]) -> Script:
        if cell.sign == -1:
            return []
        if (needs := _needs(cell)) is None:
            raise Rejected("the goal fails in this frame")
        self._spend(_work_of_cutting(cell))
        terms = sum(map(len, cell.polynomials.values()))
        text = cell.text() if len(path) < _DEPTH_OF_REPEATS and terms < 1_500 else ""
        if text in self.texts:
            script: Script = [REPEAT, self.texts[text]]
        else:
            script = self._cut_or_tested(cell, needs, path)
        if text:
            self.texts.setdefault(text, self.finished)
        self.finished += 1
        return script

    def _cut_or_tested(self, cell: Cell, needs: list[cuts.Need], path: list[_Turn]) -> Script:
        before = self.finished, dict(self.texts)
        try:
            self._prefer_a_test(cell, path)
            return self._cut(cell, needs, path)
        except _Stuck as stuck:
            if stuck.args[0] < len(path):
                raise
        self.finished, self.texts = before
        try:
            is_empty = cylinders.is_empty(cell, lambda ps: self._spend(_work_of_projecting(ps)))
        except Unfinished:
            self.can_test = False
            return self._cut(cell, needs, path)
        if not is_empty:
            raise Rejected("the goal fails in this frame")
        return [TEST]

    def _prefer_a_test(self, cell: Cell, path: list[_Turn]) -> None:
        """A test's cost depends on degrees, so the largest cell that is as cheap is taken."""
        if self.can_test and len(path) in _DEPTHS_OF_TESTS:
            costs = [_work_of_testing(c) for c in (*(turn.cell for turn in path), cell)]
            if costs[-1] < (self.allowed - self.spent) * _DEPTHS_OF_TESTS[len(path)]:
                raise _Stuck(next(i for i, cost in enumerate(costs) if cost < 1.3 * costs[-1]))

    def _cut(self, cell: Cell, needs: list[cuts.Need], path: list[_Turn]) -> Script:
        if len(path) >= _MAX_DEPTH:
            raise Unfinished("the cuts lead nowhere")
        cut = self._curved(cell, needs) if len(path) in _DEPTHS_OF_CURVES else None
        cut = cut or cuts.chosen(cell, needs, [turn.cut for turn in path])
        script: Script = [CUT, cut.above, cut.below, cut.scale, *cut.exponents]
        mirrored = replace(cut, above=cut.below, below=cut.above)
        for half, seen in zip(cell.halves(cut), (cut, mirrored), strict=True):
            script += self._settled(half, [*path, _Turn(seen, cell)])
        return script

    def _curved(self, cell: Cell, needs: list[cuts.Need]) -> Cut | None:
        """A cut that leaves each half a polynomial which keeps its sign near the corners."""
        if len(cell.polynomials) < 2 or _keep_signs(needs):
            return None
        for cut in islice(corners.cuts_beside_curves(cell), 8):
            self._spend(4 * _work_of_cutting(cell))
            if all(_keep_signs(_needs(half)) for half in cell.halves(cut)):
                return cut
        return None


def _needs(cell: Cell) -> list[cuts.Need] | None:
    size = cell.ring.nvars() if cell.polynomials else 0
    return cuts.needs(cell, cell.sign, -1, list(_GENERIC[:size]))


def _keep_signs(needs: list[cuts.Need] | None) -> bool:
    lines = (line for need in needs or () for _, line in corners.sides(need.polynomial))
    return needs is not None and all(line[0] > 0 for line in lines)


def _work_of_cutting(cell: Cell) -> float:
    return 0.2 + sum(len(p) * (20 + int(p.total_degree())) for p in cell.polynomials.values()) / 8e3


def _work_of_testing(cell: Cell) -> float:
    """The first projection, and a guess at the later ones."""
    degrees = [int(p.total_degree()) for p in cell.polynomials.values()]
    count = max(sum(d > 0 for d in p.degrees()) for p in cell.polynomials.values())
    if count > 3:
        degrees = [sum(degrees) ** (count - 2) // 2]
    return _work_of_discriminant(degrees, 60)


def _work_of_discriminant(degrees: list[int], bits: int) -> float:
    degree = (max(degrees) * 3 + sum(degrees)) / 4
    return (1 + (degree / 6) ** 8 / 60) * (1 + bits / 60)


def _work_of_projecting(polynomials: list[Polynomial]) -> float:
    """It must be guessed beforehand, since FLINT cannot be interrupted."""
    if not polynomials:
        return 0
    count = max(sum(d > 0 for d in p.degrees()) for p in polynomials)
    bits = max(abs(c).bit_length() for p in polynomials for c in p.coeffs())
    degrees = [int(p.total_degree()) * max(count - 1, 1) for p in polynomials]
    return _work_of_discriminant(degrees, bits)


def inner_point(walls: list[list[Fraction]], ring: Any) -> list[Fraction]:
    """A point at which each affine form is positive. The last weight of each is its constant."""
    if all(min(wall) >= 0 for wall in walls):
        return [Fraction(1)] * (ring.nvars() - 1)
    gens, forms = ring.gens(), dict[int, Polynomial]()
    for k, wall in enumerate(walls):
        unit = lcm(*(weight.denominator for weight in wall))
        forms[k] = sum(x * int(weight * unit) for weight, x in zip(wall, gens, strict=True))
    # A coordinate with no wall of its own may be negative.
    free = [i for i, x in enumerate(gens[:-1]) if x not in forms.values()]
    whole = combined("all", *(("of", k) for k in forms))
    pending = []
    for choice in reversed(range(2 ** len(free))):
        turned = [
            -x if i in free and choice >> free.index(i) & 1 else x for i, x in enumerate(gens)
        ]
        pending.append((Cell.of(whole, {k: p.compose(*turned) for k, p in forms.items()}), turned))
    while pending:
        cell, place_of = pending.pop()
        if cell.sign == 1:
            *point, unit = (int(y(*[1] * len(gens))) for y in place_of)
            return [Fraction(y, unit) for y in point]
        if cell.sign != -1:
            cut = cuts.for_wall(next(iter(cell.polynomials.values())))
            for half, (place, top, bottom) in zip(cell.halves(cut), cut.sides(ring), strict=True):
                moved = [top if i == place else x * bottom for i, x in enumerate(gens)]
                pending.append((half, [y.compose(*moved) for y in place_of]))
    raise Rejected("the domain is flat")
