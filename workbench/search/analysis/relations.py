"""The instances of known relations that bear on the special functions in a goal.

Connections lead from one function or argument to another. Recurrences then tie together all the
values of one function whose arguments differ by integers.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from math import floor, prod
from typing import TYPE_CHECKING

from workbench.kernel import term as t
from workbench.kernel.context import difference, linear
from workbench.kernel.facts.recurrences import RECURRENCES
from workbench.kernel.goal import Goal
from workbench.kernel.term import ONE, Term, call
from workbench.search import algebra
from workbench.search.theorems import library
from workbench.search.theorems.library import Instance

if TYPE_CHECKING:
    from workbench.search.theorems.patterns import Pattern

Box = list[range]  # the offsets of each argument
_MOST_POINTS = 64
_RECURRENCES = (
    *RECURRENCES,
    *(f"{name} recurrence" for name in ("legendre", "chebyshevt", "gegenbauer", "binomial")),
    "binomial absorption",
)
_SHIFTS = "if i in Z and j in Z and k in Z"
_BESSEL = ("besselj", "bessely", "besseli", "besselk")
# See `theorems.patterns`.
_CONNECTIONS = {
    "gamma reflection": ("gamma(x); gamma(m - x) if m in Z",),
    "gamma triplication": (
        "gamma(x); gamma(x + 1/3 + m) if m in Z",
        "gamma(x); gamma(3*x + m) if m in Z",
    ),
    "loggamma reflection": (
        "loggamma(1 + x); loggamma(m - x) if m in Z",
        "loggamma(x); loggamma(1 - x)",
    ),
    "chebyshev product": ("chebyshevt(n, x); chebyshevt(m + n, x)",),
    "hurwitz duplication": (
        "hurwitz(s, a); hurwitz(s, 2*a + m) if 2*m in Z",
        "polygamma(s - 1, a) if a < 1/2",
        "polygamma(s - 1, a + 1/2) if 0 < a < 1/2",
    ),
    "hurwitz triplication": (
        "hurwitz(s, a); hurwitz(s, a + 1/3)",
        "polygamma(s - 1, a); polygamma(s - 1, a + 1/3)",
        *(f"polygamma(s - 1, {x}) if a == 1/3" for x in ("a", "2*a")),
    ),
    "polygamma reflection": (
        "polygamma(n, x); polygamma(n, m - x) if m in Z and n >= 2",
        *(f"polygamma(n, {x}) if x < 1/2 and n >= 2" for x in ("x", "1 - x")),
    ),
    "polygamma by hurwitz": ("polygamma(n, a)",),
    "polylog duplication": ("polylog(s, x); polylog(s, -x)", "polylog(s, x); polylog(s, x^2)"),
    "bernpoly reflection": ("bernpoly(n, x); bernpoly(n, m - x) if m in Z",),
    "betainc reflection": ("betainc(a, b, 0, x); betainc(c, d, 0, 1 - x)",),
    "legendre by gegenbauer": ("legendre(n, x); gegenbauer(m, 1/2 + k, x) if k in Z",),
    "chebyshevt by gegenbauer": ("chebyshevt(n, x); gegenbauer(m, k, x) if k in Z",),
    "bessel at zero": ("besselj(v, 0)", "besseli(v, 0)"),
    "bessel parity": tuple(f"{f}(n, x); {f}(m, -x)" for f in ("besselj", "besseli")),
    "besselj half": ("besselj(1/2 + m, x) if m in Z",),
    "besseli half": ("besseli(1/2 + m, x) if m in Z",),
    "besseli reflection": ("besseli(n, x); besseli(m - n, x) if m in Z",),
    "bessely definition": (
        "bessely(v, x) if v - 1/2 in Z",
        *(f"bessely(v, x); {f}(m - v, x) if m in Z" for f in ("besselj", "bessely")),
    ),
    "besselk definition": (
        "besselk(v, x) if v - 1/2 in Z",
        "besselk(v, x); besseli(m - v, x) if m in Z",
    ),
    "bessel wronskian": ("besselj(v, x); bessely(v + m, x) if m in Z",),
    "opposite orders wronskian": tuple(
        f"{f}(v, x); {f}(v + 1, x); {f}(m - v, x) if m in Z" for f in ("besselj", "besseli")
    ),
    "modified bessel wronskian": ("besseli(v, x); besselk(v + m, x) if m in Z",),
    "airy wronskian": ("airyai(x); airybiprime(x)",),
    "airy by besselk": ("airyai(x); besselk(v, y)", "airyaiprime(x); besselk(v, y)"),
    "kummer transformation": ("hyp1f1(a, b, x); hyp1f1(c, d, -x)", "hyp1f1(a, b, x) if a in Z"),
    "hyp1f1 by gamma": ("hyp1f1(a, a + 1 + m, -x) if m in Z and m >= 0",),
    "hyp1f1 by besseli": ("hyp1f1(v + 1/2, 2*v + 1, 2*x); besseli(w, x)",),
    "pfaff transformation": ("hyp2f1(a, b, c, x); hyp2f1(a, c - b, c, x/(x - 1))",),
    "euler transformation": (
        "hyp2f1(a, b, c, x); hyp2f1(c - a + i, c - b + j, c + k, x) " + _SHIFTS,
        "hyp2f1(a, b, c, x) if a in Z and b in Z and c - 1/2 in Z",
    ),
    "hyp2f1 by betainc": ("betainc(a, b, 0, x); hyp2f1(c, d, g, x)",),
    "hyp2f1 polynomial at one": ("hyp2f1(-n, b, c, 1)",),
    "hyp2f1 logarithm": ("hyp2f1(i, j, k, x) " + _SHIFTS,),
    "hyp2f1 atanh": ("hyp2f1(1/2 + i, j, 1/2 + k, x^2) " + _SHIFTS,),
    "hyp2f1 atan": ("hyp2f1(1/2 + i, j, 1/2 + k, -x^2) " + _SHIFTS,),
    "hyp2f1 asin": ("hyp2f1(1/2 + i, 1/2 + j, 1/2 + k, x^2) " + _SHIFTS,),
    "hyp2f1 asinh": ("hyp2f1(1/2 + i, 1/2 + j, 1/2 + k, -x^2) " + _SHIFTS,),
    "hyp2f1 quadratic": ("hyp2f1(a, a + 1/2 + i, 2*a + j, x) if i in Z and j in Z",),
    "legendre relation": (
        "hyp2f1(1/2, 1/2, 1, m); hyp2f1(1/2, 1/2, 1, 1 - m)",
        "hyp2f1(1/2, 1/2, 1, m) if m == 1/2",
    ),
}
# The functions that have relations of their own, and those that the normal form writes by them.
RELATED = frozenset(
    {*_BESSEL, "legendre", "chebyshevt", "gegenbauer", "hermite", "assoc_laguerre", "jacobi"}
    | {"airyai", "airybi", "airyaiprime", "airybiprime", "hyp1f1", "hyp2f1", "betainc", "polylog"}
    | {"elliptic_k", "elliptic_e", "hurwitz", "bernpoly", "binomial", "rf", "ff"}
    | {"uppergamma", "lowergamma"}
)
GAMMAS = frozenset({"gamma", "rgamma"})
UNKNOWNS = RELATED | GAMMAS | {"loggamma", "polygamma", "zeta"}


def atoms_of(goal: Goal, terms: Iterable[Term]) -> list[Term]:
    """The special functions in the terms' normal forms."""
    nodes = (node for term in terms for node in t.subterms(algebra.tidy(goal, term)))
    return [node for node in dict.fromkeys(nodes) if node.op in UNKNOWNS]


