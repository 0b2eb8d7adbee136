"""Partial derivatives that a subscript marks, as the f_x of f(x, y) = xy."""

from __future__ import annotations

from workbench.formulas import dependence
from workbench.formulas.cursor import letter
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import Piece, cut, joined
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.untidy import as_latex
from workbench.kernel import term as t
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term


def of_a_formula(a: Attempt, g: Parser, name: Piece) -> Term | None:
    """None unless the text gives the name's stem by a formula, and the name no other meaning."""
    if name.primes or not name.lower or name.is_starred or name.stem in g.scope.bound:
        return None
    formula = dependence.with_parameters(g).get(name.stem)
    if not formula or dependence.has_its_own_meaning(g, name):
        return None
    parameters, variables = [*map(letter, formula.parameters)], [*map(letter, name.below)]
    arguments = cut(name.bracket.inner, ",") if name.bracket else []
    if not (parameters[1:] and variables and {*variables} <= {*parameters}):
        return None
    if len(arguments) not in (0, len(parameters)) or (name.bracket and name.upper):
        return None
    if a.survey.context.wording.may_equate and not (arguments or variables[1:]):
        return None  # It may be a marginal density.
    with g.scope.binding(dict.fromkeys(parameters)):
        value = g.value(dependence.used(g, formula), name.head)
    points = [g.value(joined(argument), name.head) for argument in arguments]
    if value.symbols or any(x.sort is not REAL for x in (value, *points)):
        return None
    for x in variables:
        value = Term("Derivative", (Term("lambda", (value,), (x,)), t.ONE, t.var(x)))
    a.guess(f"{as_latex(name.tokens)} is taken for a derivative")
    last = name.bracket or name
    g.cursor.position += len(name.tokens) + len(name.bracket.tokens if name.bracket else ())
    at_points = t.substitute(value, dict(zip(parameters, points, strict=False)))
    return g.scripted(at_points, None, last.upper)
