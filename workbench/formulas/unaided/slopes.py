"""Derivatives that a prime or a subscript marks: the y' of y = x^2, the f_x of f(x, y) = xy."""

from __future__ import annotations

from workbench.formulas import dependence
from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import Piece, cut, every_piece, flat_text, joined
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.evidence import usage_of
from workbench.formulas.untidy import as_latex
from workbench.kernel import term as t
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term


def of_a_formula(a: Attempt, g: Parser, name: Piece) -> Term | None:
    """None unless the text gives the name's stem by a formula, and the name no other meaning."""
    if bool(name.primes) == bool(name.lower) or name.is_starred or (name.bracket and name.primes):
        return None
    formula = dependence.with_parameters(g).get(name.stem)
    if not formula or _has_its_own_meaning(a, name) or not g.scope.bound.isdisjoint([name.stem]):
        return None
    parameters = [*map(letter, formula.parameters)]
    variables = _by_primes(a, name, formula) if name.primes else [*map(letter, name.below)]
    if not variables or (name.lower and not (parameters[1:] and {*variables} <= {*parameters})):
        return None
    arguments = cut(name.bracket.inner, ",") if name.bracket else []
    if len(arguments) not in (0, len(parameters)) or (name.bracket and name.upper):
        return None
    with g.scope.binding(dict.fromkeys((*parameters, *variables))):
        value = g.value(formula.body, name.head)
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


def _has_its_own_meaning(a: Attempt, name: Piece) -> bool:
    own = flat_text([token for token in name.tokens if token is not name.upper])
    said = (fact.tokens for fact in a.survey.context.facts if fact.kind != "statement")
    heads = (usage_of(tokens).pieces[0] for tokens in said if tokens)
    is_worded = any(own in words.text for words in a.survey.context.unread if words.is_near)
    return is_worded or any(flat_text(head.tokens) == own for head in heads)


def _by_primes(a: Attempt, name: Piece, formula: dependence.Formula) -> list[str]:
    """Beside an x', y' is a second point."""
    variables = symbols_in(formula.body) - {"e", "pi"}
    others = (p for usage in a.survey.usages for p in every_piece(usage.pieces) if p.primes)
    if variables not in ({"x"}, {"t"}) or any(p.stem in variables for p in others):
        return []
    return [*variables] * name.primes
