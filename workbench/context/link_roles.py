"""Whether a link is assumed or claimed, and why a claim may not be one as it stands."""

from __future__ import annotations

import re

from workbench.context.cutting.links import NO_RELATION, Link, Run
from workbench.context.cutting.ranges import is_a_name
from workbench.context.left_sides import LeftSides, Thread
from workbench.context.prose.model import Clause
from workbench.context.scoping import row_remarks
from workbench.context.scoping.naming import Name, head_of, is_everyday, may_be_one
from workbench.context.scoping.scopes import Entry, Scopes
from workbench.document import tree
from workbench.document.step import Fact
from workbench.formulas.cursor import letter
from workbench.formulas.untidy import shape
from workbench.tex.tokens import Tokens, texts

ASSUMING = ("assumed", "defined", "condition")  # the roles of clauses that claim nothing
_DOUBTS = {
    "doubtful": "the text may not claim it",
    "mentioned": "the text may only speak of it",
    "denied": "the text seems to say that it does not hold",
    "assumed": "the text may assume it",
}
_SHORT_SIDE = 3  # tokens
_ORDERS = frozenset({"O", "o", "Ocal", "Otilde", "Ocaltilde", "Theta"})
_OPERATOR = re.compile(r"\\(?:mathrm|text)\{(?:[Vv]ar|[Cc]ov|[EP]|Pr|[Tt]r|det|rank|KL)\}")
_WELL_KNOWN = frozenset({"e", "pi", "Gamma", "zeta", "i"})


def _has_a_meaning(side: Tokens) -> bool:
    """As Var(X) has, before any text gives it one."""
    return bool(side[1:] and _OPERATOR.fullmatch(side[0].text))


