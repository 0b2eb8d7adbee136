"""An evaluator that shares no code with the kernel: exact on rationals, and mpmath otherwise.

It follows the notation's own definitions. Where rounding could change an answer, or conventions
differ, it raises `Unsure`, and the caller skips the point.
"""

import math
import operator
from fractions import Fraction

import mpmath

mp = mpmath.mp.clone()
mp.dps = 60
NOISE = mp.mpf(10) ** -35


class Undefined(Exception):
    pass


class Unsure(Exception):
    pass


def real(x):
    return mp.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else mp.mpf(x)


def sign(x, y=Fraction(0)):
    """The sign of x - y."""
    if isinstance(x, Fraction) and isinstance(y, Fraction | int):
        return (x > y) - (x < y)
    x, y = real(x), real(y)
    if abs(x - y) <= NOISE * max(1, abs(x), abs(y)):
        raise Unsure
    return 1 if x > y else -1


def is_integer(x):
    return x.denominator == 1 if isinstance(x, Fraction) else not sign(x, mp.nint(x))


def _floor(x):
    is_integer(x)
    return Fraction(math.floor(x) if isinstance(x, Fraction) else int(mp.floor(x)))


def _is_pole(x):
    return sign(x) <= 0 and is_integer(x)


def _need(condition, otherwise=Undefined):
    if not condition:
        raise otherwise


def _combine(operation, x, y):
    exact = isinstance(x, Fraction) and isinstance(y, Fraction)
    return operation(x, y) if exact else operation(real(x), real(y))


def _power(x, y):
    _need(abs(y) < 500, Unsure)
    if isinstance(y, Fraction) and y.denominator == 1:
        _need(y >= 0 or sign(x))
        return x ** int(y)
    if sign(x) == 0:
        _need(sign(y) > 0)
        return x
    _need(sign(x) > 0 or is_integer(y))
    return real(x) ** real(y)


def _binomial(x, k):
    if not is_integer(k):
        _need(not _is_pole(x + 1) and not _is_pole(_combine(operator.sub, x, k) + 1), Unsure)
        return mp.binomial(real(x), real(k))
    return _fold(False, [(x - j) / (j + 1) for j in range(int(k))]) if k >= 0 else Fraction(0)


