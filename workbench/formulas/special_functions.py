"""When a word names a higher special function, and not a symbol of the author's."""

from __future__ import annotations

import re
from collections.abc import Collection

from workbench.document.step import Context
from workbench.formulas.cursor import letter
from workbench.formulas.scope import Scope
from workbench.formulas.vocabulary import BRACKETS, FUNCTIONS, RELATIONS
from workbench.kernel import term as t
from workbench.kernel.term import Term
from workbench.tex.tokens import Tokens, texts

_AIRY, _INVERSE = r"airy", r"inverse (of the )?error function"
# The functions that papers use by these words without saying so, with what a text calls each.
# Other words, such as the ff of a network or the bernoulli of a distribution, are read only under
# a comment.
_CUSTOMARY = {
    "sinc": r"sinc function|cardinal sine|sine cardinal",
    "Ei": r"exponential integral",
    "Si": r"sine integral|integral sine",
    "Ci": r"cosine integral|integral cosine",
    "li": r"logarithmic integral|integral logarithm",
    "Li": r"(di|tri|poly)-?logarithm",
    "Ai": _AIRY,
    "Bi": _AIRY,
    "erfinv": _INVERSE,
    "inverf": _INVERSE,
    "hyp1f1": r"hypergeometric|kummer",
    "hyp2f1": r"hypergeometric",
}
# These are often an author's own, and some start li at 2.
_UNSURE = ("Ai", "Bi", "Ci", "li")
_AFTER_A_VARIABLE = frozenset({"", "+", "-", "/", r"\cdot", *RELATIONS, *BRACKETS.values()})
_SHIFTS = frozenset({"a", "q", "x", "z", "alpha"})
_EXPONENTS = frozenset({"s", "z", "k", "m", "n", "sigma"})


def is_called_otherwise(word: str, words: str) -> bool:
    """Whether these words, which say what it stands for, do not name the classical function."""
    return word in _CUSTOMARY and not re.search(rf"\b(?:{_CUSTOMARY[word]})", words, re.I)


def is_redefined(scope: Scope, word: str) -> bool:
    own = scope.unaided.conventions.own_functions if scope.unaided else frozenset()
    return word in own or (FUNCTIONS.get(word) in own and FUNCTIONS[word] != "log")


def _is_introduced(context: Context, word: str) -> bool:
    """Whether the text defines the word, or speaks of it without naming the classical function."""
    said = [unread.text for unread in context.unread if word in unread.symbols]
    if (called := context.descriptions.get(word)) and not (said and called.noun == "a function"):
        said.append(called.noun)
    defined = (fact.tokens[0] for fact in context.facts if fact.kind == "definition")
    return word in map(letter, defined) or any(is_called_otherwise(word, each) for each in said)


def _stands_alone(tokens: Tokens, word: str) -> bool:
    """Whether the word is somewhere a variable, with nothing that it could be applied to."""
    following = [*texts(tokens[1:]), ""]
    return any(
        (letter(token) == word and after in _AFTER_A_VARIABLE)
        or any(_stands_alone(part, word) for part in token.args)
        for token, after in zip(tokens, following, strict=False)
    )


def is_ours(scope: Scope, word: str) -> bool:
    """Whether the author has no variable, function or definition of that name."""
    if word in (*scope.declared, *scope.functions, *scope.variables, *scope.indexed):
        return False
    if not scope.unaided:
        return True
    step = scope.unaided.step
    return word in _CUSTOMARY and not (
        is_redefined(scope, word)
        or _is_introduced(step.context, word)
        or _stands_alone(step.tokens, word)
    )


def note_use(scope: Scope, word: str) -> None:
    """No counterexample is to rest on a word that the author may mean otherwise."""
    if scope.unaided and word in _UNSURE:
        scope.unaided.guess(f"{word} is taken for the classical function")


def may_be_double_zeta(s: Term, a: Term, facts: Collection[Term] = ()) -> bool:
    """Whether zeta(s, a) may be the double sum of Euler's zeta(2, 1) = zeta(3), not Hurwitz's."""
    if any(node.op == "num" and not t.is_whole(node) for node in t.subterms(a)):
        return False
    is_whole = any(t.call("integer", t.var(name)) in facts for name in a.free)
    is_shift = bool(a.free) and a.free <= _SHIFTS - s.free and not is_whole
    return not (is_shift and s.free <= _EXPONENTS)
