"""A moment of a variable that is not negative is an integral of its tail."""

from __future__ import annotations

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.objects.probability import is_random, variable
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.functionals.terms import depends
from workbench.search.unknowns.events import event_of, tail_of
from workbench.search.unknowns.scene import Scene, axiom, source


@source(having={"Integral"})
def moments_by_tails(scene: Scene) -> None:
    for integral in scene.of("Integral"):
        if integral.args[1:] == (t.ZERO, t.INFINITY) and not is_random(integral):
            _have_moment(scene, integral)


def _have_moment(scene: Scene, integral: Term) -> None:
    """For the integral of c*t^(p - 1)*Prob(X > t)."""
    (level,), (body,) = t.opened(integral.args[0], scene.goal.variables)
    moving = [f for f in algebra.multiplicands(body) if depends(f, level)]
    events = [event for f in moving if (event := event_of(f))]
    powers = [f for f in moving if not event_of(f)]
    if len(events) != 1 or len(powers) > 1 or not (tail := tail_of(events[0])):
        return
    base, exponent = level, t.ZERO
    for power in powers:
        base, exponent = power.args if power.op == "pow" else (power, t.ONE)
    if base is not level or tail.level is not level or depends(exponent + tail.variable, level):
        return
    p = algebra.plain(exponent + 1)
    name = "moment by closed tails" if "=" in events[0].op else "moment by tails"
    use = axiom(name, X=variable(tail.variable), p=p)
    if use and (goals := scene.prover.subgoals(scene.goal.with_formula(t.TRUE), use)):
        moment, stated = goals[-1].hypotheses[-1].args
        scale = t.mul(*(f for f in algebra.multiplicands(body) if f not in moving)) / p
        multiple = rules.linearity(integral, t.ZERO, scale, stated)
        scene.have_after(rel(integral, "==", scale * moment), use, multiple)
