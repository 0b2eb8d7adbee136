"""A moment of a variable that is not negative is an integral of its tail."""

from __future__ import annotations

from functools import partial

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.objects.probability import expectation, is_random, variable
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.functionals.derivation import Derivation, Point, looking_inside
from workbench.search.functionals.summing import have_summed
from workbench.search.functionals.terms import depends, functionals_in, mass
from workbench.search.functionals.termwise import searching
from workbench.search.prover import Chain, Prover
from workbench.search.sources.hypotheses import is_presumption
from workbench.search.unknowns.events import event_of, tail_of
from workbench.search.unknowns.scene import Scene, axiom, source

_BRIEF = 60


@source(having={"Integral"})
def moments_by_tails(scene: Scene) -> None:
    has_means = not all(map(event_of, scene.of("Expect")))
    for integral in scene.of("Integral"):
        if has_means and integral.args[1:] == (t.ZERO, t.INFINITY) and not is_random(integral):
            _have_moment(scene, integral)
        elif event_of(integral.args[0].args[0]) and (length := mass(integral)):
            scene.have(rel(integral, "<=", length), partial(_by_certainty, scene.prover))
    if any(integral.args[2] is t.INFINITY for integral in scene.of("Integral")):
        _have_means(scene)


def _by_certainty(prover: Prover, goal: Goal) -> Proof | None:
    """No probability is above 1."""
    work, integral = Derivation(Chain(prover, goal, 1)), goal.formula.args[0]
    with looking_inside(prover, goal):
        point = Point(work, integral)
        weights = {t.ONE: t.ONE, integral: -t.ONE}
        have_summed(work, point, weights, ">=", searching(point, _BRIEF), goal.formula)
    return work.facts.get(goal.formula)


def _have_means(scene: Scene) -> None:
    """For the goal's means of variables whose tails are spoken of at every level."""
    means = [f for f in functionals_in(scene.goal.formula) if f.op == "Expect"]
    stated = (h for h in scene.assumed("ForAll") if not is_presumption(h))
    for node in t.subterms(t.both(scene.goal.formula, *stated), enter_binders=True):
        if (event := event_of(node)) and (tail := tail_of(event)):
            if tail.level.op == "var" and expectation(tail.variable) in means:
                _have_moment(
                    scene, t.binder("Integral", node, tail.level.value, t.ZERO, t.INFINITY)
                )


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
