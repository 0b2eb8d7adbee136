r"""Functions that are combined before they are applied: (f + g)(x), |f|(x) and (f \circ g)(x)."""

from __future__ import annotations

from workbench.formulas.appearances import USUALLY_FUNCTIONS, head_key, is_call
from workbench.formulas.pieces import Piece, cut, joined
from workbench.formulas.unaided.spelling import spliced
from workbench.formulas.unaided.survey import Survey
from workbench.tex.tokens import Token


def pointwise(survey: Survey, group: Piece, bracket: Piece) -> list[Token] | None:
    """The tokens with the argument inside. None unless each term is evidently a function."""

    def is_function(name: Piece) -> bool:
        is_usual = name.stem in USUALLY_FUNCTIONS and not survey.says(head_key(name), "real")
        # A function in another formula, x may be a variable in this one.
        is_a_variable = name.stem in ("x", "y") and not survey.own.says(name.stem + "()", "applied")
        is_known = survey.is_function(head_key(name)) and not is_a_variable
        return bool(name.stem) and not name.upper and (is_usual or is_known)

    inner, at = group.inner, group.head
    is_plain = len(group.tokens) == len(group.inside) + 2 and not (bracket.lower or bracket.primes)
    if group.kind not in ("bars", "group") or at.text not in ("(", "|", r"\lvert") or not inner:
        return None
    if not is_plain or not is_call(group) or bracket.head.text != "(":
        return None
    argument = bracket.tokens[: len(bracket.inside) + 2]
    if all(map(is_function, inner[::2])) and {p.head.text for p in inner[1::2]} == {r"\circ"}:
        value = argument
        for name in reversed(inner[::2]):
            value = spliced(at, "(", name.tokens, value, ")")
    elif all(len(term) == 1 and is_function(term[0]) for term in cut(inner, "+-")):
        terms = (joined([p]) + argument * bool(p.stem) for p in inner)
        value = [at, *(token for term in terms for token in term), group.tokens[-1]]
    else:
        return None
    return [*value, *bracket.tokens[len(argument) :]]
