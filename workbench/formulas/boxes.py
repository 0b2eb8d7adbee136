r"""Pieces of LaTeX that know their width and how tightly they bind.

TeX cannot break a line inside a fraction, a root, a script or `\left...\right`. So widths are
estimated on the way up, and anything wider than `WIDE` takes a form that can break.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from workbench.formulas.symbols import typeset_name

WIDE = 17.0  # in em
BREAK = r"\allowbreak "
_SPARE = "\x1f"  # a break that is not needed while its box is narrow; to `split` it is a blank
_LETTER, _SCRIPT = 0.58, 0.75
_LONG_PIECE = 50  # characters of LaTeX
_SLIM, _BROAD = "fijlrst ", "mwMW"
# An OPERATOR, such as a sum, takes in the factors to its right.
IMPLIES, OR, AND, RELATION, SUM, OPERATOR, PRODUCT, POWER, ATOM = range(9)


@dataclass(frozen=True)
class Box:
    text: str
    width: float
    level: int = ATOM
    tall: bool = False

    @property
    def solid(self) -> str:
        return self.text.replace(BREAK, "").replace(_SPARE, "")

    @property
    def pieces(self) -> list[str]:
        """Cut where a line may break."""
        found = (piece.strip() for piece in self.text.replace(_SPARE, "").split(BREAK))
        return [*filter(None, found)]


def row(level: int, *parts: Box | str) -> Box:
    """Boxes side by side. A string is an operator, after which the line may break."""
    boxes = [
        Box(p + BREAK, 1.3 if p.strip(r"\, ") else 0.2) if isinstance(p, str) else p for p in parts
    ]
    whole = Box(
        "".join(box.text for box in boxes),
        sum(box.width for box in boxes),
        level,
        any(box.tall for box in boxes),
    )
    if whole.width > WIDE or BREAK not in whole.text:
        return whole
    return replace(whole, text=whole.text.replace(_SPARE, "").replace(BREAK, _SPARE))


def led_by(level: int, head: Box, body: Box) -> Box:
    """A sign or a name, which stays on the line of what it acts on. That breaks instead."""
    if head.width + body.width > WIDE and BREAK not in body.text:
        body = replace(body, text=body.text.replace(_SPARE, BREAK))
    is_too_wide = BREAK not in body.text and head.width + body.width > 1.2 * WIDE
    if is_too_wide or head.width > WIDE / 2:
        return row(level, head, " ", body)
    return row(level, head, Box(" ", 0.2), body)


def joined(level: int, separator: str, boxes: Sequence[Box]) -> Box:
    return row(level, *[part for box in boxes for part in (separator, box)][1:])


def _upright_width(text: str) -> float:
    return sum(
        0.92 if c in _BROAD else 0.36 if c in _SLIM else 0.75 if c.isupper() else 0.53 for c in text
    )


def words(text: str) -> Box:
    return Box(rf"\text{{{text}}}", _upright_width(text))


def fence(box: Box, left: str = "(", right: str = ")") -> Box:
    if box.width > WIDE:
        size = r"\Big" if box.tall else r"\big"
        left, right = f"{size}l{left}", f"{size}r{right}"
        # Brackets in brackets would else pile up around a box that cannot break.
        left += BREAK * (BREAK not in box.text or len(box.pieces[0]) > _LONG_PIECE)
    elif box.tall:
        return Box(rf"\left{left}{box.solid}\right{right}", box.width + 1.7, tall=True)
    return Box(left + box.text + right, box.width + 1, tall=box.tall)


def applied(head: Box, arguments: Sequence[Box]) -> Box:
    listed = fence(joined(ATOM, ", ", arguments))
    is_too_wide = head.width > WIDE / 3 and head.width + listed.width > 1.2 * WIDE
    return row(ATOM, head, *[""] * is_too_wide, listed)


def named(name: str, arguments: Sequence[Box]) -> Box:
    escaped = name.replace("_", r"\_")
    return applied(Box(rf"\operatorname{{{escaped}}}", _upright_width(name)), arguments)


def fits(*scripts: Box) -> bool:
    return all(_SCRIPT * script.width < 0.7 * WIDE for script in scripts)


def scripted(base: Box, lower: Box | None = None, upper: Box | None = None) -> Box:
    scripts = [(sign, box) for sign, box in (("_", lower), ("^", upper)) if box]
    return Box(
        base.text + "".join(f"{sign}{{{box.solid}}}" for sign, box in scripts),
        base.width + _SCRIPT * max(box.width for _, box in scripts),
        POWER,
        base.tall or any(box.tall for _, box in scripts),
    )


def name_box(name: str) -> Box:
    text, letters = typeset_name(name)
    return Box(text, _LETTER * letters + 0.1)


def is_short(base: Box, upper: Box) -> bool:
    """Whether the base and its exponent can share a line."""
    return upper.width <= WIDE / 3 or base.width + _SCRIPT * upper.width <= 1.2 * WIDE
