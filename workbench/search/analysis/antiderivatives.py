"""Candidates for an antiderivative: by undetermined coefficients, by parts, by substitution."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import gcd

from workbench.derived.traits import INVERSES, PRIMITIVES
from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.binders import BINDERS, between
from workbench.kernel.calculus import derivative
from workbench.kernel.context import linear
from workbench.kernel.errors import Rejected
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.goal import Goal
from workbench.kernel.rational import Ratio
from workbench.kernel.term import HALF, ONE, PI, ZERO, Term, call, rel
from workbench.search import algebra
from workbench.search.analysis import sinusoids
from workbench.search.analysis.linear_combinations import (
    combination,
    constant_in,
    is_rational_in,
    line_in,
    parts_with,
    polynomial_factors,
    terms_in,
    weighted,
)
from workbench.search.families import FROM_GAMMA, PIECEWISE
from workbench.search.numerics import sampling

Pair = tuple[Term, Term]  # an integrand and its antiderivative
DEPTH = 3
_LARGEST = 600
_HIGH_POWER, _HIGH_SPEED = 60, 6
_PRIMITIVES = (PRIMITIVES - FROM_GAMMA) | {"LambertW"}
_KNOWN_BY_SLOPE = PRIMITIVES - FROM_GAMMA - {"log", "atan", "asin", "erfc"}  # these have methods


def _log(goal: Goal, u: Term) -> Term:
    sign = sampling.steady_sign(goal, u)
    return call("log", sign * u if sign else call("Abs", u))


def _root(goal: Goal, square: Term) -> Term:
    return algebra.tidy(goal, square**HALF)


def _fitted(goal: Goal, f: Term, x: Term, pairs: list[Pair]) -> Term | None:
    weights = combination(goal, f, [slope for slope, _ in pairs], x)
    return weighted(weights, (primitive for _, primitive in pairs)) if weights else None


def _of_quadratic(goal: Goal, q: Term, c: list[Term], x: Term) -> list[Pair]:
    """The integral of 1/q."""
    gap, slope = algebra.tidy(goal, 4 * c[0] * c[2] - c[1] ** 2), 2 * c[2] * x + c[1]
    if not (sign := sampling.steady_sign(goal, gap)):
        return []
    root = _root(goal, sign * gap)
    if sign > 0:
        return [(1 / q, 2 * call("atan", algebra.tidy(goal, slope / root)) / root)]
    return [(1 / q, _log(goal, (slope - root) / (slope + root)) / root)]


def real_quadratics(goal: Goal, c: list[Term], x: Term) -> list[Term]:
    """The real factors of a polynomial in x^2 of degree four."""
    if len(c) != 5 or c[1] is not ZERO or c[3] is not ZERO:
        return []
    p, q = c[2] / c[4], c[0] / c[4]
    if sampling.steady_sign(goal, p**2 - 4 * q) > 0:
        return [x**2 + (p + side * _root(goal, p**2 - 4 * q)) / 2 for side in (1, -1)]
    middle = _root(goal, 2 * q**HALF - p)
    return [x**2 + side * middle * x + _root(goal, q) for side in (1, -1)]


def _rational(goal: Goal, f: Term, x: Term) -> Term | None:
    factors = polynomial_factors(goal, f, x)
    degree = sum(count * (len(c) - 1) for _, count, c in factors)
    pairs = [(x**j if j else ONE, x ** (j + 1) / (j + 1)) for j in range(degree + 1)]
    for p, count, c in (factor for factor in factors if factor[1] < 0):
        for part in (x**i / p**j for j in range(1, -count) for i in range(len(c) - 1)):
            pairs.append((derivative(part, x.value), part))
        for q in (p, *real_quadratics(goal, c, x)):
            pairs.append((derivative(q, x.value) / q, _log(goal, q)))
            if (own := algebra.polynomial_in(goal, q, x)) and len(own) == 3:
                pairs += _of_quadratic(goal, q, own, x)
    return _fitted(goal, f, x, pairs)


def _special(goal: Goal, f: Term, x: Term) -> Iterator[Pair]:
    """Integrals that are no rational multiple of their integrand: Gaussians, and 1/sqrt(q)."""
    if "exp" in f.ops or "pow" in f.ops:
        core = f / algebra.product(1, ((p, n) for p, n, _ in polynomial_factors(goal, f, x)))
        line = line_in(goal, derivative(core, x.value) / core, x)
        if line and sampling.steady_sign(goal, line[1]) < 0:
            width, centre = _root(goal, -line[1] / 2), algebra.tidy(goal, -line[0] / line[1])
            core = algebra.tidy(goal, core)
            height = algebra.tidy(goal, algebra.at(core, x, centre) * PI**HALF / (2 * width))
            yield core, -height * call("erfc", width * (x - centre))
    q = t.mul(*(root.args[0] for root in parts_with(f, x, "pow") if root.args[1] is HALF))
    if (c := algebra.polynomial_in(goal, q, x)) and len(c) == 3:
        sign, slope = sampling.steady_sign(goal, c[2]), 2 * c[2] * x + c[1]
        for _, count, pole in polynomial_factors(goal, f, x):
            yield from _over_a_pole(goal, q, c, pole, x) if count < 0 else ()
        if sign > 0:
            inner = 2 * _root(goal, c[2] * q) + slope
            yield q**-HALF, _log(goal, inner) / _root(goal, c[2])
        elif sign < 0:
            inner = algebra.tidy(goal, -slope / (c[1] ** 2 - 4 * c[0] * c[2]) ** HALF)
            yield q**-HALF, call("asin", inner) / _root(goal, -c[2])


def _over_a_pole(goal: Goal, q: Term, c: list[Term], pole: list[Term], x: Term) -> Iterator[Pair]:
    """The integral of 1/(p*sqrt(q)), where q is quadratic and p has the coefficients `pole`."""
    if len(pole) == 2:
        place = algebra.tidy(goal, -pole[0] / pole[1])
        height = algebra.tidy(goal, algebra.at(q, x, place))
        inner = 2 * height + (2 * c[2] * place + c[1]) * (x - place)
        if sign := sampling.steady_sign(goal, height):
            root = _root(goal, sign * height)
            found = call("atan", inner / (2 * root * q**HALF))
            if sign > 0:
                found = -_log(goal, (inner + 2 * root * q**HALF) / (x - place))
            yield q**-HALF / (x - place), found / root
    elif len(pole) == 3 and pole[1] is ZERO is c[1]:
        u, shift = goal.fresh("u", q), pole[0] / pole[2]
        own = [algebra.tidy(goal, part) for part in (shift, ZERO, c[0] - c[2] * shift)]
        for _, found in _of_quadratic(goal, own[0] + own[2] * u**2, own, u):
            yield q**-HALF / (x**2 + shift), algebra.at(found, u, x / q**HALF)


def _hyperexponential(goal: Goal, f: Term, x: Term) -> Term | None:
    """Where f'/f is rational, look for a rational multiple of f."""
    growth = algebra.tidy(goal, derivative(f, x.value) / f)
    if growth is ZERO:
        return f * x
    if not is_rational_in(growth, x):
        return None
    zeros = [factor for factor in polynomial_factors(goal, f, x) if factor[1] > 0]
    top = algebra.product(1, ((p, count) for p, count, _ in zeros))
    poles = [factor for factor in polynomial_factors(goal, growth, x) if factor[1] < 0]
    degree = sum(abs(count) * (len(c) - 1) for _, count, c in (*zeros, *poles))
    ratios = [x**j / top if j else 1 / top for j in range(degree + 2)]
    basis = [derivative(y, x.value) + growth * y for y in ratios]
    special = list(_special(goal, f, x))
    if not (weights := combination(goal, ONE, [*basis, *(g / f for g, _ in special)], x)):
        return None
    rest = weighted(weights[len(basis) :], (primitive for _, primitive in special))
    return algebra.factored(goal, f * weighted(weights, ratios)) + rest


