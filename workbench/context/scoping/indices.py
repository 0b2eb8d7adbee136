"""What was shown of an arbitrary t holds of each t that a later sum or integral runs over."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from workbench.context.cutting.atoms import LINK_SIGNS
from workbench.context.prose.model import Clause, Sentence
from workbench.context.scoping.naming import Name, free_names, name_of
from workbench.context.scoping.premises import Premise, as_formula, worded
from workbench.context.scoping.scopes import Entry, Scopes
from workbench.document.step import Fact, Unread, Written
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import BIG_OPERATORS, every_piece, flat_text, pieces
from workbench.formulas.tidy import CASES, split
from workbench.tex.tokens import texts

_COUNTING = frozenset("ijkt")
_POINTS = frozenset("suvwxyz")
_ONLY_COUNTS = re.compile(
    r"(?:[ ,.]|\$\w\$|\b(?:for|at|in|on|of|each|every|all|any|an?|fix|let|be|and|arbitrary|consider"
    r"|(?:round|step|iteration|time|time-?step|epoch|integer)s?|index|iterate)\b)*+"
)
_NAMES_A_LIMIT = re.compile(r"[a-z ]*limit \$\\lim_(\{[^$]*?\})[^$]*\$?\W*")
_EACH_ROUND = re.compile(
    r"(?:at|in|on) (?:each|every) (?:round|step|iteration|time) \$(\w)\$, the "
)


class Indices:
    """Of one step, which has these tokens and symbols."""

    def __init__(self, scopes: Scopes, tokens: Written, symbols: frozenset[str]) -> None:
        self.scopes, self.tokens, self.symbols = scopes, tokens, symbols

    @cached_property
    def _free(self) -> set[Name]:
        return free_names(self.tokens)

    @cached_property
    def _bound(self) -> frozenset[str]:
        return self.symbols - {name.symbol for name in self._free}

    def widened(self, entry: Entry, premise: Premise) -> Premise:
        """The same premise, unless the step needs it at other values and it holds there."""
        wanted = self._wanted(premise)
        if premise.fact.is_cited and not entry.theorem and entry.is_statement:
            wanted |= self._placeholders(premise)
        if not wanted or entry.is_existential or entry.is_on_an_event or entry.is_inductive:
            return premise
        if any(clause.is_of_one_point for clause in _clauses(entry)):
            return premise
        variables = {s for s in wanted if self._is_arbitrary(s, entry, premise.names)}
        ranges = [
            each
            for each in entry.rests_on
            if each in self.scopes.live and not each.names.isdisjoint(map(Name, variables))
        ]
        if not variables or not all(each.is_hypothesis for each in ranges):
            return premise
        return _for_all(premise, variables, [e.said for e in ranges if isinstance(e.said, Fact)])

    def standing(self, entry: Entry) -> Fact:
        """A standing "assume that |g_t| < G" is of every t, if nothing has said what t is."""
        assert isinstance(entry.said, Fact)
        theorem = proof.theorem if (proof := self.scopes.innermost("proof")) else None
        is_of_theorem = theorem and entry.serial > theorem.serial and entry in theorem.setting
        if not entry.is_hypothesis:
            return entry.said
        if entry.life != "text" and not is_of_theorem:
            return self._of_summed_terms(entry)
        # An index that the theorem's claim leaves free is one and the same in its hypotheses.
        claims = theorem.conclusions if theorem and is_of_theorem else []
        fixed = {name.symbol for claim in claims for name in claim.names}
        if is_of_theorem and not claims:
            return entry.said
        premise = Premise(entry.said, entry.names)
        shifted = {name[:2] for name in self._free - entry.names if name.runs}
        wanted = self._wanted(premise) | {n.script for n in entry.names if n[:2] in shifted}
        variables = {
            symbol
            for symbol in wanted & _COUNTING - fixed
            if any(name.script == symbol for name in entry.names)
            and self._is_arbitrary(symbol, entry, entry.names)
            and not any(_brings_in(symbol, each) for each in self.scopes.about(symbol))
        }
        return _for_all(premise, variables, []).fact if variables else entry.said

    def _of_summed_terms(self, entry: Entry) -> Fact:
        """So is "let a_t > 0" for a sum over t, if no formula has had a t of its own."""
        assert isinstance(entry.said, Fact)
        scopes = self.scopes
        if scopes.innermost("case", "contradiction") or entry.is_existential:
            return entry.said
        if any(clause.role == "assumed" and clause.caveat for clause in _clauses(entry)):
            return entry.said  # as in "choose an index with a_t > 0"
        variables = {
            symbol
            for symbol in self._bound & {name.script for name in entry.names}
            if self._is_arbitrary(symbol, entry, entry.names)
            and not any(_brings_in(symbol, each) for each in scopes.about(symbol))
            and not any(_has_free(symbol, each) for each in scopes.statements.get(symbol, ()))
        }
        premise = Premise(entry.said, entry.names)
        return _for_all(premise, variables, []).fact if variables else entry.said

    def _wanted(self, premise: Premise) -> set[str]:
        plain = {name.symbol for name in premise.names if not (name.marks or name.script)}
        wanted = plain & self._bound
        if counting := plain & _COUNTING:
            if self._bound & {*_COUNTING, "s", "tau", "ell"}:
                wanted |= counting - self.symbols
            running = {name for name in premise.names if name.runs}
            elsewhere = {n[:2] for n in self._free if n.runs} - {
                n[:2] for n in self._free & running
            }
            if len({n[:2] for n in running}) < len(running):  # a recursion, which may be unrolled
                elsewhere |= {n[:2] for n in self._free if n.script.isdigit()}
            wanted |= {s for n in running if n[:2] in elsewhere for s in counting if s in n.script}
        return wanted

    def _placeholders(self, premise: Premise) -> set[str]:
        """The x of a cited "h(x) < x", if the step has none and no words have spoken of it."""
        return {
            name.symbol
            for name in premise.names
            if name.symbol in _POINTS and name == Name(name.symbol)
            if name.symbol not in self.symbols
            if not any(map(_is_unclear, self.scopes.doubts.get(name.symbol, ())))
        }

    def _takes_its_limit(self, symbol: str, entry: Entry) -> bool:
        """Words that name a limit may confine x to near its point. The step stays there too."""
        named = isinstance(entry.said, Unread) and _NAMES_A_LIMIT.fullmatch(entry.said.text)
        if not named or symbol not in self._bound:
            return False
        signs = (p for p in every_piece(pieces(self.tokens)) if p.head.text in BIG_OPERATORS)
        approach = "".join(named[1][1:-1].split())
        return {(p.head.text, "".join(flat_text(p.below).split())) for p in signs} == {
            (r"\lim", approach)
        }

    def _is_arbitrary(self, symbol: str, entry: Entry, names: frozenset[Name]) -> bool:
        """Nothing singles out its value, and no other name may depend on it unseen."""
        scopes = self.scopes
        if any(name.symbol == symbol and name != Name(symbol) for name in names):
            return False
        stated = (e.said for e in scopes.statements.get(symbol, ()) if e.serial <= entry.serial)
        if any(isinstance(fact, Fact) and _places(symbol, fact) for fact in stated):
            return False
        home = scopes.innermost("proof", "statement", "section")
        start = min(home.start if home else 0, entry.scope.start if entry.scope else 0)
        said = [each for each in scopes.about(symbol) if each.serial > start or each.defines]
        for each in (*said, *(e for e in entry.rests_on if symbol in e.symbols)):
            is_tied = each.defines and Name(symbol) in each.names
            is_idle = each.sentence is not entry.sentence and _is_by_cases(symbol, entry)
            is_unclear = _is_unclear(each) and not (is_idle or self._takes_its_limit(symbol, each))
            is_own = each.defines == Name(symbol) or (is_tied and each in entry.rests_on)
            if is_own or each.is_existential or (is_unclear and each.serial < entry.serial):
                return False
        others = [each for name in names if not name.script for each in scopes.about(name.symbol)]
        others = [each for each in others if start < each.serial < entry.serial]
        new = [each.sentence for each in others if each.introduces and self._is_in_proof]
        is_named_in_words = any(_is_unclear(e) and e.sentence in new for e in others)
        is_supposed = any(start < each.serial < entry.serial for each in scopes.doubts.get("", ()))
        return not (is_named_in_words or is_supposed or any(e.is_existential for e in others))

    @cached_property
    def _is_in_proof(self) -> bool:
        return bool(self.scopes.innermost("proof"))


def _brings_in(symbol: str, entry: Entry) -> bool:
    """As "let t" does, and "suppose t > 1"."""
    said = entry.said
    is_bounded = entry.is_hypothesis and isinstance(said, Fact) and symbol in texts(said.tokens)
    return Name(symbol) in entry.introduces or (is_bounded and Name(symbol) in entry.names)


def _clauses(entry: Entry) -> Sequence[Clause]:
    return entry.sentence.clauses if isinstance(entry.sentence, Sentence) else ()


def _has_free(symbol: str, entry: Entry) -> bool:
    return isinstance(entry.said, Fact) and Name(symbol) in free_names(entry.said.tokens)


def _is_by_cases(symbol: str, entry: Entry) -> bool:
    """Such a formula gives f(x) for each x that it lists, whatever was said of some x before."""
    if not isinstance(fact := entry.said, Fact) or fact.conditions:
        return False
    left, *right = split(fact.tokens, "=")
    is_a_value = texts(left[1:]) == ["(", symbol, ")"] and len(right) == 1
    return is_a_value and CASES in texts(right[0])


def _places(symbol: str, fact: Fact) -> bool:
    """After "so t = 3" it is no longer any t."""
    first, *rest = split(fact.tokens, *LINK_SIGNS)
    is_alone = bool(rest) and name_of(first) == Name(symbol) and symbol not in fact.general
    return is_alone and symbol not in symbols_in(rest[0]) and not fact.conditions


def _is_unclear(entry: Entry) -> bool:
    """ "For each round t" says nothing of t."""
    if not isinstance(said := entry.said, Unread):
        return False
    is_formula = isinstance((entry.origin or entry).said, Fact) or "$" not in said.text
    each = _EACH_ROUND.match(said.text)
    is_of_all = each and said.symbols == {each[1]}
    return is_formula or not (is_of_all or _ONLY_COUNTS.fullmatch(said.text))


def _for_all(premise: Premise, variables: set[str], ranges: list[Fact]) -> Premise:
    fact, conditions = premise.fact, tuple(map(as_formula, ranges))
    fact = replace(
        fact,
        text=fact.text + (worded(conditions, is_general=True) or _for_each(variables)),
        conditions=(*conditions, *fact.conditions),
        general=fact.general | variables,
        symbols=fact.symbols.union(*(each.symbols for each in ranges)),
    )
    names = frozenset(name for name in premise.names if name.symbol not in variables)
    return replace(premise, fact=fact, names=names)


def _for_each(variables: set[str]) -> str:
    return r" \text{ for all } " + ", ".join("\\" * bool(v[1:]) + v for v in sorted(variables))
