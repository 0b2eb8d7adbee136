"""A supremum of quotients over a space, such as |f(v)|/‖v‖, leaves out the vector 0."""

from __future__ import annotations

from workbench.kernel import term as t
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term


def without_zero_vectors(term: Term) -> Term:
    if term.ops.isdisjoint(("Sup", "Inf")):
        return term
    term = Term(term.op, tuple(map(without_zero_vectors, term.args)), term.value)
    if term.op not in ("Sup", "Inf"):
        return term
    scope = term.args[0]
    body, constraint = scope.args
    own = [x for x in map(t.var, scope.value) if x.sort is not REAL]
    sizes = (size for divisor in _divisors(body) for size in _sizes(divisor, own))
    guards = [t.rel(size, "!=", 0) for size in dict.fromkeys(sizes)]
    if not guards:
        return term
    stated = (h for h in t.conjuncts(constraint) if h not in guards)
    return Term(term.op, (Term("lambda", (body, t.both(*stated, *guards)), scope.value),))


def _divisors(body: Term) -> list[Term]:
    powers = (node.args for node in t.subterms(body) if node.op == "pow")
    return [base for base, exponent in powers if exponent.op == "num" and exponent.value < 0]


def _sizes(divisor: Term, vectors: list[Term]) -> list[Term]:
    """The norms of these vectors that are factors of it."""
    if divisor.op in ("mul", "pow"):
        factors = divisor.args if divisor.op == "mul" else divisor.args[:1]
        return [size for factor in factors for size in _sizes(factor, vectors)]
    is_square = divisor.op == "Inner" and divisor.args[0] is divisor.args[1]
    is_size = (divisor.op == "Norm" or is_square) and divisor.args[0] in vectors
    return [divisor] * is_size
