"""An equation between limits, series or integrals, as one between what stands under the signs.

Authors rewrite a limit long before they know that it exists. If the bodies agree, then the two
sides are equal wherever either has a value, which is all that such a step says. Two series are
compared in the same way, by their terms.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from workbench.kernel import term as t
from workbench.kernel.binders import FUNCTIONALS, approaching, inside, record_of
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term
from workbench.search.algebra import addends, multiplicands

_SIGNS = FUNCTIONALS | {"Limit"}
_FAR = 100  # a limit's variable is beyond this, or within its reciprocal of the point


def termwise(relation: Term) -> Term | None:
    if relation.op not in ("==", "<=", ">=") or relation.kinds:
        return None
    return _of_equation(relation) if relation.op == "==" else _of_series(relation)


def _of_series(bound: Term) -> Term | None:
    """As far inside as both sides are series over the same range."""
    left, right = bound.args
    is_series = left.op == right.op == "Sum" and left.args[2] is t.INFINITY
    if not is_series or left.args[1:] != right.args[1:]:
        return None
    scopes = (n for n in t.subterms(bound, enter_binders=True) if n.op == "lambda")
    inner = (x for s in scopes for x in s.value if s not in (left.args[0], right.args[0]))
    k = t.var(t.renamed(left.args[0].value[0], (*t.variables_of(bound), *inner)))
    terms = t.rel(t.body_at(left, k), bound.op, t.body_at(right, k))
    claim = t.call("implies", inside(left, k), _of_series(terms) or terms)
    return t.quantified("ForAll", [k.value], claim)


def _of_equation(equation: Term) -> Term | None:
    if any(side.ops.isdisjoint(_SIGNS) for side in equation.args):
        return None
    scopes = (n for n in t.subterms(equation, enter_binders=True) if n.op == "lambda")
    taken = (*t.variables_of(equation), *(variable for s in scopes for variable in s.value))
    x = t.var(t.fresh("w", map(t.name_of, taken)))
    limits = [node for node in t.subterms(equation) if node.op == "Limit"]
    groups: dict[Term | None, tuple[list[Term], list[Term]]] = {}
    for side, part in ((i, part) for i in (0, 1) for part in addends(equation.args[i])):
        sign, body = _opened(part, x, limits)
        groups.setdefault(sign, ([], []))[side].append(body)
    if not all(left and right for sign, (left, right) in groups.items() if sign) or {*groups} == {
        None
    }:
        return None
    return t.both(*(_agreeing(sign, x, *sides) for sign, sides in groups.items()))


def _opened(part: Term, x: Term, limits: list[Term]) -> tuple[Term | None, Term]:
    """The part's sign with an empty body, and all that the part puts under it."""
    factors = multiplicands(t.mul(part))
    signs = [factor for factor in factors if factor.op in _SIGNS and factor.sort is REAL]
    if len(signs) != 1:
        return None, part
    sign = next(_as_limits(signs[0], x, limits), signs[0])
    body = t.mul(*(f for f in factors if f is not signs[0]), t.body_at(sign, x))
    return t.binder(sign.op, t.ZERO, x.value, *sign.args[1:], side=sign.value), body


def _as_limits(bound: Term, x: Term, limits: list[Term]) -> Iterator[Term]:
    """A series or an integral as the limit that defines it, if the equation has such a limit."""
    for limit in limits if bound.op != "Limit" else ():
        scope, low, high = bound.args
        point, is_counted = limit.args[1], bool(record_of(bound).folds)
        if is_counted == (limit.value == "Z") and point in (low, high):
            inwards = "+" if point is low else "-"
            part = Term(bound.op, (scope, *((x, high) if point is low else (low, x))))
            if point.op == "oo" or limit.value == inwards:
                yield t.binder("Limit", part, x.value, point, side=limit.value)


def _agreeing(sign: Term | None, x: Term, left: list[Term], right: list[Term]) -> Term:
    equation = t.rel(t.add(*left), "==", t.add(*right))
    if sign is None:
        return equation
    if sign.op != "Limit":
        regions = record_of(sign).regions(sign, x)
    elif (point := sign.args[1]).op == "oo":
        others = sorted(equation.free - {x.value})
        reach = t.add(_FAR, *(t.call("Abs", t.var(name)) for name in others))
        regions = approaching(sign, x, point.value * reach)
    else:
        regions = approaching(sign, x, t.num(Fraction(1, _FAR)))
    claims = (t.call("implies", region, equation) for region in regions)
    return t.both(*(t.quantified("ForAll", [x.value], claim) for claim in claims))
