"""Candidates for F with F(k+1) - F(k) = f, or for a product with F(k+1)/F(k) = f."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import factorial

from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.errors import Rejected
from workbench.kernel.term import ONE, ZERO, Term, call
from workbench.search import algebra
from workbench.search.analysis import hypergeometric, sinusoids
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
from workbench.search.analysis.ranges import Range
from workbench.search.numerics import sampling


def step(f: Term, k: Term) -> Term:
    return algebra.at(f, k, k + 1) - f


def _total(parts: Iterable[Term | None]) -> Term | None:
    found = list(parts)
    return t.add(*filter(None, found)) if all(found) else None


def _polynomial(site: Range, f: Term) -> Term | None:
    """By Newton's forward differences."""
    k = site.x
    if not (c := algebra.polynomial_in(site.within, f, k)):
        return None
    values, total = [weighted(c, (t.num(j**i) for i in range(len(c)))) for j in range(len(c))], ZERO
    for j in range(len(c)):
        if (weight := algebra.tidy(site.goal, values[0])) is not ZERO:
            total += weight * t.mul(*(k - i for i in range(j + 1))) / factorial(j + 1)
        values = [algebra.tidy(site.goal, b - a) for a, b in pairwise(values)]
    return total


def _hypergeometric(site: Range, f: Term) -> Term | None:
    found = hypergeometric.telescoper(site, f)
    return found[0] if found else None


def _shifted_pair(site: Range, f: Term) -> Term | None:
    """For f = g(k + m) - g(k), written so."""
    goal, k = site.within, site.x
    parts = terms_in(goal, f, k) if f.op != "add" else list(f.args)
    for size in range(1, len(parts)) if len(parts) <= 6 else ():
        for g, m in product((-t.add(*parts[:size]), -t.add(*parts[size:])), (1, 2, 3)):
            if algebra.is_zero(goal, algebra.at(g, k, k + m) - g - f):
                return t.add(*(algebra.at(g, k, k + j) for j in range(m)))
    return None


def _of_roots(site: Range, f: Term) -> Term | None:
    """A quotient of roots may be a difference of them, as 1/(sqrt(k) + sqrt(k + 1)) is."""
    goal, k = site.within, site.x
    roots = [n for n in parts_with(algebra.tidy(goal, f), k, "pow") if n.args[1] is t.HALF]
    if not 2 <= len(roots) <= 4:
        return None
    found = [root * weight for root in roots for weight in (ONE, 1 / root.args[0], k)]
    weights = combination(goal, f, [step(g, k) for g in found], k)
    return weighted(weights, found) if weights else None


def _by_polygamma(site: Range, f: Term) -> Term | None:
    """Rational terms with linear poles, perhaps alternating."""
    goal, k = site.within, site.x
    sign = ONE if is_rational_in(algebra.tidy(goal, f), k) else t.power(-1, k)
    if not (rational := hypergeometric.rational_form(goal, f * sign, k)):
        return None
    factors = polynomial_factors(goal, rational, k)
    degree = sum(count * (len(c) - 1) for _, count, c in factors)
    found = [sign * k**j if j else sign for j in range(degree + 2 if degree >= 0 else 0)]
    for p, count, c in (factor for factor in factors if factor[1] < 0):
        z = algebra.tidy(goal, p / c[-1])
        z = 1 - z if sampling.steady_sign(goal, z) < 0 else z
        for m in range(-count if len(c) == 2 else 0):
            halves = call("polygamma", m, z / 2) - call("polygamma", m, (z + 1) / 2)
            found.append(call("polygamma", m, z) if sign is ONE else sign * halves)
    weights = combination(goal, f, [step(g, k) for g in found], k) if found else None
    return weighted(weights, found) if weights else None


def of_sinusoid(site: Range, sinusoid: sinusoids.Sinusoid) -> Term | None:
    """A polynomial times a geometric term times a sinusoid of constant speed."""
    goal, k = site.within, site.x
    if sinusoid.angle is ZERO:
        return find(site, sinusoid.size)
    if not (speed := constant_in(goal, step(sinusoid.angle, k), k)):
        return None
    if k.value not in sinusoid.size.free:
        angle = sinusoid.angle - speed / 2
        shape = call("sin", angle) if sinusoid.op == "cos" else -call("cos", angle)
        return sinusoid.size * shape / (2 * call("sin", speed / 2))
    zeros = [factor for factor in polynomial_factors(goal, sinusoid.size, k) if factor[1] > 0]
    core = algebra.tidy(
        goal, sinusoid.size / algebra.product(1, ((p, count) for p, count, _ in zeros))
    )
    degree = sum(count * (len(c) - 1) for _, count, c in zeros)
    found = [
        core * (k**j if j else 1) * call(op, sinusoid.angle)
        for j, op in product(range(degree + 1), sinusoids.OPS)
    ]
    weights = combination(goal, sinusoid.term, [step(g, k) for g in found], k)
    return weighted((algebra.factored(goal, w) for w in weights), found) if weights else None


