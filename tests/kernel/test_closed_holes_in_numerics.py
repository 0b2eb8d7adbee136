"""Faults that once let a wrong limit through."""

from fractions import Fraction
from itertools import product

import pytest
from kernel_tools import by, judge, read

from workbench.kernel import asymptotics, scales
from workbench.kernel import term as t
from workbench.kernel.context import context
from workbench.kernel.domains import domain
from workbench.kernel.errors import Rejected
from workbench.kernel.functions.record import FUNCTIONS
from workbench.notation.claims import read_claim

RULES = ("limit", "limit_in_scales")


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("value", "verdict"), [("1/8", "proved"), ("-1/8", "rejected")])
def test_a_hypothesis_does_not_reach_the_variable_of_a_slope(rule, value, verdict):
    limit = "Limit((betainc(5/2, 1, 0, 1/4 + x) - betainc(5/2, 1, 0, 1/4))/x, x, 0)"
    assert judge(f"{limit} == {value} given y < 0", by(rule, limit)) == verdict


@pytest.mark.parametrize("name", [f"c{i}_" for i in range(6)])
def test_a_hypothesis_about_vectors_does_not_reach_a_masked_function(name):
    limit = "Limit(exp(x)*(sin(1/x + exp(-x)) - sin(1/x))*Inner(u, v), x, oo)"
    claim = read_claim(f"{limit} == {name}*Norm(v)^2", ["u, v in Hilbert", f"u == {name}*v"])
    bound, wanted = claim.statement.args
    known = context(tuple(claim.assumptions))
    assert scales.limit(known, t.body_at(bound, t.var("x")), "x", t.INFINITY, "+-") is wanted


@pytest.mark.parametrize(
    ("given", "verdict"), [("s > 1", "proved"), ("s > 0", "rejected"), ("s == 1", "rejected")]
)
def test_a_form_at_infinity_needs_its_parameters_in_range(given, verdict):
    limit = "Limit(exp(-x)*zeta(s, x), x, oo)"
    assert judge(f"{limit} == 0 given {given}", by("limit_in_scales", limit)) == verdict


@pytest.mark.parametrize("engine", [asymptotics, scales])
@pytest.mark.parametrize("op", [op for op, record in FUNCTIONS.items() if record.arity <= 2])
def test_a_function_has_no_limit_outside_its_domain(engine, op):
    order, count = t.var("s"), FUNCTIONS[op].arity - 1
    values = [t.num(Fraction(k, 2)) for k in (-2, 0, 1, 2)] if count else [t.ZERO]
    for value, path in product(values, ("x", "-x", "1/x", "-1/x", "1 + 1/x", "0*x", "1 + 0*x")):
        node = t.call(op, *[order] * count, read(path))
        far = t.substitute(domain(node), {"x": read("2001/2"), "s": value})
        if not context(()).sees(far):
            known = context((t.rel(order, "==", value),))
            with pytest.raises(Rejected):
                engine.limit(known, node * read("exp(-x^3)"), "x", t.INFINITY, "+-")
