r"""Names that act on what follows them, as in A x, Tf(x), \Delta x and \operatorname{div} u."""

from __future__ import annotations

from functools import partial

from workbench.formulas import arithmetic
from workbench.formulas.appearances import (
    USUALLY_FUNCTIONS,
    head_key,
    is_call,
    is_capital,
)
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import (
    Piece,
    joined,
    pieces,
)
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.opaque import Template, evident_sort, opaque_term
from workbench.formulas.unaided.unknowns import Opaque, expanded
from workbench.formulas.untidy import as_latex
from workbench.kernel.sorts import COMPLEX, REAL
from workbench.kernel.term import Term
from workbench.tex.tokens import GLUED, THIN, LatexError

_USUALLY_CONSTANTS = frozenset("CKLN")


def no_number(a: Attempt, name: Piece) -> LatexError:
    said = a.survey.context.descriptions.get(name.stem)
    what = said.noun if said else "a set or the like"
    return LatexError(
        f"{as_latex(name.tokens[:1])} seems to be {what}, and only numbers, vectors and matrices "
        "are read",
        name.head,
    )


def of_operator(a: Attempt, g: Parser, sign: Piece) -> Term:
    assert sign.bracket
    tokens = [*sign.tokens, *(x for x in sign.bracket.tokens if x is not sign.bracket.upper)]
    g.cursor.position += len(sign.tokens) + len(sign.bracket.tokens)
    return g.scripted(opaque_term(a, g, Opaque(tuple(tokens))), None, sign.bracket.upper)


def operated(a: Attempt, g: Parser, name: Piece, following: Piece) -> Term | None:
    """None unless the name is such a one."""
    if not _acts_on(a, g, name, following):
        return None
    cursor = g.cursor
    run = pieces(cursor.tokens[cursor.position :])
    end = 1
    while end + 1 < len(run) and _is_prefix(a, g, run[end], run[end + 1]):
        end += 1
    last = run[end]
    is_applied = last.bracket and (a.survey.applies(last) if last.stem else is_call(last))
    operand = run[end : end + 1 + bool(is_applied)]
    tokens, sort = joined([*run[:end], *operand]), evident_sort(a, operand)
    if sort is None:
        raise no_number(a, last if last.stem else name)
    cursor.position += len(tokens)
    template = Template(a, g)
    vector = template.value_of(operand) if sort not in (REAL, COMPLEX) else None
    if vector is None or not arithmetic.is_vector(vector) or name.head.text[-1] == "}":
        return opaque_term(a, g, Opaque(tuple(tokens)), sort=sort)
    about = Opaque(tuple(joined(run[:end])))
    of = partial(opaque_term, a, g, about, role="applied", sort=vector.sort)
    return expanded(of, vector) if end == 1 and a.survey.is_linear(name.stem) else of(vector)


def _is_prefix(a: Attempt, g: Parser, piece: Piece, following: Piece) -> bool:
    if piece.head.text in (r"\nabla", r"\partial"):
        return True
    return bool(piece.stem) and _acts_on(a, g, piece, following)


def _acts_on(a: Attempt, g: Parser, name: Piece, following: Piece) -> bool:
    survey, stem, head = a.survey, name.stem, head_key(name)
    is_operand = following.kind in ("name", "group", "bars") or following.head.text == r"\nabla"
    is_applied = name.bracket and survey.applies(name)
    if is_applied and survey.kind(head) == "operator" and survey.holds_vector([following]):
        return True
    if not is_operand or is_applied or a.is_bound(g, stem):
        return False
    kind, is_close = survey.kind(head), following.head.gap < THIN and bool(following.stem)
    if kind == "operator":
        return True
    if (
        kind not in ("number", "thing")
        or survey.is_defined(name)
        or survey.is_called(stem, "number")
    ):
        return False
    if name.head.text.startswith(r"\mathrm") and len(stem) > 1 and not stem.endswith("rm"):
        return not name.lower or is_close
    is_counted = survey.says(head, "scalar", "whole", "index") or survey.is_alone(head)
    if stem == "Delta" and name.is_bare:
        return is_close and not survey.is_alone(head)
    if stem == "Drm" and not name.lower:
        return not is_counted
    if stem == "delta" and name.is_bare:  # It may be a variation.
        return is_close and not is_counted
    if stem == "d" and name.is_bare:
        return is_close and following.head.gap == GLUED and not is_counted and not g.integrals
    if not is_capital(stem) or is_counted:
        return False
    if survey.holds_vector([following, *filter(None, [following.bracket])]):
        return True
    is_function = following.stem in USUALLY_FUNCTIONS and following.head.gap == GLUED
    return kind == "thing" or (is_function and stem not in _USUALLY_CONSTANTS)