def _by_waves(site: Range, f: Term) -> Term | None:
    parts = (
        sinusoids.linearised(site.within, f, site.x)
        if parts_with(f, site.x, *sinusoids.OPS)
        else []
    )
    return _total(of_sinusoid(site, sinusoid) for sinusoid in parts) if parts else None


def _by_parts(site: Range, f: Term) -> Term | None:
    """Lower the highest power of a harmonic number; a bare logarithm sums to log Gamma."""
    goal, k = site.within, site.x
    form = normal_form(goal.context, f)
    for atom in (a for a in algebra.atoms(form) if k.value in a.free):
        parts, line = (
            algebra.coefficients(form, atom),
            atom.args and line_in(goal, atom.args[-1], k),
        )
        if atom.op not in ("digamma", "polygamma", "log") or not parts or not line:
            continue
        top, count = parts[-1].term(), len(parts) - 1
        if atom.op == "log" and count == 1 and k.value not in top.free:
            if sampling.steady_sign(goal, line[1]) > 0:
                found = call("loggamma", k + line[0] / line[1]) + k * call("log", line[1])
                rest = find(site, algebra.tidy(goal, f - top * atom))
                return rest and top * found + rest
        elif atom.op != "log" and is_rational_in(top, k):
            if weight := constant_in(goal, top / step(atom, k), k):
                found = weight * atom ** (count + 1) / (count + 1)
            elif (total := find(site, top)) and is_rational_in(total, k):
                found = total * atom**count
            else:
                continue
            rest = find(site, algebra.tidy(goal, f - step(found, k)))
            return rest and found + rest
    return None


def _by_terms(site: Range, f: Term) -> Term | None:
    parts = terms_in(site.within, f, site.x, rational=True)
    return _total(find(site, part) for part in parts) if 1 < len(parts) <= 12 else None


_METHODS = (
    _polynomial, _hypergeometric, _shifted_pair, _by_polygamma, _by_waves, _by_parts, _by_terms,
    _of_roots,
)  # fmt: skip


def find(site: Range, f: Term) -> Term | None:
    for method in _METHODS:
        with suppress(Rejected):
            site.chain.prover.tick()
            if found := method(site, f):
                return found
    return None


def _of_factor(site: Range, p: Term) -> Term | None:
    goal, k = site.within, site.x
    if line := line_in(goal, p, k):
        z = algebra.tidy(goal, p / line[1])
        if sampling.steady_sign(goal, z) < 0:
            return (-line[1]) ** k * call("rgamma", 1 - z)
        return call("gamma", z) * (1 if line[1] is ONE else line[1] ** k)
    if p.op == "exp" or (p.op == "pow" and k.value not in p.args[0].free):
        exponent = find(site, p.args[-1])
        return exponent and t.rebuild(p, (*p.args[:-1], exponent))
    if (
        p.op == "cos"
        and algebra.tidy(goal, algebra.at(p.args[0], k, k + 1) / p.args[0]).op == "num"
    ):
        # An angle that halves, or doubles, at each step.
        angle = p.args[0]
        halving = algebra.is_zero(goal, 2 * algebra.at(angle, k, k + 1) - angle)
        return (call("sin", 2 * angle) ** -1 if halving else call("sin", angle)) / t.num(2) ** k
    return None


def _in_pairs(site: Range, sign: Term) -> Term | None:
    """Where a sign alternates, one formula serves the even k and another the odd."""
    k = site.x
    first = algebra.plain(algebra.at(sign, k, 0))
    even, odd = (t.replace(site.body, sign, side * first) for side in (1, -1))
    pair = algebra.at(even, k, 2 * k) * algebra.at(odd, k, 2 * k + 1)
    if not (found := for_product(replace(site, body=pair))):
        return None
    at_even, at_odd = algebra.at(found, k, k / 2), algebra.at(found, k, (k + 1) / 2) / odd
    return (at_even + at_odd + t.power(-1, k) * (at_even - at_odd)) / 2


def for_product(site: Range) -> Term | None:
    """Factors that are shifts of each other cancel, and the others are taken one by one."""
    goal, k = site.within, site.x
    signs = [n for n in parts_with(site.body, k, "pow") if n.args[0] is t.num(-1)]
    if len(signs) == 1 and signs[0] not in algebra.multiplicands(site.body):
        return _in_pairs(site, signs[0])
    parts = algebra.factors(goal.context, site.body)[1]
    counts, found = Counter({p: count for p, count in parts if k.value in p.free}), ONE
    for (p, q), h in product(permutations(counts, 2), (1, 2, 3)):
        if counts[p] * counts[q] < 0 and constant_in(goal, p / algebra.at(q, k, k + h), k):
            count = min(counts[p], -counts[q]) if counts[p] > 0 else max(counts[p], -counts[q])
            counts[p], counts[q] = counts[p] - count, counts[q] + count
            found *= t.mul(*(algebra.at(q, k, k + j) for j in range(h))) ** count
    for p, count in counts.items():
        if count and not (own := _of_factor(site, p)):
            return None
        found *= own**count if count and own else Fraction(1)
    scale = constant_in(goal, site.body * found / algebra.at(found, k, k + 1), k)
    return scale and (found if scale is ONE else found * scale**k)