def _of_sinusoid(goal: Goal, sinusoid: sinusoids.Sinusoid, x: Term, depth: int) -> Term | None:
    """A polynomial times an exponential times a sinusoid of constant speed, by parts."""
    if sinusoid.angle is ZERO:
        return find(goal, sinusoid.size, x, depth)
    zeros = polynomial_factors(goal, sinusoid.size, x)
    polynomial = algebra.product(1, ((p, count) for p, count, _ in zeros if count > 0))
    damping = algebra.tidy(goal, sinusoid.size / polynomial)
    a = constant_in(goal, derivative(damping, x.value) / damping, x)
    b = constant_in(goal, derivative(sinusoid.angle, x.value), x)
    if a is None or b is None:
        return None
    cos, sin = (ONE, ZERO) if sinusoid.op == "cos" else (ZERO, ONE)
    found = ZERO
    while polynomial is not ZERO:
        cos, sin = (
            algebra.factored(goal, weight / (a**2 + b**2))
            for weight in (a * cos - b * sin, b * cos + a * sin)
        )
        found += polynomial * weighted(
            (cos, sin), (call(op, sinusoid.angle) for op in ("cos", "sin"))
        )
        polynomial = algebra.tidy(goal, -derivative(polynomial, x.value))
    return damping * found


def _sum_of(parts: Iterator[Term | None]) -> Term | None:
    total = ZERO
    for part in parts:
        if part is None:
            return None
        total += part
    return total


