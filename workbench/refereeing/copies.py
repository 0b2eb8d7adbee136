"""Most of a step is copied, from its other side or from an earlier formula. So are most slips."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from workbench.document.step import Written
from workbench.refereeing.edit import Edit, Link
from workbench.tex.tokens import Tokens

_AROUND = ((5, 5), (10, 1), (1, 10))  # tokens before and after an edit
_SHORTEST = 6  # fewer recur by chance
_BRACES = ("{", "}")


class Copies:
    """The formulas from which a step may have been copied."""

    def __init__(self, formulas: Iterable[Written]) -> None:
        self._text = "\n".join(_line(flattened(formula)) for formula in formulas)

    def is_near(self, side: Written) -> bool:
        """Whether one of them holds a long stretch of it."""
        own = flattened(side)
        length = max(_SHORTEST, len(own) // 2)
        stretches = (own[:length], own[-length:]) if len(own) > length else ()
        return any(_line(stretch) in self._text for stretch in stretches)

    def is_restored_by(self, edit: Edit) -> bool:
        """Whether the edited place, with what stands around it, is in one of them or on the
        step's other side."""
        if edit.side not in ("left", "right"):
            return False
        place = -(edit.side == "right")
        sides = edit.original.sides()
        if edit.kind == "sign" and not edit.splice.new and not edit.splice.start:
            return False  # The original may have that sign before its fraction or bracket.
        old, new = flattened(sides[place]), flattened(Link(edit.tokens).sides()[place])
        before = _alike(old, new)
        after = _alike(old[before:][::-1], new[before:][::-1])
        windows = (new[max(before - m, 0) : len(new) - after + n] for m, n in _AROUND)
        lines = (_line(w) for w in windows if sum(x not in _BRACES for x in w) >= _SHORTEST)
        own, other = _line(old), _line(flattened(sides[~place]))
        return any(line not in own and (line in self._text or line in other) for line in lines)


def flattened(tokens: Tokens) -> list[str]:
    return [*_texts(tokens)]


def _texts(tokens: Tokens) -> Iterator[str]:
    for token in (token for token in tokens if token.text != r"\cdot"):
        yield token.text
        for argument in token.args:
            yield from (_BRACES[0], *_texts(argument), _BRACES[1])


def _alike(one: list[str], other: list[str]) -> int:
    """For how many tokens they start alike."""
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _line(texts: list[str]) -> str:
    return f" {' '.join(texts)} "
