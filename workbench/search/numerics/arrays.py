"""Terms in real numbers, evaluated in floating point at many points at once.

A term with no value gives nan. A formula gives 0 where it seems true, and otherwise a measure of
how far it is from that. A bound variable takes sample values, along a new first axis.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial, reduce
from typing import Any

import numpy as np

from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS, COUNTED, RANGES, record_of
from workbench.kernel.context import FLIPPED
from workbench.kernel.errors import Rejected
from workbench.kernel.term import Term
from workbench.search.numerics import numeric
from workbench.spellings import SPELLINGS

Array = Any
Columns = Mapping[str, Array]
_TINY = 1e-11
_FAILS = 0.1  # what the smallest failure counts for
_FUNCTIONS: dict[str, Callable[..., Array]] = {
    **{name: getattr(np, line.numpy) for name, line in SPELLINGS.items() if line.numpy},
    # These must not overflow, take a value at a hole, or jump at an error of rounding.
    "exp": lambda x: np.exp(np.minimum(x, 300)),
    "log": lambda x: np.log(np.where(x > 0, x, np.nan)),
    "sign": lambda x: np.sign(np.round(x, 11)),
    "floor": lambda x: np.floor(x + _TINY),
    "ceiling": lambda x: np.ceil(x - _TINY),
}


class Program:
    """Several terms or formulas. With `fine`, their bound variables take many more values."""

    def __init__(self, terms: Iterable[Term], *, fine: bool = False, depth: int = 1) -> None:
        self.fine, self.depth = fine, depth
        self.cost = 0  # roughly in microseconds a call
        self._places: dict[Term, int] = {}
        self._start: list[Any] = [None]  # The first place holds the columns.
        self._steps: list[tuple[int, Callable[..., Array], list[int]]] = []
        self._results = [self._place(term) for term in terms]

    def __call__(self, columns: Columns) -> list[Array]:
        values = [columns, *self._start[1:]]
        with np.errstate(all="ignore"):
            for place, function, args in self._steps:
                values[place] = function(*[values[i] for i in args])
        return [values[i] for i in self._results]

    def _place(self, term: Term) -> int:
        if term not in self._places:
            constant = None
            if term.op in ("num", "const", "oo"):
                constant = _constant(term)
            else:
                function, parts = self._step(term)
                args = [0] if parts is None else [*map(self._place, parts)]
                self._steps.append((len(self._start), function, args))
                self.cost += 20 if term.op in t.RELATIONS else 1 + len(args)
            self._places[term] = len(self._start)
            self._start.append(constant)
        return self._places[term]

    def _step(self, term: Term) -> tuple[Callable[..., Array], Sequence[Term] | None]:
        """A function, and the parts whose values it takes. With None it takes the columns."""
        op, args = term.op, term.args
        if op == "var":
            return lambda columns: columns[term.value], None
        if op in _JOINED:
            return partial(_joined, *_JOINED[op]), args
        if op == "implies":
            return np.minimum, (t.negate(args[0]), args[1])
        if op == "not" and t.negate(args[0]) is not term:
            return np.asarray, (t.negate(args[0]),)
        if op == "not":
            return lambda failure: np.where(failure > 0, 0.0, 0.5), args
        if op in t.RELATIONS:
            return partial(_failure, op, not term.ops.isdisjoint(BINDERS)), args
        if op in ("integer", "defined"):
            return _OF_ONE_NUMBER[op], args
        if op == "Piecewise":
            return lambda a, failure, b: np.where(failure > 0, b, a), (*args[0].args, *args[1].args)
        if op == "pow":
            is_polynomial = t.is_whole(args[1]) and args[1].value > 0
            return (_whole_power if is_polynomial else _power), args
        if op in BINDERS or op in t.QUANTIFIERS:
            binder = _Binder(term, self.fine, self.depth)
            self.cost += binder.cost
            return binder, None
        self.cost += 0 if op in _FUNCTIONS else 500
        return _FUNCTIONS.get(op) or partial(_by_arb, op), args


def _constant(term: Term) -> Array:
    if term.op == "oo":
        return np.float64(term.value * np.inf)
    return np.float64(numeric.approximate(term) if term.op == "const" else _float(term.value))


def _float(value: Fraction) -> float:
    with suppress(OverflowError):
        return float(value)
    return np.nan


def _joined(function: Callable[..., Array], empty: float, *parts: Array) -> Array:
    return reduce(function, parts) if parts else np.float64(empty)


_JOINED = {"add": (np.add, 0), "mul": (np.multiply, 1), "and": (np.add, 0), "or": (np.minimum, 1)}
_OF_ONE_NUMBER: dict[str, Callable[[Array], Array]] = {
    "integer": lambda x: np.where(np.abs(x - np.round(x)) < 1e-9, 0.0, 0.5),
    "defined": lambda x: np.where(np.isfinite(x), 0.0, 1.0),
}


def _whole_power(base: Array, exponent: Array) -> Array:
    return base * base if exponent == 2 else base**exponent


def _power(base: Array, exponent: Array) -> Array:
    value = np.where(np.abs(base) < _TINY**1.3, 0.0, base) ** exponent
    return np.where(np.isfinite(value) & ~np.isnan(base + exponent), value, np.nan)


def _by_arb(op: str, *args: Array) -> Array:
    rows = np.stack(np.broadcast_arrays(*args), axis=-1)
    distinct, places = np.unique(rows.reshape(-1, len(args)), axis=0, return_inverse=True)
    values = np.array([_special(op, *row) for row in distinct[:300].tolist()] + [np.nan])
    return values[np.minimum(places, 300)].reshape(rows.shape[:-1])


def _special(op: str, *args: float) -> float:
    if not all(abs(arg) < 1e4 for arg in args):
        return np.nan
    value = numeric.approximate(t.call(op, *map(Fraction, args)))
    return np.nan if value is None else value


def _failure(op: str, is_rough: bool, left: Array, right: Array) -> Array:
    scale = np.abs(left) + np.abs(right) + (1e-2 if is_rough else 1e-3)
    gap = ((right - left) if ">" in op else (left - right)) / scale
    gap = np.abs(gap) if op == "==" else -np.abs(gap) if op == "!=" else gap
    if op in ("<", ">", "!="):
        # Two sides that both vanish are no nearer to differing, and would attract every search.
        holds, gap = gap < (-1e-2 if is_rough else -1e-9), gap + 3e-4 / scale
    else:
        holds = gap <= (1e-6 if is_rough else 1e-10)
    return np.where(holds, 0.0, np.fmin(np.abs(gap) + _FAILS, 1.2))


_APPROACH = (2**-9, 2**-10, 2**-11, 1e-5, 1e-8)
_SPREAD = (0, 1, -1, 2, 0.5, -2, -0.5, 3, 1e3, -1e3, 0.1, -0.1, 5, -5, 0.25, 1.5, -3, 30, -30, 0.75)


@cache
def _samples(count: int, variables: int) -> tuple[Array, Array]:
    """For each variable, values on the whole line, and shares from 0 to 1."""
    random = np.random.default_rng(count)
    wide = np.round(random.standard_cauchy(count) * 64) / 64
    line = np.concatenate([_SPREAD, [1e-3, -1e-3, 1e-6, -1e-6], wide])[:count]
    shares = np.linspace(0, 1, count - (1 - count % 2))
    shares = np.append(shares, 1 - 1e-8)[:count]
    order = np.array([random.permutation(count) for _ in range(variables)])
    return line[order], shares[order]


@cache
def _quadrature(count: int) -> tuple[Array, Array]:
    nodes, weights = np.polynomial.legendre.leggauss(count)
    return (nodes + 1) / 2, weights / 2


class _Binder:
    def __init__(self, term: Term, fine: bool, depth: int) -> None:
        scope, *rest = term.args
        self.op, self.names, self.depth = term.op, scope.value, depth
        self.count = ((20, 10, 4), (200, 24, 6))[fine][min(depth, 3) - 1]
        if term.op == "Integral" and (depth == 2 or "Integral" in scope.ops) and depth < 3:
            # The inner integral has to follow its body closely at every node of the outer one.
            self.count = ((6, 24), (16, 240))[fine][depth - 1]
        if term.op in COUNTED and (depth > 1 or not scope.ops.isdisjoint(RANGES)):
            self.count = min(self.count, (6, 16)[fine])  # The counts of nested series multiply.
        self.form = record_of(term).form if term.op in BINDERS else "bounded"
        self.side, self.is_checked = term.value, fine and depth == 1
        if depth > 3:
            raise Rejected(f"{term.op} is not evaluated in floating point")
        self.inner = Program(scope.args, fine=fine, depth=depth + 1)
        guards = _first_conditions(term)
        self.integers = [t.call("integer", t.var(name)) in guards for name in self.names]
        if self.form in ("bounded", "constrained"):
            rest = [_end(name, sign, guards, self.names) for name in self.names for sign in "><"]
        self.is_finite = [end.op != "oo" for end in rest]
        self.ends = Program(rest, fine=fine, depth=depth)
        self.cost = 40 + self.inner.cost * self.count // (1 if term.op in COUNTED else 4)

    def __call__(self, columns: Columns) -> Array:
        ends = self.ends(columns)
        if self.form == "derivative":
            return self._derivative(columns, *ends)
        if self.form == "point":
            return self._at(columns, [ends[0] + self._along(np.zeros(1))])[0][0]
        if self.form == "limit":
            return self._limit(columns, *ends)
        if self.form == "range":
            return (self._integral if self.op == "Integral" else self._series)(columns, *ends)
        body, *constraint = self._at(columns, self._spread(ends))
        if self.op in t.QUANTIFIERS:
            return body.max(axis=0) if self.op == "ForAll" else body.min(axis=0)
        sign = 1 if self.op in ("Sup", "Maximum") else -1
        best = np.where(constraint[0] > 0, -np.inf, sign * body).max(axis=0)
        return np.where(np.abs(best) < 90, sign * best, np.nan)  # or it may be unbounded

    def _along(self, values: Array) -> Array:
        return np.reshape(values, (-1,) + (1,) * self.depth)

    def _at(self, columns: Columns, values: Sequence[Array]) -> list[Array]:
        found = self.inner({**columns, **dict(zip(self.names, values, strict=True))})
        return [each + np.zeros_like(values[0]) for each in found]

    def _spread(self, ends: Sequence[Array]) -> list[Array]:
        values = []
        for i, row in enumerate(zip(*_samples(self.count, len(self.names)), strict=True)):
            (line, share), low, high = map(self._along, row), ends[2 * i], ends[2 * i + 1]
            if self.op not in t.QUANTIFIERS:  # A supremum may only be approached.
                line = np.where(np.abs(line) == 1e3, line * 1e5, line)
            has_low, has_high = self.is_finite[2 * i : 2 * i + 2]
            x = low + np.abs(line) if has_low else high - np.abs(line) if has_high else line
            x = low + (high - low) * share if has_low and has_high else x
            values.append(np.round(x) if self.integers[i] else x)
        return values

    def _integral(self, columns: Columns, low: Array, high: Array) -> Array:
        value = self._by_gauss(columns, low, high, self.count)
        if not self.is_checked:
            return value
        other = self._by_gauss(columns, low, high, self.count * 2 // 3 + 1)
        allowed = (0.03 if self.count > 100 else 0.002) * (np.abs(value) + 1e-2)
        return np.where(np.abs(value - other) < allowed, value, np.nan)

    def _by_gauss(self, columns: Columns, low: Array, high: Array, count: int) -> Array:
        share, weights = map(self._along, _quadrature(count))
        if all(self.is_finite):
            (body,) = self._at(columns, [low + (high - low) * share])
            return (body * weights).sum(axis=0) * (high - low)
        middle = low if self.is_finite[0] else high if self.is_finite[1] else 0.0
        total: Array = 0.0
        for sign, end, is_finite in zip((-1, 1), (low, high), self.is_finite, strict=True):
            if not is_finite:
                (body,) = self._at(columns, [middle + np.sign(end) * share / (1 - share)])
                part = (body * weights / (1 - share) ** 2).sum(axis=0) * sign * np.sign(end)
                total = total + np.where(np.abs(body[-1]) < 1e-4, part, np.nan)
        return total

    def _series(self, columns: Columns, low: Array, high: Array) -> Array:
        steps = self._along(np.arange(4.0 * self.count))
        if not self.is_finite[0]:
            raise Rejected("a sum from -oo is not evaluated in floating point")
        neutral = float(self.op == "Product")
        terms = np.where(low + steps <= high, self._at(columns, [low + steps])[0], neutral)
        total = terms.prod(axis=0) if neutral else terms.sum(axis=0)
        return np.where(np.abs(terms[-1] - neutral) * len(steps) < 0.04, total, np.nan)

    def _limit(self, columns: Columns, point: Array) -> Array:
        if not self.is_finite[0]:
            far = np.sign(point) * self._along(np.array([1e7, 1e9 + 1, 1e9]))
            return _settled(*self._at(columns, [far]))
        signs = np.array([1 if side == "+" else -1 for side in self.side])
        (body,) = self._at(columns, [point + self._along(np.outer(_APPROACH, signs))])
        coarse, middle, fine, *nearest = np.split(body, len(_APPROACH))
        # Close to a double zero every digit cancels, so the value is extrapolated from further off.
        first, second = 2 * middle - coarse, 2 * fine - middle
        smooth = _settled(np.concatenate([first, second, (4 * second - first) / 3]), 1e-3)
        return np.where(np.isnan(smooth), _settled(np.concatenate(nearest)), smooth)

    def _derivative(self, columns: Columns, order: Array, point: Array) -> Array:
        step = 1e-4
        (body,) = self._at(columns, [point + self._along(np.array([-step, 0, step]))])
        below, above = np.diff(body, axis=0) / step
        slope = np.where(order == 1, (below + above) / 2, (above - below) / step)
        return np.where((np.abs(above - below) < 1e-2) & (order <= 2), slope, np.nan)


def _settled(values: Array, spread: float = 1e-2) -> Array:
    return np.where(np.ptp(values, axis=0) < spread, values[-1], np.nan)


def _first_conditions(term: Term) -> list[Term]:
    body, *constraint = term.args[0].args
    if term.op != "ForAll":
        return t.conjuncts(body if term.op == "Exists" else t.both(*constraint))
    found = []
    while body.op == "implies":
        found += t.conjuncts(body.args[0])
        body = body.args[1]
    return found


def _end(name: str, sign: str, guards: Sequence[Term], bound: Sequence[str]) -> Term:
    """What the variable is above (">") or below, among the terms with no bound variable."""
    for guard in (g for g in guards if g.op in t.RELATIONS):
        for op, (x, end) in ((guard.op, guard.args), (FLIPPED[guard.op], guard.args[::-1])):
            if x is t.var(name) and (sign in op or op == "==") and end.free.isdisjoint(bound):
                return end
    return t.MINUS_INFINITY if sign == ">" else t.INFINITY
