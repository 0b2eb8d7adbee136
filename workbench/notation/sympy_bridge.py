"""Terms to SymPy and back. Importing this imports SymPy, which is slow: do so on first use."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from workbench.kernel import binders
from workbench.kernel import term as t
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.sorts import IllSorted
from workbench.kernel.term import Term
from workbench.notation.reader import Reader
from workbench.spellings import HYPERGEOMETRIC, OVERLOADED, QUOTIENTS, SPELLINGS

_OPERATIONS = {
    "add": "Add", "mul": "Mul", "pow": "Pow", "and": "And", "or": "Or", "not": "Not",
    "implies": "Implies",
}  # fmt: skip
_THEIRS = _OPERATIONS | {name: line.sympy for name, line in SPELLINGS.items() if line.sympy}
_OURS = {theirs: ours for ours, theirs in reversed(_THEIRS.items())}
_ATOMS = {getattr(sympy, name): Term("const", (), name) for name in t.CONSTANTS}
_ATOMS |= {sympy.oo: t.INFINITY, -sympy.oo: t.MINUS_INFINITY}


class Untranslatable(ValueError):
    """The other side has nothing that means the same."""


def to_sympy(term: Term, own: Callable[[Term], Any]) -> Any:
    """`own` sees each part first, and may answer None. It has to give the variables' symbols."""
    op = term.op
    if (found := own(term)) is not None:
        return found
    if op == "num":
        return sympy.Rational(term.value.numerator, term.value.denominator)
    if op == "const":
        return getattr(sympy, term.value)
    if op in _THEIRS:
        return getattr(sympy, _THEIRS[op])(*(to_sympy(arg, own) for arg in term.args))
    if op in HYPERGEOMETRIC.values():
        *above, below, x = (to_sympy(arg, own) for arg in term.args)
        return sympy.hyper(above, [below], x)
    if op in FUNCTIONS and (definition := FUNCTIONS[op].definition):
        return to_sympy(definition(*term.args), own)
    raise Untranslatable(f"SymPy has nothing for {op}")


def to_term(node: Any, own: Callable[[Any], Term | None]) -> Term:
    """`own` sees each part first, and may answer None. It has to give the symbols' terms."""
    kind = type(node).__name__
    if (found := own(node)) is not None:
        return found
    if isinstance(node, sympy.Rational):
        return t.num(Fraction(int(node.p), int(node.q)))
    if isinstance(node, sympy.Float):  # as the decimal that was typed
        return Reader().term(repr(float(node)) if sympy.Float(float(node)) == node else str(node))
    if node in _ATOMS:
        return _ATOMS[node]
    try:
        if not isinstance(node, AppliedUndef) and (found := _compound(node, kind, own)):
            return found
    except IllSorted as error:
        raise Untranslatable(f"this use of SymPy's {kind} has no meaning: {error}") from None
    raise Untranslatable(f"the notation has nothing for SymPy's {kind}")


def _compound(node: Any, kind: str, own: Callable[[Any], Term | None]) -> Term | None:
    if kind in binders.RECORDS:
        return _binder(node, binders.RECORDS[kind], lambda part: to_term(part, own))
    if kind == "hyper" and (op := HYPERGEOMETRIC.get((len(node.ap), len(node.bq)))):
        return t.call(op, *(to_term(arg, own) for arg in (*node.ap, *node.bq, node.argument)))
    if not (kind in _OURS or kind in QUOTIENTS or isinstance(node, sympy.Rel)):
        return None
    args = tuple(to_term(arg, own) for arg in node.args)
    if isinstance(node, sympy.Rel):
        return Term(node.rel_op, args)
    if kind in QUOTIENTS:
        top, bottom = (Term(name, args) if name else t.ONE for name in QUOTIENTS[kind])
        return top / bottom
    op = OVERLOADED.get((kind, len(args)), _OURS[kind])
    if op == "mul":  # with the divisors last, as a fraction is written
        return t.mul(*sorted(args, key=lambda arg: arg.op == "pow" and arg.args[1] is t.num(-1)))
    if op == "log" and len(args) == 2:
        return Term(op, args[:1]) / Term(op, args[1:])
    if isinstance(node, sympy.Min | sympy.Max):
        return reduce(lambda first, second: Term(op, (first, second)), args)
    return t.add(*args) if op == "add" else t.power(*args) if op == "pow" else Term(op, args)


def _binder(node: Any, record: binders.Binder, convert: Callable[[Any], Term]) -> Term | None:
    op, (body, *rest) = record.name, node.args
    term = convert(body)
    if record.form == "limit":
        x, point = map(convert, rest[:2])
        side = str(rest[2]) if point.op != "oo" else "Z" if rest[0].is_integer else "+-"
        return t.binder(op, term, _name(x), point, side=side)
    if record.form == "point" and len(rest[0]) == 1:
        return t.binder(op, term, _name(convert(rest[0][0])), convert(rest[1][0]))
    if record.form not in ("range", "derivative"):
        return None
    for x, *ends in (map(convert, limits) for limits in rest):
        if record.form == "range" and len(ends) != 2:
            raise Untranslatable(f"write {op}(f, (x, a, b))")
        term = t.binder(op, term, _name(x), *ends, *[x] * (record.form == "derivative"))
    return term


def _name(variable: Term) -> str:
    if variable.op != "var":
        raise Untranslatable("only a symbol can be a bound variable")
    return str(variable.value)
