"""Values of constants with sums, integrals or limits, for a plot, which needs hundreds."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.errors import Rejected
from workbench.kernel.term import Term
from workbench.search.numerics import arrays, independent, numeric, quick_estimates

_NODES = 256
_CLOSE = 1e-7  # A quick estimate's bound is the step before its last, which has half of the digits.


def estimate(term: Term) -> float | None:
    """By the quickest method that is accurate. mpmath is the last, and takes many times as long."""
    for node in filter(_is_double_integral, t.subterms(term)):
        if (value := _by_gauss(node)) is not None:
            term = t.replace(term, node, t.num(Fraction(value)))
    quick = quick_estimates.value(term)
    if quick is not None and quick.rad() <= _CLOSE * abs(quick.mid()):
        return float(quick.mid())
    return independent.estimate(term)


def relative_error(term: Term) -> float:
    """What a difference has to exceed, as a share of the sides, for its sign to be believed."""
    if any(map(_is_double_integral, t.subterms(term))):
        return 1e-3
    return 1e-11 if term.ops & BINDERS else 1e-30


def _is_double_integral(node: Term) -> bool:
    return node.op == "Integral" and "Integral" in node.args[0].ops and "oo" not in node.ops


@lru_cache(maxsize=500)
def _by_gauss(integral: Term) -> float | None:
    """In arrays, since one value at a time would take seconds."""
    scope, *ends = integral.args
    low, high = map(numeric.approximate, ends)
    if low is None or high is None:
        return None
    nodes, weights = _rule()
    with suppress(Rejected, KeyError):
        points = low + (high - low) * (nodes + 1) / 2
        (body,) = arrays.Program(scope.args, fine=True)({scope.value[0]: points})
        value = float((body * weights).sum() * (high - low) / 2)
        return value if np.isfinite(value) else None
    return None


@cache
def _rule() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    return np.polynomial.legendre.leggauss(_NODES)