class LinkRoles:
    def __init__(self, scopes: Scopes, sides: LeftSides) -> None:
        self.scopes, self.sides = scopes, sides

    def is_assumed(self, link: Link, run: Run, clause: Clause) -> bool:
        if link.is_definition:
            return True
        if clause.role not in ASSUMING or (run.antecedents and clause.role == "condition"):
            return False
        before = self.sides.threads[run].around(link)[0]
        if clause.role == "defined" and self._has_defining_sign(clause):
            is_named_last = run.links[-1].relation == r"\eqqcolon"
            return (
                not (before or is_named_last)
                and link.relation == "="
                and is_a_name(link.left.tokens)
            )
        if not before or clause.role == "defined":
            return not before
        is_short = max(len(link.left.tokens), len(link.right.tokens)) <= _SHORT_SIDE
        return is_short or "=" not in (before.relation, link.relation)  # else a calculation goes on

    def _has_defining_sign(self, clause: Clause) -> bool:
        return self.sides.of(clause.formula).has_defining_sign

    def doubt(self, link: Link, run: Run, clause: Clause) -> str:
        if link.doubt:
            return link.doubt
        witnesses = clause.existential & link.whole.symbols
        if run.links[1:]:  # a calculation with a witness holds for others too
            witnesses -= link.left.symbols & link.right.symbols
        if witnesses or row_remarks.is_for_some(link):
            return "it is claimed only for some value of a symbol"
        before = self.sides.threads[run].around(link)[0]
        goes_on = before and before.row < link.row and link.relation == "="
        if link.starts_an_implication and not goes_on:
            return "it may only be the start of an implication"
        if clause.role in ("assumed", "mentioned") and goes_on:
            return ""  # a calculation goes on from what is assumed
        if clause.role == "condition" and not run.antecedents:
            return "it may be part of an equation that is to be solved"
        if (
            clause.role == "defined"
            and link.relation != "="
            and not self._has_defining_sign(clause)
        ):
            return "it may be a condition on what is defined"
        if self._names_something_new(link):
            return f"no formula before it says what {link.left.text} is"
        return _DOUBTS.get(clause.role, "")

    def _names_something_new(self, link: Link) -> bool:
        """As in "the volume is V = ...", where only words say what V is."""
        scopes, symbol = self.scopes, letter(link.left.tokens[0]) if link.left.tokens else ""
        is_known = (
            symbol in _WELL_KNOWN or scopes.assumptions.get(symbol) or scopes.statements.get(symbol)
        )
        if _has_a_meaning(link.left.tokens):
            return False
        if is_known or link.relation != "=" or symbol in link.right.symbols:
            return False
        return head_of(link.left.tokens, link.right.tokens) is not None

    def gives_meanings(self, clause: Clause) -> bool:
        """Whether each of its chains starts with a name that no relation has had yet."""
        is_inline = not isinstance(clause.formula, tree.Display)
        for run in self.sides.of(clause.formula).runs:
            link = run.links[0]
            head = head_of(link.left.tokens, link.right.tokens)
            if not head or link.relation != "=" or link.doubt or run.antecedents:
                return False
            if _has_a_meaning(link.left.tokens):
                return False
            is_plain = is_everyday(head.name) and not head.signature
            if head.is_a_value or head.is_recursive or (is_inline and is_plain):
                return False
            if not link.right.symbols or link.right.symbols & _ORDERS:
                return False
            if head.name.symbol in _WELL_KNOWN or self._is_tied(head.name):
                return False
        return True

    def _is_tied(self, name: Name) -> bool:
        """To other symbols, by a formula in force or in doubt. A prime may differentiate."""
        scopes = self.scopes
        said = (*scopes.about(name.symbol), *scopes.statements.get(name.symbol, ()))
        name = name._replace(marks=name.marks.rstrip("'"))
        return any(
            isinstance(entry.said, Fact)
            and any(may_be_one(name, each) for each in entry.names)
            and not _only_describes(entry.said)
            for entry in (each.origin or each for each in said)
        )

    def states_an_update(self, run: Run, clause: Clause) -> bool:
        """The first formula for a sequence, as in "it iterates x_{t+1} = ...", defines it."""
        link = run.links[0]
        if clause.role != "asserted" or clause.is_inferred or link.relation != "=" or link.doubt:
            return False
        head = head_of(link.left.tokens, link.right.tokens)
        if not (head and head.is_recursive and head.parameters) or head.signature:
            return False
        known = (
            *self.scopes.assumptions.get(head.name.symbol, ()),
            *self.scopes.statements.get(head.name.symbol, ()),
        )
        return not any(
            isinstance(entry.said, Fact)
            and texts(entry.said.tokens[:3]) == texts(link.whole.tokens[:3])
            and not (entry.defines and not entry.defines.runs)
            and not (entry.is_a_recursion and entry.scope and entry.scope.is_closed)
            for entry in known
        )

    def rival_recursions(self, link: Link, thread: Thread) -> list[Entry]:
        """A later section that spells out another `x_{t+1} = ...` speaks of another method."""
        is_first = (
            link is thread.links[0] and link.relation == "=" and "_" in texts(link.left.tokens)
        )
        head = head_of(link.left.tokens, link.right.tokens) if is_first else None
        return [
            entry
            for entry in (self.scopes.recursions_of(head.name) if head else ())
            if entry.scope and entry.scope.is_closed and not thread.links[1:]
            if isinstance(entry.said, Fact) and shape(entry.said.tokens) != shape(link.whole.tokens)
        ]


def missing_part(link: Link, run: Run) -> str:
    if run.is_whole or (link.left and link.sign and link.right):
        return ""
    if not link.sign:
        return f"{link.at.place}: {NO_RELATION}"
    return f"{link.at.place}: the {'right' if link.left else 'left'} side of this link is not known"


def _only_describes(fact: Fact) -> bool:
    """It gives a sort, a sign or a property in words."""
    written = texts(fact.tokens)
    if fact.kind != "hypothesis" or "=" in written or r"\arg" in "".join(written):
        return False
    is_worded = any(text.startswith(r"\text{") for text in written)
    return is_worded or len(fact.symbols) == 1 or not {r"\mathbb{R}", r"\to"}.isdisjoint(written)
