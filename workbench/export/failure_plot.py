"""A false claim near its counterexample: both sides above, and their difference below."""

from __future__ import annotations

import re
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from workbench.export.mathml.signs import sign_of
from workbench.export.picture import Picture, logarithmic
from workbench.formulas.symbols import GREEK
from workbench.report.plain_text import shortened
from workbench.result import Curves, Result

Floats = NDArray[np.float64]
_LABEL_LENGTH, _TITLE_WIDTH = 44, 78
_FEW_POINTS = 45  # so few are marked one by one
_RED, _GREY = "#c0392b", "#666666"
_SIGNS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "<": "<", ">": ">"}
_GREEK_NAME = re.compile(rf"(?<![\w\\])({'|'.join(sorted(GREEK))})(?![A-Za-z(])")


def plot_curves(curves: Curves, result: Result) -> Picture:
    if curves.witness is None:
        return _plot_path(curves, result)
    has_difference = len(curves.sides) == 2 and np.isfinite(curves.gap).any()
    picture = Picture(height=4.4 if has_difference else 3.3)
    heights = [3, 2][: 1 + has_difference]
    panels = picture.subplots(len(heights), sharex=True, height_ratios=heights, squeeze=False)[:, 0]
    _draw_sides(panels[0], curves, is_named=not result.step.is_unmarked)
    if has_difference:
        _draw_difference(panels[1], curves)
    for axes in panels:
        _mark_the_failure(axes, curves, result, is_labelled=axes is panels[0])
    panels[-1].set_xlabel(_lettered(curves.variable))
    panels[-1].xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=curves.whole))
    others = _others(curves, result)
    _finish(picture, panels[0], others)
    picture.description = (
        f"Plot of both sides against {curves.variable}, with the counterexample at "
        f"{_at(curves, result)}. {others}"
    ).strip()
    return picture


def _lettered(text: str) -> str:
    """With δ for delta, as the formula beside the plot has it. A function keeps its name."""
    return _GREEK_NAME.sub(lambda name: (sign_of("\\" + name[0]) or name)[0], text)


def _at(curves: Curves, result: Result) -> str:
    exact = result.witness.get(curves.variable, "")
    return f"{curves.variable} = {exact if 0 < len(exact) < 20 else f'{curves.witness:.6g}'}"


def _others(curves: Curves, result: Result) -> str:
    """What becomes of the counterexample's other values."""
    apart = {curves.variable, *curves.following}
    held = [f"{name} = {value}" for name, value in result.witness.items() if name not in apart]
    start = "With" if curves.variable in result.witness else "From"
    sentences = [f"{start} {shortened(', '.join(held), 2 * _TITLE_WIDTH - 30)}."] * bool(held)
    sentences += [f"Moving with it: {', '.join(curves.following)}."] * bool(curves.following)
    sentences += ["The hypotheses fail elsewhere on this line."] * (sum(curves.allowed) < 2)
    sentences += ["Not every hypothesis was tested along it."] * curves.untested
    if result.undefined:
        sentences.append(f"At the counterexample, {shortened(result.undefined, 40)} is undefined.")
    return " ".join(sentences)


def _shown(curves: Curves, y: tuple[float, ...]) -> Floats:
    """Only where the hypotheses hold, unless that would leave no curve."""
    return np.where(curves.allowed if sum(curves.allowed) > 1 else True, y, np.nan)


def _draw(axes: Axes, curves: Curves, y: Floats, number: int, **style: str) -> None:
    marker = "os"[number % 2] * (curves.whole and len(y) <= _FEW_POINTS)
    line = ":" if curves.whole else ("-", "--")[number % 2]
    axes.plot(curves.x, y, marker + line, markersize=3.5, **style)  # type: ignore[arg-type]
    at = curves.x.index(curves.witness or 0)
    axes.plot(curves.x[at], y[at], "o", color=_RED, markersize=9, fillstyle="none")