def equations(instance: Instance) -> list[Term]:
    return [part for part in t.conjuncts(library.stated(instance)) if part.op == "=="]


def _applies(goal: Goal, instance: Instance) -> bool:
    given = t.substitute(t.both(*library.as_claim(instance[0]).given), instance[1])
    roots = (n for value in instance[1].values() for n in t.subterms(value) if n.op == "pow")
    needs = (condition.formula for condition in goal.defined(*roots))
    return all(map(goal.context.holds, (*needs, *t.conjuncts(given))))


@cache
def _pattern(text: str) -> Pattern:
    from workbench.search.theorems.patterns import Pattern  # Most claims need no matcher.

    return Pattern(text)


def matches(text: str, goal: Goal, parts: list[Term]) -> Iterator[dict[str, Term]]:
    if _pattern(text).operators <= {part.op for part in parts}:
        yield from (match.values for match in _pattern(text).matches(goal, parts))


def _as_parts(atoms: list[Term]) -> list[Term]:
    """With gamma for its reciprocal, and with both orders of the upper parameters of 2F1."""
    swapped = (call(a.op, *a.args[1::-1], *a.args[2:]) for a in atoms if a.op == "hyp2f1")
    parts = (call("gamma", *a.args) if a.op in GAMMAS else a for a in atoms)
    return list(dict.fromkeys((*parts, *swapped)))


