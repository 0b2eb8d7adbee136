"""Ties each clause to the conditions, explanations and reasons that its sentence gives it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from workbench.context.prose.frames import OF_A_PLACE, Frame, Stretch
from workbench.context.prose.model import Clause
from workbench.context.prose.outline import Outline
from workbench.context.prose.slots import Slot
from workbench.context.prose.stances import CONDITIONS, owner_of
from workbench.document.step import LARGE, SMALL
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import pieces
from workbench.tex.tokens import Tokens, texts

CLAIMS = ("asserted", "goal", "doubtful")
PREMISES = ("assumed", "defined")
_BEFORE_IFF = re.compile(r"(?: and R)*(?: for [^,]*)?(?: holds?| is true| is satisfied)?,? ")
# In "A, and the result follows when n > 10" the condition is not on A.
_IN_A_NEW_CLAUSE = re.compile(r"[RD],? (?:and|but) (?:the|this|these|it|its|similarly) [^RD]*$")
_IS_OBJECT = re.compile(r"\b(?:of|in|on|to|than|from|by|over|between(?: [NT] and)?) (?:the \w+ )?$")
# What is assumed of a_t in such words is not assumed of every t.
_SINGLES_OUT = re.compile(
    r"\b(?:an?|the|some|one|this|that|those|of) (?:[-\w]+ )?(?:index|indices|(?:round|step"
    r"|iteration|time|term|coordinate)s?) (?:with|where|when|such that|(?:in|for|at) which)\b"
    r"|\b(?:the|its|their) (?:first|last|final|largest|smallest|least|greatest|best|worst)\b"
    r"|\b(?:all but|eventually|initially|infinitely often|at least once|without loss|wlog)\b"
)
_OF_ONE_POINT = re.compile(
    r"\bthe (?:(?:first|last|final|best|worst|stopping|optimal|chosen|selected) (?:iterate|index"
    r"|round|iteration|time|point|arm)|m(?:in|ax)imi[sz]er|optimum)\b[^;RD]*$"
)
_BY_CHANCE = re.compile(r"\bwith (?:\w+ )?probability\b(?! one\b| 1\b)|\bwhp\b")
_BUT = re.compile(r"\b(?:but|whereas|while|always)\b")
_NEAR = 20  # characters
_CITES = re.compile(
    r"\b(?:by|from|using|applying|apply|use|to|via|invoking)\b[^,;RD]*?(?:\bC\b|\b(?:theorem|lemma"
    r"|proposition|corollary|assumptions?|hypothes[ie]s|construction|choice|definitions?|property"
    r"|optimality|induction)\b)"
)


@dataclass(slots=True, eq=False)
class Placed:
    """A clause, with where it stands."""

    clause: Clause
    slot: Slot
    place: int
    stretch: Stretch
    qualifies: bool = False
    owner: Frame = field(init=False)

    def __post_init__(self) -> None:
        self.owner = owner_of(self.stretch.frame)


class Ties:
    """`unclear` has the words of each part that was not wholly understood."""

    def __init__(self, outline: Outline, placed: list[Placed], unclear: dict[Frame, str]) -> None:
        self.outline, self.unclear = outline, unclear
        self.placed = placed
        self._described = {p.slot for p in placed if p.clause.is_property}
        self.stated = [p for p in placed if p.clause.role != "mentioned"]

    def tie(self, stretches: list[Stretch]) -> None:
        owners = list(dict.fromkeys(owner_of(stretch.frame) for stretch in stretches))
        for frame in owners:
            if frame.cue in (*CONDITIONS, "unless"):
                self._qualify(frame, self._targets(frame) or self._consequences(frame))
        for frame in owners:
            if frame.cue in ("exists", "some"):
                self._witness(frame)
            elif frame.cue == "where":
                explain(self._members(frame), self._explained(frame), self.unclear.get(frame, ""))
            elif frame.cue == "reason" and (not frame.is_fronted or _is_under_where(frame)):
                self._justify(frame)
            elif frame.cue == "reason":
                self._lead_to(frame)
            elif frame.cue == "iff":
                self._equate(frame)
        singling_out = _SINGLES_OUT.search(self.outline.words)
        for item in self.stated:
            self._finish(item)
            item.clause.is_of_one_point = bool(
                _OF_ONE_POINT.search(self.outline.words, 0, item.place)
            )
            if singling_out and item.clause.role == "assumed" and not item.slot.is_display:
                item.clause.caveat = item.clause.caveat or singling_out[0]

    def _equate(self, frame: Frame) -> None:
        """Neither side of an "if and only if" is claimed."""
        for item in self.stated:
            between = self.outline.words[item.place + 1 : frame.start]
            is_left = item.place < frame.start and re.fullmatch(_BEFORE_IFF, between)
            if is_left and (item.clause.role in CLAIMS or item.stretch.frame.cue == "define"):
                item.clause.role = "condition"

    def _has_parts(self, frame: Frame) -> bool:
        return any(frame in p.owner.lineage[1:] for p in self.stated)

    def _members(self, frame: Frame) -> list[Placed]:
        return [p for p in self.stated if p.owner is frame and p.clause.role in PREMISES]

    def _bound(self, frame: Frame) -> frozenset[str]:
        """The letters that a quantifier ranges over."""
        own = [p for p in self.placed if p.stretch.frame is frame and not p.clause.is_property]
        return frozenset(
            name
            for p in own
            if not p.slot.gives_value
            and (frame.cue == "all" or p.slot.sign or p.slot in self._described)
            and self._is_named(p)
            for name in p.slot.letters
        )

    def _is_named(self, item: Placed) -> bool:
        """In "a point c between a and b" or "an L-smooth f", only c and f are quantified."""
        words, place = self.outline.words, item.place
        return not _IS_OBJECT.search(words, 0, place) and not words.startswith("-", place + 1)

    def _targets(self, frame: Frame) -> list[Placed]:
        if frame.is_fronted:
            return [
                p
                for p in self.stated
                if frame in p.stretch.under
                and p.owner is not frame
                and (not _is_condition(p) or p.owner in frame.lineage[1:])
            ]
        if _IN_A_NEW_CLAUSE.search(self.outline.words, 0, frame.start):
            return []
        parent = owner_of(frame.parent) if frame.parent else None
        earlier = [p for p in self.stated if p.place < frame.start]
        while parent and not any(p.owner is parent for p in earlier):
            parent = owner_of(parent.parent) if parent.parent else None
        if any(p.stretch.frame is frame.parent for p in earlier):
            earlier = [
                p for p in earlier if p.stretch.frame is frame.parent or p.owner is not parent
            ]
        targets: list[Placed] = []
        for item in reversed(earlier):  # "A if x > 0 and B if x < 0" has a condition for each
            if item.owner is parent:
                targets.append(item)
            elif targets and item.owner.cue in CONDITIONS and not item.owner.is_fronted:
                break
        return targets

    def _consequences(self, frame: Frame) -> list[Placed]:
        """The claims after a condition that has none before it: "they meet when A, so B"."""
        goes_on = re.match(
            r"[^,]*[RD], (?:giving|which|yielding|so|and so)\b", self.outline.words[frame.start :]
        )
        goes_on = goes_on or re.match(r"[^,]*R: D", self.outline.words[frame.start :])
        if frame.cue != "with" and not (frame.cue == "if" and goes_on):
            return []
        return [p for p in self.stated if p.place > frame.start and p.clause.role in CLAIMS]

    def _qualify(self, frame: Frame, targets: list[Placed]) -> None:
        members = self._members(frame)
        is_naming = frame.cue == "for" and all(
            p.slot.gives_value and p.slot.symbols - p.slot.letters for p in members
        )
        is_naming &= all(p.clause.role == "defined" for p in targets)
        if members and is_naming and all(_only_explains(each, targets) for each in members):
            for member in members:  # "let A = rB for r = p - q"
                member.clause.role, member.clause.reach = "defined", "onwards"
                member.clause.introduces = member.slot.letters
            return
        conditions = tuple(p.clause for p in members)
        bound = self._bound(frame) if frame.cue in ("all", "for") else frozenset()
        doubt = self.unclear.get(frame, "")
        is_in_words = frame.cue == "if" and not members and not self._has_parts(frame)
        if frame.cue == "unless" or is_in_words:
            doubt = doubt or frame.word
        for member in members:
            lingers = frame.is_fronted or frame.cue in ("setting", "with")
            member.clause.lingers = lingers and not _is_far(member.clause)
            is_range = member.stretch.frame is frame and not member.clause.is_property
            if frame.cue == "all" and is_range:
                member.clause.introduces = member.slot.letters & bound
        for target in targets:
            clause = target.clause
            # A reason that holds "for large n" shows where the claim beside it is meant.
            is_a_reason = target.owner.cue == "reason"
            is_apart = is_a_reason or _BUT.search(self.outline.words, frame.start, target.place)
            clause.conditions += tuple(c for c in conditions if not (is_apart and _is_far(c)))
            if not doubt:
                # In "for each i, with probability p, A" every i has its own event.
                by_chance = _BY_CHANCE.search(self.outline.words, frame.start, target.place)
                clause.general |= frozenset() if by_chance else bound
                continue
            clause.caveat = clause.caveat or doubt
            # Without its condition, it must not become a premise.
            is_near = frame.is_fronted or frame.start - target.place < _NEAR
            is_case = frame.cue in ("if", "unless") and frame.word not in OF_A_PLACE
            if is_case and clause.reach != "sentence" and is_near:
                clause.role = "goal" if clause.role in ("asserted", "goal") else "doubtful"

    def _witness(self, frame: Frame) -> None:
        names = frozenset(
            name
            for p in self.placed
            if p.stretch.frame is frame and not p.slot.is_display and self._is_named(p)
            for subject in p.slot.subjects
            for name in symbols_in(subject[:1])
        )
        own = [p for p in self.stated if p.owner is frame]
        bounds = [p for p in own if p.stretch.frame is frame and p.clause.role == "assumed"]
        is_ahead = frame.cue == "exists" or frame.is_fronted
        later = [p for p in self.stated if p.place > frame.start and not _is_condition(p)]
        for target in later if is_ahead else [*self._targets(frame), *own]:
            clause = target.clause
            clause.existential |= names
            if target not in bounds:
                clause.given += tuple(p.clause for p in bounds)
                clause.caveat = clause.caveat or self.outline.quoted(frame.start, frame.spans[0][1])
            if frame.cue == "some" or frame.under:  # the witness may depend on these
                inner = [f for f in target.stretch.under if f.start > frame.start]
                clause.general &= frozenset().union(*map(self._bound, inner))
        for item in self.placed:
            if (
                item.stretch.frame is frame
                and item.slot.kind == "N"
                and not item.clause.is_property
            ):
                item.clause.introduces = item.clause.existential = item.slot.letters & names
        for bound in bounds:
            bound.clause.introduces = (
                frozenset() if bound.clause.is_property else bound.slot.letters
            )

    def _explained(self, frame: Frame) -> list[Placed]:
        is_ahead = any(f.is_fronted for f in frame.lineage[1:])
        return [
            p
            for p in self.stated
            if p.owner is not frame and not _is_condition(p) and (is_ahead or p.place < frame.start)
        ]

    def _justify(self, frame: Frame) -> None:
        reasons = [
            p.clause for p in self.stated if p.owner is frame and p.clause.role == "asserted"
        ]
        targets = [p for p in self.stated if p.place < frame.start and p.clause.role in CLAIMS]
        if _is_under_where(frame):  # its other reasons lie between this one and the claim
            targets = [p for p in targets if not _is_under_where(p.stretch.frame)]
        for target in targets[-1:]:
            target.clause.because += tuple(reasons)
            target.clause.caveat = target.clause.caveat or self.unclear.get(frame, "")
            for reason in reasons:
                reason.conditions = _joined(reason.conditions, target.clause.conditions)

    def _lead_to(self, frame: Frame) -> None:
        """In "since A, we have B", A is cited for B."""
        claims = [p for p in self.stated if p.clause.role in CLAIMS and not p.clause.is_property]
        reasons = [p for p in claims if p.owner is frame and p.clause.role == "asserted"]
        later = [p for p in claims if reasons and p.place > reasons[-1].place]
        for target in [p for p in later if p.owner.cue != "reason"][:1]:
            target.clause.because += tuple(p.clause for p in reasons)

    def _finish(self, item: Placed) -> None:
        clause = item.clause
        if item.qualifies and clause.reach == "sentence":
            clause.lingers = True
        if clause.role in CLAIMS:
            asides = [
                p.clause
                for p in self.stated
                if p.qualifies and p.clause.reach == "sentence" and p.place <= item.place
            ]
            clause.conditions = _joined(clause.conditions, asides)
            clause.reasons = tuple(name for names in self.outline.labels.values() for name in names)
            if item.stretch.doubts:
                clause.caveat = clause.caveat or item.stretch.doubts[0]
            elif not clause.caveat and (cited := _CITES.search(self.outline.words)):
                clause.caveat = self.outline.quoted(*cited.span())
        elif item.owner.cue == "suppose" and item.owner.under and clause.role == "assumed":
            # "For any x, suppose that A" speaks of one x, unless x is an index.
            outer = frozenset().union(*map(self._bound, item.owner.under))
            clause.general -= outer - frozenset().union(*map(_indices, item.slot.subjects))
        elif clause.role == "defined" or item.owner.cue in ("let", "choose"):
            # "For each x, let y = 2x" gives no y that is twice every x.
            is_indexed = clause.is_property and not item.stretch.under
            if item.slot.subjects and not is_indexed and not _is_quantified_after(item):
                clause.general &= frozenset().union(*map(symbols_in, item.slot.subjects))
        if clause.role == "defined" and clause.conditions:
            clause.introduces = frozenset()  # it may be one of several cases


def explain(members: list[Placed], targets: list[Placed], doubt: str) -> None:
    """What follows "where" holds of the formulas before it."""
    for member in members:
        clause = member.clause
        clause.lingers = clause.reach == "sentence"
        named = frozenset().union(*map(symbols_in, member.slot.subjects))
        if _only_explains(member, targets):
            clause.reach, clause.lingers = "onwards", False
        for target in targets:
            general = target.clause.general
            if clause.role == "assumed" and general and general & member.slot.symbols:
                clause.reach = "sentence"
            elif general:  # what it defines depends on them
                target.clause.general -= member.slot.symbols - named
            if clause.reach == "sentence" and clause.role == "assumed":
                target.clause.conditions = _joined(target.clause.conditions, [clause])
                if len(member.slot.signs) == 2 and len(member.slot.symbols) > 1 and not general:
                    target.clause.caveat = target.clause.caveat or f"where ${clause.text}$"
            elif target.clause.role in CLAIMS:
                if _may_be_witness(member):
                    target.clause.caveat = target.clause.caveat or f"where ${clause.text}$"
                target.clause.given = _joined(target.clause.given, [clause])
    for target in targets:
        if doubt and not members and not re.search(r"\$", doubt):
            target.clause.caveat = target.clause.caveat or doubt


def _only_explains(member: Placed, targets: list[Placed]) -> bool:
    """In "let A = B, where n < d", A is not defined for some n only."""
    varying, arguments = set[str](), set[str]()
    for each in targets:
        clause = each.clause
        if clause.role not in PREMISES or clause.reach != "onwards":
            return False
        if clause.role == "defined" and _is_a_recursion(each.slot):
            indices = symbols_in(each.slot.tokens[1:2])
            if indices & member.slot.symbols and not _has_scripts_in(member.slot, indices):
                return False  # "where n > 5" says which updates are made.
            continue  # No update is made only wherever something holds of its terms.
        varying |= clause.general
        if clause.role == "defined":
            varying |= symbols_in(
                [token for name in each.slot.subjects for token in name] or each.slot.tokens
            )
            heads = (p.bracket for p in pieces(each.slot.tokens)[:1] if p.bracket)
            arguments.update(*(symbols_in(bracket.inside) for bracket in heads))
        if clause.conditions and not clause.general:
            return False
    is_of_a_mean = r"\mathbb{E}" in texts(member.slot.tokens[:1])
    # In "V(X) = E[X^2], where E[X] = 0" it is only said for which X that is defined.
    varying = arguments - {*"ijknt"} if is_of_a_mean else varying
    return bool(targets) and varying.isdisjoint(member.slot.symbols)


def _is_a_recursion(slot: Slot) -> bool:
    names = texts(slot.tokens)
    return names[1:3] in (["_", "="], ["^", "="]) and names[0] in names[3:]


def _has_scripts_in(slot: Slot, indices: frozenset[str]) -> bool:
    scripts = [token for token in slot.tokens if token.text in ("_", "^")]
    return bool(indices & symbols_in(scripts))


def carry_on(case: list[Placed], placed: list[Placed]) -> None:
    """ "In this case" keeps the latest "if" of the sentence before."""
    kept = [p.clause for p in case if p.owner is case[-1].owner and p.clause.role in PREMISES]
    for item in placed:
        if item.clause.role in CLAIMS:
            item.clause.conditions = _joined(item.clause.conditions, kept)


def untangle(placed: list[Placed]) -> None:
    """No clause may rest on itself, as "if, for some x > 0, A" would have it."""
    finished: dict[Clause, bool] = {}

    def is_kept(clause: Clause) -> bool:
        if clause not in finished:
            finished[clause] = False
            clause.given = tuple(filter(is_kept, clause.given))
            clause.conditions = tuple(filter(is_kept, clause.conditions))
            finished[clause] = True
        return finished[clause]

    for item in reversed(placed):
        is_kept(item.clause)


def _may_be_witness(member: Placed) -> bool:
    """The mean value theorem is often stated with "where c lies in (a, b)"."""
    slot = member.slot
    return slot.is_bound and len(slot.symbols) > 1 and texts(slot.tokens[-1:]) in ([")"], ["]"])


def _joined(clauses: tuple[Clause, ...], more: Iterable[Clause]) -> tuple[Clause, ...]:
    return tuple(dict.fromkeys((*clauses, *more)))


def _indices(name: Tokens) -> frozenset[str]:
    return symbols_in(name[1:])


def _is_quantified_after(item: Placed) -> bool:
    """As in "choose M such that f(x) < M for all x"."""
    return item.stretch.frame.cue == "such" and not item.owner.under


def _is_far(clause: Clause) -> bool:
    return texts(clause.tokens[-1:]) in ([LARGE], [SMALL])


def _is_condition(item: Placed) -> bool:
    return item.owner.cue in CONDITIONS and item.clause.role in PREMISES


def _is_under_where(frame: Frame) -> bool:
    return any(each.cue == "where" for each in frame.lineage)