def _draw_sides(axes: Axes, curves: Curves, *, is_named: bool) -> None:
    """A paper's own symbols are not those of the notation, so its sides go unnamed."""
    sides = np.array([_shown(curves, y) for _, y in curves.sides])
    for number, ((name, _), y) in enumerate(zip(curves.sides, sides, strict=True)):
        label, side = shortened(name, _LABEL_LENGTH), ("left", "right")[number]
        if len(sides) == 2:
            label = f"{side}: {label}" if is_named else f"{side} side"
        _draw(axes, curves, y, number, color=f"C{number}", label=label)
    _scale(axes, curves, sides)


def _draw_difference(axes: Axes, curves: Curves) -> None:
    gap = _shown(curves, curves.gap)
    axes.axhline(0, color="black", linewidth=0.6)
    _draw(axes, curves, gap, 0, color=_GREY)
    axes.set_ylabel(f"left − right\nclaimed {_SIGNS[curves.relation]} 0", fontsize=9)
    _scale(axes, curves, np.array([gap, np.zeros(len(gap))]))


def _mark_the_failure(axes: Axes, curves: Curves, result: Result, *, is_labelled: bool) -> None:
    """Each point at which the claim fails shades the strip around it."""
    x = np.array(curves.x)
    edges = np.repeat([x[0], *(x[1:] + x[:-1]) / 2, x[-1]], 2)[1:-1]
    has_holes = np.isnan(curves.gap)[np.array(curves.fails)].any()
    shaded = "seems false or undefined here" if has_holes else "seems false here"
    if sum(curves.fails) > 1 or curves.whole:
        axes.fill_between(
            edges, 0, 1, where=np.repeat(curves.fails, 2).tolist(), color=_RED, alpha=0.1,
            linewidth=0, transform=axes.get_xaxis_transform(),
            label=shaded * is_labelled,
        )  # fmt: skip
    label = shortened(f"counterexample: {_at(curves, result)}", _LABEL_LENGTH + 10)
    axes.axvline(curves.witness or 0, color=_RED, linewidth=0.8, label=label * is_labelled)


def _scale(axes: Axes, curves: Curves, rows: Floats) -> None:
    """Keeps fast growth, or a pole, from flattening the rest."""
    marked = rows[:, curves.x.index(curves.witness or 0)]
    values, marked = rows[np.isfinite(rows)], marked[np.isfinite(marked)]
    if not len(values):
        return
    if curves.whole and values.min() > 0 and values.max() > 1e3 * values.min():
        logarithmic(axes, "y")
        return
    usual = np.concatenate([np.percentile(values, [5, 95]), marked])
    low, high = usual.min(), usual.max()
    if np.ptp(values) > 4 * (high - low) > 0:
        axes.set_ylim(low - 0.3 * (high - low), high + 0.3 * (high - low))


def _plot_path(curves: Curves, result: Result) -> Picture:
    picture, ((name, y),) = Picture(), curves.sides
    axes = picture.subplots()
    axes.plot(curves.x, y, "o:", markersize=3.5, label=shortened(name, 2 * _LABEL_LENGTH))
    logarithmic(axes, "xy" if 0 < 30 * np.nanmin(y) < np.nanmax(y) else "x")
    axes.set(xlabel=curves.variable, ylabel="quotient of the sizes")
    moves = [f"{name} = {value}" for name, value in result.witness.items() if name != value]
    along = f"Along {shortened(', '.join(moves), 2 * _TITLE_WIDTH - 10)}." * bool(moves)
    _finish(picture, axes, along)
    picture.description = f"Plot of the quotient of the sides against {curves.variable}. {along}"
    return picture


def _finish(picture: Picture, axes: Axes, title: str) -> None:
    """The legend goes under the plot, where it hides nothing."""
    axes.set_title(fill(_lettered(title), _TITLE_WIDTH), fontsize=8.5, loc="left", parse_math=False)
    handles, names = axes.get_legend_handles_labels()
    labels = [*map(_lettered, names)]
    columns = 2 if max(map(len, labels)) < _LABEL_LENGTH else 1
    picture.legend(
        handles, labels, loc="outside lower center", ncols=columns, fontsize=8, frameon=False
    )
