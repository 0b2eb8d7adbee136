"""Cover a box by smaller ones, on each of which Taylor models show one of several inequalities.

Boxes are taken a batch at a time. Each loses the part on which a linear lower bound is positive,
and what is left is halved. Any choice of the side to halve is safe.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, nextafter

import numpy as np

from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.bisection import FailsAt
from workbench.kernel.context import Context
from workbench.kernel.errors import require
from workbench.kernel.model_program import ModelProgram
from workbench.kernel.taylor_models import (
    HUGE,
    SLACK,
    TINY,
    Array,
    Basis,
    Model,
    as_floats,
    coordinate,
    up,
)
from workbench.kernel.term import Term

_BATCH = 40_000  # coefficients in one model
_LEAST_BATCH = 32  # boxes: a smaller batch takes no less time
_THIN = 2.0**-10  # a side that is shorter, for its place, is seldom worth halving
_FINEST = 2.0**-34  # of the first box's sides


class Covering:
    """Shows that at each point some margin is positive, and those before it are defined.

    A point needs nothing if one of `excuses` is positive there.
    """

    def __init__(
        self, context: Context, margins: Sequence[Term], excuses: Sequence[Term], order: int
    ) -> None:
        terms = [*excuses, *margins]
        require(margins and all(f.free for f in terms), "there is no inequality with a variable")
        self.variables = [t.var(name) for name in sorted({n for f in terms for n in f.free})]
        self.basis, self.excuses = Basis(len(self.variables), order), len(excuses)
        with ball.precision(128):
            self.program = ModelProgram(context, self.variables)
            self.wanted = [self.program.place(term) for term in terms]
            ends = [_outwards(context.range(x)) for x in self.variables]
        self.whole: Array = np.array(ends).T[:, :, None]  # by end, variable and box

    def cover(self, budget: int) -> None:
        pending, batch = self.whole, _BATCH // len(self.basis.monomials)
        with np.errstate(all="ignore"):
            while pending.shape[2]:
                pending, boxes = pending[:, :, :-batch], pending[:, :, -batch:]
                budget -= max(boxes.shape[2], _LEAST_BATCH)
                require(budget >= 0, "the boxes do not close")
                pending = np.concatenate([pending, self.refined(boxes)], axis=2)

    def refined(self, boxes: Array) -> Array:
        """Boxes that are enough to cover instead of these."""
        low, high = boxes
        centre = (low + high) / 2
        reach = up(np.maximum(high - centre, centre - low))
        sides = [coordinate(self.basis, i, centre[i], reach[i]) for i in range(len(centre))]
        is_open, is_defined = np.ones((2, boxes.shape[2]), dtype=bool)
        hope, worst = np.full(boxes.shape[2], -inf), np.zeros_like(centre)
        shares = reach / (self.whole[1] - self.whole[0] + np.abs(centre) * _THIN + _THIN**2)
        blame = shares
        for place, model in enumerate(models := self.program(sides, self.wanted)):
            least, slopes, corner = lower_bound(model)
            if place >= self.excuses:
                is_defined &= model.radius >= 0
                least = np.where(is_defined, least, np.nan)
            is_open &= ~(least > 0)
            low, high = remaining((low, high), centre, reach, least, slopes * corner)
            chance = model.rows[0] / (model.spread + model.radius)
            is_best = is_defined & (chance > hope)
            blame = np.where(is_best, _blame(model, shares), blame)
            hope, worst = np.where(is_best, chance, hope), np.where(is_best, corner, worst)
        is_false = np.all([_turned(m, worst).sum(axis=0) + m.radius < 0 for m in models], axis=0)
        if is_false.any():
            point = (centre + worst * reach)[:, is_false.argmax()].tolist()
            raise FailsAt({x.value: value for x, value in zip(self.variables, point, strict=True)})
        is_open &= ~(low > high).any(axis=0)
        require((shares.max(axis=0) > _FINEST)[is_open].all(), "the boxes do not close")
        kept = (high - low) / (2 * reach)
        return _halved(*(part[:, is_open] for part in (low, high, blame, kept)))


def _outwards(ends: interval.Interval) -> tuple[float, float]:
    (low, below), (high, above) = map(as_floats, ends)
    require(below + above < HUGE and low <= high, "a variable has no bounded range")
    return nextafter(low - below, -inf), nextafter(high + above, inf)


def lower_bound(model: Model) -> tuple[Array, Array, Array]:
    """(least, slopes, corner): the model is at least least + Sum(slopes*(1 - corner*u)), where
    the slopes are not negative and each entry of the corner is 1 or -1.

    With v = corner*u, a product of the v is at least 1 - Sum(1 - v) over its factors. That is exact
    at the corner, and serves where the linear terms are steep enough to pay for it.
    """
    basis, rows = model.basis, model.rows
    count = basis.variables
    linear, higher = rows[1 : count + 1], rows[count + 1 :]
    exponents = basis.exponents[count + 1 : len(rows)]
    corner = np.where(linear > 0, -1.0, 1.0)
    gains = np.maximum(_turned(model, corner)[count + 1 :], 0)
    is_paid = np.ones(higher.shape, dtype=bool)
    for i in range(count):
        is_paid[exponents[:, i] > 0] &= np.abs(linear[i]) >= _weighted(exponents[:, i], gains)
    gains = np.where(is_paid, gains, 0)
    is_square = ~(exponents % 2).any(axis=1)
    floors = np.where(is_square[:, None], np.minimum(higher, 0), -np.abs(higher))
    slopes = np.abs(linear) - [_weighted(exponents[:, i], gains) for i in range(count)]
    least = rows[0] - np.abs(linear).sum(axis=0) + np.where(gains > 0, gains, floors).sum(axis=0)
    least += 2 * np.minimum(slopes, 0).sum(axis=0)
    least -= up(model.radius + 2 * basis.order * SLACK * model.size)
    return least, np.maximum(slopes, 0), corner


def _turned(model: Model, corner: Array) -> Array:
    """The value of each of the polynomial's terms at a corner."""
    rows = model.rows.copy()
    for signs, counts in zip(corner, model.basis.exponents[: len(rows)].T, strict=True):
        rows[counts % 2 == 1] *= signs
    return rows


