"""What plain SymPy, plain z3 and triples answer to a claim, as someone would ask them directly."""

import sympy
import z3

from workbench.kernel import smt
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.context import context, excess
from workbench.search.algebra import is_algebraic

_RENAMED = {"add": "Add", "mul": "Mul", "pow": "Pow", "and": "And", "or": "Or", "not": "Not"}
_RENAMED |= {
    "implies": "Implies",
    "==": "Eq",
    "!=": "Ne",
    "<": "Lt",
    "<=": "Le",
    ">": "Gt",
    ">=": "Ge",
}
_SIGNS = {
    ">": "positive",
    ">=": "nonnegative",
    "<": "negative",
    "<=": "nonpositive",
    "!=": "nonzero",
}


def to_sympy(term, symbols):
    op = term.op
    if op in ("num", "oo"):
        return sympy.Rational(term.value) if op == "num" else term.value * sympy.oo
    if op in ("var", "const"):
        return symbols[term.value] if op == "var" else getattr(sympy, term.value)
    if op not in BINDERS:
        return getattr(sympy, _RENAMED.get(op, op))(*(to_sympy(a, symbols) for a in term.args))
    scope, *rest = term.args
    x = sympy.Dummy(scope.value[0], real=True, integer=op in ("Sum", "Product") or None)
    body = to_sympy(scope.args[0], symbols | {scope.value[0]: x})
    rest = [to_sympy(arg, symbols) for arg in rest]
    if op == "Limit":
        return sympy.Limit(body, x, rest[0], "+-" if term.value == "Z" else term.value)
    if op == "Derivative":
        return sympy.diff(body, (x, rest[0])).subs(x, rest[1])
    return body.subs(x, *rest) if op == "Subs" else getattr(sympy, op)(body, (x, *rest))


def ask_sympy(claim):
    """`doit`, then `equals`, `simplify` or `solveset`, with signs and integers as assumptions."""
    given = t.conjuncts(t.both(*claim.given))
    known, symbols = context(tuple(given)), {}
    for name in claim.variables:
        signs = {word: True for op, word in _SIGNS.items() if known.sees(t.rel(t.var(name), op, 0))}
        symbols[name] = sympy.Symbol(
            name, real=True, integer=t.var(name) in known.integers or None, **signs
        )
    hypotheses = [to_sympy(h, symbols) for h in given if h.op != "integer"]
    truths = [_truth(part, symbols, hypotheses) for part in t.conjuncts(claim.statement)]
    return "refuted" if False in truths else "proved" if all(truths) else "undecided"


def _truth(relation, symbols, hypotheses):
    left, right = (to_sympy(side, symbols).doit() for side in relation.args)
    if relation.op == "==":
        return left.equals(right)
    simpler = sympy.Rel(sympy.simplify(left - right), 0, relation.op)
    if simpler in (sympy.true, sympy.false):
        return bool(simpler)
    if not symbols or len(symbols) > 1:
        return None
    (x,), plain = symbols.values(), sympy.Dummy(real=True)
    if x.is_integer:
        return None
    failing = sympy.solveset((~simpler).subs(x, plain), plain, sympy.Reals)
    low = sympy.Interval(0, sympy.oo, x.is_positive is True) if x.is_nonnegative else sympy.Reals
    high = (
        sympy.Interval(-sympy.oo, 0, True, x.is_negative is True)
        if x.is_nonpositive
        else sympy.Reals
    )
    domain = low & high - sympy.FiniteSet(*[0] * (x.is_nonzero is True))
    for hypothesis in hypotheses:
        domain &= sympy.solveset(hypothesis.subs(x, plain), plain, sympy.Reals)
    return (failing & domain).is_empty


def ask_z3(claim):
    """The hypotheses and the negated claim, where they are polynomial up to division and roots."""
    whole = t.both(*claim.given, t.negate(claim.statement))
    if "<~" in whole.ops or not is_algebraic(whole):
        return "undecided"
    integers = {h.args[0] for h in t.conjuncts(whole) if h.op == "integer"}
    script = smt.Script(integers.__contains__, integers=bool(integers))
    script.assume(whole)
    if any(unknown.op != "var" for unknown in script.unknowns):
        return "undecided"
    solver = z3.Solver()
    solver.from_string(script.finish())
    return {"unsat": "proved", "sat": "refuted"}.get(str(solver.check()), "undecided")


def ask_triples(claim):
    """A sum of squares for a weak inequality, with its hypotheses as weak ones too."""
    from triples import sum_of_squares

    if claim.statement.op not in ("<=", ">=") or not is_algebraic(claim.statement):
        return "undecided"
    symbols = {name: sympy.Symbol(name) for name in claim.variables}

    def forms(relations, *ops):
        return [to_sympy(excess(h)[0], symbols) for h in relations if h.op in ops]

    given = t.conjuncts(t.both(*claim.given))
    (goal,) = forms([claim.statement], "<=", ">=")
    found = sum_of_squares(goal, forms(given, "<", "<=", ">", ">="), forms(given, "=="))
    return "undecided" if found is None else "proved"
