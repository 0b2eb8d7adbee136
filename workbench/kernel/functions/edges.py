"""For expansions at the edge of a domain, which hold only on one side or for some parameters."""

from __future__ import annotations

from workbench.kernel.asymptotics import Expansion
from workbench.kernel.term import ZERO, Term


def falls_to_zero(expansion: Expansion, distance: Term) -> bool:
    """Whether it tends to 0 and is eventually positive."""
    s = expansion.of(distance)
    large, constant, small = expansion.parts(s)
    is_null = not large.terms and constant is ZERO and expansion.vanishes(small)
    return is_null and expansion.eventual_sign(s) > 0


def are_fixed(expansion: Expansion, *parameters: Term) -> bool:
    return all(expansion.name not in parameter.free for parameter in parameters)
