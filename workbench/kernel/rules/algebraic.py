"""A root of a polynomial is zero if it is smaller than every nonzero root.

The goal is an equation between defined constants, built from rationals, roots and cos(pi/n).
Resultants give the polynomial, and Cauchy's bound separates its other roots from zero.
"""

from math import prod

from workbench.kernel import ball
from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.context import context, difference
from workbench.kernel.errors import require
from workbench.kernel.goal import Goal
from workbench.kernel.rule import rule

MAX_DEGREE = 1_024


@rule("", "Cauchy's bound on the roots of a polynomial")
def algebraic(goal: Goal) -> list[Goal]:
    require(goal.formula.op == "==" and not goal.formula.free, "not an equation of constants")
    form, z = normal_form(context(()), difference(goal.formula)), t.var("z")
    number = form.ring.term(form.top)
    shifted = normal_form(context(()), z - number)
    ring, polynomial = shifted.ring, shifted.top
    require(shifted.bottom.is_one(), "a denominator is left")
    places = {place for place, degree in enumerate(polynomial.degrees()) if degree > 0}
    require(places <= {ring.places[z], *ring.relations}, "it is not algebraic")
    degrees = (int(relation.degrees()[place]) for place, relation in ring.relations.items())
    require(prod(degrees) <= MAX_DEGREE, "the degree is too high")
    for place in sorted(ring.relations):
        if polynomial.degrees()[place] > 0:
            polynomial = polynomial.resultant(ring.relations[place], place)
    own = ring.places[z]
    require(sum(polynomial.degrees()) == polynomial.degrees()[own] > 0, "it is not algebraic")
    sizes = [abs(weight) for weight in polynomial.coeffs()]
    gap = sizes[-1] / (sizes[-1] + max(sizes))
    with ball.precision(2 * gap.height_bits() + 512):
        require(abs(ball.Program(number)({})) < gap, "the number is not shown to be zero")
    return goal.defined(goal.formula)
