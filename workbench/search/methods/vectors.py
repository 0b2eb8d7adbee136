"""Equations between vectors or matrices, and relations between their inner products."""

from __future__ import annotations

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.algebra import simplify
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.rule import EVERY_KIND
from workbench.kernel.sorts import INNER_PRODUCT
from workbench.kernel.term import Term, call, rel
from workbench.search.chains.diagonals import one_term_of_a_row
from workbench.search.functionals.derivation import Derivation
from workbench.search.functionals.terms import is_finite_sum, over
from workbench.search.method import EQUATIONS, EVERY_GOAL, INEQUALITIES, RELATIONS, method
from workbench.search.methods.sequences import by_induction_on_an_index
from workbench.search.prover import GIVE_UP, Chain, Prover
from workbench.search.unknowns.atoms import ground_terms
from workbench.search.unknowns.scene import axiom
from workbench.search.vectors import gram
from workbench.search.vectors.quadratic import sides
from workbench.search.vectors.steps import Step, from_steps, naming, sum_of_norms, taking
from workbench.search.vectors.terms import (
    inner,
    is_length,
    is_vector_equation,
    minus,
    new_vector,
    norm,
    scaled,
    unscaled,
)


def _difference(equation: Term) -> Term:
    """As the axiom of definiteness spells it."""
    return call("plus", equation.args[0], scaled(-1, equation.args[1]))


def _by_distance(chain: Chain | None, distance: Proof | None) -> Proof | None:
    """The chain's equation, given a proof that its sides are at distance 0."""
    if not (chain and distance):
        return None
    x, y = chain.goal.formula.args
    chain = chain.having(rel(norm(_difference(chain.goal.formula)), "==", 0), distance)
    chain = taking(chain, axiom("definite norm", x=x, y=y))
    return (chain.close(rules.assumption().proved_by())) if chain else None


def _apart(prover: Prover, x: Term, y: Term, goal: Goal) -> Proof | None:
    distance, whole = goal.formula.args[0], norm(call("plus", x, scaled(-1, y)))

    def touching(case: Goal) -> Proof | None:
        steps = rel(whole, "==", distance), axiom("definite norm", x=x, y=y)
        chain = taking(Chain(prover, case, 0), *steps)
        return (
            (chain.close(prover.by(chain.goal, 0, rules.absurd(rel(x, "==", y)))))
            if chain
            else None
        )

    return prover.by(goal, 0, rules.cases(goal.formula), last=touching)


