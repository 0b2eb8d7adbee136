r"""Letters that stand for functions of a variable, as the y of `\int_0^1 y\,dx` with y = x^2."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import Piece, flat_text, pieces
from workbench.formulas.tidy import every_token, like, split
from workbench.tex.tokens import Token, Tokens, texts

_EQUALS = ("=", r"\coloneqq", r"\triangleq")
_SUBSTITUTED = ("u", "v")  # as in "so v = -cos x", which chooses v
_NO_FORMULA = frozenset({r"\int", r"\mathrm{d}", "d", ",", r"\pm", r"\dots"})
MAY_BE_STALE = "a formula is used that may belong to an earlier example"


class Formula(NamedTuple):
    parameters: Tokens
    body: Tokens
    is_remote: bool


def formulas(g: Parser) -> dict[str, Tokens]:
    """What the text has last set each letter equal to, in terms of other letters."""
    return {name: formula.body for name, formula in with_parameters(g).items()}


def with_parameters(g: Parser) -> dict[str, Formula]:
    found: dict[str, Formula] = {}
    for fact in g.scope.unaided.step.context.facts if g.scope.unaided else ():
        if len(fact.tokens) < 3 or fact.conditions:
            continue
        head, *bodies = split(fact.tokens, *_EQUALS)
        # As in u(x) = x^2 and f(x, y) = x y.
        is_applied = texts(head[1::2]) == ["(", *"," * (len(head) // 2 - 2), ")"]
        is_stated = fact.kind == "statement" and letter(fact.tokens[0]) not in _SUBSTITUTED
        if is_stated and not all(map(letter, head[2::2])):
            continue
        if len(bodies) == 1 and (len(head) == 1 or is_applied) and (name := letter(head[0])):
            symbols = symbols_in(bodies[0]) - {"e", "pi"}
            is_plain = _NO_FORMULA.isdisjoint(token.text for token in every_token(bodies[0]))
            is_general = all(letter(parameter) in symbols for parameter in head[2::2])
            is_formula = symbols and is_plain and is_general and name not in symbols
            # A statement gives no formula, but it may have replaced the one before it.
            body = bodies[0] if is_formula and not is_stated else ()
            found.setdefault(name, Formula(head[2::2], body, fact.is_remote))
    return {name: formula for name, formula in found.items() if formula.body}


def used(g: Parser, formula: Formula) -> Tokens:
    if formula.is_remote and g.scope.unaided:
        g.scope.unaided.guess(MAY_BE_STALE)
    return formula.body


def has_its_own_meaning(g: Parser, name: Piece) -> bool:
    """Whether the text introduces a name such as y' or f_x, or speaks of it."""
    assert g.scope.unaided
    context = g.scope.unaided.step.context
    own = flat_text([token for token in name.tokens if token is not name.upper])
    said = (fact.tokens for fact in context.facts if fact.kind != "statement")
    near = (words.text for words in context.unread if words.is_near)
    is_worded = any(own in text or re.sub("[{}]", "", own) in text for text in near)
    return is_worded or any(flat_text(pieces(tokens)[0].tokens) == own for tokens in said if tokens)


def slope(g: Parser, name: str, variable: str) -> Tokens:
    """The f of `dv = f dx`, if the text gives one for these letters."""
    for fact in g.scope.unaided.step.context.facts if g.scope.unaided else ():
        words, tokens = texts(fact.tokens), fact.tokens
        if len(words) > 5 and words[2] == "=" and {words[0], words[-2]} <= {"d", r"\mathrm{d}"}:
            is_product = len(split(tokens[4:], "+", "-", "=")) == 1
            if (letter(tokens[1]), letter(tokens[-1])) == (name, variable) and is_product:
                return tokens[3:-2]
    return ()


def written_out(g: Parser, tokens: Tokens, variables: Collection[str]) -> list[Token]:
    """With their formulas in the place of the letters that the text ties to these variables."""
    # The variable of an inner integral is no longer what the text set it to.
    written = [*every_token(tokens)]
    inner = {letter(x) for d, x in pairwise(written) if d.text in ("d", r"\mathrm{d}")}
    taken = {*variables, *g.scope.bound, *(inner if r"\int" in texts(written) else ())}
    known = {
        name: used(g, formula)
        for name, formula in with_parameters(g).items()
        if name in {*map(letter, written)} - taken and symbols_in(formula.body) & {*variables}
    }
    return [*_replaced(tokens, known)] if known else list(tokens)


def _replaced(tokens: Tokens, known: Mapping[str, Tokens]) -> Iterator[Token]:
    words = [*texts(tokens), ""]
    for position, token in enumerate(tokens):
        is_applied = words[position + 1] in ("_", "'", "(")
        is_differential = position and words[position - 1] in ("d", r"\mathrm{d}")
        if letter(token) in known and not is_applied and not is_differential:
            opener = token._replace(text="(", args=())
            yield from (opener, *known[letter(token)], *like(token, ")"))
        elif letter(token) or token.text == "_":
            yield token
        else:
            yield token._replace(args=tuple((*_replaced(part, known),) for part in token.args))
