"""What a sentence says, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from workbench.document import tree
from workbench.document.step import Description, Grounds, Unread, Written
from workbench.tex.tokens import Token

Role = Literal[
    "assumed",  # let x > 0; if x > 0; for all x > 0; there is a C > 0
    "defined",  # set y = x + 1
    "asserted",  # thus y > 1
    "goal",  # we claim that y > 1: a claim, but no premise of what follows
    "condition",  # solve y = 2: neither a claim nor a premise
    "denied",  # it is not true that y > 2
    "mentioned",  # a term, or a relation that is only spoken of
    "doubtful",  # a claim or not: it may be proved, but is no premise and is never suspect
]
Reach = Literal[
    "sentence",  # only the clauses that list it among their `conditions` or `given`
    "onwards",  # until its case, proof, statement or section ends
    "text",  # "throughout"
]
Move = Literal[
    "case",  # "Case 1", "first suppose": a case opens, and ends an open one of its kind
    "next case",  # "otherwise", "now suppose", "conversely": the latest assumption ends
    "otherwise",  # the opposite of the latest condition holds
    "further",  # "suppose also": it adds to the latest assumption
    "end of cases",  # "in either case"
    "contradiction",  # what this sentence assumes is to be refuted
    "contradicted",  # "a contradiction": that assumption ends with this sentence
    "justification",  # "indeed", "to see this": what follows proves the latest claim
    "reached",  # "this proves the claim": the latest goal is now a premise
    "induction",
    "induction hypothesis",  # what this sentence assumes is the claim at an earlier index
    "induction step",  # it speaks of that step or of its hypothesis, so the base case is over
    "supposition",
    "chance",  # "with probability at least 1 - p", "on the event A"
    "explanation",  # "here x is ...": it speaks of the formulas before it
    "without loss",  # of generality
    "example",  # "for example, take x = 2": its assumptions end with the paragraph
    "proof",  # "Proof." as running text
    "end of proof",
]


@dataclass(slots=True, eq=False)
class Clause:
    r"""One formula or display with its role, or one property that the words give to a formula.

    `tokens` are tidy and without closing punctuation. They are empty for a display, whose rows
    the caller cuts, and for a formula that cannot be tidied. A property is spelled as an entry of
    a `% check:` comment, such as `n \in \mathbb{Z}` or `f \text{ is convex}`.
    """

    role: Role
    formula: tree.Formula
    tokens: Written
    text: str
    symbols: frozenset[str]
    is_property: bool = False
    subjects: frozenset[str] = frozenset()  # the x of "x_i = ..." or "x > 0"
    reach: Reach = "onwards"  # of an assumption or a definition
    conditions: tuple[Clause, ...] = ()  # it is said only under these: "if", "for all", "when"
    given: tuple[Clause, ...] = ()  # these explain its symbols: a trailing "where" or "with"
    general: frozenset[str] = frozenset()  # said for all values of these that meet `conditions`
    existential: frozenset[str] = frozenset()  # said only for some value of these
    introduces: frozenset[str] = frozenset()  # what was known of these symbols ends here
    reasons: tuple[str, ...] = ()  # the labels that are cited for it
    because: tuple[Clause, ...] = ()  # asserted as its reasons: a trailing "since"
    caveat: str = ""  # words that were not understood, and that its truth may rest on
    grounds: Grounds | None = None
    names_triangle_inequality: bool = False
    gives_only_ranges: bool = False
    has_words_for_a_reason: bool = False
    may_equate: bool = False
    is_of_one_point: bool = False  # as in "the last iterate has a_k < 1"
    is_announced: bool = False  # by "we claim that"
    is_inferred: bool = False  # a word such as "thus" or "we get" leads to it
    may_define: bool = False  # it is presented as a name's meaning, if that name is new
    may_declare: bool = False  # it gives a name its natural range, if that name is new
    lingers: bool = False  # a condition that the next sentences may still take for granted


@dataclass(slots=True, eq=False)
class Sentence:
    """Each formula and display is in exactly one clause that is no property, in reading order."""

    at: Token
    clauses: list[Clause] = field(default_factory=list)
    descriptions: list[tuple[str, Description]] = field(default_factory=list)  # by symbol
    unread: list[Unread] = field(default_factory=list)
    asides: list[Unread] = field(default_factory=list)  # they bear on their own paragraph alone
    moves: frozenset[Move] = frozenset()
    references: tuple[str, ...] = ()
    proves: tuple[str, ...] = ()  # the labels in "Proof of Theorem 3" or "we now prove Lemma 2"
    verifies: tuple[str, ...] = ()  # those in "to prove (3)"
    conventions: dict[str, object] = field(default_factory=dict)  # fields of `Conventions`
    on_norms: Unread | None = None  # what it says the norm is; with no text, the Euclidean one
    is_modular: bool = False  # "all arithmetic is modulo p"
    part: int | None = None  # of a theorem, to which it turns: "(ii)", "Part 2"
    leaves_open: Role | None = None  # what it makes of a list that goes on with it
