"""The laws of opaque norms, distances and spaces, at the vectors and points that are in play."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, islice, permutations, product
from math import prod

from workbench.formulas import arithmetic
from workbench.formulas.unaided.unknowns import Opaque, for_all
from workbench.kernel import term as t
from workbench.kernel.binders import COUNTED
from workbench.kernel.context import linear
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term, Variable

_MOST_TERMS = 8  # of one norm or distance
_MOST_LAWS, _MOST_SUMMANDS = 40, 4
_LONGEST_PATH = 6

Parts = Mapping[tuple[Term, Term], Fraction]  # by a vector, and a monomial that scales it


def laws_at(terms: Sequence[Term], opaque: Mapping[str, Opaque], main: str) -> list[Term]:
    """`main` is the subscript of the kernel's own norm."""
    nodes = [*dict.fromkeys(n for term in terms for n in t.subterms(term, enter_binders=True))]
    norms, distances = dict[str, list[Term]](), dict[object, list[Term]]()
    laws: list[Term] = []
    for node in nodes:
        about = opaque.get(t.name_of(node.value)) if node.op == "application" else None
        if about and about.norm is not None and node.args[-1].sort is not REAL:
            norms.setdefault(about.norm, []).append(node)
        elif about and about.is_distance and len(node.args) > 1:
            distances.setdefault((node.value, node.args[:-2]), []).append(node)
        elif about and about.is_space and node.args[-1].op in ("plus", "scale"):
            laws.append(_of_a_space(node))
    if not norms and not distances and not laws:
        return []
    laws += [law for own in norms.values() for law in _of_a_norm(own[:_MOST_TERMS])]
    laws += [law for own in distances.values() for law in _of_a_distance(own[:_MOST_TERMS])]
    if any(node.op == "Norm" for node in nodes):
        norms[main] = [
            *norms.get(main, ()),
            *(n for n in nodes if n.op == "Norm" and not n.args[1:]),
        ]
    laws += _of_products(norms)
    if any(node.op == "Inner" for node in nodes):
        laws += _of_duals(norms)
    free = t.variables_of(*terms)
    counted = {x for n in nodes if n.op in COUNTED for x in n.args[0].value}
    return [_closed(law, free, counted) for law in islice(dict.fromkeys(laws), _MOST_LAWS)]


def _closed(law: Term, free: frozenset[Variable], counted: set[Variable]) -> Term:
    bound = sorted(t.variables_of(law) - free, key=t.name_of)
    return for_all(bound, [t.call("integer", t.var(x)) for x in bound if x in counted], law)


def _parts(vector: Term, weight: Term = t.ONE) -> Parts:
    if vector.op == "scale":
        return _parts(vector.args[1], weight * vector.args[0])
    if vector.op == "plus":
        return _total(*(_parts(part, weight) for part in vector.args))
    return {(vector, monomial): number for monomial, number in _monomials(weight)}


def _monomials(weight: Term) -> Iterator[tuple[Term, Fraction]]:
    factors = (linear(x).items() for x in (weight.args if weight.op == "mul" else [weight]))
    for chosen in product(*factors):
        number = prod((n for _, n in chosen), start=Fraction(1))
        yield t.mul(*sorted((x for x, _ in chosen), key=repr)), number


def _total(*summands: Parts) -> Parts:
    total = defaultdict[tuple[Term, Term], Fraction](Fraction)
    for key, number in (item for parts in summands for item in parts.items()):
        total[key] += number
    return {key: number for key, number in total.items() if number}


def _weights(vector: Term, others: Sequence[Term]) -> dict[Term, Term] | None:
    """With which the others add up to the vector. Each is read off a part that it alone has."""
    rest, left, found = _parts(vector), {x: _parts(x) for x in others}, dict[Term, Term]()
    while left:
        counts = Counter(part for parts in left.values() for part, _ in parts)
        own = ((x, *key) for x, parts in left.items() for key in parts if counts[key[0]] == 1)
        x, part, _ = next((each for each in own if each[2] is t.ONE), (None, None, None))
        if x is None or part is None:
            return None
        unit = left.pop(x)[part, t.ONE]
        found[x] = t.add(*(n / unit * monomial for (y, monomial), n in rest.items() if y is part))
        if found[x] is t.ZERO:
            return None
        rest = _total(rest, _parts(x, -found[x]))
    return None if rest else found


