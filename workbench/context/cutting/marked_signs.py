"""What is set over a relation sign."""

from __future__ import annotations

import re

from workbench.context.cutting.atoms import Atom
from workbench.context.cutting.pieces import written_out

_BY_DEFINITION = re.compile(r"def\w*\.?|\\(Delta|triangle|vartriangle)")
_FONT = re.compile(r"\\(text\w*|math\w+|mbox|rm|tiny|script\w+|small|normalfont|sffamily)|[{}$ ]")


def mark_on(sign: Atom) -> str:
    return _FONT.sub("", written_out(sign.inner))


def is_marked_as_definition(sign: Atom) -> bool:
    return sign.text in ("=", r"\equiv") and bool(_BY_DEFINITION.fullmatch(mark_on(sign)))
