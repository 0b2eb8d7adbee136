"""Every rule, used rightly and with each side condition broken.

A use is written `GOAL given A; B | ARGUMENT | ARGUMENT`, where `@` is the goal's first binder. In
a valid use the search proves all that the step leaves. Every other use is named after the
condition that it breaks, and its goal is false: so the step must be refused, or leave a goal that
has no proof. `test_side_conditions` looks for conditions that lack such a use.
"""

import re

import pytest
import uses_of_analytic_rules
import uses_of_binder_rules
import uses_of_closing_rules
import uses_of_complex_rules
import uses_of_logical_rules
import uses_of_object_rules
import uses_of_property_rules
import uses_of_subdivision
import uses_of_sum_rules
import uses_of_undefined_rules
import uses_of_vector_rules
from kernel_tools import goal_of, read, searched

from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.check import reduce
from workbench.kernel.errors import Rejected
from workbench.kernel.rule import RULES
from workbench.notation.printing import show

USES = uses_of_closing_rules.USES | uses_of_binder_rules.USES
USES |= uses_of_undefined_rules.USES | uses_of_logical_rules.USES | uses_of_object_rules.USES
USES |= uses_of_property_rules.USES
USES |= uses_of_vector_rules.USES
USES |= uses_of_sum_rules.USES
USES |= uses_of_complex_rules.USES
USES |= uses_of_analytic_rules.USES
USES |= uses_of_subdivision.USES


def uses(valid):
    return [
        pytest.param(rule, use, id=f"{rule}: {name}")
        for rule, named in USES.items()
        for name, use in named.items()
        if name.startswith("valid") == valid
    ]


def step_of(use):
    """The goal, and then the arguments."""
    text, *arguments = use.split(" | ")
    goal = goal_of(text)
    bound = next((node for node in t.subterms(goal.formula) if node.op in BINDERS), None)
    return goal, *(bound if a == "@" else read(a) for a in arguments)


def subgoals(rule, use):
    goal, *args = step_of(use)
    return reduce(goal, rule, tuple(args), ())


def test_every_rule_has_a_valid_and_a_broken_use():
    for valid in (True, False):
        assert {use.values[0] for use in uses(valid)} == set(RULES)


@pytest.mark.parametrize(("rule", "use"), uses(valid=True))
def test_a_valid_use_leaves_true_goals(rule, use):
    assert [show(goal.formula) for goal in subgoals(rule, use) if not searched(goal)] == []


@pytest.mark.parametrize(("rule", "use"), uses(valid=False))
def test_a_broken_condition_stops_the_proof(rule, use):
    try:
        goals = subgoals(rule, use)
    except Rejected as refusal:
        assert not re.search("a bad argument|number of arguments", str(refusal)), (
            "the use is misspelt"
        )
    else:
        assert not all(searched(goal, seconds=2) for goal in goals)


@pytest.mark.parametrize(
    ("rule", "use"),
    [
        ("cases", "x > 0"),
        ("cases", "x > 0 | x"),
        ("cases", "x > 0 | x > 0 | x > 1"),
        ("rewrite", "x > 0 | x | oo"),
        ("descent", "x > 0 | x + 1"),
        ("evaluate", "1 > 0 | 1/2"),
        ("have", "x > 0 | undefined: x"),
        ("have", "x > 0 | x <~ 1"),
        ("signs", "undefined: x"),
        ("no such rule", "1 > 0"),
        ("fact: no such fact", "1 > 0"),
        ("premise: 0", "1 > 0"),
        ("fact: lambert", "1 > 0 | x"),
        ("fact: lambert", "1 > 0 | 2*x | 1"),
    ],
)
def test_a_step_of_the_wrong_shape_is_refused(rule, use):
    with pytest.raises(Rejected):
        subgoals(rule, use)


