"""The sizes and forms of the explicit objects that are tried for a claim, smallest first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, count, islice

from workbench.kernel import term as t
from workbench.kernel.context import context
from workbench.kernel.models import DIMENSIONS, folded, needs_model
from workbench.kernel.sorts import INTEGER, Sort, Symbol
from workbench.kernel.term import Term
from workbench.search.refutation.function_families import (
    CONSTANT,
    FAMILIES,
    SEQUENCES,
    regular_families,
)

_STEPS = (0, 1, 2, 3, 5, 9)  # from an integer's least value
_SIZE_COSTS = (0, 1, 2, 3, 5, 7)
_FORM_COSTS = (0, 1, 1, *[2] * 3, *[3] * 10)
_MOST_COST = 16
_ANY_INTEGER = (1, 0, 2, -1, 3, -2)
MOST_SIDES = 4
_SMOOTH = ("Differentiable", "LipschitzGradient")
_CONTINUOUS = (*_SMOOTH, "Continuous", "Lipschitz", "Convex", "Concave", "StronglyConvex")
_PLAIN = t.RELATIONS | t.CONNECTIVES | {"integer", "defined", "var", "add", "mul", "pow"}
_PLAIN |= {"Abs", "Min", "Max", "exp", "log"}
_NORMS = (t.num(1), t.INFINITY, t.num(2))


@dataclass(frozen=True)
class Shape:
    integers: Mapping[str, int]  # the claim's integer variables, and the spaces' dimensions
    norm: Term  # of the Banach space
    sides: int  # the outcomes of the probability space, or of each independent factor of it
    family: int  # a place in `FAMILIES`
    form: int  # a place in `SEQUENCES`

    def smaller(self) -> Iterator[Shape]:
        for name, value in self.integers.items():
            for less in (n for n in (1, 2, 3, 4, 6) if n < value):
                yield replace(self, integers={**self.integers, name: less})


def _kinds(sort: Sort) -> Iterator[str]:
    yield sort.kind
    for part in (p for p in sort.parameters if isinstance(p, Sort)):
        yield from _kinds(part)


def shapes(assumptions: Sequence[Term], whole: Term) -> Iterator[Shape]:
    """`whole` holds every formula that will be interpreted."""
    nodes = [*t.subterms(whole, enter_binders=True)]
    kinds = {kind for node in nodes for kind in _kinds(node.sort)}
    stated = t.conjuncts(t.both(*assumptions))
    whole_numbers = {h.args[0].value for h in stated if h.op == "integer" and h.args[0].op == "var"}
    names = sorted(whole_numbers & whole.sizes.union(*(n.free for n in nodes if _has_shape(n))))
    plain = tuple(h for h in stated if h.free <= set(names) and not needs_model(h))
    spaces = [name for kind, name in DIMENSIONS.items() if kind in kinds]
    functions = [s.sort for s in whole.symbols if s.sort.kind in ("function", "smooth")]
    is_sequence = {set(sort.parameters[:-1]) == {INTEGER} for sort in functions}
    has_forms = True in is_sequence and any(map(_is_unbounded, nodes))
    families = _families(stated, whole)
    sizes = [_SIZE_COSTS] * len(names) + [_SIZE_COSTS[:3]] * len(spaces)
    costs = [
        *sizes,
        (0, 1, 2)[: len(_NORMS) if "banach" in kinds else 1],
        (0, 1, 2)[: MOST_SIDES - 1 if "outcome" in kinds else 1],
        _FORM_COSTS[: len(families) if False in is_sequence else 1],
        _FORM_COSTS[: len(SEQUENCES) if has_forms else 1],
    ]
    # Most claims that fail at all do so with every size one or two above its least.
    first = [(rank,) * len(sizes) + (0, 0, 0, 0) for rank in (0, 1, 2)]
    by_cost = chain.from_iterable(_costing(total, costs) for total in range(_MOST_COST))
    seen, options = set(), cache(_options)
    for ranks in chain(first, islice(by_cost, 3_000)):
        if ranks in seen:
            continue
        seen.add(ranks)
        values, left = {}, plain
        for name, rank in zip(names, ranks, strict=False):
            if rank >= len(listed := options(left, name)):
                break
            values[name], left = listed[rank]
        else:
            values |= {
                name: rank + 1 for name, rank in zip(spaces, ranks[len(names) :], strict=False)
            }
            yield Shape(values, _NORMS[ranks[-4]], 2 + ranks[-3], families[ranks[-2]], ranks[-1])


def _has_shape(node: Term) -> bool:
    """An integer in no such term is one more unknown, and need not be tried value by value."""
    return node.op not in _PLAIN or (node.op == "pow" and node.args[1].op != "num")


def _families(stated: Sequence[Term], whole: Term) -> Sequence[int]:
    """Floating point does not notice a jump or a kink, so the hypotheses rule those out here."""
    functions = {
        s
        for s in whole.symbols
        if s.sort.kind == "function" and set(s.sort.parameters[:-1]) != {INTEGER}
    }
    everywhere = [h for h in stated if h.op in _CONTINUOUS and not h.args[0].args[1:]]
    for allow_kinks, properties in ((False, _SMOOTH), (True, _CONTINUOUS)):
        regular = (h.args[0].symbols for h in everywhere if h.op in properties)
        if functions <= frozenset[Symbol]().union(*regular):
            return _ordered(regular_families(allow_kinks=allow_kinks), whole)
    return _ordered(range(len(FAMILIES)), whole)


def _ordered(families: Sequence[int], whole: Term) -> list[int]:
    """A constant is a polynomial too, but few polynomials have a supremum."""
    others = [family for family in families if family != CONSTANT]
    return others if whole.ops.isdisjoint(("Sup", "Inf")) else [others[0], CONSTANT, *others[1:]]


def _is_unbounded(node: Term) -> bool:
    """Whether it may speak of infinitely many terms of a sequence."""
    if node.op in ("oo", "Increasing", "Decreasing", "Lipschitz"):
        return True
    if node.op not in ("ForAll", "Exists", "Sup", "Inf"):
        return False
    own = [t.var(variable) for variable in node.args[0].value]
    relations = (n for n in t.subterms(t.both(*node.args[0].args[-1:])) if n.op in t.RELATIONS)
    below = {n.args[">" in n.op] for n in relations if "<" in n.op or ">" in n.op}
    return not below.issuperset(own)


def _costing(total: int, costs: Sequence[Sequence[int]]) -> Iterator[tuple[int, ...]]:
    """The ways to choose a place in each list, so that the costs there add up to `total`."""
    if not costs:
        yield from [()] * (total == 0)
    elif 0 <= total <= sum(each[-1] for each in costs):
        for place in sorted(range(len(costs[0])), key=lambda i: -costs[0][i]):
            yield from ((place, *rest) for rest in _costing(total - costs[0][place], costs[1:]))


def _options(conditions: tuple[Term, ...], name: str) -> list[tuple[int, tuple[Term, ...]]]:
    """Values for an integer, each with the conditions that are left."""
    low, high = map(float, context(conditions).range(t.var(name)))
    if low > -3:
        values: Iterator[int] = (int(low) + step for step in chain(_STEPS, count(4)))
    else:
        values = chain(_ANY_INTEGER, count(4)) if high > 0 else count(int(high), -1)
    found = []
    for value in dict.fromkeys(islice(values, 20)):
        left = tuple(folded(t.substitute(c, {name: t.num(value)})) for c in conditions)
        if t.FALSE not in left:
            found.append((value, tuple(c for c in left if c is not t.TRUE)))
        if len(found) == len(_STEPS) or value == high == low:
            break
    return found
