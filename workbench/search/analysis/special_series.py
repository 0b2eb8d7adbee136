"""Series whose values are higher special functions, and power series in the values of zeta."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.term import HALF, INFINITY, ONE, ZERO, Term, call, rel
from workbench.search import algebra
from workbench.search.analysis.antidifferences import step
from workbench.search.analysis.evaluation import Attempts
from workbench.search.analysis.hypergeometric import ratio_of, telescoper
from workbench.search.analysis.known_series import reduced, split_ratio, square_root, started_at
from workbench.search.analysis.linear_combinations import (
    constant_in,
    line_in,
    parts_with,
    polynomial_factors,
)
from workbench.search.analysis.ranges import Range
from workbench.search.numerics import sampling
from workbench.search.theorems.library import Instance

_HIGHEST_POLE = 6
# By the step between zeta's arguments, and the first of them.
_OF_ZETA = {
    (1, 2): ("digamma series", "loggamma series"),
    (2, 2): ("odd digamma series", "even loggamma series"),
    (2, 3): ("even digamma series",),
}


def _parameters(site: Range, offsets: list[tuple[Term, int]]) -> tuple[list[Term], list[Term]]:
    """Above and below, besides the 1 of k!. A pair that is a rational factor may be left out."""
    above, below = ([a for a, n in offsets for _ in range(side * n)] for side in (1, -1))
    if ONE in below:
        below.remove(ONE)
    else:
        above.append(ONE)
    if len(above) == 1 and not below:  # The binomial series is a case of 2F1.
        return [*above, ONE], [ONE]
    gaps = ((algebra.tidy(site.goal, a - b), a, b) for a, b in product(above, below))
    for _, a, b in sorted((g for g in gaps if t.is_whole(g[0])), key=lambda g: -g[0].value):
        if len(below) > 1 and a in above and b in below:
            above.remove(a)
            below.remove(b)
    return above, below


def _hypergeometric(
    site: Range, x: Term, offsets: list[tuple[Term, int]]
) -> Iterator[list[Instance]]:
    poles = (-count for _, count, _ in polynomial_factors(site.within, site.body, site.x))
    if 2 <= (order := max(poles, default=0)) <= _HIGHEST_POLE:
        orders = map(t.num, range(1, order + 1))
        yield [("polylogarithm series", {"s": s, "x": x}) for s in orders]
    above, below = _parameters(site, offsets)
    if len(below) == 1 and 1 <= len(above) <= 2:
        # The series and its derivative, of which every contiguous one is a combination.
        shifted = ([p + j for p in (*above, *below)] for j in (0, 1))
        name = f"hyp{len(above)}f1 series"
        yield [(name, {"x": x, **dict(zip("abc", ps, strict=False))}) for ps in shifted]
    elif len(below) == 1 and not above and sampling.steady_sign(site.goal, x) > 0:
        root = 2 * square_root(site.goal, x)
        if root.free and site.goal.context.sign(root) is None:
            site.chain.prover.wanted_cases.append(root)
        yield [("besseli series", {"x": root, "a": below[0] + j}) for j in (-1, 0)]


def by_hypergeometric_series(site: Range) -> Attempts:
    if site.high is not INFINITY or not (ratio := ratio_of(site.within, site.body, site.x)):
        return
    x, offsets, _ = split_ratio(site, ratio)
    for instances in _hypergeometric(site, x, offsets):
        if site.low is not ZERO:
            yield site.chain.then(rules.reindex(site.bound, site.low, direction=1))
            return
        yield reduced(site, instances)


def by_hurwitz_series(site: Range) -> Attempts:
    goal, k = site.within, site.x
    powers = [n for n in parts_with(site.body, k, "pow") if k.value not in n.args[1].free]
    powers = [n for n in powers if not t.is_whole(n.args[1])]
    if site.high is INFINITY and len(powers) == 1 and (line := line_in(goal, powers[0].args[0], k)):
        if site.low is not ZERO:
            yield site.chain.then(rules.reindex(site.bound, site.low, direction=1))
            return
        a, s = algebra.tidy(goal, line[0] / line[1]), powers[0].args[1]
        yield from (site.fitted([("hurwitz series", {"s": u, "a": a})]) for u in (s, -s))


def by_other_polynomials(site: Range) -> Attempts:
    """A generating function is known for Gegenbauer's polynomials, or is elementary."""
    nodes = parts_with(site.body, site.x, "legendre", "chebyshevt")
    if site.high is not INFINITY or len(nodes) != 1 or site.x.value in nodes[0].args[1].free:
        return
    (n, x), holds = nodes[0].args, site.goal.context.holds
    if nodes[0].op == "legendre":
        form = call("gegenbauer", n, HALF, x)
    elif holds(rel(x**2, "<=", 1)) and not holds(rel(x**2, ">=", 1)):
        form = call("cos", n * call("acos", x))
    elif any(site.goal.context.sees(rel(side * x, ">=", 1)) for side in (1, -1)):
        form = t.add(*((x + side * (x**2 - 1) ** HALF) ** n for side in (1, -1))) / 2
    else:
        is_low = holds(rel(x, "<=", 1)) and not holds(rel(x, ">", -1))
        site.chain.prover.wanted_cases.append(x + 1 if is_low else x - 1)
        return
    yield site.with_equal_body(t.replace(site.body, nodes[0], form))


def by_parts(site: Range) -> Attempts:
    """A harmonic number times a term that telescopes."""
    goal, k = site.within, site.x
    nodes = parts_with(site.body, k, "harmonic", "digamma", "polygamma")
    weight = algebra.tidy(goal, site.body / nodes[0]) if len(nodes) == 1 else None
    if weight and (found := telescoper(site, weight)):
        total = found[0] * nodes[0]
        yield site.rewritten(total, [(1, algebra.factored(goal, site.body - step(total, k)))])


def by_hyperbolic_product(site: Range) -> Attempts:
    goal, k = site.within, site.x
    for name, index in (("sinh product", k), ("cosh product", 2 * k - 1)):
        c = constant_in(goal, (site.body - 1) * index**2, k)
        if c and site.high is INFINITY and site.low is ONE:
            instance = name, {"c": c}
            if site.goal.context.sign(c) is None:
                site.chain.prover.wanted_cases.append(square_root(site.goal, c))
            elif site.may_use(instance) and site.standard_body(instance) is not site.body:
                yield site.with_equal_body(site.standard_body(instance))


def by_series_in_zeta(site: Range) -> Attempts:
    goal, k = site.within, site.x
    nodes = parts_with(site.body, k, "zeta", "hurwitz")
    line = line_in(goal, nodes[0].args[0], k) if len(nodes) == 1 else None
    if site.high is not INFINITY or not line or not t.is_whole(site.low):
        return
    for (stride, first), names in _OF_ZETA.items():
        start = algebra.plain((first - line[0]) / stride)
        if line[1] is not t.num(stride) or not t.is_whole(start):
            continue
        if start is not ZERO or site.low is not ZERO:
            yield started_at(site, start)
            continue
        for a in nodes[0].args[1:] or (ONE, t.num(2)):
            if ratio := ratio_of(goal, site.body / call("hurwitz", nodes[0].args[0], a), k):
                x = split_ratio(site, ratio)[0]
                x = square_root(site.goal, x) if stride == 2 else x
                if x.free and site.goal.context.sign(x) is None:
                    site.chain.prover.wanted_cases.append(x)
                yield site.fitted([(name, {"a": a, "x": x}) for name in names])
