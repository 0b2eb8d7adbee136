"""When a word names a higher special function, and not a symbol of the author's."""

from __future__ import annotations

import re

from workbench.document.step import Context
from workbench.formulas.cursor import letter
from workbench.formulas.scope import Scope

# The functions that papers use by these words without saying so. Other words, such as the ff of a
# network or the bernoulli of a distribution, are read only under a comment.
_CUSTOMARY = frozenset(
    {"sinc", "Ei", "Si", "Ci", "li", "Li", "Ai", "Bi", "erfinv", "inverf", "hyp1f1", "hyp2f1"}
)
_ITS_OWN_NAME = re.compile(r"logarithm|airy|integral|geometric|kummer|error f|sine|sinc f", re.I)


def _is_introduced(context: Context, word: str) -> bool:
    """Whether the text defines the word, or speaks of it without naming the classical function."""
    said = [unread.text for unread in context.unread if word in unread.symbols]
    said += [context.descriptions[word].noun] if word in context.descriptions else []
    defined = (fact.tokens[0] for fact in context.facts if fact.kind == "definition")
    return word in map(letter, defined) or not all(map(_ITS_OWN_NAME.search, said))


def is_ours(scope: Scope, word: str) -> bool:
    """Whether the author has no variable, function or definition of that name."""
    if word in (*scope.declared, *scope.functions, *scope.variables, *scope.indexed):
        return False
    unaided = scope.unaided
    return not unaided or (word in _CUSTOMARY and not _is_introduced(unaided.step.context, word))
