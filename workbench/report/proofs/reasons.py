"""The words for each rule of proof. They follow "by"."""

from __future__ import annotations

from collections.abc import Callable

from workbench.derived.citations import theorem_title
from workbench.kernel import facts
from workbench.kernel import term as t
from workbench.kernel.axioms import AXIOMS
from workbench.kernel.certificate import Proof
from workbench.report.proofs.draft import LONG, Phrase

_MARK = "\0"  # on both sides of an argument's place, until the sentence is cut there

REASONS: dict[str, Callable[..., str]] = {
    "absurd": lambda *_: "contradiction",
    "algebraic": lambda: "the gap between the roots of a polynomial that the difference satisfies",
    "arithmetic": lambda *_: "algebra (z3)",
    "assumption": lambda: "hypothesis",
    "by_witness": lambda *values: f"taking {', '.join(values)}",
    "for_arbitrary": lambda: "taking arbitrary values",
    "obtain": lambda _: "choice",
    "specialise": lambda *_: "hypothesis",
    "at_an_outcome": lambda *_: "looking at one outcome",
    "branch": lambda *_: "the definition by cases",
    "by_presumption": lambda: "presumption",
    "complex_parts": lambda _: "taking real and imaginary parts",
    "detach": lambda _: "hypothesis",
    "defined_parts": lambda: "the existence of its parts",
    "linear_map": lambda *_: "linearity",
    "dominated_series": lambda _, bound: f"comparison with {bound}",
    "exchange": lambda *_: "changing the order of summation",
    "linearity": lambda *_: "linearity",
    "positivity": lambda *_: "the sign of what is summed or integrated",
    "chain_rule": lambda *_: "the chain rule",
    "continuity": lambda *_: "the continuity of its parts",
    "fundamental": lambda primitive, *_: f"the fundamental theorem for {primitive}",
    "integrable": lambda trend: "continuity" if trend == "0" else "monotonicity",
    "lagrange": lambda f, a, b, order, _: (
        ("the mean value" if order == "1" else "Taylor's") + f" theorem for {f} from {a} to {b}"
    ),
    "lower_order": lambda: "the existence of the next derivative",
    "next_order": lambda term: f"the definition of {term}",
    "part_of_range": lambda low, high: f"its existence from {low} to {high}",
    "regularity": lambda stronger: stronger,
    "same_function": lambda other: f"its being the function {other}",
    "same_gradient": lambda _, other: f"its being the function {other}",
    "by_definition": lambda: "the definition of the property",
    "spelled_out": lambda claimed: f"the definition of {claimed}",
    "approached": lambda bound, n, first, *path: f"following {', '.join(path)} as {n} grows",
    "attained": lambda *_: "there being finitely many values",
    "least_bound": lambda *_: "bounding each value",
    "upper_bound": lambda bound, *values: f"taking the value at {', '.join(values)}",
    "conditional_exists": lambda _: "the existence of conditional expectations",
    "dominated": lambda _, bound: f"comparison with {bound}",
    "factorise": lambda *_: "independence",
    "independent_terms": lambda _: "the independence of what its terms are made from",
    "tower": lambda *_: "the definition of conditional expectation",
    "vanishing": lambda mean: f"the vanishing of {mean}",
    "bisect": lambda *_: "interval arithmetic",
    "cases": lambda _: "cases",
    "compare": lambda: "comparing term by term",
    "concave": lambda x, low, high: f"concavity in {x}",
    "connective": lambda _: "the part that holds",
    "continuous": lambda _: "continuity",
    "converges": lambda *_: "the comparison test",
    "cover": lambda *_: "Taylor models on a covering by boxes",
    "derivatives": lambda _, k, x, form, *ends: f"induction: derivative number {k} is {form}",
    "descent": lambda x: f"monotone convergence in {x}",
    "diverges": lambda point, _: f"its expansion at {point}, which is not integrable",
    "empty": lambda _: "the empty range",
    "enclose": lambda *_: "certified numerical computation",
    "enumeration": lambda n, low, high: f"checking each {n} from {low} to {high}",
    "evaluate": lambda _: "certified evaluation",
    "extend": lambda _, start: f"starting the sum at {start}",
    "extremum": lambda *args: f"the value at ({', '.join(args[4:])}) and a bound everywhere",
    "fubini": lambda _, x, inner, sizes: f"Fubini's theorem for {inner}, with the bound {sizes}",
    "fubini_on_a_rectangle": lambda _, x, inner: f"Fubini's theorem for {inner}",
    "tonelli": lambda _, x, inner, sign: f"Tonelli's theorem for {inner}",
    "pole": lambda x, g, h, start, stop: f"a zero of {h} between {start} and {stop}",
    "generalise": lambda *_: "a more general statement",
    "have": lambda *_: "the steps before",
    "undefined_body": lambda start, _: f"what happens at {start}",
    "identity": lambda: "simplifying",
    "improper": lambda *_: "certified quadrature, with a bound by a power next to each end",
    "induction": lambda n, *_: f"induction on {n}",
    "integrate": lambda _, x, found, *rest: (
        "rewriting the integrand" if found == "0" else f"the antiderivative {found}"
    ),
    "forget": lambda *_: "using fewer hypotheses",
    "lemma": lambda *_: "a general statement",
    "lhopital": lambda _, x, f, g, *rest: f"l'Hôpital's rule for {f} over {g}",
    "logarithm": lambda _: "taking the logarithm of the product",
    "limit": lambda _: "a series expansion",
    "limit_in_scales": lambda _: "series expansions, from the fastest scale to the slowest",
    "locally": lambda _, x, same, *ends: f"the function being {same} near the point",
    "monotone": lambda *_: "the mean value theorem",
    "no_limit": lambda n, *paths: f"following {' and '.join(paths)} as {n} grows",
    "oscillates": lambda *_: "Cauchy's criterion",
    "undefined_part": lambda part: f"the domain of {part}",
    "quotient": lambda _: "the difference quotient",
    "regroup": lambda _: "rearranging",
    "remainder": lambda node, _: f"the asymptotic series of {node}, with its remainder",
    "reindex": lambda *_: "renumbering the terms",
    "reverse": lambda _: "swapping the ends of the integral",
    "rewrite": lambda *_: "substituting",
    "write_out": lambda use: f"the definition of {use}",
    "signs": lambda: "the signs and ranges of the terms",
    "split": lambda _, cut: f"splitting the range at {cut}",
    "squeeze": lambda *_: "the squeeze theorem",
    "staircase": lambda _: "the integral test",
    "subdivision": lambda *_: "cutting the domain into parts where coefficients show the sign",
    "substitution": lambda _, u, phi, *ends: f"substituting {phi} for the variable of integration",
    "taylor": lambda _: "Taylor's theorem",
    "telescope": lambda _, k, found, *rest: (
        "rewriting the terms" if found == "0" else f"telescoping with {found}"
    ),
    "vanishing_order": lambda x, c, m: f"Taylor's theorem at {c}, with a remainder of order {m}",
    "unfold": lambda _: "writing it out",
}


_IN_BRIEF = {"integrate": "finding an antiderivative", "telescope": "telescoping"}


def reason(step: Proof) -> Phrase:
    kind, _, name = step.rule.partition(": ")
    if title := theorem_title(step):
        return (title,)
    if kind == "premise":
        return (f"premise {int(name) + 1}",)
    if name:
        return ((facts.FACTS if kind == "fact" else AXIOMS)[name].title,)
    if step.rule == "telescope" and step.args[0].op == "Sum" and not step.args[3:]:
        scope = step.args[0].args[0]
        if scope.args[0].free.isdisjoint(scope.value):
            return ("counting the terms",)
    if step.rule in _IN_BRIEF and step.args[2].size > LONG:
        return (_IN_BRIEF[step.rule],)
    marks = (
        str(arg.value) if arg in (t.ZERO, t.ONE) else f"{_MARK}{place}{_MARK}"
        for place, arg in enumerate(step.args)
    )
    pieces = REASONS[step.rule](*marks).split(_MARK)
    return tuple(step.args[int(text)] if i % 2 else text for i, text in enumerate(pieces) if text)
