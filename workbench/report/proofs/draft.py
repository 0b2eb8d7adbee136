"""The lines of a proof while they are written, with terms that are not yet printed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from workbench.kernel import term as t
from workbench.kernel.term import Term

Phrase = tuple[str | Term, ...]
ROUTINE = ("signs", "assumption", "evaluate", "identity")  # rules that need no comment
CLOSING = (*ROUTINE, "arithmetic")
GIVEN = "given"  # the rule of a hypothesis or its instance, which is cited in words
_BY_MACHINE = ("bisect", "cover", "vanishing_order")  # A reader cannot follow these by hand.
LONG = 40  # A term with more nodes is not written out where it can be spared.


@dataclass(frozen=True, eq=False)
class Link:
    """A relation whose left side is the right side of the link before it."""

    formula: Term
    why: Phrase = ()
    rule: str = ""
    uses: tuple[Line, ...] = ()


@dataclass(eq=False)
class Line:
    """It states `formula`, or else only `says` something. `why` is what would follow "by"."""

    formula: Term | None
    why: Phrase = ()
    rule: str = ""  # the one that `why` words
    uses: list[Line] = field(default_factory=list)  # earlier lines
    steps: list[Line] = field(default_factory=list)
    checks: list[Line] = field(default_factory=list)
    where: tuple[tuple[Term, ...], ...] = ()  # it holds under each of these lists of conditions
    links: list[Link] = field(default_factory=list)  # a chain, which gives the formula
    says: Phrase = ()
    remark: Phrase = ()  # in brackets, at the end
    brief: Term | None = None  # the formula, with names that the lines before it have given
    is_case: bool = False  # its formula is that of the line above it
    supposes: Term | None = None  # what the lines after it may assume

    @property
    def cites(self) -> list[Line]:
        return [line for line in self.uses if line.rule != GIVEN]

    @property
    def is_bare(self) -> bool:
        """Whether its formula and its reason say all that there is."""
        return not (self.steps or self.links or self.says or self.cites or self.remark)

    def restate(self, formula: Term | None) -> None:
        """Say the same in another form."""
        if formula is not self.formula:
            self.formula, self.brief = formula, None

    def add_remark(self, remark: Phrase) -> None:
        self.remark = (
            phrase(self.remark, "; ", remark) if self.remark and remark else self.remark + remark
        )

    def add_conditions(self, conditions: tuple[Term, ...]) -> None:
        if conditions:
            self.where = tuple((*conditions, *own) for own in self.where or [()])


def phrase(*parts: str | Term | Phrase) -> Phrase:
    return tuple(item for part in parts for item in (part if isinstance(part, tuple) else (part,)))


def joined(items: Iterable[str | Term | Phrase], last: str = " and ") -> Phrase:
    """Such as "a, b and c"."""
    listed = list(items)
    marks = ["", *[", "] * (len(listed) - 2), last]
    return phrase(*(part for pair in zip(marks, listed, strict=False) for part in pair))


def every_line(lines: Iterable[Line], *, checks: bool) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from every_line([*line.steps, *line.checks * checks], checks=checks)


def rules_in(lines: Iterable[Line]) -> set[str]:
    shown = [*every_line(lines, checks=False)]
    return {x.rule for x in shown if not x.links} | {k.rule for x in shown for k in x.links}


def relied_on(lines: Iterable[Line]) -> set[Line]:
    """All that these lines cite, directly or through another."""
    found, waiting = set[Line](), list(lines)
    while waiting:
        if (line := waiting.pop()) not in found:
            found.add(line)
            waiting += *line.uses, *line.steps, *(u for link in line.links for u in link.uses)
    return found


def change_terms(lines: Iterable[Line], change: Callable[[Term], Term]) -> None:
    def changed(words: Phrase) -> Phrase:
        return tuple(change(word) if isinstance(word, Term) else word for word in words)

    for line in dict.fromkeys(every_line(lines, checks=True)):
        line.formula, line.brief = (x and change(x) for x in (line.formula, line.brief))
        line.why, line.says, line.remark = map(changed, (line.why, line.says, line.remark))
        line.links = [replace(k, formula=change(k.formula), why=changed(k.why)) for k in line.links]
        line.supposes = line.supposes and change(line.supposes)
        line.where = tuple(tuple(map(change, conditions)) for conditions in line.where)


def length(lines: Iterable[Line]) -> float:
    """About how many lines there are to read, where what is hard to check counts for more."""
    total = 0.0
    for line in every_line(lines, checks=False):
        terms = [*filter(None, [line.formula] * (not line.is_case)), *line.why, *line.says]
        terms += (link.formula.args[1] for link in line.links)
        total += 0.8 * max(1, len(line.links)) + (line.rule in _BY_MACHINE) * max(
            1, len(line.where)
        )
        total += sum(term.size for term in terms if isinstance(term, Term)) / 60
    return total


def is_about_existence(formula: Term) -> bool:
    """Whether it only says that terms have values, which a written proof takes for granted."""
    if formula.op in ("ForAll", "AlmostSurely"):
        return is_about_existence(formula.args[0].args[0])
    if formula.op == "implies":
        return is_about_existence(formula.args[1])
    if formula.op == "and":
        return all(map(is_about_existence, t.conjuncts(formula)))
    return formula.op in ("defined", "presumed", "integer")
