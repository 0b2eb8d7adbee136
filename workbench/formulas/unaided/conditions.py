"""Hypotheses as authors list them, with an opaque proposition for each that cannot be read."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from workbench.formulas.appearances import builder_parts, is_space, sort_in
from workbench.formulas.mentions import symbols_in
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import (
    COMPARISONS,
    ORDERS,
    SEPARATORS,
    Piece,
    cut,
    flat_text,
    has_sign,
    joined,
    pieces,
)
from workbench.formulas.probability import event_in
from workbench.formulas.unaided import membership
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.opaque import Template, is_tuple, opaque_term
from workbench.formulas.unaided.unknowns import Opaque, for_all
from workbench.formulas.untidy import as_latex
from workbench.formulas.vocabulary import COMPLEMENTS, CONNECTIVES, QUANTIFIERS
from workbench.kernel import term as t
from workbench.kernel.objects.probability import is_random
from workbench.kernel.objects.record import written
from workbench.kernel.sorts import REAL, IllSorted
from workbench.kernel.term import Term
from workbench.tex.tokens import WIDE, LatexError, Token, Tokens, texts

_LOOSE = CONNECTIVES - {r"\land"} | {*QUANTIFIERS, r"\lnot", ":"}
_MEMBERSHIPS = frozenset({r"\in", r"\notin"})
_INDICES = ("i", "j", "k", "l", "m")


def proposition(a: Attempt, g: Parser, tokens: Tokens, cause: str = "") -> Term:
    a.guess(f"{as_latex(tokens)} was not understood")
    found = pieces(tokens)
    sides, signs = cut(found, _MEMBERSHIPS), SEPARATORS | COMPARISONS - _MEMBERSHIPS
    about, arguments = Opaque(tuple(tokens), cause=cause), list[Term]()
    is_membership = len(sides) == 2 and not has_sign(found, signs)
    if is_membership:
        parts = cut(sides[0][0].inner, ",") if sides[0] and is_tuple(sides[0]) else sides[:1]
        with a.at_points(()):
            values = [Template(a, g).value_of(part, is_pointwise=True) for part in parts]
        arguments = [*filter(None, values)] if all(values) else []
        subject = [_sign(r"\cdot", found[0])] if arguments else sides[0]
        text = joined([*subject, _sign(r"\in", found[0]), *sides[1]])
        is_linear = len(sides[1]) == 1 and a.survey.is_linear_space(sides[1][0].stem)
        about = Opaque(tuple(text), cause=cause, is_space=len(arguments) == 1 and is_linear)
    value = opaque_term(a, g, about, *arguments, role="holds")
    return t.rel(value, "<=" if is_membership and has_sign(found, [r"\notin"]) else ">", 0)


def condition(a: Attempt, g: Parser, tokens: Tokens) -> Term:
    return _condition(a, g, pieces(tokens))


def stated(a: Attempt, g: Parser, tokens: Tokens) -> Term:
    """What a fact asserts. Unlike a condition, it may lose a part."""
    found = pieces(tokens)
    if sides := membership.built_set(found) or membership.sides_of_inclusion(found):
        with suppress(LatexError, IllSorted), a.undone_on_failure(g):
            each = membership.inclusion(a, g, sides[0], sides[1], is_given=True)
            is_built = any(builder_parts(side[0]) for side in sides)
            return each if is_built else t.both(_condition(a, g, found), each)
    return _condition(a, g, found)


def about_sets(a: Attempt, g: Parser, tokens: Tokens) -> Term:
    """A claim that a set has a member, or holds another."""
    found = pieces(tokens)
    if sides := membership.sides_of_inclusion(found):
        return membership.inclusion(a, g, *sides)
    claim = _relation(a, g, found)
    if claim is t.TRUE or len(cut(found, _MEMBERSHIPS)) != 2:  # A sort was inferred, not shown.
        raise LatexError("this claim about sets is not read", tokens[0])
    return claim


def _condition(a: Attempt, g: Parser, found: list[Piece]) -> Term:
    if not found:
        raise LatexError("a condition is missing", g.cursor.peek())
    if len(found) == 1 and flat_text(found[0].above) in COMPLEMENTS:
        event = [token for token in found[0].tokens if token is not found[0].upper]
        return t.negate(event_in(g, event, event[0]))
    if len(found) == 1 and found[0].head.text == r"\bar" and a.survey.is_event(found[0].stem[:-3]):
        return t.negate(_condition(a, g, pieces([*found[0].head.args[0], *found[0].tokens[1:]])))
    if _is_signature(found):
        return _signature(a, g, found)
    is_worded = any(p.head.text.startswith(r"\text") and not p.stem for p in found)
    if is_worded:
        return _independent_run(a, g, found) or _relation(a, g, found)
    if not has_sign(found, {*QUANTIFIERS, r"\lnot", ":", r"\iff"}):
        if len(parts := cut(found, [r"\implies"])) == 2 and all(parts):
            premise, conclusion = (_condition(a, g, part) for part in parts)
            is_mixed = is_random(premise) and not is_random(conclusion)
            if not is_mixed:
                return t.call("implies", premise, conclusion)
        elif len(parts) == 1 and has_sign(found, [r"\lor"]) and not has_sign(found, ","):
            if all(parts := cut(found, [r"\lor"])) and all(map(_is_relation, parts)):
                return t.either(*(_condition(a, g, part) for part in parts))
    if has_sign(found, _LOOSE):
        return _relation(a, g, found)
    parts = [clause for part in cut(found, [r"\land"]) for clause in _clauses(part)]
    return t.both(*(_relation(a, g, clause) for clause in parts))


def _relation(a: Attempt, g: Parser, found: list[Piece]) -> Term:
    tokens, sides = joined(found), cut(found, [r"\in"])
    if not tokens:
        return t.TRUE
    if len(sides) == 2 and len(sides[0]) == 1 and _declares(a, sides[1], sides[0][0]):
        return t.TRUE
    signs = [p for p in found if p.kind == "sign" and p.head.text in COMPARISONS]
    try:
        with a.undone_on_failure(g):
            if run := _run(cut(found, COMPARISONS)[0]):
                return _of_each(a, g, run, found[len(cut(found, COMPARISONS)[0]) :])
            parts = cut(found, _MEMBERSHIPS)
            if len(parts) == 2 and len(signs) == 1 and (inside := membership.member(a, g, *parts)):
                return inside if len(sides) == 2 else t.negate(inside)
            return t.both(g.relation(tokens, tokens[0]), *_shared_ends(g, found, signs))
    except (LatexError, IllSorted) as error:
        if len(signs) < 2 or has_sign(found, _LOOSE | {",", r"\land"}):
            return proposition(a, g, tokens, str(error))
    sides = cut(found, COMPARISONS)
    links = zip(sides, signs, sides[1:], strict=False)
    return t.both(*(_relation(a, g, [*left, sign, *right]) for left, sign, right in links))


def _shared_ends(g: Parser, found: list[Piece], signs: list[Piece]) -> list[Term]:
    r"""In `1 \le i \ne j \le n`, both lie between the ends."""
    if texts(joined(signs[1:2])) != [r"\ne"] or len(signs) != 3 or has_sign(found, SEPARATORS):
        return []
    low, first, second, high = cut(found, COMPARISONS)
    links = [*low, signs[0], *second], [*first, signs[2], *high]
    return [g.relation(joined(link), found[0].head) for link in links]


def _run(subjects: list[Piece]) -> tuple[Piece, Piece] | None:
    r"""The first and the last of `x_1, x_2, \dots, x_n`."""
    parts = cut(subjects, ",")
    names = [part[0] for part in parts if len(part) == 1 and part[0].stem and part[0].lower]
    if len(parts) < 3 or not _is_dots(parts[-2]) or len(names) != len(parts) - 1:
        return None
    starts = [flat_text(name.below) for name in names[:-1]]
    is_counted = starts in (["0"], ["1"], ["0", "1"], ["1", "2"], ["1", "2", "3"])
    shapes = {flat_text([x for x in name.tokens if x is not name.lower]) for name in names}
    return (names[0], names[-1]) if is_counted and len(shapes) == 1 else None


def _of_each(a: Attempt, g: Parser, run: tuple[Piece, Piece], rest: list[Piece]) -> Term:
    (first, last), at = run, run[0].head
    used = symbols_in(joined([last, *rest]))
    index = next((name for name in _INDICES if name not in used), None)
    if not rest or not index or not first.lower:
        raise LatexError("cannot read this list", at)
    lower = first.lower._replace(args=((Token(index, at.file, at.line, at.column),),))
    general = pieces([lower if token is first.lower else token for token in first.tokens])
    k, ends = t.var(index), [g.value(name.below, at) for name in run]
    with g.scope.binding({index: None}):
        body = _relation(a, g, [*general, *rest])
    within = t.both(t.rel(ends[0], "<=", k), t.rel(k, "<=", ends[1]))
    whole = [t.call("integer", k)]
    return body if body is t.TRUE else for_all([index], whole, t.call("implies", within, body))


def _independent_run(a: Attempt, g: Parser, found: list[Piece]) -> Term | None:
    """Nothing is said of the terms beyond the run, so they may as well be independent too."""
    run = _run(found[:-1]) if found[-1].head.text == r"\text{are independent}" else None
    name = run[0] if run else found[0]
    is_family = len(found) == 2 and found[1].head.text == r"\text{are independent}" and name.stem
    key = name.stem + "_"
    if not (run or is_family) or key not in a.randomness.keys or name.upper or name.primes:
        return None
    at = name.head
    index = Token("_", at.file, at.line, at.column, args=((Token("k", at.file, at.line),),))
    with suppress(LatexError, IllSorted), a.undone_on_failure(g), g.scope.binding({"k": None}):
        term = g.value([at, index], at)
        if term.op == "sample" and term.args[0].args == (t.var("k"),):
            return written("Independent", Term("lambda", (term,), ("k",)))
    return None


def _is_signature(found: list[Piece]) -> bool:
    heads, *rest = cut(found, ":")
    is_named = heads and not has_sign(heads, COMPARISONS | {*QUANTIFIERS})
    return bool(is_named) and len(rest) == 1 and has_sign(rest[0], [r"\to"])


def _signature(a: Attempt, g: Parser, found: list[Piece]) -> Term:
    r"""`f: A \to [0, 1]` bounds the values of f. Outside A they may be anything, and so as well."""
    heads, values = cut(found, ":")[0], cut(found, [r"\to"])[-1]
    if _declares(a, values):
        return t.TRUE
    parts = []
    for head in cut(heads, ","):
        arguments = a.survey.arguments(head[0].stem) if len(head) == 1 else None
        is_free = (
            arguments and not has_sign(arguments, SEPARATORS) and not a.survey.is_given(head[0])
        )
        f = g.scope.unaided.function(g, joined(head)) if is_free and g.scope.unaided else None
        bounds = _bounds_on(a, g, f.args[0], values) if f and f.args[0].sort is REAL else None
        if not f or not bounds:
            return proposition(a, g, joined(found))
        parts.append(t.quantified("ForAll", f.value, bounds))
    return t.both(*parts)


def _bounds_on(a: Attempt, g: Parser, value: Term, collection: list[Piece]) -> Term | None:
    if not collection or symbols_in(joined(collection)) & {*map(t.name_of, t.variables_of(value))}:
        return None
    at = collection[0].head
    mark = Token(r"\varsigma", at.file, at.line, at.column)
    tokens = [mark, _sign(r"\in", collection[0]).head, *joined(collection)]
    with (
        suppress(LatexError, IllSorted),
        a.undone_on_failure(g),
        g.scope.binding({"varsigma": None}),
    ):
        bounds = g.relation(tokens, at)
        return None if bounds.symbols else t.substitute(bounds, {"varsigma": value})
    return None


def _sign(text: str, beside: Piece) -> Piece:
    at = beside.head
    return Piece("sign", [Token(text, at.file, at.line, at.column)], ())


def _declares(a: Attempt, collection: list[Piece], member: Piece | None = None) -> bool:
    """Whether the set says no more than the sort that was inferred."""
    sort = sort_in(collection)
    if member is None:
        return sort == "R" or is_space(sort)
    if len(collection) == 1 and collection[0].is_bare and collection[0].stem == a.survey.ambient:
        return bool(member.stem) and a.survey.kind(a.survey.key(member)) == "vector"
    return bool(member.stem) and is_space(sort) and a.survey.kind(a.survey.key(member)) != "number"


def _clauses(found: list[Piece]) -> Iterator[list[Piece]]:
    r"""Each relation of a list such as `x, y > 0, z \in S` or `0 < a, b \le 1`, on its own."""
    parts = cut(found, ",")
    if len(parts) == 1 or (has_sign(parts[0], "=") and not any(map(_is_relation, parts[1:]))):
        yield found
        return
    start = 0
    while start < len(parts):
        end = next((i for i in range(start + 1, len(parts)) if _is_relation(parts[i])), len(parts))
        part, listed = parts[start], parts[start + 1 : end]
        if not _is_relation(part):  # x, y > 0
            yield from _shared([part, *listed], parts[end] if end < len(parts) else [], found)
            start = end + 1
        elif end < len(parts) and _is_shared_range(part, listed, parts[end]):
            lower, upper = cut(part, ORDERS)[0], cut(parts[end], ORDERS)[0]
            for name in (part[len(lower) + 1 :], *listed, upper):
                yield [*part[: len(lower) + 1], *name, *parts[end][len(upper) :]]
            start = end + 1
        elif listed and (end == len(parts) or any(map(_is_dots, listed))):
            yield _with_commas([part, *listed], found)
            start = end
        else:
            yield part
            start += 1


def listed_claims(tokens: Tokens) -> list[Tokens]:
    r"""The two of `|a|, |b| \le 1`. Anything else is one."""
    subjects, *others = cut(found := pieces(tokens), ORDERS)
    parts, rest = cut(subjects, ","), found[len(subjects) :]
    is_listed = others and all(parts) and not any(map(_is_dots, parts))
    if not is_listed or has_sign(subjects, COMPARISONS | _LOOSE) or has_sign(rest, SEPARATORS):
        return [tokens]
    return [joined([*part, *rest]) for part in parts]


def _is_relation(part: list[Piece]) -> bool:
    return has_sign(part, COMPARISONS)


def _is_dots(part: list[Piece]) -> bool:
    return texts(joined(part)) == [r"\dots"]


def _is_shared_range(first: list[Piece], listed: list[list[Piece]], last: list[Piece]) -> bool:
    """Whether it is like `0 < a, b < 1`, which bounds both on both sides."""
    lower, upper = cut(first, ("<", r"\le")), cut(last, ("<", r"\le"))
    if len(lower) != 2 or len(upper) != 2 or last[0].head.gap == WIDE or any(map(_is_dots, listed)):
        return False
    names = [lower[1], *listed, upper[0]]
    are_names = all(len(name) == 1 and name[0].stem for name in names)
    return are_names and not any(piece.stem for piece in lower[0])


def _shared(
    subjects: list[list[Piece]], last: list[Piece], whole: list[Piece]
) -> Iterator[list[Piece]]:
    subject = cut(last, COMPARISONS)[0]
    if not last or any(map(_is_dots, subjects)) or not all(s and s[0].stem for s in subjects):
        yield _with_commas([*subjects, *[last] * bool(last)], whole)
    else:
        yield from ([*each, *last[len(subject) :]] for each in (*subjects, subject))


def _with_commas(parts: list[list[Piece]], whole: list[Piece]) -> list[Piece]:
    return [piece for part in parts for piece in (_sign(",", whole[0]), *part)][1:]
