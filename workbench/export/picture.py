"""A figure that notebooks and pages can show."""

from __future__ import annotations

import re
from io import BytesIO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatterSciNotation

_POWER_OF_TEN = re.compile(r"\$\\mathdefault\{(?:([\d.]+)\\times)?10\^\{(-?\d+)\}\}\$")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Picture(Figure):
    """A figure that a notebook shows even if pyplot was never imported."""

    def __init__(self, height: float = 3.3) -> None:
        super().__init__(figsize=(5.6, height), layout="constrained")
        self.description = ""  # for those who cannot see it

    def _repr_png_(self) -> bytes:
        self.savefig(buffer := BytesIO(), format="png", dpi=110)
        return buffer.getvalue()

    def svg(self) -> str:
        """The same text on every run."""
        with rc_context({"svg.hashsalt": "workbench"}):
            self.savefig(
                buffer := BytesIO(), format="svg", metadata={"Date": None, "Creator": None}
            )
        return buffer.getvalue().decode()


class _PlainPowers(LogFormatterSciNotation):
    """The usual labels as plain text. To parse them as formulas takes half of a plot's time."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        label = super().__call__(x, pos)
        if not (parts := _POWER_OF_TEN.fullmatch(label)):
            return label
        return f"{parts[1]} × " * bool(parts[1]) + "10" + parts[2].translate(_RAISED)


def logarithmic(axes: Axes, names: str) -> None:
    """`names` is "x", "y" or "xy"."""
    for name in names:
        axes.set(**{f"{name}scale": "log"})
        axis = axes.xaxis if name == "x" else axes.yaxis
        axis.set_major_formatter(_PlainPowers())
        axis.set_minor_formatter(_PlainPowers(labelOnlyBase=False))
