r"""Sums, products and bounds over whatever range an author writes, in a step with no comment.

A set that is not known is an unknown list: the sum runs over its places, from 1 to its size, which
may be 0. A supremum needs no list, and has an unknown condition instead.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

from workbench.formulas import arithmetic, ranges, reach
from workbench.formulas.ends import end_point, next_to
from workbench.formulas.mentions import symbols_in
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import every_piece, pieces
from workbench.formulas.scope import Unaided
from workbench.formulas.subscripts import (
    Index,
    Subscript,
    read_subscript,
    start_beside,
    usual_range,
)
from workbench.formulas.tidy import like
from workbench.formulas.vocabulary import COUNTERS
from workbench.kernel import term as t
from workbench.kernel.sorts import INTEGER, REAL, Symbol
from workbench.kernel.term import Term, Variable
from workbench.tex.tokens import LatexError, Token, Tokens, texts

_WHOLE = frozenset({"add", "mul", "var", "application", "sample", "symbol", "Min", "Max"})


def folded(g: Parser, unaided: Unaided, op: str, sign: Token, below: Subscript) -> Term:
    variables = _variables(unaided, below)
    variables |= {index.name: None for index in below.indices if index.is_counted}
    with g.scope.binding(variables):
        condition = t.both(*(_restriction(g, unaided, c, variables) for c in below.conditions))
        term, outside = reach.body(g, variables, sign)
    g.scope.check_bound(tuple(variables), sign, term)
    if condition is not t.TRUE:
        term = arithmetic.by_cases([(term, condition)], t.ONE if op == "Product" else t.ZERO)
    for number, index in reversed([*enumerate(below.indices)]):
        earlier = {name: variables[name] for each in below.indices[:number] for name in each.names}
        with g.scope.binding(earlier):
            term = _over(g, unaided, op, index, variables[index.name] or index.name, term)
    return reach.times(g, sign, term, outside)


def _variables(unaided: Unaided, below: Subscript) -> dict[str, Symbol | None]:
    """None for a number, or for what a number stands for."""
    sorts = {
        name: REAL if index.coordinates else unaided.sort_of(name)
        for index in below.indices
        for name in index.names
    }
    return {name: None if sort is REAL else Symbol(name, sort) for name, sort in sorts.items()}


def _over(g: Parser, unaided: Unaided, op: str, index: Index, x: Variable, body: Term) -> Term:
    at = index.tokens[0]
    if index.values:
        values = [g.value(tokens, at) for tokens in index.values]
        terms = [t.substitute(body, {x: value}) for value in values]
        return arithmetic.added(terms) if op == "Sum" else arithmetic.multiplied(terms)
    if index.divides:
        unaided.imply(t.rel(g.value(index.last, at), ">=", 1))
    if index.is_counted:
        first = _start(g, unaided, index)
        last = _end(g, unaided, index.last, index.signs[1], at, -1) if index.last else t.INFINITY
        return t.binder(op, body, index.name, first, last)
    if not index.collection and isinstance(x, str):
        within = ranges.implied_set(g.scope, x, body, at)
        if within and (ends := t.conjuncts(within)[1:]):  # it picks the entries of a vector
            return t.binder(op, body, x, 1, ends[1].args[1])
        if usual := usual_range(g, index):
            unaided.guess(f"{index.name} is taken to have the range that it has nearby")
            return _over(g, unaided, op, usual, x, body)
    return _over_unknown_list(g, unaided, op, index, x, body)


def _start(g: Parser, unaided: Unaided, index: Index) -> Term:
    at = index.tokens[0]
    if index.first:
        return _end(g, unaided, index.first, index.signs[0], at, 1)
    unaided.guess(f"it is not said where {index.name} starts")
    usual = usual_range(g, index)
    if usual and usual.first:
        return _start(g, unaided, usual)
    if first := start_beside(unaided.step.tokens, index):
        return g.value(first, at)
    if index.last and index.name in ("n", "m", "d"):  # as in number theory
        return t.ONE
    if not index.last and unaided.conventions.naturals_start is not None:
        return t.num(unaided.conventions.naturals_start)
    words = like(at, rf"\text{{the first {index.name}}}")
    if index.last:
        return unaided.opaque(g, words, whole=True)
    return unaided.opaque(g, words, whole=True, least=0, most=1)


def _end(g: Parser, unaided: Unaided, tokens: Tokens, sign: str, at: Token, step: int) -> Term:
    """The first whole number in the range if `step` is 1, and the last if it is -1."""
    end = end_point(g, tokens, at)
    if end.op == "oo" or t.is_whole(end):
        return next_to(end, sign, step)
    is_made_whole = _is_made_whole(end)
    are_counters = all(name in COUNTERS or unaided.is_whole(name) for name in end.free)
    if is_made_whole and (sign == "=" or (are_counters and not end.symbols)):
        is_shifted = end.op == "add" and [arg.op for arg in end.args] == ["var", "num"]
        unaided.imply(t.call("integer", end.args[0] if is_shifted else end))
        return next_to(end, sign, step)
    if sign == "=":
        unaided.guess("an end of the range may be meant as a whole number")
    is_strict = sign in ("<", ">")
    return next_to(t.call("floor" if (step < 0) != is_strict else "ceiling", end), sign, step)


def _is_made_whole(term: Term) -> bool:
    """Whether it is a whole number if its letters are."""
    if term.op in ("floor", "ceiling", "application", "sample") or t.is_whole(term):
        return True
    if term.op == "pow":
        is_negative = any(
            n.op == "num" and n.value < 0 for n in (term.args[1], *term.args[1].args[:1])
        )
        return not is_negative and all(map(_is_made_whole, term.args))
    return term.op in _WHOLE and all(map(_is_made_whole, term.args))


def _over_unknown_list(
    g: Parser, unaided: Unaided, op: str, index: Index, x: Variable, body: Term
) -> Term:
    at = index.tokens[0]
    stem = index.name.replace("prime", "")
    collection = index.collection or like(at, rf"\text{{all {stem}}}")
    if not index.collection and stem in ("x", "y", "z"):  # by custom, x ranges over its alphabet
        collection = [at._replace(text=r"\mathcal", args=(tuple(like(at, stem.upper())),))]
    size = unaided.opaque(g, [*like(at, "|"), *collection, *like(at, "|")], least=0, whole=True)
    taken = (*t.variables_of(body, size), *g.scope.bound, *_bound_in(body), x)
    place = t.var(t.fresh("j", map(t.name_of, taken)))
    values: dict[Variable, Term] = {}
    for number, name in enumerate(index.coordinates or [index.name], 1):
        variable = name if index.coordinates else x
        role = f"entry {number}" if index.coordinates else "member"
        is_whole = unaided.is_whole(name) or _picks_terms(name, body)
        sort = INTEGER if variable == name and is_whole else t.sort_of(variable)
        values[variable] = unaided.opaque(g, collection, place, role=role, sort=sort)
    unaided.guess("the range of a sum or product is not known")
    unaided.presume(t.both(t.call("integer", size), t.rel(size, ">=", 0)))
    if index.collection:
        own = {t.name_of(v): None if isinstance(v, str) else v for v in values}
        with g.scope.binding(own):
            belongs = unaided.condition(g, [*index.tokens, *like(at, r"\in"), *collection])
        _presume_of_members(g, unaided, t.substitute(belongs, values), place, size)
    return t.binder(op, t.substitute(body, values), place.value, 1, size)


def _picks_terms(name: str, body: Term) -> bool:
    """Of a sequence, which has terms at whole numbers only."""
    calls = (node for node in t.subterms(body, enter_binders=True) if node.op == "application")
    places = (pair for x in calls for pair in zip(x.args, x.value.sort.parameters, strict=False))
    return (t.var(name), INTEGER) in places


def _bound_in(term: Term) -> Iterator[Variable]:
    for node in t.subterms(term, enter_binders=True):
        yield from node.value if node.op == "lambda" else ()


def _presume_of_members(g: Parser, unaided: Unaided, fact: Term, place: Term, size: Term) -> None:
    listed = t.both(t.call("integer", place), t.rel(1, "<=", place), t.rel(place, "<=", size))
    if fact is t.TRUE or not fact.ops.isdisjoint(("sample", "root")):
        return
    fact = t.quantified("ForAll", [place.value], t.call("implies", listed, fact))
    for name in sorted(fact.free & g.scope.bound):
        if unaided.is_whole(name):
            fact = t.call("implies", t.call("integer", t.var(name)), fact)
        fact = t.quantified("ForAll", [name], fact)
    unaided.presume(fact)


def extremum(g: Parser, unaided: Unaided, word: str, sign: Token, below: Subscript) -> Term:
    """A maximum that is written down exists, and so is the supremum."""
    variables = _variables(unaided, below)
    stated = list(below.rows)
    for index in (index for index in below.indices if index.is_bare):
        unaided.guess(f"the range of {index.name} is not written")
        if usual := usual_range(g, index):
            stated.append(usual.as_condition())
        elif index.name in COUNTERS and _has_shifted_index(unaided, index):
            stated.append([*index.tokens, *like(sign, r"\in", rf"\text{{all {index.name}}}")])
    with g.scope.binding(variables):
        rows = (_restriction(g, unaided, row, variables) for row in stated)
        conditions = [condition for row in rows for condition in t.conjuncts(row)]
        for index in below.indices:
            if index.name in COUNTERS and index.last and not index.first:
                conditions.append(t.rel(_start(g, unaided, index), "<=", t.var(index.name)))
        term, outside = reach.body(g, variables, sign)
    g.scope.check_bound(tuple(variables), sign, term)
    if term.sort is not REAL:
        raise LatexError(f"{sign.text} is read only of real numbers", sign)
    found: list[tuple[Variable, Term]] = []
    for name, symbol in variables.items():
        whole = t.call("integer", t.var(name))
        is_counter = name in COUNTERS and name not in g.scope.in_intervals
        is_counter = is_counter or (unaided.is_whole(name) and _is_an_index(unaided, name))
        is_whole = not symbol and (whole in conditions or is_counter)
        if is_whole and whole not in conditions:
            unaided.guess(f"{name} is taken for an integer")
        entries = None if symbol else ranges.implied_set(g.scope, name, term, sign)
        conditions += t.conjuncts(entries or t.TRUE)[1:]
        conditions = [c for c in conditions if c not in (whole, t.call("defined", t.var(name)))]
        found.append((symbol or name, whole if is_whole else t.TRUE))
    op = "Sup" if word in ("sup", "max") else "Inf"
    return reach.times(g, sign, ranges.Range(found, conditions, term).bounded(op), outside)


def _is_an_index(unaided: Unaided, name: str) -> bool:
    """In this formula. That the letter counts elsewhere says nothing of a bound one."""
    names = (piece for piece in every_piece(pieces(unaided.tokens)) if piece.stem)
    places = ([*p.below, *p.above, *(p.bracket.inside if p.bracket else ())] for p in names)
    return any(name in symbols_in(place) for place in places) or not name.isalpha()


def _restriction(g: Parser, unaided: Unaided, tokens: Tokens, names: Collection[str]) -> Term:
    r"""The condition of `U : \|u_j\| \le 1` bears on U, though it does not show how."""
    condition = unaided.condition(g, tokens)
    if condition is t.TRUE or not g.scope.free(condition).isdisjoint(names):
        return condition
    variables = [t.var(g.scope.objects.get(name, name)) for name in names]
    return t.rel(unaided.opaque(g, tokens, *variables, role="allows"), ">", 0)


def _has_shifted_index(unaided: Unaided, index: Index) -> bool:
    r"""As the a_{n+1} beside \max_i a_i has, which may lie past the range."""
    subscripts = (p.below for p in every_piece(pieces(unaided.step.tokens)) if p.stem)
    return any("+" in texts(below) and index.name not in symbols_in(below) for below in subscripts)


def read(g: Parser, unaided: Unaided, word: str, sign: Token) -> Term:
    """`word` is Sum, Product, or that of a bound."""
    lower, upper = g.cursor.scripts()
    below = read_subscript(g, sign, lower, upper)
    rule = folded if word in ("Sum", "Product") else extremum
    return rule(g, unaided, word, sign, below)