@method(cost=33, goals=EVERY_GOAL, assuming={"!="}, kinds=EVERY_KIND, unknowns=True)
def by_distinct_vectors(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Note at once that x != y makes Norm(x - y) positive, since it is often divided by."""
    chain: Chain | None = Chain(prover, goal, depth)
    for x, y in (h.args for h in goal.hypotheses if h.op == "!=" and is_vector_equation(h)):
        apart = rel(norm(minus(x, y)), ">", 0)
        if chain and apart not in goal.hypotheses:
            chain = chain.having(apart, _apart(prover, x, y, chain.goal.with_formula(apart)))
    return (chain.finish() or GIVE_UP) if chain and chain.goal != goal else None


@method(cost=44, goals=EQUATIONS, kinds=EVERY_KIND, unknowns=True)
def by_equal_words(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if not is_vector_equation(goal.formula):
        return None
    touching = goal.with_formula(rel(norm(_difference(goal.formula)), "==", 0))
    return _by_distance(Chain(prover, goal, depth), prover.by(touching, depth, rules.identity()))


@method(cost=44, goals=INEQUALITIES, having={"Norming"}, unknowns=True)
def by_the_norming_functional(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    steps: list[Step] = []
    for x, y in (node.args for node in t.subterms(goal.formula) if node.op == "Norming"):
        steps += (
            axiom("norming functional", x=x, y=y),
            rel(norm(y), "==", simplify(goal.context, norm(y))),
        )
    return from_steps(prover, goal, steps, depth) if steps else None


@method(cost=260, goals=EQUATIONS, assuming={"ForAll"}, kinds=EVERY_KIND, unknowns=True)
def by_a_recursion(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """An equation between terms of a sequence of vectors: by one step of it, or by induction."""
    if not is_vector_equation(goal.formula) or "application" not in goal.formula.ops:
        return None
    work = Derivation(Chain(prover, goal, 0))
    work.instantiate()
    step = work.concluding(goal.formula, lambda known: by_equal_words(prover, known, depth))
    if not step and "Sum" in goal.formula.ops:
        step = by_pairing(prover, goal, depth)
    return step or by_induction_on_an_index(prover, goal, depth)


@method(cost=270, goals=RELATIONS, unknowns=True)
def by_gram_matrix(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return gram.by_gram_matrix(prover, goal)


@method(cost=275, goals=EQUATIONS, having={"Sum", "Expect"}, kinds=EVERY_KIND, unknowns=True)
def by_pairing(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Two vectors are equal if every linear functional agrees on them. That leaves real sums."""
    if not is_vector_equation(goal.formula):
        return None
    x, y = goal.formula.args
    gap, z = _difference(goal.formula), new_vector(goal, x.sort)
    op = "Inner" if x.sort.kind in INNER_PRODUCT else "Norming"
    paired = t.quantified("ForAll", [z.value], rel(call(op, z, x), "==", call(op, z, y)))
    if not (
        chain := Chain(prover, goal, depth).having(
            paired, prover.prove(goal.with_formula(paired), depth)
        )
    ):
        return None
    parts = call(op, gap, x) - call(op, gap, y)
    steps: list[Step] = [rules.specialise(paired, gap), rel(parts, "==", call(op, gap, gap))]
    own = (
        rel(inner(gap, gap), "==", norm(gap) ** 2)
        if op == "Inner"
        else axiom("norming functional", x=gap, y=gap)
    )
    touching = chain.goal.with_formula(rel(norm(gap), "==", 0))
    return _by_distance(chain, from_steps(prover, touching, [*steps, own], depth))


@method(cost=278, goals=INEQUALITIES, having={"Sum", "Expect"}, unknowns=True, speculative=True)
def by_a_sum_of_norms(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Where the smaller side has the norm of a sum, put the sum of the norms in its place."""
    sizes = (node for node in t.subterms(sides(goal.formula)[0]) if node.op == "Norm")
    size = next((size for size in sizes if unscaled(size.args[0])[1].op in ("Sum", "Expect")), None)
    if size is None:
        return None
    weight, whole = unscaled(size.args[0])
    triangle, prove = sum_of_norms(prover, goal, whole)
    scale = simplify(goal.context, call("Abs", weight))
    stronger = t.replace(goal.formula, size, scale * triangle.args[1])
    chain = Chain(prover, goal, depth).having(triangle, prove(goal.with_formula(triangle)))
    chain = (
        (chain.having(stronger, prover.prove(chain.goal.with_formula(stronger), depth - 1)))
        if chain
        else None
    )
    return (
        (chain.close(from_steps(prover, chain.goal, [rel(size, "==", scale * norm(whole))])))
        if chain
        else None
    )


def _says_orthogonal(general: Term) -> bool:
    equations = (node for node in t.subterms(general, enter_binders=True) if node.op == "==")
    return any(t.ZERO in equation.args and "Inner" in equation.ops for equation in equations)


@method(cost=272, goals=RELATIONS, having={"Sum"}, assuming={"Inner"}, unknowns=True, min_depth=1)
def by_pythagoras(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The squared norm of a sum of orthogonal vectors is the sum of their squared norms."""
    generals = (h for h in goal.hypotheses if h.op == "ForAll")
    sums = (
        unscaled(n.args[0])[1] for n in t.subterms(goal.formula) if n.op == "Norm" and is_length(n)
    )
    whole = next(filter(is_finite_sum, sums), None)
    if whole is None or not any(map(_says_orthogonal, generals)):
        return None
    (k,), (body,) = t.opened(whole.args[0], goal.variables)
    square, diagonal = norm(whole) ** 2, over(whole, k, norm(body) ** 2)
    double, equation = simplify(goal.context, square), rel(square, "==", diagonal)
    use = rules.linearity(double, t.ZERO, t.ONE, diagonal)
    if equation in goal.hypotheses or not (goals := prover.subgoals(goal, use)):
        return None
    *needed, each_row, last = goals
    index = next(h for h in each_row.hypotheses[::-1] if h.op == "integer").args[0]
    proofs, row = prover.all(needed, 1), one_term_of_a_row(prover, index, each_row)
    if proofs is None or not row:
        return None
    step = from_steps(prover, last.with_formula(equation), [rel(square, "==", double)])
    chain = Chain(prover, goal, depth).having(equation, step and use.proved_by(*proofs, row, step))
    return chain.finish() if chain else None


@method(cost=290, goals=EQUATIONS, kinds=EVERY_KIND, unknowns=True)
def by_no_distance(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if not is_vector_equation(goal.formula):
        return None
    touching = goal.with_formula(rel(norm(_difference(goal.formula)), "==", 0))
    return _by_distance(Chain(prover, goal, depth), prover.prove(touching, depth))


@method(cost=290, goals={"!="}, kinds=EVERY_KIND, unknowns=True)
def by_some_distance(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The two are at a distance, which would be 0 if they were equal."""
    if not is_vector_equation(goal.formula):
        return None
    distance = norm(_difference(goal.formula))
    apart = rel(distance, ">", 0)
    chain = Chain(prover, goal, depth).having(apart, prover.prove(goal.with_formula(apart), depth))

    def if_equal(case: Goal) -> Proof | None:
        return prover.by(case, depth, rules.absurd(apart))

    return (
        (chain.close(prover.by(chain.goal, depth, rules.cases(goal.formula), last=if_equal)))
        if chain
        else None
    )


@method(cost=297, goals=RELATIONS, assuming={"scale", "matmul"}, unknowns=True, speculative=True)
def by_testing_equations(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """An equation that defines no vector is traded for its inner products with the vectors.

    The normal form rewrites with it in one way only, and not at all if its weights may vanish.
    """
    equations = [
        h
        for h in goal.hypotheses
        if h.op == "==" and h.args[0].sort.kind in INNER_PRODUCT
        if all(side.op in ("scale", "matmul", "plus", "zero") for side in h.args)
    ]
    vectors = [x for x in ground_terms(goal) if x.op in ("symbol", "application", "Grad")]
    chain: Chain | None = Chain(prover, goal, 0)
    for left, right in (equation.args for equation in equations):
        for z in [z for z in vectors if z.sort is left.sort][:4]:
            tested = rel(inner(z, left), "==", inner(z, right))
            proof = (
                (prover.by(chain.goal.with_formula(tested), 0, rules.rewrite(left, right)))
                if chain
                else None
            )
            chain = (chain.having(tested, proof) or chain) if chain else None
    chain = taking(chain, rules.forget(*equations))
    return chain.finish(depth - 1) if chain and equations else None


@method(cost=320, goals=RELATIONS, having={"MaxNorm"}, unknowns=True, speculative=True)
def by_the_largest_entry(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    chain: Chain | None = Chain(prover, goal, depth)
    for size in (node for node in t.subterms(goal.formula) if node.op == "MaxNorm"):
        chain = naming(chain, axiom("largest entry", x=size.args[0]))
    return chain.finish(depth - 1) if chain else None
