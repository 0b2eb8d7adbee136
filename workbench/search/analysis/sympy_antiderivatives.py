"""Antiderivatives from SymPy. They are only suggestions, and it is imported on first use."""

from __future__ import annotations

from functools import lru_cache
from time import process_time
from typing import Any

from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.context import Context
from workbench.kernel.interval import SIGNS
from workbench.kernel.term import Term
from workbench.search.numerics.interruption import limited
from workbench.search.prover import Prover

_SECONDS = 1.2  # for all of a search's questions that get no answer
_SECONDS_FOR_RULES = 0.2  # those of `manualintegrate` apply soon or never


class _Symbols:
    """Symbols, with their signs, for the variable and for the parts that SymPy need not read."""

    def __init__(self, known: Context, x: Term) -> None:
        import sympy

        self.sympy, self.known, self.x = sympy, known, x
        self.parts: dict[Any, Term] = {}

    def symbol(self, term: Term) -> Any:
        for symbol, part in self.parts.items():
            if part is term:
                return symbol
        signs = self.known.signs(term)
        facts = {
            "positive": signs <= SIGNS[">"],
            "negative": signs <= SIGNS["<"],
            "nonzero": 0 not in signs,
            "real": True,
            "integer": term is not self.x and self.known.is_integer(term),
        }
        symbol = self.sympy.Symbol(f"s{len(self.parts)}", **{k: v for k, v in facts.items() if v})
        self.parts[symbol] = term
        return symbol

    def standing_for(self, term: Term) -> Any:
        op = term.op
        polynomial = op in ("add", "mul") or (op == "pow" and t.is_whole(term.args[1]))
        constant = self.x.value not in term.free and not polynomial
        is_opaque = op == "var" or (constant and (term.free or term.ops & BINDERS))
        return self.symbol(term) if is_opaque else None

    def real_term(self, expression: Any) -> Term | None:
        """The term for a symbol, or for a part that is not to be taken as SymPy wrote it."""
        from workbench.notation.sympy_bridge import to_term

        if isinstance(expression, self.sympy.Piecewise):
            # The generic branch: the one that is not guarded by an equation.
            generic = (value for value, guard in expression.args if not guard.has(self.sympy.Eq))
            return to_term(next(generic), self.real_term)
        if isinstance(expression, self.sympy.log):  # SymPy's logarithms are complex, and ours real.
            return t.call("log", t.call("Abs", to_term(expression.args[0], self.real_term)))
        return self.parts.get(expression)


@lru_cache(maxsize=500)
def antiderivative(
    prover: Prover, known: Context, f: Term, x: Term, *, thorough: bool
) -> Term | None:
    from sympy.integrals.manualintegrate import manualintegrate

    from workbench.notation.sympy_bridge import to_sympy, to_term

    symbols = _Symbols(known, x)

    def ask() -> Term | None:
        try:
            body, variable = to_sympy(f, symbols.standing_for), symbols.symbol(x)
            if thorough or body.is_rational_function(variable):
                found = symbols.sympy.integrate(body, variable, meijerg=False)
            else:
                found = manualintegrate(body, variable)
            if found.has(symbols.sympy.Integral):
                return None
            return to_term(found, symbols.real_term)
        except Exception:  # SymPy fails in many ways, and none of them says anything
            return None

    left, start = _SECONDS * prover.effort - prover.in_sympy, process_time()
    seconds = left if thorough else min(left, _SECONDS_FOR_RULES * prover.effort)
    found = limited(ask, seconds, prover.tick) if left > 0 else None
    prover.in_sympy += 0 if found else process_time() - start
    return found
