"""A fact under its conditions, for all values of those general symbols that it shows in full."""

from __future__ import annotations

from collections.abc import Sequence

from workbench.document.step import Fact
from workbench.formulas.appearances import head_key
from workbench.formulas.cursor import variable_name
from workbench.formulas.mentions import symbols_in
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import Piece, cut, every_piece, natural_name, pieces
from workbench.formulas.symbols import undecorated
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.conditions import condition, stated
from workbench.formulas.unaided.spelling import respelled
from workbench.formulas.unaided.unknowns import for_all
from workbench.formulas.vocabulary import COUNTERS
from workbench.kernel import term as t
from workbench.kernel.objects.probability import is_random
from workbench.kernel.term import Term, Variable
from workbench.tex.tokens import Tokens

_NAMED = ("var", "symbol", "application")


def generalised(a: Attempt, g: Parser, fact: Fact) -> Term:
    """A symbol that cannot vary is the step's own, and is added to `a.fixed`."""
    written = [respelled(tokens) for tokens in fact.conditions]
    guards = t.conjuncts(t.both(*(condition(a, g, tokens) for tokens in written)))
    a.shares_constants = _shares_constants(a, fact)
    body = t.both(*filter(_says_something, t.conjuncts(stated(a, g, a.tokens))))
    if fact.kind == "definition" and body.op == "==":
        head = body.args[0]
        a.defines = head if (head.args[0] if head.op == "sample" else head).op in _NAMED else None
    formula = t.both(body, *guards)
    names = [p for part in (a.tokens, *written) for p in every_piece(pieces(part)) if p.stem]
    variables: list[Variable] = []
    members = _members(a, written, fact.general)
    others = [name for name in names if natural_name(name) not in members]
    for symbol in sorted(fact.general & {name.stem for name in names}):
        own = [variable_name(symbol, None)] * any(name.stem == symbol for name in others)
        own += [member for member, stem in members.items() if stem == symbol]
        values = [a.variable(g, name) for name in own]
        shown = [x for x in values if not is_random(x) and x.value in t.variables_of(formula)]
        if any(_may_be_hidden(x, body, fact) for x in shown):
            continue
        is_free = len(shown) == len(values) and not any(
            _is_fixed_by(x, body, formula) for x in shown
        )
        if is_free and _can_vary(a, symbol, others):
            variables += [x.value for x in shown]
        elif shown or not a.is_bound(g, symbol):
            a.fixed.add(symbol)
            a.guess(f"{fact.text} is used only for the {symbol} of this step")
    whole = [t.call("integer", t.var(v)) for v in variables if _counts(a, v, guards)]
    if rest := [guard for guard in guards if guard not in whole]:
        body = t.call("implies", t.both(*rest), body) if body is not t.TRUE else body
    counted = {fact.args[0].value for fact in whole}
    variables.sort(key=lambda variable: (variable not in counted, str(t.sort_of(variable))))
    return for_all(variables, whole, body) if body is not t.TRUE else body


def _members(a: Attempt, conditions: Sequence[Tokens], general: frozenset[str]) -> dict[str, str]:
    r"""The x' of `x, x' \in S` and the v_h of `v_h \in V_h`, by name, each with its stem."""
    sides = (cut(pieces(tokens), [r"\in"]) for tokens in conditions)
    parts = (part for listed, *sets in sides if len(sets) == 1 for part in cut(listed, ","))
    names = (part[0] for part in parts if len(part) == 1 and part[0].stem in general)
    inside = {natural_name(name) for name in a.swallowed}
    found = {natural_name(name): name.stem for name in names if not (name.is_bare or name.upper)}
    return {name: stem for name, stem in found.items() if name and name not in inside}


def _says_something(formula: Term) -> bool:
    """The notation takes a bound on e alone for a slip."""
    return bool(t.variables_of(formula)) or t.E not in t.subterms(formula)


def _shares_constants(a: Attempt, fact: Fact) -> bool:
    """The step may take its generic constant from one fact. A sign holds of them all."""
    generic = a.conventions.generic_constants
    if fact.symbols <= generic:
        return True
    first = next(
        (f for f in a.survey.context.facts if generic & f.symbols and f.symbols - generic), None
    )
    names = [p for p in every_piece(pieces(fact.tokens)) if p.stem in generic]
    return first == fact and len(names) == 1


def _counts(a: Attempt, variable: Variable, guards: list[Term]) -> bool:
    """An n is general only among the whole numbers, unless a condition says that it is real."""
    if not isinstance(variable, str) or t.call("defined", t.var(variable)) in guards:
        return False
    is_said = t.call("integer", t.var(variable)) in guards
    return is_said or variable in COUNTERS or a.is_whole(variable)


def _is_fixed_by(x: Term, body: Term, formula: Term) -> bool:
    """A size is fixed. And in `y = 2 x`, y is a function of x that does not show it."""
    if x.value in formula.sizes:
        return True
    equations = (part.args for part in t.conjuncts(body) if part.op == "==")
    return any(
        name.op in _NAMED and x.value in t.variables_of(value) - t.variables_of(name)
        for name, value in equations
    )


def _may_be_hidden(x: Term, body: Term, fact: Fact) -> bool:
    r"""In `g'(x) = \lim G(h)`, G was made for one x."""
    if fact.kind != "definition" or body.op != "==":
        return False
    return bool(body.args[1].symbols) and x.value not in t.variables_of(body.args[1])


def _can_vary(a: Attempt, symbol: str, names: list[Piece]) -> bool:
    r"""Not if the fact also holds something made from it, such as f(x) from f, or p' from p."""
    survey, generic = a.survey, a.conventions.generic_constants
    if symbol in a.fixed or any(name.stem in generic for name in names):
        return False
    is_vector = survey.kind(symbol) == "vector"
    for name in names:
        if name.stem != symbol and symbol in survey.hidden.get(survey.key(name), ()):
            if symbol not in symbols_in(name.tokens):
                return False
        if undecorated(name.stem) != symbol and name.stem != symbol:
            continue
        if name.stem != symbol or name.primes or survey.applies(name):
            return False
        if name.is_starred and not (is_vector and symbol.islower()):
            return False
        is_peer = survey.is_real(symbol) or (is_vector and survey.kind(head_key(name)) == "vector")
        if name.lower and not is_peer:
            return False
    return not any(n.stem == symbol and not n.lower and not n.is_starred for n in a.swallowed)
