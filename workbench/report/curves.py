"""The numbers for a counterexample's plot. They may take any time, so a worker computes them."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from math import nan

import numpy as np
from numpy.typing import NDArray

from workbench.errors import NotPlottable
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.context import difference
from workbench.kernel.interval import SIGNS
from workbench.kernel.models import needs_model
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term
from workbench.notation.printing import show
from workbench.report.counterexample import Counterexample
from workbench.report.estimates import relative_error
from workbench.report.slices import Slice, entries_at, slices, value_of
from workbench.result import Curves

Floats = NDArray[np.float64]
_POINTS, _COSTLY_POINTS, _TRIAL_POINTS = 241, 41, 9
_INTEGER_REACH = 8
_SLICES_TRIED = 8
_ZOOMS = 6
_DWARFING = 5  # A difference so many times that at the counterexample would hide it.


def sample(found: Counterexample) -> Curves:
    """The sides of the failing relation near the counterexample, along its most telling slice."""
    if found.growing:
        return _along_the_path(found, *found.growing)
    if found.relation.op not in t.RELATIONS:
        raise NotPlottable("what fails is not an equation or an inequality")
    usable = (each for each in slices(found) if abs(each.witness) < 1e15)
    if not (candidates := list(islice(usable, _SLICES_TRIED))):
        raise NotPlottable("the claim has no variable with a value that can be plotted")
    best = _most_telling(candidates) if candidates[1:] else candidates[0]
    is_costly = found.relation.ops & BINDERS or needs_model(found.relation)
    points = _COSTLY_POINTS if is_costly else _POINTS
    low, high = _window(best)
    for _ in range(_ZOOMS):
        curves = _curves(best, _grid(best, low, high, points))
        if not (closer := _zoomed(curves)):
            break
        low, high = closer
    if not any(np.isfinite(y).any() for _, y in curves.sides):
        raise NotPlottable("neither side has a floating-point value near the counterexample")
    return curves


def _most_telling(candidates: list[Slice]) -> Slice:
    """The first with the highest merit. One that could do no better is not tried."""
    best, highest = candidates[0], _merit(candidates[0])
    for cut in candidates[1:]:
        if highest < (True, True, isinstance(cut.variable, str), True):
            best, highest = max((best, highest), (cut, _merit(cut)), key=lambda pair: pair[1])
    return best


def _merit(cut: Slice) -> tuple[bool, bool, bool, bool]:
    """A good slice moves the sides, stays inside the hypotheses, and shows the claim holding."""
    curves = _curves(cut, _grid(cut, *_window(cut), _TRIAL_POINTS))
    allowed, gap = np.array(curves.allowed), np.array(curves.gap)
    moves = len({*np.round(np.nan_to_num(gap, nan=np.inf), 12)}) > 1
    holds = (allowed & ~np.array(curves.fails) & np.isfinite(gap)).any()
    return moves, allowed.sum() > 2, isinstance(cut.variable, str), bool(holds)


def _window(cut: Slice) -> tuple[float, float]:
    (low, high), centre = cut.ends, cut.witness
    reach = max(_INTEGER_REACH if cut.is_whole else 2.0, abs(centre))
    reach = 1.0 if cut.is_scaled else reach  # Few hypotheses outlast a change of sign.
    if not low < high:
        return centre - reach, centre + reach
    return max(low, centre - reach), min(high, centre + reach)


def _grid(cut: Slice, low: float, high: float, points: int) -> Floats:
    if cut.is_whole:
        spread = np.linspace(np.ceil(low), np.floor(high), min(points, _COSTLY_POINTS))
        return np.union1d(np.round(spread), [cut.witness])
    spread = np.linspace(low, high, points)
    return np.union1d(spread[abs(spread - cut.witness) > 1e-6 * (high - low)], [cut.witness])


def _curves(cut: Slice, x: Floats) -> Curves:
    relation, at = cut.found.relation, [cut.values_at(float(each)) for each in x]
    met = [each == cut.witness or cut.meets(v) for each, v in zip(x, at, strict=True)]
    allowed = [truth is not False for truth in met]
    if relation.args[0].sort is REAL:
        sides = [(show(side), [cut.value(side, v) for v in at]) for side in relation.args]
        # It is computed as one term, since the sides may agree in every digit of a float.
        is_exact = not relation.ops & BINDERS
        gap = [
            cut.value(difference(relation), v) if is_exact else left - right
            for v, left, right in zip(at, sides[0][1], sides[1][1], strict=True)
        ]
    else:
        gap = [*map(cut.distance, at)]
        sides = [("the distance between the sides", gap)]
    size = np.nanmax(np.abs([*(y for _, y in sides), [0.0] * len(x)]), axis=0)
    noise = size * relative_error(relation)
    signs = [np.sign(y) * (abs(y) > least) for y, least in zip(gap, noise, strict=True)]
    fails = [
        is_in and sign not in SIGNS[relation.op] for is_in, sign in zip(allowed, signs, strict=True)
    ]
    named = tuple((name, tuple(y)) for name, y in sides)
    return Curves(
        cut.label, tuple(x.tolist()), named, cut.is_whole, cut.witness, relation.op,
        tuple(gap), tuple(map(bool, allowed)), tuple(map(bool, fails)),
        (*cut.following,), None in met,
    )  # fmt: skip


def _zoomed(curves: Curves) -> tuple[float, float] | None:
    """A narrower window, if most of this one dwarfs the failure. It keeps the failure's edge."""
    x, gap, fails = np.array(curves.x), np.abs(curves.gap), np.array(curves.fails)
    place = curves.x.index(curves.witness or 0)
    if not gap[place] > 0:
        return None
    large = np.flatnonzero(gap > _DWARFING * gap[place])
    low = x[max(large[large < place], default=0)]
    high = x[min(large[large > place], default=len(x) - 1)]
    if len(held := x[np.array(curves.allowed) & ~fails]):
        edge = held[np.argmin(abs(held - x[place]))]
        low, high = min(low, edge), max(high, edge)
    margin = 1 if curves.whole else 0.05 * (high - low)
    low, high = max(x[0], low - margin), min(x[-1], high + margin)
    is_worth_it = np.nanmax(gap) > 3 * np.nanmax(gap[(low <= x) & (x <= high)])
    return (low, high) if is_worth_it and high - low > 1e-11 * abs(x[place]) else None


