"""Find the script with which the rule `subdivision` shows that cells hold no counterexample."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction

from workbench.kernel import cylinders
from workbench.kernel.errors import Rejected, require
from workbench.kernel.orthant import Cell, Cut, combined
from workbench.kernel.rational import Polynomial
from workbench.kernel.rules.subdivision import CUT, REPEAT, TEST
from workbench.search.polynomials import cuts

Script = list[Fraction | int]
_GENERIC = (1_009, 1_061, 983, 1_033, 953, 1_091, 971, 1_019, 997)  # near the middle of a cell
_DEPTH_OF_REPEATS = 8
_MAX_DEPTH = 45
_DEPTHS_OF_TESTS = (7, 12, 20)


class Counterexample(Rejected):
    """A cell really does hold a point at which the goal fails, or a root has no value."""


class Scripter:
    """`spend` is told of work, in about milliseconds, and raises once there has been too much."""

    def __init__(self, spend: Callable[[float], None], for_a_test: float) -> None:
        self.spend, self.for_a_test = spend, for_a_test
        self.finished = 0
        self.texts: dict[str, int] = {}

    def script(self, cells: Iterable[Cell]) -> Script:
        return [entry for cell in cells for entry in self._settled(cell, [])]

    def _settled(self, cell: Cell, path: list[Cut]) -> Script:
        if cell.sign == -1:
            return []
        if cell.sign == 1:
            raise Counterexample
        terms = sum(map(len, cell.polynomials.values()))
        degree = max(p.total_degree() for p in cell.polynomials.values())
        self.spend(0.2 + terms * (1 + int(degree) / 20) / 150)
        text = cell.text() if len(path) < _DEPTH_OF_REPEATS and terms < 1_500 else ""
        script: Script = [REPEAT, self.texts[text]] if text in self.texts else self._new(cell, path)
        if text:
            self.texts.setdefault(text, self.finished)
        self.finished += 1
        return script

    def _new(self, cell: Cell, path: list[Cut]) -> Script:
        needs = cuts.needs(cell, cell.sign, -1, list(_GENERIC[: cell.ring.nvars()]))
        if needs is None:
            raise Counterexample
        if len(path) in _DEPTHS_OF_TESTS and self._passes_test(cell):
            return [TEST]
        require(len(path) < _MAX_DEPTH, "the cuts lead nowhere")
        cut = self._cut(cell, needs, path)
        script: Script = [CUT, cut.above, cut.below, cut.scale, *cut.exponents]
        for half in cell.halves(cut):
            script += self._settled(half, [*path, cut])
        return script

    def _cut(self, cell: Cell, needs: list[cuts.Need], path: list[Cut]) -> Cut:
        for p in cell.polynomials.values():
            if p.total_degree() == 1:
                return cuts.for_wall(p)
        ages = Counter(cut.exponents for cut in path[-3:])
        for need in sorted(needs, key=lambda need: -need.cost):
            if cut := cuts.for_polynomial(need.polynomial, ages):
                return cut
        return min(cuts.blindly(cell), key=lambda cut: ages[cut.exponents])

    def _passes_test(self, cell: Cell) -> bool:
        """Whether the cylindrical decomposition is within reach, and finds nothing."""

        def watch(polynomials: list[Polynomial]) -> None:
            work = _work_of_projecting(polynomials)
            require(work < self.for_a_test, "the projection is too large")
            self.spend(work)

        try:
            is_empty = cylinders.is_empty(cell, watch)
        except Rejected:
            return False
        if not is_empty:
            raise Counterexample
        return True


def _work_of_projecting(polynomials: list[Polynomial]) -> float:
    """A guess, since FLINT cannot be interrupted."""
    if not polynomials:
        return 0
    degree = sum(int(p.total_degree()) for p in polynomials)
    count = max(sum(d > 0 for d in p.degrees()) for p in polynomials)
    bits = max(abs(c).bit_length() for p in polynomials for c in p.coeffs())
    return float((degree / 6) ** (5 * max(count - 1, 1)) * 30 ** max(count - 2, 0) * (1 + bits / 60))


def inner_point(walls: list[list[Fraction]], ring: Polynomial) -> list[Fraction] | None:
    """A point at which each affine form is positive. The last weight of each is its constant."""
    size = ring.nvars()
    forms = {}
    for k, wall in enumerate(walls):
        unit = 1
        for weight in wall:
            unit *= weight.denominator
        forms[k] = sum((x * int(w * unit) for w, x in zip(wall, ring.gens(), strict=True)))
    pending = [(Cell.of(combined("all", *(("of", k) for k in forms)), forms), ring.gens())]
    while pending:
        cell, corners = pending.pop()
        if cell.sign == 1:
            *point, unit = (int(y(*[1] * size)) for y in corners)
            return [Fraction(y, unit) for y in point]
        if cell.sign != -1 and cell.polynomials:
            cut = cuts.for_wall(next(iter(cell.polynomials.values())))
            for half, (place, top, bottom) in zip(cell.halves(cut), cut.sides(ring), strict=True):
                moved = [top if i == place else x * bottom for i, x in enumerate(ring.gens())]
                pending.append((half, [y.compose(*moved) for y in corners]))
    return None
