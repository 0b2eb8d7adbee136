r"""Adjectives and nouns, each with what it says of a symbol.

A meaning is LaTeX, as in a `% check:` entry: X is the symbol, and A and B are the formulas among
the words, for which N and T stand in the patterns. The earlier entry wins.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, get_args

from workbench.document.step import LARGE, SMALL

Kind = Literal["number", "function", "matrix", "vector", "random", "set", "other"]


class Entry(NamedTuple):
    words: str
    kinds: tuple[Kind, ...]  # a noun's own, or those of the nouns that an adjective can go with
    means: tuple[str, ...] = ()
    says_more: bool = False  # than is spelled out here
    is_exact: bool = False  # another adjective makes it something else


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _table(*rows: tuple[str, str, str]) -> list[Entry]:
    """Meanings are parted by semicolons, and a closing "..." says that they are not all."""
    return [
        Entry(
            words,
            tuple(kind for kind in get_args(Kind) if kind in kinds.split()),
            tuple(filter(None, map(str.strip, means.removesuffix("...").split(";")))),
            means.endswith("..."),
            "exact" in kinds.split(),
        )
        for words, kinds, means in rows
    ]


_ENOUGH = "enough(?! that| to | for (?!all))"  # Else the text has a threshold of its own.
WHOLE = r"X \in \mathbb{Z}"
INDEPENDENT = r"X \text{ are independent}"
ONE_LAW = r"X \text{ have one law}"
LIPSCHITZ = r"X \text{ is } A \text{-Lipschitz}"
SMOOTH = r"X \text{ is } A \text{-smooth}"
STRONGLY_CONVEX = r"X \text{ is } A \text{-strongly convex}"
OF_A_SEQUENCE = {  # A is the next term
    r"X \text{ is nondecreasing}": r"A \ge X",
    r"X \text{ is nonincreasing}": r"A \le X",
}
BETWEEN = r"A \le X \le B"
PARITY = {"even": r"\frac{X}{2} \in \mathbb{Z}", "odd": r"\frac{X-1}{2} \in \mathbb{Z}"}
SUB_GAUSSIAN = r"\forall v: \mathbb{E}[\exp(v \cdot (X - \mathbb{E}[X]))] \le \exp(v^2 A^2 / 2)"
_COUNT = WHOLE + r"; X \ge 0 ..."
_A_QUANTITY = r"(?:the (?:initial )?(?:distance|gap|quantity|error|norm|sum|ratio) (?=T))?"
_VALUE = "number random"

ADJECTIVES = _table(
    (r"positive[- ]semi-?definite|psd|non-?negative[- ]definite", "matrix", r"X \succeq 0"),
    (r"(?:strictly )?positive[- ]definite", "matrix", r"X \succ 0"),
    (r"symmetric", "matrix", r"X \text{ is symmetric}"),
    (r"invertible|non-?singular", "matrix", r"X \text{ is invertible}"),
    (r"orthogonal project(?:ion|or)(?= matri)", "matrix exact",
     r"X \text{ is symmetric}; X^2 = X ..."),
    (r"orthogonal(?= matri)", "matrix", r"X^\top X = I ..."),
    (r"square(?= matri)", "matrix", ""),
    (r"unit(?:[- ](?:norm|length))?(?= vector)|unit[- ]norm", "vector", r"\|X\| = 1"),
    (r"(?:strictly )?positive", _VALUE, "X > 0"),
    (r"(?:strictly )?negative", _VALUE, "X < 0"),
    (r"non-?negative", _VALUE, r"X \ge 0"),
    (r"non-?positive", _VALUE, r"X \le 0"),
    (rf"(?:sufficiently|suitably) large|large {_ENOUGH}|(?<=for )large(?= N)", "number",
     f"X {LARGE} ..."),
    (rf"(?:sufficiently|suitably) small|small {_ENOUGH}", "number", f"X {SMALL} ..."),
    (r"non-?zero", "number vector", r"X \ne 0"),
    (r"even(?= integer| number| natural| positive)", "number", PARITY["even"]),
    (r"odd(?= integer| number| natural| positive)", "number", PARITY["odd"]),
    (r"natural(?= number)", "number", r"X \in \mathbb{N}"),
    (r"(?:whole|integer|integral)(?= number| constant| parameter| value)", "number", WHOLE),
    (r"prime", "number", WHOLE + r"; X \ge 2 ..."),
    (r"real(?:-valued)?(?= (?:\w+ )?(?:function|matri|vector|random|sequence))", "other", ""),
    (r"real(?= [a-z])(?! and| with| such)", "number", r"X \in \mathbb{R}"),
    (r"complex", "number", r"X \in \mathbb{C}"),
    (r"[NT]-strongly[- ]convex", "function", STRONGLY_CONVEX),
    (r"[NT]-lipschitz(?:[- ]continuous)?", "function", LIPSCHITZ),
    (r"[NT]-smooth", "function", SMOOTH),
    (r"(?:strictly|strongly) convex", "function", r"X \text{ is convex} ..."),
    (r"(?:strictly|strongly) concave", "function", r"X \text{ is concave} ..."),
    (r"convex", "function", r"X \text{ is convex}"),
    (r"concave", "function", r"X \text{ is concave}"),
    (r"(?:monotone |monotonically )?non-?decreasing", "function", r"X \text{ is nondecreasing}"),
    (r"(?:monotone |monotonically )?non-?increasing", "function", r"X \text{ is nonincreasing}"),
    (r"(?:strictly |monotone |monotonically )?increasing", "function",
     r"X \text{ is nondecreasing} ..."),
    (r"(?:strictly |monotone |monotonically )?decreasing", "function",
     r"X \text{ is nonincreasing} ..."),
    (r"(?:twice|continuously|infinitely)[- ](?:continuously )?differentiable", "function",
     r"X \text{ is differentiable} ..."),
    (r"differentiable", "function", r"X \text{ is differentiable}"),
    (r"continuous", "function", r"X \text{ is continuous}"),
    (r"iid|independent,? (?:and )?identically distributed", "random",
     f"{INDEPENDENT}; {ONE_LAW} ..."),
    (r"(?:mutually |jointly )?independent(?! of)", "random", INDEPENDENT),
    (r"mean[- ]zero|zero[- ]mean|cent(?:e?red)", "random", r"\mathbb{E}[X] = 0"),
    (r"rademacher", "random exact", r"X^2 = 1; \mathbb{E}[X] = 0"),
    (r"[NT]-sub-?gaussian", "random", SUB_GAUSSIAN + " ..."),
    (r"bernoulli", "random exact", r"X \in \{0, 1\} ..."),
    (r"standard (?:normal|gaussian)", "random exact",
     r"\mathbb{E}[X] = 0; \mathbb{E}[X^2] = 1 ..."),
    (r"finite(?= set| subset)", "set", ""),
)  # fmt: skip

NOUNS = _table(
    (r"(?:total )?numbers? of(?: [-a-z]+){1,2}?(?= [NR]|[,.;)]|$| and| in| that| with)"
     r"|(?:total )?numbers? of", "number", _COUNT),
    (r"(?:(?:unique |global )*)(?:minimi[sz]er|minimum point) of N", "other",
     r"\forall v: A(X) \le A(v) ..."),
    (r"(?:(?:unique |global )*)(?:maximi[sz]er|maximum point) of N", "other",
     r"\forall v: A(X) \ge A(v) ..."),
    (r"(?:global )?(?:minim(?:um|al) value|infimum) of N", "number", r"\forall v: X \le A(v) ..."),
    (r"(?:global )?(?:maxim(?:um|al) value|supremum) of N", "number", r"\forall v: X \ge A(v) ..."),
    (rf"upper bound (?:on|for|of) {_A_QUANTITY}[NT]", "number", r"A \le X ..."),
    (rf"lower bound (?:on|for|of) {_A_QUANTITY}[NT]", "number", r"A \ge X ..."),
    (r"(?:antiderivative|primitive) of N", "function exact", r"\forall v: X'(v) = A(v) ..."),
    (r"(?:maximum|larger) of [NT] and [NT]", "number", r"X = \max(A, B)"),
    (r"(?:minimum|smaller) of [NT] and [NT]", "number", r"X = \min(A, B)"),
    (r"eigenvector of N (?:with|for|corresponding to) (?:the )?eigenvalue [NT]", "vector",
     r"A X = (B) X ..."),
    (r"dimensions?|sample size|batch size|cardinality|(?:time )?horizon", "number", _COUNT),
    (r"integers?", "number", WHOLE),
    (r"reals?", "number", r"X \in \mathbb{R}"),
    (r"probability (?:distribution|mass function|vector)s? (?:on|over) N", "other",
     r"\sum_{s \in A} X(s) = 1; \forall s \in A: X(s) \ge 0 ..."),
    (r"(?:probability )?(?:distribution|measure|density|mass function)s?", "other", "..."),
    (r"probability(?! space| simplex| vector)", "number", r"X \in [0, 1] ..."),
    (r"distance(?= between| from| of| to| [NR])|radius|standard deviation", "number",
     r"X \ge 0 ..."),
    (r"random (?:variable|number)s?|(?:(?<=rademacher )|(?<=bernoulli )|(?<=gaussian ))variables?",
     "random", ""),
    (r"random (?:vectors?|matri(?:x|ces))", "other", "..."),
    (r"numbers?|scalars?|constants?|parameters?|values?|quantit(?:y|ies)", "number", ""),
    (r"step[- ]?sizes?|learning rates?|tolerance|thresholds?|exponents?|coefficients?|accuracy"
     r"|precision|weights?|factors?|levels?|times?|rounds?|steps?|index|indices|rates?|margin"
     r"|width|length|degree|order|size|scale", "number", "..."),
    (r"(?:function|map|mapping)s? from [NT] (?:in)?to [NT]", "function", r"X: A \to B"),
    (r"(?:loss |objective )?functions?|maps?|mappings?", "function", ""),
    (r"operators?|functionals?|bilinear forms?", "other", "..."),
    (r"matri(?:x|ces)", "matrix", ""),
    (r"vectors?", "vector", ""),
    (r"(?:sub)?sets?", "set", ""),
    (r"sequences?|points?|elements?|variables?", "other", ""),
)  # fmt: skip

# What may follow the noun, or stand in its place.
COMPLEMENTS = _table(
    (r"(?:strictly )?(?:greater|larger|bigger|more) than or equal to [NT]|at least [NT]"
     r"|no (?:less|smaller) than [NT]|(?:bounded (?:from )?below|lower[- ]bounded) by [NT]",
     _VALUE, r"X \ge A"),
    (r"(?:less|smaller) than or equal to [NT]|at most [NT]|no (?:more|larger|greater) than [NT]"
     r"|(?:bounded (?:from )?above|upper[- ]bounded) by [NT]", _VALUE, r"X \le A"),
    (r"(?:strictly )(?:greater|larger|bigger) than [NT]", _VALUE, "X > A"),
    (r"(?:strictly )(?:less|smaller) than [NT]", _VALUE, "X < A"),
    (r"(?:greater|larger|bigger) than [NT]", _VALUE, "X > A"),
    (r"(?:less|smaller) than [NT]", _VALUE, "X < A"),
    (r"bounded in absolute value by [NT]|bounded by [NT] in absolute value", _VALUE, r"|X| \le A"),
    (r"bounded by [NT]", _VALUE, r"X \le A ..."),
    (r"between T and T", _VALUE, BETWEEN + " ..."),
    (r"(?:orthogonal|perpendicular) to N", "vector", r"\langle X, A \rangle = 0 ..."),
    (f"sufficiently large|large {_ENOUGH}", "number", f"X {LARGE} ..."),
    (f"sufficiently small|small {_ENOUGH}", "number", f"X {SMALL} ..."),
    (r"equal to [NT]", _VALUE, "X = A"),
    (r"(?:in|from) (?:the (?:\w+ )?interval )?[NT]", "number vector matrix other", r"X \in A"),
    (r"(?:with|having|and|of) (?:mean|expectation) (?:zero|0)|(?:with|having|and) zero mean",
     "random", r"\mathbb{E}[X] = 0"),
    (r"(?:with|having|and|of) (?:mean|expectation) [NT]", "random", r"\mathbb{E}[X] = A"),
    (r"(?:with|having|and) variance [NT]", "random", r"\operatorname{Var}(X) = A"),
    (r"(?:with|having|and) unit variance", "random", r"\operatorname{Var}(X) = 1"),
    (r"(?:taking|with) values in T", "random", r"X \in A"),
)  # fmt: skip

# These restrict nothing.
FILLERS = word_set(
    "a an the any some all each every both two three and also arbitrary fixed given be is are that "
    "now us we first then next further moreover furthermore addition additionally in let again "
    "have has it holds hold true there following follows as by to of on for finally so will "
    "for simplicity brevity convenience example instance throughout always just simply instead "
    "can may shall one this these section paper chapter proof here such denote "
    "denotes satisfy satisfies obey obeys way sake contradiction contrary towards get thus hence "
    "therefore another where with if but other hand however conversely indeed"
)
