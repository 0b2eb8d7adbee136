"""When a word names a higher special function, and not a symbol of the author's."""

from __future__ import annotations

import re

from workbench.document.step import Context
from workbench.formulas.cursor import letter
from workbench.formulas.scope import Scope
from workbench.formulas.tidy import tidy
from workbench.tex.tokens import LatexError

# The functions that papers use by these words without saying so. Other words, such as the ff of a
# network or the bernoulli of a distribution, are read only under a comment.
_CUSTOMARY = frozenset(
    {"sinc", "Ei", "Si", "Ci", "li", "Li", "Ai", "Bi", "erfinv", "inverf", "hyp1f1", "hyp2f1"}
)
_CALLED_BY_ITS_NAME = re.compile(r"logarithm|airy|integral|geometric|kummer|error|sin|^a function$")


def _is_introduced(context: Context, word: str) -> bool:
    said = context.descriptions.get(word)
    if said and not _CALLED_BY_ITS_NAME.search(said.noun.lower()):
        return True
    for fact in (fact for fact in context.facts if fact.kind == "definition"):
        try:
            if word in map(letter, tidy(fact.tokens, tolerant=True)[:1]):
                return True
        except LatexError:
            continue
    return False


def is_ours(scope: Scope, word: str) -> bool:
    """Whether the author has no variable, function or definition of that name."""
    if word in (*scope.declared, *scope.functions, *scope.variables, *scope.indexed):
        return False
    unaided = scope.unaided
    return not unaided or (word in _CUSTOMARY and not _is_introduced(unaided.step.context, word))
