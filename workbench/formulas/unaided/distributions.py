r"""The mean and the variance that `X \sim N(m, s^2)` and the like state."""

from __future__ import annotations

import re
from collections.abc import Iterator

from workbench.formulas.pieces import Piece, cut, flat_text, joined
from workbench.formulas.unaided.spelling import spliced
from workbench.formulas.unaided.survey import Survey
from workbench.tex.tokens import Token, Tokens

# By name and number of parameters, which are A and B. The parameter of an exponential or a
# geometric law has more than one usual meaning.
_MOMENTS = {
    ("N|Normal", 2): ("A", "B"),
    ("Ber|Bern|Bernoulli", 1): ("A", r"A \cdot ( 1 - A )"),
    ("Bin|Binom|Binomial", 2): (r"A \cdot B", r"A \cdot B \cdot ( 1 - B )"),
    ("Poi|Pois|Poisson", 1): ("A", "A"),
}
_FONT = re.compile(r"\\(?:math(?:cal|rm|sf)|text)\{(\w+)\}")
_VARIANCE = re.compile(r"1|[^-+]*\^\{?2\}?(?:/\w)?")  # Anything else may be the deviation.


def moments(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    name, *laws = cut(found, [r"\sim"])
    if len(name) != 1 or not name[0].stem or [*map(len, laws)] != [2]:
        return
    (law, bracket), x = laws[0], name[0].tokens
    if bracket.head.text != "(" or bracket.upper or survey.holds_vector([*name, *bracket.inner]):
        return
    values, word = [*map(joined, cut(bracket.inner, ","))], _FONT.sub(r"\1", flat_text(law.tokens))
    if word.startswith("N") and not _VARIANCE.fullmatch(flat_text(values[-1])):
        return
    enclosed = (spliced(at, "(", value, ")") if value[1:] else value for value in values)
    parameters = dict(zip("AB", enclosed, strict=False))
    for (names, count), formulas in _MOMENTS.items():
        if re.fullmatch(names, word) and count == len(values):
            parts = ([parameters.get(part, part) for part in each.split()] for each in formulas)
            mean, variance = (spliced(at, *each) for each in parts)
            yield spliced(at, r"\mathbb{E} [", x, "] =", mean)
            yield spliced(at, r"\mathrm{Var} (", x, ") =", variance)