REFUSED = [
    ("algebraic", "2^(1/37) + 3^(1/41) == 2", "degree is too high"),
    ("arithmetic", "x^2 >= 0 | 7 | 10", "no such method"),
    ("arithmetic", "x^2 >= 0 | 0 | 0", "no such method"),
    ("bisect", "x > -1 given 0 <= x <= 1 | 64 | 1 | 10", "out of range"),
    ("compare", "Sum(k, (k, 1, 2)) == Sum(k + 1, (k, 1, 2))", "not an inequality"),
    ("compare", "Sum(k, (k, 1, 2)) <= Integral(k, (k, 1, 2))", "not alike"),
    ("compare", "Product(-2, (k, 1, 2)) <= Product(1, (k, 1, 2))", "not alike"),
    ("converges", "Sum(1/k^2, (k, 1, oo)) < 0 | 1 | 1", "not that a term is defined"),
    ("converges", "Limit(1/x, x, 0) in R | 1 | 1", "has no range"),
    ("cover", "2 > 1 | 2 | 100", "no inequality with a variable"),
    ("diverges", "Sum(1/k, (k, 1, oo)) in R | oo | 1", "not that a term is undefined"),
    ("diverges", "undefined: Product(1/k, (k, 1, oo)) | oo | 1", "not a sum or an integral"),
    ("empty", "Limit(x, x, 1) == 0 | @", "has no range"),
    ("empty", "Sum(1/2^k, (k, 1, oo)) == 0 | @", "range is infinite"),
    ("enumeration", "n > 0 given n in Z | n | 0 | 100000", "too many cases"),
    ("extend", "Integral(k, (k, 1, 2)) == 0 | @ | 0", "not a sum with a first term"),
    ("extend", "Sum(2^k, (k, -oo, 0)) == 0 | @ | 0", "not a sum with a first term"),
    (
        "extremum",
        "Maximum(x + y, (x, y), x^2 + y^2 <= 1) == 1 | @ | 1 | 1 | 0 | 1",
        "not an extremum",
    ),
    ("undefined_body", "Sum(1/k, (k, 0, 1)) in R | 0 | 0", "not that a term is undefined"),
    ("undefined_body", "undefined: Limit(sin(x)/x, x, 0) | 0 | 0", "has no range"),
    ("integrate", "Sum(k, (k, 0, 2)) == 2 | @ | k | k^2/2", "not an integral"),
    (
        "lhopital",
        'Limit(sin(pi*n)*n/n, n, oo, "Z") == 0 | @ | u | 0 | 0 | 0 | 0',
        "not a limit along the reals",
    ),
    ("limit", "Sum(k, (k, 0, 2)) == 0 | @", "not a limit"),
    ("locally", "Limit(x, x, 0) == 0 | @ | u | 0 | 0 | 0", "not a derivative"),
    ("derivatives", "Limit(x, x, 0) == 0 | @ | u | u | 0 | 0 | 0 | 0", "not a derivative"),
    ("monotone", "x > 0 given x > 0 | x | 0 | oo | 1 | 1 | 1", "cannot be closed"),
    ("no_limit", "Limit(1/x, x, 0) in R | n | 1/n", "not that a term is undefined"),
    (
        "oscillates",
        "Sum((-1)^k, (k, 0, oo)) in R | n | n | n | 0",
        "not that a term is undefined",
    ),
    ("quotient", "Limit(x, x, 0) == 0 | @", "not a derivative"),
    ("split", "Limit(x, x, 0) == 0 | @ | 0", "has no range"),
    ("squeeze", "Sum(k, (k, 0, 2)) == 0 | @ | u | 0 | 0 | 0", "not a limit"),
    ("staircase", "Sum(k, (k, 1, 2)) == Integral(k, (k, 1, 3)) | 0", "not an inequality"),
    (
        "staircase",
        "Product(k, (k, 1, 2)) <= Integral(k, (k, 1, 3)) | 0",
        "not a sum and an integral",
    ),
    ("staircase", "Sum(2^k, (k, -oo, 0)) <= Integral(2^k, (k, -oo, 1)) | 0", "no first term"),
    ("substitution", "Sum(k, (k, 0, 2)) == 0 | @ | u | 2*u | 0 | 1 | 1", "not an integral"),
    (
        "substitution",
        "Integral(k, (k, 0, 2)) == 0 | @ | u | 2*u | 0 | 1 | 2",
        "not an integral",
    ),
    ("taylor", "Limit(x, x, 0) == 0 | @", "not a derivative"),
    ("telescope", "Integral(k, (k, 0, 2)) == 1 | @ | u | 0", "not a sum or product"),
    ("telescope", "Sum(2^k, (k, -oo, 0)) == 2 | @ | u | 0", "no first term"),
    (
        "vanishing_order",
        "Sum(x^2, (k, 1, 2)) >= 0 given -1 <= x <= 1 | x | 0 | 2",
        "not evaluated",
    ),
    ("unfold", "Sum(1/2^k, (k, 0, oo)) == 1 | @", "range is infinite"),
]


@pytest.mark.parametrize(("rule", "use", "words"), REFUSED)
def test_a_rule_refuses_what_its_theorem_is_not_about(rule, use, words):
    with pytest.raises(Rejected, match=words):
        subgoals(rule, use)
