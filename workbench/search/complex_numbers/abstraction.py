"""Real unknowns in the place of parts and moduli, even under binders."""

from __future__ import annotations

from workbench.derived import rules
from workbench.derived.inference import Inference, paired
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.sorts import COMPLEX, INTEGER, REAL, Sort, Symbol
from workbench.kernel.term import Term, Variable, call, rel
from workbench.search.analysis.ranges import apart, by_identity
from workbench.search.complex_numbers.terms import MEASURES, factored_modulus, measured
from workbench.search.prover import Chain


def has_complex_terms(term: Term) -> bool:
    return any(node.sort is COMPLEX for node in t.subterms(term, enter_binders=True))


class _RealUnknowns:
    """A variable for each constant such as re(z), and a function u for each u(k) = Abs(a(k))."""

    def __init__(self, goal: Goal) -> None:
        whole = t.both(goal.formula, *goal.hypotheses)
        nodes = [*t.subterms(whole, enter_binders=True)]
        self.bound = {v for node in nodes if node.op == "lambda" for v in node.value}
        self.taken = {*map(t.name_of, (*goal.variables, *self.bound))}
        self.names: dict[Term, Variable] = {}  # by value
        self.signs: list[Term] = []

    def __call__(self, term: Term) -> Term:
        if term.ops.isdisjoint(MEASURES):
            return term
        if term.op not in MEASURES:
            return Term(term.op, tuple(map(self, term.args)), term.value)
        if self.bound.isdisjoint(t.variables_of(term)) and "application" not in term.ops:
            return t.var(self._named(term, REAL))
        (z,) = term.args
        if term.op == "modulus" and z.op == "plus" and "lambda" not in z.ops:
            return self._of_a_sum(term)
        if (term.op, z.op) != ("modulus", "application") or any(a.sort is not REAL for a in z.args):
            return term
        names = tuple(f"k{i}" for i in range(len(z.args)))
        body = call("modulus", Term(z.op, tuple(map(t.var, names)), z.value))
        sort = Sort("function", *z.value.sort.parameters[:-1], REAL)
        function = self._named(Term("lambda", (body,), names), sort)
        return Term(z.op, tuple(map(self, z.args)), function)

    def _of_a_sum(self, term: Term) -> Term:
        """A function of the indices in it, which are whole wherever it has a sequence."""
        indices = tuple(sorted(term.free & self.bound))
        if not indices:
            return t.var(self._named(term, REAL))
        sort = Sort("function", *[INTEGER] * len(indices), REAL)
        function = self._named(Term("lambda", (term,), indices), sort)
        return Term("application", tuple(map(t.var, indices)), function)

    def _named(self, value: Term, sort: Sort) -> Variable:
        if value not in self.names:
            self.taken.add(name := t.fresh("r", self.taken))
            self.names[value] = variable = name if sort is REAL else Symbol(name, sort)
            if value.op == "modulus":
                self.signs.append(rel(t.var(variable), ">=", 0))
            elif value.op == "lambda":
                ks = tuple(map(t.var, value.value))
                places = zip(ks, sort.parameters, strict=False)
                whole = t.both(*(call("integer", k) for k, own in places if own is INTEGER))
                sign = rel(Term("application", ks, variable), ">=", 0)
                sign = sign if whole is t.TRUE else call("implies", whole, sign)
                self.signs.append(t.quantified("ForAll", value.value, sign))
        return self.names[value]


def with_equations_of_moduli(chain: Chain) -> Chain:
    """The chain with what each general equation says of the moduli."""
    for general in (h for h in chain.goal.hypotheses if h.op == "ForAll"):
        if fact := _of_moduli(chain.goal, general):
            proof = _from_equation(apart(chain, fact), general)
            chain = chain.having(fact, proof) or chain
    return chain


def _from_equation(chain: Chain | None, known: Term) -> Proof | None:
    """The goal has the form of `known`, with moduli for the sides of its equation."""
    while chain and known.op != "==":
        if known.op == "ForAll":
            values = t.opened(chain.goal.formula.args[0], chain.goal.variables)[0]
            uses = rules.for_arbitrary(), rules.specialise(known, *values)
            scope = known.args[0]
            known = t.substitute(scope.args[0], dict(zip(scope.value, values, strict=True)))
        else:
            uses, known = (rules.connective(chosen=0), rules.detach(known)), known.args[1]
        chain = (following := chain.then(uses[0])) and following.then(uses[1])
    chain = chain and chain.then(rules.rewrite(*known.args))
    return by_identity(chain)


def _of_moduli(goal: Goal, hypothesis: Term) -> Term | None:
    """What a general equation for a term, such as x(k + 1) == z*x(k), says of the moduli."""
    if hypothesis.op == "ForAll":
        scope = hypothesis.args[0]
        body = _of_moduli(goal, scope.args[0])
        return body and t.quantified("ForAll", scope.value, body)
    if hypothesis.op == "implies":
        return (rest := _of_moduli(goal, hypothesis.args[1])) and call(
            "implies", hypothesis.args[0], rest
        )
    if hypothesis.op != "==" or hypothesis.args[0].sort is not COMPLEX:
        return None
    sizes = [factored_modulus(side, goal.context) for side in hypothesis.args]
    return rel(sizes[0], "==", sizes[1]) if all(z.op != "plus" for z in measured(sizes)) else None


def in_real_unknowns(goal: Goal) -> Inference | None:
    """The step that proves the goal for any real unknowns, if no complex term is then left."""
    unknowns = _RealUnknowns(goal)
    if has_complex_terms(statement := unknowns(goal.formula)):
        return None
    given = [h for h in map(unknowns, goal.hypotheses) if not has_complex_terms(h)]
    values = {variable: value for value, variable in unknowns.names.items()}
    return rules.lemma(t.both(*given, *unknowns.signs), statement, *paired(values))
