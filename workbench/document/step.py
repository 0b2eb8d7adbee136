"""A step of a paper that has no `% check:` comment, with all that the text has in force there.

These are plain data: a worker reads and decides a step from them alone. Formulas are tidy tokens,
with the paper's macros written out.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from workbench.tex.macros import Macro
from workbench.tex.spans import Span
from workbench.tex.tokens import Token

Written = tuple[Token, ...]
DISTANCES = frozenset({"d", "rho", "varrho"})
LARGE, SMALL = r"\text{is large enough}", r"\text{is small enough}"  # these end a fact
Grounds = Literal["the last statement", "algebra", "a summary", "a classical inequality"]


@dataclass(frozen=True)
class Fact:
    """One relation or property. It holds for all values of `general` that meet `conditions`."""

    kind: Literal["hypothesis", "definition", "statement"]
    tokens: Written  # a definition has what it defines on the left
    text: str  # as the author wrote it
    at: Token
    symbols: frozenset[str]
    conditions: tuple[Written, ...] = ()
    general: frozenset[str] = frozenset()
    label: str | None = None
    is_cited: bool = False  # by the step's row or sentence, or by a hint
    is_remote: bool = False  # outside a proof, it may belong to an earlier example


@dataclass(frozen=True)
class Description:
    """What the text calls a symbol."""

    noun: str  # such as "a vector" or "a function"
    at: Token
    sort: str | None = None  # in the notation, such as "R^d" or "Z -> R", if the text says it


@dataclass(frozen=True)
class Unread:
    """Words that may restrict these symbols, and that were not understood."""

    text: str
    at: Token
    symbols: frozenset[str]
    is_near: bool = True  # in the step's own theorem or proof, or else in its section


@dataclass(frozen=True)
class Conventions:
    log_base: Written | None = None  # of a bare \log; empty if the text leaves it open
    naturals_start: int | None = None
    imaginary_units: frozenset[str] = frozenset()
    own_functions: frozenset[str] = frozenset()  # standard names that the text has redefined
    own_distances: frozenset[str] = frozenset()  # d and rho, once the text has said what they are
    generic_constants: frozenset[str] = frozenset()  # which may differ from line to line
    orders_depend_on: frozenset[str] = frozenset()  # the constant of an O may depend on these
    orders_depend_on_all_but: frozenset[str] | None = None
    may_use_decimal_comma: bool = False


@dataclass(frozen=True)
class Wording:
    """What the step's own sentence and row say of it."""

    general: frozenset[str] = frozenset()  # it is claimed for all values of these
    conditions: tuple[Written, ...] = ()
    grounds: Grounds | None = None  # all that it is said to rest on
    names_triangle_inequality: bool = False
    gives_only_ranges: bool = False  # no other word qualifies it
    has_words_for_a_reason: bool = False  # beyond those of a calculation
    may_equate: bool = False  # a word near it, such as "stationary", may make two terms equal
    opposes_its_chain: bool = False  # it alone points its way


@dataclass(frozen=True)
class Context:
    facts: tuple[Fact, ...] = ()  # those that bear on the step's symbols, the nearest first
    descriptions: Mapping[str, Description] = field(default_factory=dict)
    unread: tuple[Unread, ...] = ()
    uses: Mapping[str, frozenset[str]] = field(default_factory=dict)  # how each symbol is written
    conventions: Conventions = Conventions()
    wording: Wording = Wording()
    is_cut_short: bool = False  # more facts bear on the step than are listed
    seeks_contradiction: bool = False
    is_before_contradiction: bool = False  # one is reached further on, though none was announced


@dataclass(frozen=True)
class PaperStep:
    """One link of a chain, or a relation that a proof asserts inline."""

    opener: Token  # of its display or inline formula
    link: int  # from 1, definitions included
    at: Token  # its relation sign
    tokens: Written
    text: str  # as the author wrote it
    role: Literal["claim", "definition"] = "claim"
    is_inline: bool = False
    problem: str = ""  # why it is no formula that could be read
    before: Written = ()  # the link of its chain that shares its left side
    after: Written = ()  # and the one that shares its right side
    label: str | None = None
    theorem: str | None = None  # the statement that it helps to prove
    context: Context = Context()
    doubt: str = ""  # why it may be no claim as it is read: it may be proved, but is never suspect
    is_stated: bool = False  # it stands in a statement, and not in a proof
    is_skipped: bool = False  # by a hint
    id: str = ""  # unique in the paper
    ref: str = ""  # its label, or else the place of its formula
    source: tuple[Span, ...] = ()  # the lines of its formula, from which a repair is pasted
    macros: Mapping[str, Macro] = field(default_factory=dict)  # those that its formula uses