def _gegenbauer(n, a, x):
    """The explicit sum, DLMF 18.5.10."""
    n, a, x = int(n), real(a), real(x)
    return mp.fsum(
        (-1) ** j * mp.rf(a, n - j) * (2 * x) ** (n - 2 * j) / mp.fac(j) / mp.fac(n - 2 * j)
        for j in range(n // 2 + 1)
    )


def _is_natural(n, *_):
    return is_integer(n) and sign(n) >= 0


_EXACT = {
    "pow": _power,
    "binomial": _binomial,
    "Abs": abs,
    "sign": lambda x: Fraction(sign(x)),
    "floor": _floor,
    "ceiling": lambda x: -_floor(-x),
    "Min": lambda x, y: _combine(min, x, y),
    "Max": lambda x, y: _combine(max, x, y),
}
_NAMED = {
    "LambertW": mp.lambertw,
    "Ei": mp.ei,
    "Si": mp.si,
    "chebyshevt": lambda n, x: mp.re(mp.cos(n * mp.acos(x))),
    "legendre": lambda n, x: _gegenbauer(n, 0.5, x),
    "gegenbauer": _gegenbauer,
    "polygamma": lambda m, x: mp.psi(int(m), x),
}
_DOMAINS = {
    "log": lambda x: sign(x) > 0,
    "tan": lambda x: sign(mp.cos(real(x))),
    "sec": lambda x: sign(mp.cos(real(x))),
    "cot": lambda x: sign(x) and sign(mp.sin(real(x))),
    "csc": lambda x: sign(x) and sign(mp.sin(real(x))),
    "Ei": sign,
    "asin": lambda x: sign(abs(x), 1) <= 0,
    "acos": lambda x: sign(abs(x), 1) <= 0,
    "acosh": lambda x: sign(x, 1) >= 0,
    "atanh": lambda x: sign(abs(x), 1) < 0,
    "gamma": lambda x: not _is_pole(x),
    "digamma": lambda x: not _is_pole(x),
    "factorial": lambda x: not _is_pole(x + 1),
    "harmonic": lambda x: not _is_pole(x + 1),
    "zeta": lambda x: sign(x, 1),
    "polylog": lambda s, x: sign(x, 1) <= 0 or sign(s, 1) <= 0,
    "LambertW": lambda x: sign(x, -1 / mp.e) >= 0,
}
_AGREED = {
    "polylog": lambda s, x: sign(x, 1) < 0 or sign(s, 1) > 0,
    "loggamma": lambda x: sign(x) > 0,
    "polygamma": lambda m, x: _is_natural(m) and not _is_pole(x),
    "beta": lambda x, y: not any(map(_is_pole, (x, y, _combine(operator.add, x, y)))),
    "besselj": lambda v, x: sign(x) > 0 or is_integer(v) or (sign(x) == 0 and sign(v) >= 0),
    **dict.fromkeys(("legendre", "chebyshevt", "gegenbauer"), _is_natural),
}
_SLOW = {
    *_AGREED,
    "binomial",
    "zeta",
    "gamma",
    "rgamma",
    "factorial",
    "exp",
    "sinh",
    "cosh",
    "erfc",
    "Ei",
}
_CONSTANTS = {"pi": mp.pi, "E": mp.e, "EulerGamma": mp.euler, "Catalan": mp.catalan}
_RELATIONS = {"<": [-1], "<=": [-1, 0], "==": [0], "!=": [-1, 1], ">=": [0, 1], ">": [1]}


def value(term, point):
    """A term's value, at a point that maps names to fractions or mpmath numbers."""
    op = term.op
    if op in ("num", "var", "const"):
        return term.value if op == "num" else +(point if op == "var" else _CONSTANTS)[term.value]
    if op in ("Sum", "Product", "Subs"):
        return _bound(term, point)
    _need(not any(arg.op == "lambda" for arg in term.args) and op != "apply", Unsure)
    args = [value(arg, point) for arg in term.args]
    if op in ("add", "mul"):
        return _fold(op == "add", args)
    _need(op not in _SLOW or all(abs(arg) < 300 for arg in args), Unsure)
    _need(op not in _DOMAINS or _DOMAINS[op](*args))
    _need(op not in _AGREED or _AGREED[op](*args), Unsure)
    if op in _EXACT:
        return _moderate(_EXACT[op](*args))
    return _moderate(mp.re((_NAMED.get(op) or getattr(mp, op))(*map(real, args))))


def _moderate(x):
    """Large values would drown small ones in a later sum."""
    _need(abs(x) < 10**15, Unsure)
    return x


def _fold(is_sum, parts):
    total = Fraction(not is_sum)
    for part in parts:
        total = _combine(operator.add if is_sum else operator.mul, total, part)
    return _moderate(total)


def _bound(term, point):
    scope, *ends = term.args
    _need(all(end.op != "oo" for end in ends), Unsure)
    ends = [value(end, point) for end in ends]
    if term.op != "Subs":
        _need(all(map(is_integer, ends)) and ends[1] - ends[0] < 300, Unsure)
        ends = map(Fraction, range(int(ends[0]), int(ends[1]) + 1))
    parts = [value(scope.args[0], point | {scope.value[0]: end}) for end in ends]
    return _fold(term.op == "Sum", parts)


def truth(formula, point):
    """Whether a formula holds. Each part of a connective guards the next."""
    op, args = formula.op, formula.args
    if op in ("and", "or"):
        return (all if op == "and" else any)(truth(arg, point) for arg in args)
    if op == "implies":
        return not truth(args[0], point) or truth(args[1], point)
    if op == "not":
        return not truth(args[0], point)
    values = [value(arg, point) for arg in args]
    if op in ("integer", "defined"):
        return op == "defined" or is_integer(*values)
    return sign(*values) in _RELATIONS[op]


def fails(goal, point):
    """Whether the point plainly meets the hypotheses, and the formula is false or undefined."""
    try:
        if not all(truth(hypothesis, point) for hypothesis in goal.hypotheses):
            return False
    except (Undefined, Unsure):
        return False
    try:
        return not truth(goal.formula, point)
    except (Undefined, Unsure) as reason:
        return isinstance(reason, Undefined)


def inside(x, low, high):
    """Whether x lies between two exact Arb numbers, give or take the oracle's own rounding."""
    x, (low, high) = real(x), (_from_arb(end) for end in (low, high))
    return low - NOISE * max(1, abs(x)) <= x <= high + NOISE * max(1, abs(x))


def _from_arb(end):
    if not end.is_finite():
        return mp.inf if end > 0 else -mp.inf if end < 0 else mp.nan
    return mp.ldexp(*map(int, end.man_exp()))


def close(x, y, digits=25):
    x, y = real(x), real(y)
    return abs(x - y) <= mp.mpf(10) ** -digits * max(1, abs(x), abs(y))