def _by_waves(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    parts = sinusoids.linearised(goal, f, x) if parts_with(f, x, *sinusoids.OPS) else []
    return _sum_of(_of_sinusoid(goal, sinusoid, x, depth) for sinusoid in parts) if parts else None


def _by_form(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    f = algebra.tidy(goal, f)
    if (polynomial := algebra.polynomial_in(goal, f, x)) is not None:
        return weighted(polynomial, (x**j / j for j in range(1, len(polynomial) + 1)))
    if is_rational_in(f, x):
        return _rational(goal, f, x)
    return None if parts_with(f, x, *sinusoids.OPS, *_PRIMITIVES) else _hyperexponential(goal, f, x)


def _by_power(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    """u' times a power of u, or times its exponential."""
    for node in reversed(parts_with(f, x, "pow", "exp", "tan", "tanh")):
        if node.op in ("tan", "tanh"):
            node = 1 / call("cos" if node.op == "tan" else "cosh", *node.args)
        u, exponent = node.args[0], node.args[-1]
        if node.op == "pow" and x.value in exponent.free:
            continue
        if weight := constant_in(goal, f / (node * derivative(u, x.value)), x):
            if node.op == "exp" or exponent is t.num(-1):
                return weight * (node if node.op == "exp" else _log(goal, u))
            return weight * u ** (exponent + 1) / (exponent + 1)
    return None


def _by_root(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    """The root of a sinusoid plus a constant, such as sqrt(1 + cos(x))."""
    for root in (n for n in parts_with(f, x, "pow") if n.args[1].op == "num"):
        for sinusoid in (
            parts_with(root, x, *sinusoids.OPS)[:1] if root.args[1].value.denominator == 2 else ()
        ):
            u, (cos, sin) = root.args[0], (call(op, *sinusoid.args) for op in ("cos", "sin"))
            found = [g * u**-HALF for g in (ONE, cos, sin, cos * sin, cos**2, sin * cos**2, cos**3)]
            return _fitted(goal, f, x, [(derivative(g, x.value), g) for g in found])
    return None


def _of_polygamma(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    for node in parts_with(f, x, "digamma", "polygamma"):
        u, order = node.args[-1], node.args[0] if node.op == "polygamma" else ZERO
        found = call("loggamma", u) if order is ZERO else call("polygamma", order - 1, u)
        return _fitted(goal, f, x, [(derivative(found, x.value), found), (ONE, x)])
    return None


def _by_slope(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    """A function that is known only by its slope, such as Si, at an argument that occurs in f."""
    calls = [n for n in parts_with(f, x) if n.op in FUNCTIONS]
    if not calls:
        return None
    inner = dict.fromkeys(u for n in calls for u in (n.args[-1], n)[: 1 + (n.op == "log")])
    # The argument may be shifted, so that it vanishes at a pole: exp(-x)/(1 + x).
    poles = [c for _, count, c in polynomial_factors(goal, f, x) if count < 0 and len(c) == 2]
    lines = [u for u in inner if line_in(goal, u, x)]
    shifted = [u - algebra.at(u, x, -c[0] / c[1]) for u in lines for c in poles]
    arguments = [*inner][:3] + [algebra.tidy(goal, u) for u in shifted[:2]]
    for name, u in product(sorted(_KNOWN_BY_SLOPE), dict.fromkeys(arguments)):
        found = call(name, u)
        slope = derivative(found, x.value)
        if weight := constant_in(goal, f / slope, x):
            return weight * found
    return None


def _of_biquadratic(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    """For x > 0, (x^2 + c)/(x^4 + p*x^2 + c^2) has one form, wherever the poles are."""
    if f.free == x.free or not is_rational_in(f, x) or goal.context.signs(x) != {1}:
        return None
    for _, count, c in polynomial_factors(goal, f, x):
        if count == -1 and len(c) == 5 and c[1] is ZERO is c[3]:
            centre = _root(goal, c[0] / c[4])
            found = call("atan", (x - centre / x) / _root(goal, c[2] / c[4] + 2 * centre))
            return _fitted(goal, f, x, [(derivative(found, x.value), found)])
    return None


def _by_logarithms(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    """The logarithms of x and of the divisors, where those have powers that are not whole."""
    divisors = [p for p, count in algebra.factors(goal.context, f)[1] if count < 0]
    if parts_with(f, x, *FUNCTIONS) or all(is_rational_in(p, x) for p in divisors):
        return None
    bases = dict.fromkeys((x, *(p for p in divisors if x.value in p.free)))
    return _fitted(goal, f, x, [(derivative(p, x.value) / p, _log(goal, p)) for p in bases])


def by_dilogarithms(goal: Goal, f: Term, x: Term) -> Term | None:
    """Logarithms of linear terms, over linear terms."""
    logs = [n for n in parts_with(algebra.tidy(goal, f), x) if n.op in FUNCTIONS]
    if not logs or any(n.op != "log" or not line_in(goal, n.args[0], x) for n in logs):
        return None
    poles = [(p, c) for p, count, c in polynomial_factors(goal, f, x) if count < 0 and len(c) == 2]
    found = []
    for log, (pole, c) in product(logs, poles):
        (u,), (a, b) = log.args, line_in(goal, log.args[0], x) or (ZERO, ONE)
        height = algebra.tidy(goal, algebra.at(u, x, -c[0] / c[1]))
        if sign := sampling.steady_sign(goal, height):
            z = 1 - u / height if sign > 0 else 1 - pole / algebra.at(pole, x, -a / b)
            found.append(call("polylog", 2, algebra.tidy(goal, z)))
            found += [log * _log(goal, pole)] * (sign < 0)
    found += [*(log**2 for log in logs), *(_log(goal, pole) for pole, _ in poles)] if found else ()
    return _fitted(goal, f, x, [(derivative(g, x.value), g) for g in found]) if found else None


def _of_gaussian_pair(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    """exp(-p*x^2 - q/x^2), whose exponent is a square up to a constant, in two ways."""
    for node in parts_with(f, x, "exp")[:1]:
        exponent = t.add(*(n.args[0] for n in parts_with(f, x, node.op)))
        c = algebra.polynomial_in(goal, -exponent * x**2, x) or []
        if len(c) == 5 and all(sampling.steady_sign(goal, end) > 0 for end in (c[0], c[4])):
            bases = (_root(goal, c[4]) * x + side * _root(goal, c[0]) / x for side in (1, -1))
            found = [call("erfc", u) for u in bases]
            return _fitted(goal, f, x, [(derivative(g, x.value), g) for g in found])
    return None


def _as_product(goal: Goal, total: Term) -> Term:
    """The sum or difference of two sines, or of two cosines, as a product."""
    weights = linear(total)
    if len(weights) != 2 or {part.op for part in weights} not in ({"sin"}, {"cos"}):
        return total
    (first, a), (second, b) = weights.items()
    mean, gap = (algebra.tidy(goal, (first.args[0] + s * second.args[0]) / 2) for s in (1, -1))
    if a == b:
        return 2 * a * call(first.op, mean) * call("cos", gap)
    turned = call("cos", mean) if first.op == "sin" else -call("sin", mean)
    return 2 * a * turned * call("sin", gap) if a == -b else total


def _of_fast_waves(goal: Goal, f: Term, x: Term) -> Term | None:
    """A quotient of sums of two sinusoids may lose a factor, and leave a single angle."""
    speeds = (linear(node.args[0]).get(x, 0) for node in parts_with(f, x, *sinusoids.OPS))
    if all(-_HIGH_SPEED < speed < _HIGH_SPEED for speed in speeds) or not sinusoids.is_periodic(
        f, x
    ):
        return None
    for total in parts_with(f, x, "add"):
        f = t.replace(f, total, _as_product(goal, total))
    u = goal.fresh("u", f)
    for angle in dict.fromkeys(node.args[0] for node in parts_with(f, x, *sinusoids.OPS)):
        g = f / derivative(angle, x.value)
        for op in sinusoids.OPS:
            g = t.replace(g, call(op, angle), call(op, u))
        if angle is not x and (in_u := constant_in(goal, g, x)):
            found = find(goal.forget([x.value]), in_u, u)
            return found and algebra.at(found, u, angle)
    return None


def as_written(goal: Goal, f: Term, x: Term) -> Term | None:
    """For terms whose normal form is too large to search."""
    return _of_high_power(goal, f, x) or _of_fast_waves(goal, f, x)


def _of_high_power(goal: Goal, f: Term, x: Term) -> Term | None:
    for power in algebra.multiplicands(f):
        if power.op == "pow" and t.is_whole(power.args[1]) and power.args[1].value > _HIGH_POWER:
            u, count = power.args
            rest = t.mul(*(g for g in algebra.multiplicands(f) if g is not power))
            if (line := line_in(goal, u, x)) and line[1].op == "num" and line[1] is not ZERO:
                c = algebra.polynomial_in(goal, algebra.at(rest, x, (x - line[0]) / line[1]), x)
                degrees = (count + j + 1 for j in range(len(c or ())))
                return weighted(c, (u**n / (n * line[1]) for n in degrees)) if c else None
    return None


def _by_terms(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    for parts in (algebra.addends(f), terms_in(goal, f, x, rational=True)):
        if 1 < len(parts) < 60 and (found := _sum_of(find(goal, g, x, depth - 1) for g in parts)):
            return found
    return None


def _by_parts(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    """Lower the highest power of a logarithm or an inverse function."""
    form, height = normal_form(goal.context, f), _height(goal, f, x)
    for atom in _primitives(form, x):
        parts = algebra.coefficients(form, atom)
        if not parts or not 1 < len(parts) <= 12:
            continue
        count, top = len(parts) - 1, parts[-1].term()
        if weight := constant_in(goal, top / derivative(atom, x.value), x):
            step = weight * atom ** (count + 1) / (count + 1)
        elif primitive := find(goal, top, x, depth - 1):
            line = algebra.coefficients(normal_form(goal.context, primitive), atom) or []
            if not 0 < len(line) <= 2 or any(x.value in c.term().free for c in line[1:]):
                continue
            step = primitive - t.add(*(c.term() * atom * count / (count + 1) for c in line[1:]))
            step *= atom**count
        else:
            continue
        rest = algebra.tidy(goal, f - derivative(step, x.value))
        is_free = count > 1 and atom in t.subterms(rest) and _height(goal, rest, x) < height
        found = find(goal, rest, x, depth - (not is_free))
        return found and step + found
    return None


def _height(goal: Goal, f: Term, x: Term) -> int:
    """The degrees in all logarithms and inverse functions: lowering one may raise another."""
    form = normal_form(goal.context, f)
    degrees = form.top.degrees()
    return sum(int(degrees[form.ring.places[atom]]) for atom in _primitives(form, x))


def _primitives(form: Ratio, x: Term) -> list[Term]:
    return [a for a in algebra.atoms(form) if a.op in _PRIMITIVES and x.value in a.free]


def _changes(goal: Goal, f: Term, x: Term, u: Term) -> Iterator[tuple[Term, Term, Term]]:
    """(u as a term in x, x as a term in u, what is known of u)."""
    positive, unit = rel(u, ">", 0), between(-ONE, u, ONE)
    for node in parts_with(f, x, "exp", "pow", "log", "atan", "asin"):
        base, exponent = node.args[0], node.args[-1]
        if node.op == "exp" or (node.op == "pow" and x.value not in base.free):
            if rate := constant_in(goal, derivative(node, x.value) / node, x):
                yield call("exp", rate * x), call("log", u) / rate, positive
        elif line := line_in(goal, base, x):
            if inverse := INVERSES.get(node.op):
                known = t.TRUE if node.op == "log" else between(-PI / 2, u, PI / 2)
                yield node, (call(inverse, u) - line[0]) / line[1], known
            elif exponent.op == "num" and (degree := exponent.value.denominator) > 1:
                yield base ** Fraction(1, degree), (u**degree - line[0]) / line[1], positive
        elif node.op == "pow" and exponent is HALF:
            # A root of a + b*x^2, times an odd function.
            if (c := algebra.polynomial_in(goal, base, x)) and len(c) == 3 and c[1] is ZERO:
                yield node, ((u**2 - c[0]) / c[2]) ** HALF, positive
    for node in parts_with(f, x, *sinusoids.OPS)[:1] if sinusoids.is_periodic(f, x) else ():
        if (line := line_in(goal, node.args[0], x)) and line[0] is ZERO:
            angle, speed = node.args[0], line[1]
            yield call("sin", angle), call("asin", u) / speed, unit
            yield call("cos", angle), call("acos", u) / speed, unit
            yield call("tan", angle), call("atan", u) / speed, t.TRUE
            yield call("tan", angle / 2), 2 * call("atan", u) / speed, t.TRUE
    powers = [int(n.args[1].value) for n in parts_with(f, x, "pow") if _is_whole_power_of(n, x)]
    for degree in dict.fromkeys((2, gcd(*(p for p in powers if p > 2)), max(powers, default=0))):
        if degree > 1 and powers:
            yield x**degree, u ** Fraction(1, degree), positive


def _is_whole_power_of(node: Term, x: Term) -> bool:
    return node.args[0] is x and t.is_whole(node.args[1])


def _difficulty(f: Term, x: Term) -> int:
    """How many different functions and roots of x a term has."""
    powers = (n for n in parts_with(f, x, "pow") if not t.is_whole(n.args[1]))
    waving = {n.args[0] for n in parts_with(f, x, *sinusoids.OPS)}
    others = [n for n in parts_with(f, x) if n.op in FUNCTIONS and n.op not in sinusoids.OPS]
    return len([*powers, *waving, *others])


def _by_substitution(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    u, tidy, outer = goal.fresh("u", f, x), algebra.tidy(goal, f), goal.forget([x.value])
    before = _difficulty(tidy, x)
    for new, old, known in _changes(goal, tidy, x, u) if depth > 1 and before <= 3 else ():
        inner = outer.assume(known)
        g = algebra.tidy(inner, algebra.at(tidy, x, old) * derivative(old, u.value))
        # A change that gains nothing at once is allowed only as the first.
        level = depth == DEPTH and new.op not in sinusoids.OPS and new.op != "tan"
        if _difficulty(g, u) < before + level and (found := find(inner, g, u, depth - 1)):
            return algebra.at(found, u, new)
    for node in reversed(parts_with(f, x)[1:-1]) if f.size < 60 else ():
        g = t.replace(f, node, u) / derivative(node, x.value)
        sign = sampling.steady_sign(goal, node)
        inner = outer.assume(rel(sign * u, ">", 0)) if sign else outer
        in_u = constant_in(goal.assume(*inner.hypotheses), g, x)
        if in_u and (found := find(inner, in_u, u, min(depth - 1, 1))):
            return algebra.at(found, u, node)
    return None


_METHODS: tuple[Callable[[Goal, Term, Term, int], Term | None], ...] = (
    _by_power, _by_waves, _of_biquadratic, _by_form, _by_parts,
    _by_root, _of_polygamma, _by_slope,
    _by_logarithms, _of_gaussian_pair, _by_terms, _by_substitution,
)  # fmt: skip


def lowered(goal: Goal, f: Term, x: Term) -> Pair:
    """(F, rest) with f = F' + rest, lowering the order of declared functions as far as it goes."""

    def height(atom: Term) -> Fraction:
        pieces = normal_form(goal.context, atom.args[0]).pieces()
        return sum((weight for weight, piece in pieces if piece.rational()), Fraction(0))

    total = ZERO
    for _ in range(200):
        form = normal_form(goal.context, f)
        atoms = [a for a in algebra.atoms(form) if a.op == "apply" and x.value in a.free]
        top = max(atoms, key=height, default=None)
        if top is None or top.args[0] is ZERO or (len(atoms) == 1 and top.args[0].free):
            return total, form.term()
        if len(parts := algebra.coefficients(form, top) or []) != 2:
            return total, form.term()
        order, inner = top.args
        weight = algebra.factored(goal, parts[1].term() / derivative(inner, x.value))
        step = weight * Term("apply", (order - 1, inner), top.value)
        total, f = total + step, form.term() - derivative(step, x.value)
    return total, f


def find(goal: Goal, f: Term, x: Term, depth: int = DEPTH) -> Term | None:
    """An antiderivative. `depth` limits how many steps by parts or by substitution it may take."""
    return _find(goal.with_formula(t.TRUE), f, x, depth)


@lru_cache(maxsize=5_000)
def _find(goal: Goal, f: Term, x: Term, depth: int) -> Term | None:
    if x.value not in f.free:
        return f * x
    if parts_with(f, x, *BINDERS, *PIECEWISE):
        return None
    if parts_with(f, x, "apply"):
        found, rest = lowered(goal, f, x)
        remainder = None if parts_with(rest, x, "apply") else find(goal, rest, x, depth)
        return remainder and found + remainder
    for method in _METHODS if depth > 0 and f.size < _LARGEST else _METHODS[:4]:
        with suppress(Rejected):
            if primitive := method(goal, f, x, depth):
                return primitive
    return None
