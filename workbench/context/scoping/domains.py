"""What words say of all the values of a function holds on its declared domain only."""

from __future__ import annotations

import re

from workbench.context.cutting.pieces import made
from workbench.context.scoping.scopes import Scopes
from workbench.document.step import Fact, Written
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import flat_text
from workbench.formulas.tidy import split
from workbench.tex.tokens import texts

_WHOLE_SPACE = re.compile(r"\\mathbb\{R\}(\^.*)?")


def on_its_domain(tokens: Written, scopes: Scopes) -> Written:
    """The minimiser of an f on [0, 1] need not be a stationary point."""
    if texts(tokens[:3]) != [r"\forall", "v", ":"]:
        return tokens
    for symbol in sorted(symbols_in(tokens)):
        for fact in (entry.said for entry in scopes.assumptions.get(symbol, ())):
            name, *rest = split(fact.tokens, ":") if isinstance(fact, Fact) else [()]
            domain, *codomain = split(rest[0], r"\to") if len(rest) == 1 else [()]
            is_proper = codomain and not _WHOLE_SPACE.fullmatch(flat_text(domain))
            if is_proper and symbol in symbols_in(name):
                return (*tokens[:2], *made(r"\in", tokens[0]).tokens, *domain, *tokens[2:])
    return tokens