def _weighted(counts: Array, rows: Array) -> Array:
    return np.asarray((counts[counts > 0, None] * rows[counts > 0]).sum(axis=0))


def remaining(
    box: tuple[Array, Array], centre: Array, reach: Array, least: Array, slopes: Array
) -> tuple[Array, Array]:
    """The part of a box outside which the lower bound is positive. `slopes` point to the corner."""
    depth = up(np.maximum(-least, 0) / np.abs(slopes))
    edge = centre + np.sign(slopes) * reach * (1 - depth)
    doubt = SLACK * (np.abs(centre) + reach) + TINY
    low = np.where((depth < 2) & (slopes > 0), np.maximum(box[0], edge - doubt), box[0])
    high = np.where((depth < 2) & (slopes < 0), np.minimum(box[1], edge + doubt), box[1])
    return low, high


def _blame(model: Model, shares: Array) -> Array:
    """How much of the lower bound's error each variable seems to cause."""
    sizes, exponents = np.abs(model.rows), model.basis.exponents[: len(model.rows)]
    first = model.basis.starts[2]
    curved = np.array([_weighted(column[first:], sizes[first:]) for column in exponents.T])
    return np.asarray(curved + model.radius * shares / shares.sum(axis=0))


def _halved(low: Array, high: Array, blame: Array, kept: Array) -> Array:
    """A box that has just lost most of itself is tried again whole."""
    is_cut = ~(kept.prod(axis=0) < 0.3)
    is_chosen = np.arange(len(low))[:, None] == (blame * kept).argmax(axis=0)
    middle = np.clip((low + high) / 2, low, high)
    below = np.array([low, np.where(is_chosen & is_cut, middle, high)])
    above = np.array([np.where(is_chosen, middle, low), high])
    return np.concatenate([below, above[:, :, is_cut]], axis=2)
