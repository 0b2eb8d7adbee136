"""Equations that are put in words, as "the derivative of G(x) is f(x)"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from workbench.context.prose.model import Clause
from workbench.context.prose.outline import Outline
from workbench.context.prose.properties import filled
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import pieces
from workbench.formulas.untidy import as_latex

_DERIVATIVE = re.compile(
    r"(?:^|(?<=[,;] )|(?<=\bthat )|(?<=\band )|(?<=\bsince )|(?<=\bbecause )|(?<=\bassumption ))"
    r"the derivative of (?P<function>[NT])(?: with respect to (?P<variable>N))?"
    r" (?:is(?: just| simply| equal to)?|equals) (?P<value>[NT])(?=\.|$|, (?:so|we|and)\b)"
)
_USUAL_VARIABLES = frozenset("stuxyz")


def derivatives(outline: Outline) -> Iterator[tuple[Clause, int]]:
    """Each with the place of its function."""
    for match in _DERIVATIVE.finditer(outline.words):
        function, value = (outline.slots[match.start(part)] for part in ("function", "value"))
        named = outline.slots.get(match.start("variable"))
        variables = function.symbols & (named.symbols if named else _USUAL_VARIABLES)
        # A bare y may hide its variable.
        if len(variables) != 1 or len(function.tokens) < 2 or not value.tokens:
            continue
        # These words are no step, so a wrong derivative of an explicit function would go unseen.
        calls = (p for p in pieces(function.tokens) if p.stem and p.stem not in variables)
        arguments = [symbols_in(p.bracket.inside) for p in calls if p.bracket]
        if not arguments or not (named or all(each <= variables for each in arguments)):
            continue
        at = function.formula.at
        x = named.tokens if named else [at.as_built_in(*variables)]
        tokens = filled(r"\frac{d}{d X} (A) = B", at, x, function.tokens, value.tokens)
        clause = Clause("asserted", function.formula, tokens, as_latex(tokens), symbols_in(tokens))
        clause.is_property = True
        yield clause, match.start("function")