def own_connections(goal: Goal, atoms: list[Term]) -> Iterator[Instance]:
    parts = _as_parts(atoms)
    for name, texts in _CONNECTIONS.items():
        for values in (each for text in texts for each in matches(text, goal, parts)):
            yield name, {x: values[x] for x in sorted(library.as_claim(name).variables)}


def connections(goal: Goal, atoms: list[Term]) -> tuple[list[Instance], list[Term]]:
    """Those that apply, and the atoms with theirs added. One connection may call for another."""
    found: dict[Term, Instance] = {}
    for _ in range(2):
        known = library.instances(library.is_identity, goal, _as_parts(atoms))
        others = (each for each in known if not each[0].endswith(("recurrence", "absorption")))
        for instance in (*own_connections(goal, atoms), *others):
            if library.stated(instance) not in found and _applies(goal, instance):
                found[library.stated(instance)] = instance
        sides = (difference(part) for each in found.values() for part in equations(each))
        atoms, before = list(dict.fromkeys((*atoms, *atoms_of(goal, sides)))), atoms
        if atoms == before or len(atoms) > 16:
            break
    return [*found.values()], atoms


def _offset(argument: Term) -> int:
    return floor(linear(argument).get(ONE, 0))


@cache
def _stencils(op: str) -> list[tuple[str, list[Term], Box]]:
    """Each recurrence of the function, with the variable and the offsets of each argument."""
    found = []
    for name in (name for name in _RECURRENCES if name.startswith(f"{op} ")):
        uses = [node.args for node in t.subterms(library.as_claim(name).statement) if node.op == op]
        places = [[*map(_offset, column)] for column in zip(*uses, strict=True)]
        variables = [algebra.plain(arg - _offset(arg)) for arg in uses[0]]
        found.append((name, variables, [range(min(p), max(p) + 1) for p in places]))
    return found


def _boxes(goal: Goal, atoms: list[Term], margin: tuple[int, int]) -> Iterator[tuple[Term, Box]]:
    """Each family of atoms, as one with no offsets, and the box that holds its offsets."""
    families: dict[Term, list[list[int]]] = {}
    for atom in (atom for atom in atoms if _stencils(atom.op)):
        origin = call(atom.op, *(algebra.tidy(goal, arg - _offset(arg)) for arg in atom.args))
        families.setdefault(origin, []).append([*map(_offset, atom.args)])
    for origin, points in families.items():
        box = []
        for i, column in enumerate(zip(*points, strict=True)):
            moves = any(len(reach[i]) > 1 for *_, reach in _stencils(origin.op))
            box.append(range(min(column) - moves * margin[0], max(column) + moves * margin[1] + 1))
        if prod(map(len, box)) <= _MOST_POINTS:
            yield origin, box


def recurrences(goal: Goal, atoms: list[Term], margin: tuple[int, int]) -> Iterator[Instance]:
    """Those that stay within the atoms' offsets, give or take a margin below and above."""
    for origin, box in _boxes(goal, atoms, margin):
        for name, variables, reach in _stencils(origin.op):
            room = (range(b[0] - r[0], b[-1] - r[-1] + 1) for b, r in zip(box, reach, strict=True))
            for point in product(*room):
                places = zip(variables, origin.args, point, strict=True)
                instance = name, {x.value: arg + j for x, arg, j in places if x.op == "var"}
                if _applies(goal, instance):
                    yield instance
