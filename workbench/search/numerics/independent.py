"""Values computed by mpmath, which shares no code with the kernel's Arb."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from itertools import product
from typing import Any

from workbench.derived.traits import FAST_GROWING
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS, record_of
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.term import Term
from workbench.spellings import SPELLINGS

_LARGEST_EXPONENT = 1_000  # of a logarithm: mpmath would never finish with more
_CONSTANTS = {"pi": "pi", "E": "e", "EulerGamma": "euler", "Catalan": "catalan"}
_BUILT_INS = {"min": min, "max": max}  # mpmath leaves these to Python
Values = Mapping[str, Any]


class Evaluator:
    def __init__(self, digits: int, tick: Callable[[], None] = lambda: None) -> None:
        from mpmath import MPContext

        self.mp, self.tick = MPContext(), tick
        self.mp.dps = digits
        self.last: tuple[Values, dict[Term, Any]] = ({}, {})

    def __call__(self, term: Term, values: Values) -> Any:
        """Parts that repeat are computed once at a point."""
        if self.last[0] is not values:
            self.last = values, {}
        if term not in (known := self.last[1]):
            known[term] = self.compute(term, values)
        return known[term]

    def compute(self, term: Term, values: Values) -> Any:
        mp, op = self.mp, term.op
        if op == "num":
            return mp.mpf(term.value.numerator) / term.value.denominator
        if op in ("var", "oo"):
            return values[term.value] if op == "var" else term.value * mp.inf
        if op == "const":
            return +getattr(mp, _CONSTANTS[term.value])
        if term.kinds or not (op in BINDERS or op in FUNCTIONS or op in ("add", "mul", "pow")):
            raise ValueError(f"{op} has no numerical value")
        if op in BINDERS:
            return self.binder(term, values)
        name = SPELLINGS[op].mpmath if op in FUNCTIONS else "power"
        if name is None:
            return self(FUNCTIONS[op].written_out(*term.args), values)
        args = [self(arg, values) for arg in term.args]
        if op in ("add", "mul"):
            return reduce(lambda a, b: a + b if op == "add" else a * b, args)
        if op == "pow" and t.is_whole(term.args[1]) and abs(args[1]) < _LARGEST_EXPONENT:
            return args[0] ** int(args[1])
        size = args[1] * mp.log(abs(args[0])) if op == "pow" and args[0] else mp.zero
        if op in FAST_GROWING:
            size = args[0]
        if abs(size) > mp.mpf(10) ** _LARGEST_EXPONENT:
            if size < 0 and op not in ("pow", "exp"):
                raise OverflowError("the argument is too large")
            return mp.inf if size > 0 else mp.zero
        order = [1] * op.endswith("prime")  # of the derivative, for Airy's functions
        result = (_BUILT_INS.get(name) or getattr(mp, name))(*args, *order)
        if mp.im(result):
            raise ValueError("the value is not real")
        return mp.re(result)

    def holds(self, formula: Term, values: Values) -> bool:
        if formula.op in ("and", "or"):
            return (all if formula.op == "and" else any)(
                self.holds(a, values) for a in formula.args
            )
        if formula.op not in t.RELATIONS:
            raise ValueError(f"{formula.op} cannot be tested")
        gap, slack = self(formula.args[0] - formula.args[1], values), self.mp.eps * 1000
        return bool(("<" in formula.op or gap >= -slack) and (">" in formula.op or gap <= slack))

    def binder(self, term: Term, values: Values) -> Any:
        mp, record, (scope, *rest) = self.mp, record_of(term), term.args
        ends = [self(arg, values) for arg in rest]

        def f(*point: Any) -> Any:
            self.tick()
            return self(scope.args[0], {**values, **dict(zip(scope.value, point, strict=True))})

        if record.form == "constrained":
            return self.extremum(term, f, values)
        if record.form == "limit":
            return self.limit(f, ends[0], term.value)
        if record.form == "point":
            return f(ends[0])
        if record.form == "derivative":
            return mp.diff(f, ends[1], int(ends[0]))
        if record.form != "range":
            raise ValueError(f"{term.op} has no numerical value")
        if not record.folds:
            return self.integral(f, *ends)
        if mp.isinf(ends[1] - ends[0]):
            return (mp.nsum if record.folds == "add" else mp.nprod)(f, ends)
        if ends[1] - ends[0] > 1e5:
            raise ValueError("the sum is too long")
        terms = (f(mp.mpf(k)) for k in range(int(mp.nint(ends[0])), int(mp.nint(ends[1])) + 1))
        return mp.fsum(terms) if record.folds == "add" else mp.fprod(terms)

    def integral(self, f: Callable[..., Any], low: Any, high: Any, splits: int = 0) -> Any:
        """Tanh-sinh, halving the range around kinks."""
        mp = self.mp

        def finite(x: Any) -> Any:
            try:
                return y if mp.isfinite(y := f(x)) else 0
            except ZeroDivisionError:
                return 0

        value, error = mp.quad(finite, [low, high], error=True, maxdegree=4 if mp.dps < 30 else 7)
        if error <= mp.mpf(10) ** (-3 * mp.dps // 4) or splits > (3 if mp.dps < 30 else 64):
            return value
        ends = [end for end in (low, high) if mp.isfinite(end)]
        middle = (
            (low + high) / 2
            if len(ends) == 2
            else ends[0] + mp.sign(low + high) * (1 + abs(ends[0]))
            if ends
            else 0
        )
        return self.integral(f, low, middle, splits + 1) + self.integral(
            f, middle, high, splits + 1
        )

    def limit(self, f: Callable[..., Any], point: Any, side: str) -> Any:
        """The value very near the point, with digits to spare for cancellation."""
        mp = self.mp
        step = mp.mpf(10) ** -(2 * mp.dps if mp.dps >= 30 else 10)
        with mp.workdps(24 * mp.dps):
            return f(
                mp.sign(point) / step
                if mp.isinf(point)
                else point + (-step if side == "-" else step)
            )

    def extremum(self, term: Term, f: Callable[..., Any], values: Values) -> Any:
        """Grids at several scales, then pattern search from the best points."""
        mp, scope = self.mp, term.args[0]
        side, count = (1 if record_of(term).toward == ">=" else -1), len(scope.value)

        def height(point: tuple[Any, ...]) -> Any:
            inside = self.holds(
                scope.args[1], {**values, **dict(zip(scope.value, point, strict=True))}
            )
            return side * f(*point) if inside else -mp.inf

        steps = {1: 96, 2: 13}.get(count, 4)
        grid = [
            tuple(mp.mpf(j) * scale / steps for j in js)
            for scale in (1, 8)
            for js in product(range(-steps, steps + 1), repeat=count)
        ]
        moves = [move for move in product((-1, 0, 1), repeat=count) if any(move)]
        starts = sorted(((height(point), point) for point in grid), reverse=True)[:4]

        def climb(best: tuple[Any, Any], step: Any, finest: Any) -> tuple[Any, Any]:
            while step > finest:
                points = (
                    tuple(x + step * m for x, m in zip(best[1], move, strict=True))
                    for move in moves
                )
                nearby = [(level, q) for q in points if mp.isfinite(level := height(q))]
                if (
                    all(mp.almosteq(level, best[0], mp.eps * 2**50) for level, _ in nearby)
                    and nearby
                ):
                    break
                step /= 1 if max(nearby, default=best)[0] > best[0] else 4
                best = max([best, *nearby])
            return best

        rough = max(climb(start, mp.mpf(1) / steps, 1e-4) for start in starts)
        return side * climb(rough, mp.mpf(2) ** -12, mp.eps * 2**40)[0]


_FAILURES = (ArithmeticError, ValueError, TypeError, KeyError, IndexError)


@lru_cache(maxsize=2_000)
def estimate(term: Term) -> float | None:
    """A rough value of a constant, or None. It is often wrong for a divergent sum or integral."""
    try:
        return float(Evaluator(15)(term, {}))
    except _FAILURES:
        return None
