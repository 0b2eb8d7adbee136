"""A matrix whose size is not given is read as square. This is where that would say too much."""

from __future__ import annotations

import re
from collections.abc import Iterator

from workbench.formulas.pieces import every_piece, flat_text
from workbench.formulas.unaided.spelling import HALVES
from workbench.formulas.unaided.survey import Survey
from workbench.kernel import term as t
from workbench.kernel.term import Term
from workbench.tex.tokens import LatexError, Token

_INVERSES = frozenset({"Inverse", "Invertible"})
_OF_SQUARES = _INVERSES | {"Trace", "PSD", "matpow"}
_SQUARE = (
    r"(?:square|symmetric|orthogonal|unitary|invertible|non-?singular|definite|rotation|hessian)\b"
    r"(?! (?:columns|rows|roots?|gram)\b)"
)


class MayBeOblong(LatexError):
    def __init__(self, name: str, at: Token) -> None:
        super().__init__(f"{name} may not be square: give its size", at)
        self.stem = name.partition("_")[0]


def check_squares(survey: Survey, formula: Term, at: Token, *, is_claim: bool) -> None:
    """From U^T U = I it would follow that U U^T = I, which is false of a tall U."""
    if not survey.has_matrices:
        return
    nodes = [*t.subterms(formula, enter_binders=True)]
    squares = {node.args[0] for node in nodes if node.op in _OF_SQUARES}

    def may_be_oblong(matrix: Term) -> bool:
        if matrix.sort.kind != "matrix" or matrix in squares or not (stem := _stem(matrix)):
            return False
        return len({*matrix.sort.parameters}) == 1 and not _is_said_to_be_square(survey, stem)

    doubtful: list[Term] = []
    if not formula.ops.isdisjoint(_INVERSES if is_claim else _INVERSES | {"Identity"}):
        doubtful += filter(may_be_oblong, (n.args[0] for n in nodes if n.op == "Transpose"))
    for product in _of_full_rank(survey, nodes, is_claim=is_claim):
        factors = [*filter(may_be_oblong, _factors(product))]
        doubtful += factors[:-1]  # If all the others are square, so is the last.
    if doubtful:
        raise MayBeOblong(t.name_of(doubtful[0].value), at)


def _of_full_rank(survey: Survey, nodes: list[Term], *, is_claim: bool) -> Iterator[Term]:
    """The terms whose size matters. Elsewhere a matrix can be filled up with zeros."""
    for node in nodes:
        if node.op in _INVERSES:
            yield node.args[0]
        elif node.op == "Trace" and "Identity" in node.ops:
            yield from t.subterms(node)
        elif node.op == "==" and node.args[0].sort.kind == "matrix" and not is_claim:
            for one, other in (node.args, node.args[::-1]):
                is_identity = "Identity" in one.ops and one.op in ("Identity", "scale")
                if is_identity or _is_inverted(survey, _stem(one)):
                    yield other


def _stem(matrix: Term) -> str:
    is_name = matrix.op in ("var", "symbol", "application")
    return t.name_of(matrix.value).partition("_")[0] if is_name else ""


def _factors(product: Term) -> list[Term]:
    if product.op in ("matmul", "Transpose", "scale"):
        return [factor for part in product.args for factor in _factors(part)]
    return [product]


def _is_inverted(survey: Survey, stem: str) -> bool:
    """By the step, or by a hypothesis that it is the identity."""
    is_identity = (re.match(rf"{stem}=I(_|$)", flat_text(f.tokens)) for f in survey.context.facts)
    return bool(stem) and (survey.own.says(stem, "inverted") or any(is_identity))


def _is_said_to_be(survey: Survey, stem: str, quality: str) -> bool:
    own = (flat_text(f.tokens) for f in survey.context.facts if f.symbols == {stem})
    stated = rf"\\?{stem} ?(?:_\{{[^{{}}]*\}})?(?:\\text.*{quality}|\\succ)"
    return any(re.match(stated, text) for text in own) or survey.is_said_to_be(stem, quality)


def is_said_to_be_symmetric(survey: Survey, stem: str) -> bool:
    return _is_said_to_be(survey, stem, r"(?:symmetric|definite|diagonal|covariance)\b")


def _is_said_to_be_square(survey: Survey, stem: str) -> bool:
    is_declared = bool(re.search(r"\((\w+), ?\1\)", survey.declared(stem)))
    has_a_root = any(
        p.stem == stem and flat_text(p.above).lstrip("-") in HALVES
        for p in every_piece(survey.own.pieces)
    )
    return is_declared or has_a_root or _is_said_to_be(survey, stem, _SQUARE)
