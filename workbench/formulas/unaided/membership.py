"""Membership of unions, intersections and sets given by a condition, and inclusions of sets."""

from __future__ import annotations

from workbench.formulas.appearances import builder_parts
from workbench.formulas.mentions import symbols_in
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import (
    BIG_OPERATORS,
    COMPARISONS,
    SEPARATORS,
    Piece,
    cut,
    flat_text,
    has_sign,
    joined,
    natural_name,
    pieces,
)
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.opaque import Template
from workbench.formulas.unaided.spelling import spliced, tokens_of
from workbench.formulas.unaided.unknowns import for_all
from workbench.formulas.vocabulary import COUNTERS
from workbench.kernel import term as t
from workbench.kernel.sorts import REAL, Symbol
from workbench.kernel.term import Term
from workbench.tex.tokens import LatexError, Tokens

WITHIN, AROUND = (r"\subset", r"\subseteq"), (r"\supset", r"\supseteq")
_OPERATIONS = (r"\cup", r"\cap", r"\setminus")
_EXTREMA = {r"\argmin": r"\min", r"\argmax": r"\max"}
_LETTERS = ("z", "w", "xi", "chi", "iota")


def operands(collection: list[Piece]) -> tuple[str, list[list[Piece]]]:
    """The one operation that joins these sets, and the sets. Empty if there is no such."""
    signs = [sign for sign in _OPERATIONS if has_sign(collection, [sign])]
    parts = cut(collection, signs)
    is_open = any(p.head.text in BIG_OPERATORS or p.head.text == r"\dots" for p in collection)
    is_open = is_open or has_sign(collection, COMPARISONS | SEPARATORS | {"+", "-", r"\cdot"})
    if len(signs) != 1 or not all(parts) or is_open or (parts[2:] and signs == [r"\setminus"]):
        return "", []
    return signs[0], [_unbracketed(part) for part in parts]


def _unbracketed(found: list[Piece]) -> list[Piece]:
    is_enclosed = (
        len(found) == 1 and found[0].head.text == "(" and not has_sign(found[0].inner, ",")
    )
    return found[0].inner if is_enclosed and not (found[0].upper or found[0].lower) else found


def member(a: Attempt, g: Parser, element: list[Piece], collection: list[Piece]) -> Term | None:
    """None if the set shows nothing of its members."""
    if not element or not collection or has_sign(element, COMPARISONS | SEPARATORS):
        return None
    first, at = collection[0], element[0].head

    def lies_in(part: Tokens) -> Term:
        return a.condition(g, spliced(at, joined(element), r"\in", part))

    sign, parts = operands(collection)
    if sign:
        own, *others = (lies_in(joined(part)) for part in parts)
        if sign == r"\setminus":
            return t.both(own, t.negate(others[0]))
        return (t.either if sign == r"\cup" else t.both)(own, *others)
    if first.head.text in _EXTREMA and first.lower:
        return _optimal(a, g, element, collection)
    if len(collection) == 1 and (built := builder_parts(first)):
        head, condition = built
        variable, value = _variable(a, head[0]), _value(a, g, element)
        with g.scope.binding(
            {t.name_of(variable): None if isinstance(variable, str) else variable}
        ):
            stated = [head] * bool(head[1:]) + [condition]
            formula = t.both(*(a.condition(g, joined(each)) for each in stated))
        return t.substitute(formula, {variable: value})
    return None


def _variable(a: Attempt, name: Piece) -> str | Symbol:
    own = natural_name(name)
    if not own:
        raise LatexError("cannot tell the variable of this set", name.head)
    return own if a.sort_of(own) is REAL else Symbol(own, a.sort_of(own))


def _value(a: Attempt, g: Parser, element: list[Piece]) -> Term:
    with a.at_points(()):
        value = Template(a, g).value_of(element, is_pointwise=True)
    if value is None:
        raise LatexError("cannot read this member", element[0].head)
    return value


def _optimal(a: Attempt, g: Parser, element: list[Piece], collection: list[Piece]) -> Term | None:
    """It is allowed, and no worse than anything that is."""
    sign, *rest = joined(collection)
    bound = g.value([sign._replace(text=_EXTREMA[sign.text]), *rest], sign)
    if bound.op not in ("Inf", "Sup") or len(bound.args[0].value) != 1:
        return None
    scope, best = bound.args[0], _value(a, g, element)
    (x,), (value, allowed) = t.opened(scope, t.variables_of(best, bound))
    at_best = {x.value: best}
    order = t.rel(t.substitute(value, at_best), "<=" if bound.op == "Inf" else ">=", value)
    whole = [c for c in t.conjuncts(allowed) if c is t.call("integer", x)] if x.sort is REAL else []
    guards = [c for c in t.conjuncts(allowed) if c not in whole and c is not t.TRUE]
    order = t.call("implies", t.both(*guards), order) if guards else order
    return t.both(t.substitute(allowed, at_best), for_all([x.value], whole, order))


def inclusion(
    a: Attempt, g: Parser, small: list[Piece], large: list[Piece], *, is_given: bool = False
) -> Term:
    """Each member of the one lies in the other. What `is_given` may be cut down to integers."""
    if not small or not large or has_sign([*small, *large], COMPARISONS | SEPARATORS):
        raise LatexError("cannot read this inclusion", g.cursor.peek())
    name = _typical_member(a, small, large)
    variable = _variable(a, name)
    with g.scope.binding({t.name_of(variable): None if isinstance(variable, str) else variable}):
        inner, outer = (
            a.condition(g, spliced(name.head, name.tokens, r"\in", joined(side)))
            for side in (small, large)
        )
    if outer is t.TRUE:
        return outer
    whole = [t.call("integer", t.var(variable))] if is_given and variable in COUNTERS else []
    return for_all([variable], whole, outer if inner is t.TRUE else t.call("implies", inner, outer))


def _typical_member(a: Attempt, *sets: list[Piece]) -> Piece:
    """A name whose sort is that of the members, and which captures nothing."""
    builders = [built for side in sets if len(side) == 1 and (built := builder_parts(side[0]))]
    named = symbols_in([x for side in sets if not builder_parts(side[0]) for x in joined(side)])
    known = (key for u in a.survey.usages for key, own in u.sets.items() if own in named)
    letters = [built[0][0].stem for built in builders] + [key for key in known if key.isalpha()]
    unused = [letter for letter in _LETTERS if not a.survey.has(letter)]
    taken = named | symbols_in(joined(builders[1][1])) if builders[1:] else named
    same = {flat_text(built[0][0].tokens) for built in builders}
    for letter in (*letters, *unused):
        if letter not in (named if len(same) == 1 else taken):
            return pieces(tokens_of(letter, sets[0][0].head))[0]
    raise LatexError("no letter is left for the members of this set", sets[0][0].head)


def sides_of_inclusion(found: list[Piece]) -> list[list[Piece]]:
    """The smaller set and the larger, or nothing."""
    sides = cut(found, (*WITHIN, *AROUND))
    if (
        len(sides) != 2
        or not all(sides)
        or has_sign([*sides[0], *sides[1]], COMPARISONS | SEPARATORS)
    ):
        return []
    return sides if has_sign(found, WITHIN) else sides[::-1]


def built_set(found: list[Piece]) -> list[list[Piece]]:
    r"""The two sides of `S = \{x : ...\}`, or nothing."""
    sides = cut(found, "=")
    is_built = len(sides) == 2 and sides[0] and len(sides[1]) == 1 and builder_parts(sides[1][0])
    return sides if is_built and not has_sign(sides[0], COMPARISONS | SEPARATORS) else []
