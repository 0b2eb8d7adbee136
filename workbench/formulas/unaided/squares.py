"""A matrix whose size is not given is read as square. This is where that would say too much."""

from __future__ import annotations

import re

from workbench.formulas.pieces import flat_text
from workbench.formulas.unaided.survey import Survey
from workbench.kernel import term as t
from workbench.kernel.term import Term
from workbench.tex.tokens import LatexError, Token

_INVERSES = frozenset({"Inverse", "Invertible"})
_OF_SQUARES = _INVERSES | {"Trace", "PSD", "matpow"}
_SQUARE = "square|symmetric|orthogonal|unitary|invertible|non-?singular|definite|rotation|hessian"


def check_squares(survey: Survey, formula: Term, at: Token, *, is_claim: bool) -> None:
    """From U^T U = I it would follow that U U^T = I, which is false of a tall U."""
    of_full_rank = _INVERSES if is_claim else _INVERSES | {"Identity"}
    if "Transpose" not in formula.ops or formula.ops.isdisjoint(of_full_rank):
        return
    nodes = [*t.subterms(formula, enter_binders=True)]
    squares = {node.args[0] for node in nodes if node.op in _OF_SQUARES}
    for matrix in (node.args[0] for node in nodes if node.op == "Transpose"):
        if matrix.sort.kind != "matrix" or matrix in squares or not matrix.value:
            continue
        name, (rows, columns) = t.name_of(matrix.value), matrix.sort.parameters
        if rows == columns and not _is_said_to_be_square(survey, name.partition("_")[0]):
            raise LatexError(f"{name} may not be square: give its size", at)


def _is_said_to_be_square(survey: Survey, stem: str) -> bool:
    own = (flat_text(f.tokens) for f in survey.context.facts if f.symbols == {stem})
    is_stated = any(re.search(rf"{_SQUARE}|^{stem}\\succ", text) for text in own)
    is_declared = bool(re.search(r"\((\w+), ?\1\)", survey.declared(stem)))
    return is_stated or is_declared or survey.is_said_to_be(stem, _SQUARE)