def _of_a_norm(values: list[Term]) -> Iterator[Term]:
    """Homogeneity, and the triangle inequality."""
    for value in values:
        alike = (v for v in values if (v.value, v.args[:-1]) == (value.value, value.args[:-1]))
        peers = {v.args[-1]: v for v in alike if v is not value}
        for others in (
            c for count in range(_MOST_SUMMANDS) for c in combinations(peers, count + 1)
        ):
            if weights := _weights(value.args[-1], others):
                bound = t.add(*(_size(weight) * peers[x] for x, weight in weights.items()))
                yield t.rel(value, "<=" if others[1:] else "==", bound)


def _size(weight: Term) -> Term:
    return t.num(abs(weight.value)) if weight.op == "num" else t.call("Abs", weight)


def _of_products(norms: Mapping[str, list[Term]]) -> Iterator[Term]:
    """A matrix norm with no subscript goes with that of the vectors."""
    for mark, values in norms.items():
        sizes = {v.args[-1]: v for v in (*norms.get("", ()), *values) if not v.args[1:]}
        sizes |= {v.args[-1]: v for v in values if not v.args[1:]}
        for value in values:
            vector = value.args[-1]
            if vector.op == "matmul" and all(x in sizes for x in vector.args):
                is_own = mark == "" or all(sizes[x] not in values for x in vector.args[:-1])
                if is_own and sizes[vector.args[-1]] in values:
                    yield t.rel(value, "<=", t.mul(*(sizes[x] for x in vector.args)))


def _are_dual(mark: str, other: str) -> bool:
    stars = ("*", r"\ast ", r"\star ")
    duals = [form.format(mark, star) for star in stars for form in ("{0}^{{{1}}}", "{0},{1}")]
    duals += [*stars] if not mark else [mark + "^{-1}"] * mark[0].isupper()
    return other in (*duals, "*" + mark) or (mark, other) == ("1", r"\infty ")


def _of_duals(norms: Mapping[str, list[Term]]) -> Iterator[Term]:
    for mark, other in permutations(norms, 2):
        pairs = product(norms[mark], norms[other]) if _are_dual(mark, other) else ()
        for one, dual in islice(pairs, _MOST_TERMS):
            x, y = one.args[-1], dual.args[-1]
            is_alike = one.args[:-1] == dual.args[:-1] and x.sort is y.sort
            if is_alike and x.sort.kind in ("euclidean", "hilbert"):
                yield t.rel(t.call("Abs", arithmetic.inner(x, y)), "<=", one * dual)


def _of_a_space(value: Term) -> Term:
    """It holds the sums and multiples of its members."""

    def holds(vector: Term) -> Term:
        return t.rel(Term(value.op, (*value.args[:-1], vector), value.value), ">", 0)

    def members(vector: Term) -> list[Term]:
        parts = vector.args[vector.op == "scale" :] if vector.op in ("plus", "scale") else ()
        return [x for part in parts for x in members(part)] or [vector]

    return t.call("implies", t.both(*map(holds, members(value.args[-1]))), holds(value.args[-1]))


def _of_a_distance(values: list[Term]) -> Iterator[Term]:
    """It is not negative, and no longer than any path, whichever way its legs are written."""

    def paths(start: Term, end: Term, legs: list[Term]) -> Iterator[list[Term]]:
        for leg in (leg for leg in values if leg not in legs and start in leg.args[-2:]):
            stop = leg.args[-2] if leg.args[-1] is start else leg.args[-1]
            if stop is end:
                yield [*legs, leg]
            elif len(legs) < _LONGEST_PATH:
                yield from paths(stop, end, [*legs, leg])

    for value in values:
        yield t.rel(value, ">=", 0)
        for _, *legs in islice(paths(value.args[-2], value.args[-1], [value]), 3):
            yield t.rel(value, "<=", t.add(*legs))
