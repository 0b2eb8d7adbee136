"""Roots of multiples of one product, as in (24 a/b)^(5/2) <= C (a/b)^(5/2)."""

from __future__ import annotations

from workbench.derived import rules
from workbench.derived.inference import paired
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.method import method
from workbench.search.prover import Chain, Prover


def _is_root(node: Term) -> bool:
    return node.op == "pow" and node.args[1].op == "num" and not t.is_whole(node.args[1])


@method(cost=189, goals={"<=", ">="}, having={"pow"}, min_variables=2, max_size=60)
def by_naming_a_common_base(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    roots = [node for node in t.subterms(goal.formula) if _is_root(node) and node.free]
    if len(roots) != 2 or roots[0].args[1] is not roots[1].args[1]:
        return None
    one, base = (root.args[0] for root in roots)
    w = goal.fresh("w")
    if one.free != base.free or (ratio := algebra.plain(one / base)).op != "num":
        return None
    statement = t.replace(t.replace(goal.formula, one, ratio * w), base, w)
    if statement.free != w.free or not goal.context.sees(rel(base, ">", 0)):
        return None
    chain = Chain(prover, goal, depth).then(rules.rewrite(one, ratio * base))
    use = rules.lemma(rel(w, ">", 0), statement, *paired({w.value: base}))
    return chain.close(prover.by(chain.goal, depth, use)) if chain else None
