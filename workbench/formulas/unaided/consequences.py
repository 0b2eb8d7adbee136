"""What a fact about sets, events or a Markov chain says of the terms that a step has."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from workbench.document.step import Fact
from workbench.formulas.appearances import is_capital, mean_word
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import (
    COMPARISONS,
    Piece,
    cut,
    every_piece,
    flat_text,
    has_sign,
    joined,
)
from workbench.formulas.unaided import membership
from workbench.formulas.unaided.evidence import usage_of
from workbench.formulas.unaided.kinds import is_bold
from workbench.formulas.unaided.laws import measured
from workbench.formulas.unaided.spelling import scripted, spliced
from workbench.formulas.unaided.survey import Survey
from workbench.tex.tokens import Token, Tokens, texts

_OTHER_THAN_ORTHOGONAL = re.compile(
    r"independen|random|correlat|noise|exogen|inner product|respect to|conjugate|sense|\\sim"
)


def consequences(survey: Survey, fact: Fact) -> Iterator[Fact]:
    found = usage_of(fact.tokens).pieces
    for rule in (_members, _sizes, _events, _chain, _orthogonal, _subgradient):
        for tokens in rule(survey, found, fact.at):
            yield replace(fact, tokens=tuple(tokens), symbols=fact.symbols | symbols_in(tokens))


def _members(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    """Whatever meets the condition of a set lies in it. The fact itself gives the converse."""
    if sides := membership.built_set(found):
        yield spliced(at, joined(sides[1]), r"\subseteq", joined(sides[0]))


def _sizes(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    if sides := membership.sides_of_inclusion(found):
        small, large = map(joined, sides)
        for size in measured(survey):
            if flat_text(joined(size.inner)) in (flat_text(small), flat_text(large)):
                yield spliced(at, size.of(small), r"\le", size.of(large))


def _events(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    r"""With `E = \{X > t\}`, a mean that names E is one that has the condition in its place."""
    name, *values = cut(found, "=")
    braces = values[0][0] if len(values) == 1 and len(values[0]) == 1 else None
    if not braces or not name or not name[0].stem or braces.head.text != r"\{" or braces.upper:
        return
    if not has_sign(braces.inner, COMPARISONS) or has_sign(braces.inner, (":", r"\mid", "|", ";")):
        return
    for sign in every_piece(survey.own.pieces):
        if mean_word(sign) and sign.bracket:
            opener, *inside, closer = sign.bracket.tokens[: len(sign.bracket.inside) + 2]
            is_whole = flat_text(inside) == flat_text(joined(name))
            other = braces.inside if is_whole else _replaced(inside, joined(name), braces.tokens)
            if flat_text(other) != flat_text(inside):
                head = [*sign.tokens, opener]
                yield spliced(at, head, inside, [closer], "=", head, other, [closer])


def _replaced(tokens: Tokens, old: Tokens, new: Tokens) -> list[Token]:
    result, position = list[Token](), 0
    while position < len(tokens):
        token, end = tokens[position], position + len(old)
        goes_on = not {"_", "'", "(", "["}.isdisjoint(texts(tokens[end : end + 1]))
        if flat_text(tokens[position:end]) == flat_text(old) and not goes_on:
            result, position = [*result, *new], end
            continue
        if token.text == "_" and texts(result[-1:]) in ([r"\mathbb{1}"], [r"\mathbf{1}"]):
            token = token._replace(args=(tuple(_replaced(token.args[0], old, new)),))
        result, position = [*result, token], position + 1
    return result


def _chain(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    r"""In `X \to Y \to Z`, the ends are independent given the middle."""
    links = cut(found, [r"\to"])
    if len(links) < 3 or not all(len(link) == 1 and is_capital(link[0].stem) for link in links):
        return
    own = flat_text(joined(survey.own.pieces))
    for x, y, z in zip(*(map(joined, links[start:]) for start in range(3)), strict=False):
        if "I(" in own or "H(" in own:
            yield spliced(at, "I (", x, ";", z, "|", y, ") = 0")
        if "P_" in own:
            both, middle = scripted(at, "_", z, "|", x, y), scripted(at, "_", z, "|", y)
            yield spliced(at, "P", both, "= P", middle)


def _orthogonal(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    r"""For `u \perp v` between bold or arrowed vectors, unless the sign may say "independent"."""
    sides = [found[:1], found[2:]]
    if (
        len(found) != 3
        or found[1].head.text != r"\perp"
        or any(p.upper for p in found)
        or found[1].lower
    ):
        return
    stems, context = {side[0].stem for side in sides}, survey.context
    if any(map(is_capital, stems)) or not any(map(is_bold, stems)):
        return
    said = [fact.text for fact in context.facts if stems & fact.symbols]
    said += [words.text for words in context.unread if words.is_near]
    said += [context.descriptions[stem].noun for stem in stems & context.descriptions.keys()]
    if not survey.own.has_means and not any(map(_OTHER_THAN_ORTHOGONAL.search, said)):
        yield spliced(at, r"\langle", joined(sides[0]), ",", joined(sides[1]), r"\rangle = 0")


def _subgradient(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    r"""`g \in \partial f(x)` bounds f from below at each point where the step takes it."""
    g, *sets = cut(found, [r"\in"])
    if not g or len(sets) != 1 or [p.head.text for p in sets[0][::2]] != [r"\partial", "("]:
        return
    sign, f, x = sets[0]
    if len(sign.tokens) > 1 or len(x.tokens) > len(x.inside) + 2 or not _is_convex(survey, f):
        return
    if cut(x.inner, ",")[1:]:
        return  # It may be convex in one of its arguments only.
    for name in every_piece(survey.own.pieces):
        if flat_text(name.tokens) == flat_text(f.tokens) and name.bracket:
            y = spliced(at, "(", name.bracket.inside, ")")
            rise = spliced(at, r"\langle", joined(g), ",", y, "-", x.tokens, r"\rangle")
            yield spliced(at, f.tokens, y, r"\ge", f.tokens, x.tokens, "+", rise)


def _is_convex(survey: Survey, f: Piece) -> bool:
    """Other functions have other subdifferentials."""
    said = (fact.tokens for fact in survey.context.facts if f.stem in fact.symbols)
    convex = (tokens for tokens in said if tokens[-1].text.endswith("convex}"))
    own = ([*takewhile(lambda t: not t.text.startswith(r"\text"), tokens)] for tokens in convex)
    return any(_is_or_includes(subject, f) for subject in own)


def _is_or_includes(subject: Tokens, f: Piece) -> bool:
    """The f_t of a family stands for each f_i, but f_1 is not f_2, nor is f + h either."""
    if texts(subject) != texts(f.tokens):
        return False
    scripts = symbols_in(subject[1:])
    return flat_text(subject) == flat_text(f.tokens) or bool(scripts and scripts <= {*"ijknst"})
