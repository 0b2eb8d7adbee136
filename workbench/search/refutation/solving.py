"""Simple numbers that meet some formulas. Equations are solved, and the rest is searched for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import islice, product

import numpy as np

from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.numerics.arrays import Array, Program
from workbench.search.refutation import candidates

_SIMPLEST_FIRST = "0 1 -1 2 1/2 -2 -1/2 3 -3 4 1/4 3/4 1/3 3/2 -4 -1/4 2/3 5 -3/2 10 1/10 -10"
_SIMPLEST_FIRST += " 3/5 4/5 -3/5 8 1/8 9/10 -1/10 -5 20 100 1/100 -100 99/100 1000 1/1000"
_GRID = np.array([float(Fraction(text)) for text in _SIMPLEST_FIRST.split()])
_RANKS = {value: rank for rank, value in enumerate(_GRID.tolist())}
_STEP = 0.125
_POOL = 128
_CHAINS = 192
_RESTART = 32  # by this step the chains have all gathered in one place
_INSTANCES = (*map(t.num, (0, 1, 2, 3, -1, 4)), t.HALF)


def _rational(value: float) -> Fraction:
    return Fraction(value).limit_denominator(10**6)


class Solver:
    """`fold` works out the constant parts of a term."""

    def __init__(self, formulas: Sequence[Term], fold: Callable[[Term], Term]) -> None:
        self.formulas, self.fold = [*dict.fromkeys(t.conjuncts(t.both(*formulas)))], fold
        self.integers = {f.args[0] for f in self.formulas if f.op == "integer"}
        self.solved: dict[str, Term] = {}
        self.random = np.random.default_rng(0)
        self.work = 0.0  # roughly in milliseconds
        for equation in islice((e for f in self.formulas for e in self._equations(f)), 60):
            self._solve(equation)
        whole = t.both(*self.formulas)
        free = whole.free.difference(self.solved).union(*(v.free for v in self.solved.values()))
        self.names = sorted(free)
        self._definitions = Program(self.solved.values())
        self._rough = Program([whole])
        self._chains: tuple[Array, Array] | None = None
        self._seen: set[bytes] = set()  # the points that had a closer look
        self._tried: set[bytes] = set()  # those that were handed over
        self._misled = 0  # how often the closer look bore out none

    def _instances(self, formula: Term) -> Iterator[Term]:
        """The formula, with a few instances in the place of each `ForAll`."""
        if formula.op != "ForAll":
            yield formula
            return
        scope = formula.args[0]
        for row in sorted(product(range(7), repeat=min(3, len(scope.value))), key=sum)[:10]:
            values = {x: _INSTANCES[row[i % 3]] for i, x in enumerate(scope.value)}
            for part in t.conjuncts(self.fold(t.substitute(scope.args[0], values))):
                yield from self._instances(part)

    def _equations(self, formula: Term) -> Iterator[Term]:
        is_worth = formula.op == "==" or (formula.op == "ForAll" and _concludes_equation(formula))
        return (
            (part for part in self._instances(formula) if part.op == "==") if is_worth else iter(())
        )

    def _solve(self, equation: Term) -> None:
        left, right = (t.substitute(side, self.solved) for side in equation.args)
        sides = ((left, right), (right, left))
        alone = [(x.value, y) for x, y in sides if x.op == "var" and x.value not in y.free]
        for root, other in sides:
            if root.op == "pow" and root.args[1] is t.HALF:
                left, right = root.args[0], other**2
        if found := alone[0] if alone else self._solution(left - right):
            name, value = found
            self.solved = {n: t.substitute(v, {name: value}) for n, v in self.solved.items()}
            self.solved[name] = value

    def _differences(self, gap: Term, names: Sequence[str]) -> Array:
        """From each of two points, the values as each unknown in turn takes three steps."""
        starts = self.random.uniform(0.1, 0.45, (len(names), 2, 1, 1))
        points = starts + np.eye(len(names))[:, None, :, None] * np.arange(4) * _STEP
        program = Program([gap])
        self.work += program.cost / 100
        (values,) = program(dict(zip(names, points.reshape(len(names), -1), strict=True)))
        return np.diff(values.reshape(2, len(names), 4).transpose(1, 0, 2)) / _STEP

    def _solution(self, gap: Term) -> tuple[str, Term] | None:
        """An unknown in which the term is linear, or else quadratic, and a root."""
        names = sorted(gap.free, key=lambda name: (name[0] != "#", name), reverse=True)
        if not names or gap.size > 5_000:
            return None
        options = []
        for name, slopes in zip(names, self._differences(gap, names), strict=True):
            bends, is_whole = np.diff(slopes) / _STEP, t.var(name) in self.integers
            if (slope := _constant(slopes)) is not None:
                options += [(is_whole, 0, name, slope)] if slope else []
            elif (bend := _constant(bends)) is not None and (bend or np.abs(slopes).min() > 1e-7):
                options.append((is_whole, 2 if bend else 1, name, bend))
        if not options:
            return None
        _, kind, name, number = min(options, key=lambda option: option[:2])
        start, spare = t.substitute(gap, {name: t.ZERO}), t.var(f"{name}'")
        if kind == 0:
            return name, start / -number
        rise = t.substitute(gap, {name: t.ONE}) - start - number / 2
        if kind == 1:  # Where the slope vanishes, the equation is met by chance or not at all.
            return name, t.piecewise(-start / rise, rel(rise, "!=", 0), spare)
        sign = t.piecewise(t.ONE, rel(spare, ">=", 0), -t.ONE)
        return name, (sign * (rise**2 - 2 * number * start) ** t.HALF - rise) / number

    @cached_property
    def _fine(self) -> Program:
        whole = t.both(*self.formulas)
        return (
            self._rough
            if whole.ops.isdisjoint({*BINDERS, *t.QUANTIFIERS})
            else Program([whole], fine=True)
        )

    def _columns(self, points: Array) -> dict[str, Array]:
        columns = dict(zip(self.names, points, strict=True))
        return columns | dict(zip(self.solved, self._definitions(columns), strict=True))

    def _failure(self, points: Array, program: Program) -> Array:
        share = 1 if program is self._rough else max(points.shape[1], 16) / _CHAINS
        self.work += (program.cost * share + self._definitions.cost + 100) / 1_000
        return program(self._columns(points))[0] + np.zeros(points.shape[1])

    @cached_property
    def _pools(self) -> Array:
        """For each unknown, values that its own conditions allow, the simplest most often."""
        own: dict[str, list[Term]] = {name: [] for name in self.names}
        for formula in (f for f in self.formulas if len(f.free) == 1 and f.size < 20):
            own.get(min(formula.free), []).append(formula)
        pools = []
        for name, formulas in own.items():
            values = _GRID
            if formulas:
                values = _GRID[Program([t.both(*formulas)])({name: _GRID})[0] == 0]
            if not len(values):
                region = Goal(tuple(f for f in formulas if "lambda" not in f.ops), t.FALSE)
                found = (p.get(name, t.ZERO) for p in candidates.simple(region, 8))
                values = np.array([float(v.value) for v in found if v.op == "num"] or _GRID)
            pools.append(values[(np.linspace(0, 0.999, _POOL) ** 2.7 * len(values)).astype(int)])
        return np.array(pools).reshape(-1, _POOL)

    def _drawn(self, count: int) -> Array:
        reach = self.random.choice([0.4, 0.55, 0.75, 1, 1], count) * _POOL
        places = (self.random.random((len(self.names), count)) * reach).astype(int)
        return np.take_along_axis(self._pools, places, axis=1)

    def _moved(self, points: Array) -> Array:
        """A few unknowns of each point redrawn, scaled or copied, or two shifted together."""
        size, count = points.shape
        kind = self.random.random(points.shape)
        copies = np.take_along_axis(points, self.random.integers(size, size=points.shape), axis=0)
        scaled = points * self.random.choice([-1, 2, 0.5], count)
        scaled = np.where((np.abs(scaled) > 1e-3) & (np.abs(scaled) < 1e4), scaled, points)
        moved = np.where(kind < 0.65, self._drawn(count), np.where(kind < 0.8, copies, scaled))
        moved = np.where(self.random.random(points.shape) < 1.8 / size, moved, points)
        pairs = np.flatnonzero(self.random.random(count) < 0.3)
        moved[:, pairs], shift = (
            points[:, pairs],
            self.random.choice([1, -1, 0.5, -0.5], len(pairs)),
        )
        for sign in (1, self.random.choice([1, 1, -1, 0], len(pairs))):
            moved[self.random.integers(size, size=len(pairs)), pairs] += sign * shift
        return moved

    def searched(self, steps: int) -> Iterator[dict[str, Term]]:
        """Solutions from this many more steps of a random search."""
        for points in self._rough_solutions(steps):
            yield from self._accepted(points)

    def seems_solvable(self, steps: int) -> bool:
        """Like `searched`, without the time that it takes to make a solution simple and exact."""
        for points in self._rough_solutions(steps):
            # Large numbers may only seem to be a solution, since exp is cut off.
            modest = points[:, (np.abs(points) <= 3).all(axis=0)][:, :16]
            if modest.shape[1] and (self._failure(modest, self._fine) == 0).any():
                return True
        return False

    def _rough_solutions(self, steps: int) -> Iterator[Array]:
        if self._chains is None:
            points = self._drawn(_CHAINS if self.names else 1)
            points[:, 0] = self._pools[:, 0]
            self._chains = points, self._failure(points, self._rough)
            yield points[:, self._chains[1] == 0]
        points, failure = self._chains
        for step in range(steps if self.names else 0):
            if self._misled > 2 + steps / 4:
                return
            moved = self._moved(points)
            new = self._failure(moved, self._rough)
            yield moved[:, new == 0]
            is_kept = (new > 0) & (new <= failure + self.random.exponential(0.02, _CHAINS))
            is_kept |= failure == 0
            points[:, is_kept], failure[is_kept] = moved[:, is_kept], new[is_kept]
            if step % _RESTART == _RESTART - 1:
                points[:], failure[:] = self._drawn(_CHAINS), np.inf
            elif step % 4 == 3:
                order = np.argsort(failure)
                best, worst = order[: _CHAINS // 4], order[-_CHAINS // 4 :]
                points[:, worst], failure[worst] = points[:, best], failure[best]

    def from_z3(self, effort: int) -> Iterator[dict[str, Term]]:
        parts = [part for formula in self.formulas if effort for part in self._instances(formula)]
        ops = t.both(*parts).ops
        if not (parts and self.names and ops <= _FOR_Z3):
            return
        self.work += 2 + effort / 2
        found = candidates.z3_values(Goal(tuple(parts), t.FALSE), effort)
        if found:
            point = [float(found.get(name.rstrip("'"), 0)) for name in self.names]
            yield from self._accepted(np.array([[float(_rational(x))] for x in point]))

    def _accepted(self, points: Array) -> Iterator[dict[str, Term]]:
        """The simplest of these points that a closer look bears out, made simpler still."""
        if not points.shape[1]:
            return
        ordered = points[:, np.argsort(_complexity(points), kind="stable")].T
        new = {key: point for point in ordered if (key := point.tobytes()) not in self._seen}
        if not (keys := [*new][:16]):
            return
        self._seen.update(keys)
        points = np.array([new[key] for key in keys]).T
        if self._fine is not self._rough:
            points = points[:, self._failure(points, self._fine) == 0]
            self._misled += not points.shape[1]
        if points.shape[1] and (point := self._shrunk(points[:, 0])).tobytes() not in self._tried:
            self._tried.add(point.tobytes())
            with suppress(Rejected):
                yield self._exact(point)

    def _shrunk(self, point: Array) -> Array:
        while True:
            ranks = _ranks(point)
            changes = [(i, j) for i, rank in enumerate(ranks) for j in range(min(rank, 12))]
            if not changes:
                return point
            changes.sort(key=lambda change: change[1] - ranks[change[0]])
            rows, values = np.array(changes).T
            trials = np.repeat(point[:, None], len(changes), axis=1)
            trials[rows, np.arange(len(changes))] = _GRID[values]
            good = np.flatnonzero(self._failure(trials, self._rough) == 0)
            if not len(good):
                return self._shrunk_together(point)
            # The changes that work alone are tried together: the best, the best two, and so on.
            best = {int(rows[i]): _GRID[values[i]] for i in good[::-1]}
            order = [*dict.fromkeys(rows[good].tolist())]
            together = np.repeat(point[:, None], len(order), axis=1)
            for place, row in enumerate(order):
                together[row, place:] = best[row]
            trials = np.hstack([together[:, ::-1], trials[:, good[:12]]])
            if not len(good := np.flatnonzero(self._failure(trials, self._fine) == 0)):
                return point
            point = trials[:, good[0]]

    def _shrunk_together(self, point: Array) -> Array:
        """Unknowns that are equal but for their signs may have to stay so."""
        for size in sorted({abs(x) for x in point.tolist() if _RANKS.get(abs(x), 99) > 3}):
            is_alike, smaller = np.abs(point) == size, np.abs(_GRID[1 : _RANKS.get(size, 12)][:12])
            if is_alike.sum() > 1:
                trials = np.where(
                    is_alike[:, None], np.outer(np.sign(point), smaller), point[:, None]
                )
                good = np.flatnonzero(self._failure(trials, self._fine) == 0)
                point = trials[:, good[0]] if len(good) else point
        return point

    def _exact(self, point: Array) -> dict[str, Term]:
        free = {
            name: t.num(_rational(x)) for name, x in zip(self.names, point.tolist(), strict=True)
        }
        columns, solved = self._columns(point[:, None]), {}
        for name, term in self.solved.items():
            value = float(np.ravel(columns[name])[0])
            near = Fraction(value).limit_denominator(10**4) if abs(value) < 1e9 else Fraction(0)
            is_near = abs(near - value) < 1e-12
            solved[name] = (
                t.num(near) if is_near else algebra.plain(self.fold(t.substitute(term, free)))
            )
        return free | solved


_FOR_Z3 = t.RELATIONS | t.CONNECTIVES | {"integer", "defined", "num", "var", "add", "mul", "pow"}
_FOR_Z3 |= {"Abs", "Min", "Max", "sign", "Piecewise", "lambda"}


def _constant(values: Array) -> Fraction | None:
    """The simple number that all of the values are, if there is one."""
    if not abs(first := float(values.flat[0])) < 1e9:
        return None
    near = Fraction(first).limit_denominator(1_000)
    return near if np.abs(values - float(near)).max() < 1e-9 else None


def _concludes_equation(formula: Term) -> bool:
    if formula.op == "ForAll":
        return _concludes_equation(formula.args[0].args[0])
    parts = formula.args[1:] if formula.op == "implies" else formula.args
    return (
        any(map(_concludes_equation, parts))
        if formula.op in ("and", "implies")
        else formula.op == "=="
    )


def _ranks(point: Array) -> list[int]:
    return [_RANKS.get(value, 2 * len(_GRID)) for value in point.tolist()]


def _complexity(points: Array) -> Array:
    matches = points[..., None] == _GRID
    return np.where(matches.any(axis=-1), matches.argmax(axis=-1), 2 * len(_GRID)).sum(axis=0)
