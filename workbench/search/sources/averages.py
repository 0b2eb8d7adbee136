"""A convex function at a weighted average, where summing a supporting plane does not serve.

`Hilbert` need have no such plane, and explicit weights have first to be added up.
"""

from __future__ import annotations

from workbench.kernel import term as t
from workbench.kernel.sorts import HILBERT
from workbench.kernel.term import Term
from workbench.search.chains.means import shares, weighted
from workbench.search.functionals.terms import depends, is_finite_sum
from workbench.search.unknowns.atoms import has_unknowns
from workbench.search.unknowns.functions import valued_at
from workbench.search.unknowns.scene import Scene, source


@source(having={"Convex", "Concave"})
def at_averages(scene: Scene) -> None:
    for claimed in scene.assumed("Convex", "Concave") * (not scene.number):
        f = claimed.args[0]
        if f.args[1:] or f.value[1:]:
            continue
        convex = f if claimed.op == "Convex" else Term("lambda", (-f.args[0],), f.value)
        for (z,) in valued_at(f, scene.terms):
            weight, total = weighted(z)
            if is_finite_sum(total):
                _offer(scene, convex, z, weight, total)


def _offer(scene: Scene, f: Term, z: Term, weight: Term, total: Term) -> None:
    (j,), (body,) = t.opened(total.args[0], scene.goal.variables)
    share, point = next(shares(body))
    if z.sort is HILBERT or (depends(share, j) and not has_unknowns(share)):
        p, x = (Term("lambda", (value,), (j.value,)) for value in (weight * share, point))
        scene.axiom("finite jensen", f=f, p=p, x=x, z=z, first=total.args[1], last=total.args[2])
