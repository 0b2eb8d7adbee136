"""Points that z3 suggests."""

from workbench.kernel import term as t
from workbench.kernel.goal import Goal
from workbench.search.refutation.candidates import z3_values


def test_a_value_too_large_for_a_float_is_no_candidate():
    def above(power):
        return z3_values(Goal((), t.rel(t.var("x"), "<", t.num(10**power))), 10)

    assert above(20)["x"] >= 10**20
    assert above(400) is None