def _along_the_path(found: Counterexample, name: str, first: int) -> Curves:
    """The quotient that a claim about orders of growth wrongly takes to be bounded, or near 1."""
    op, (left, right) = found.relation.op, (*found.relation.args, t.ZERO, t.ZERO)[:2]
    if op in ("==", "<=") and right.op in ("O", "o"):
        right = right.args[0]
    elif op not in ("<~", "~") or not (left.ops | right.ops).isdisjoint(t.ASYMPTOTIC):
        raise NotPlottable("the counterexample is a path, and the claim compares no two sizes")
    start = max(first, 1)
    x = np.unique(np.round(np.geomspace(start, 100 * start, 21)))
    ratio = t.call("Abs", left / right)
    y = tuple(_on_the_path(ratio, found.values, {name: t.num(int(n))}) for n in x)
    if np.isfinite(y).sum() < 2:
        raise NotPlottable("the sides have no floating-point values along the path")
    sides = ((f"Abs({show(left / right)})", y),)
    return Curves(name, tuple(x.tolist()), sides, whole=True)


def _on_the_path(term: Term, path: Mapping[str, tuple[Term, ...]], at: dict[str, Term]) -> float:
    values = {name: tuple(t.substitute(v, at) for v in listed) for name, listed in path.items()}
    entries = entries_at(term, values, is_abstract=False)
    return value_of(entries[0]) if entries and not t.variables_of(*entries) else nan
