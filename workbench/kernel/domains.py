"""Where a node that binds nothing has a value, and where conventions differ about that.

At a point, a term is in one of three states. It is *defined* if it has a value, *undefined* if it
has none, and *unspecified* if that, or the value, depends on whose convention is followed.
"""

from __future__ import annotations

from workbench.kernel import term as t
from workbench.kernel.binders import natural
from workbench.kernel.errors import require
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.memo import remembered
from workbench.kernel.objects.record import OPERATORS
from workbench.kernel.sorts import INTEGER
from workbench.kernel.term import Term, call, rel

_TOTAL = {"num", "var", "const", "oo", "symbol", "add", "mul", "presumed", *t.FORMULAS}


def domain(node: Term) -> Term:
    """Exactly where the node is defined, if its arguments are."""
    op = node.op
    if op in _TOTAL:
        return t.TRUE
    if op == "pow":
        return _power_domain(*node.args)
    if op in FUNCTIONS:
        return FUNCTIONS[op].domain(*node.args)
    if op in OPERATORS and (own := OPERATORS[op].domain):
        return own(*node.args)
    require(op in ("apply", "application"), f"{op} has no domain")
    return agreed(node)


def agreed(node: Term) -> Term:
    """Exactly where the node is not unspecified, if its arguments are defined."""
    if node.op == "apply":
        return natural(node.args[0])
    if node.op == "application":
        places = zip(node.value.sort.parameters, node.args, strict=False)
        return t.both(*(call("integer", arg) for sort, arg in places if sort is INTEGER))
    record = FUNCTIONS.get(node.op) or OPERATORS.get(node.op)
    return record.agreed(*node.args) if record and record.agreed else t.TRUE


@remembered(5_000)
def _power_domain(base: Term, exponent: Term) -> Term:
    if t.is_whole(exponent):
        return t.TRUE if exponent.value >= 0 else rel(base, "!=", 0)
    if exponent.op == "num":
        return rel(base, ">=" if exponent.value > 0 else ">", 0)
    whole, upward = call("integer", exponent), rel(exponent, ">=", 0)
    return t.either(
        rel(base, ">", 0),
        t.both(rel(base, ">=", 0), upward),
        t.both(whole, t.either(upward, rel(base, "!=", 0))),
    )
