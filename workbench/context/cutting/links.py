"""The links of a formula, numbered in reading order, each with the remarks that bear on it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from workbench.context.cutting.atoms import Atom
from workbench.context.cutting.chains import Chain, Cut, Remark, chains_of
from workbench.context.cutting.marked_signs import is_marked_as_definition, mark_on
from workbench.context.cutting.objectives import defined_objective
from workbench.context.cutting.pieces import NOTHING, Piece, Source, joined, made, written_out
from workbench.context.cutting.ranges import bounded_by, is_a_name
from workbench.context.cutting.words import plain, use_of
from workbench.document import tree
from workbench.formulas.untidy import as_latex
from workbench.tex.tokens import LatexError, Token, Tokens, commands, texts

NO_RELATION = "this is no relation"
DEFINING = commands("coloneqq eqqcolon triangleq leftarrow gets")
_OPTIMISES = re.compile("min|max|inf|sup")
_LABEL_REACH = 30  # rows
_MOST_ANTECEDENTS = 12
_ANOTHER_SENSE = re.compile(
    r"[dDpP]|L\^?.|a\.?[se]\.?|i\.?i\.?d\.?|law|dist\w*|w\.?h\.?p\.?|\\cdot"
)


@dataclass(eq=False)
class Link:
    """A formula that is no relation, or is not cut, has only a `right`."""

    at: Token
    left: Piece
    sign: Piece
    right: Piece
    row: int = 0
    label: str | None = None
    references: tuple[str, ...] = ()
    remarks: list[Remark] = field(default_factory=list)
    is_definition: bool = False
    starts_an_implication: bool = False
    doubt: str = ""  # why it may be no claim as it stands

    @cached_property
    def whole(self) -> Piece:
        """Is asked for only once the link has its left side."""
        return joined(self.left, self.sign, self.right)

    @property
    def relation(self) -> str:
        return self.sign.tokens[0].text if self.sign.tokens else ""


@dataclass(slots=True, eq=False)
class Run:
    """The links of one chain."""

    links: list[Link]
    antecedents: tuple[Link, ...] = ()  # the A of `A \implies B`
    is_only_implied: bool = False  # nothing says that the antecedents hold
    is_whole: bool = False

    @property
    def whole(self) -> Piece:
        rest = (part for link in self.links for part in (link.sign, link.right))
        return joined(self.links[0].left, *rest)


@dataclass
class Links:
    runs: list[Run]
    texts_between: dict[int, Tokens] = field(default_factory=dict)  # by the row that follows

    @cached_property
    def has_defining_sign(self) -> bool:
        return any(link.relation in DEFINING for run in self.runs for link in run.links)


def links_of(formula: tree.Formula, source: Source) -> Links:
    """There is always at least one link."""
    try:
        if formula.fault:
            raise formula.fault
        cut = chains_of(formula.at, formula.tokens, source)
    except LatexError as error:
        return _without_links(formula, source, str(error))
    if objective := _objective(cut, source):
        return Links([Run([objective])])
    chains = [chain for chain in cut.chains if chain.signs or chain.is_whole]
    runs: list[Run] = []
    earlier: list[Run] = []  # the chains of the latest row, before arrows joined them
    for chain in cut.chains if chains else cut.chains[:1]:
        if chains and not (chain.signs or chain.is_whole):
            earlier = []
            continue
        run = Run(_links(chain, cut, source), is_whole=chain.is_whole)
        is_same_row = bool(earlier) and earlier[-1].links[-1].row == run.links[0].row
        if is_same_row and not chain.connective:
            _share_arrow(runs[-1], run)
        runs.append(_connected(earlier, chain.connective, run, runs) if chain.connective else run)
        earlier = [*earlier[-_MOST_ANTECEDENTS:], run] if is_same_row else [run]
    if not runs:
        return _without_links(formula, source, f"{formula.at.place}: {NO_RELATION}")
    if not chains and cut.chains[1:]:
        runs[0].links[0].right = Piece((), source.text(formula.tokens))
    _spread_last_conditions(runs)
    if any(use_of(plain(words)) == "or" for words in cut.texts_between.values()):
        for link in (link for run in runs for link in run.links):
            link.doubt = link.doubt or "it may be one of several alternatives"
    return Links(runs, cut.texts_between)


def _objective(cut: Cut, source: Source) -> Link | None:
    """The definition in a display that only states a problem."""
    chain = cut.chains[0] if len(cut.chains) == 1 else None
    if not chain or chain.signs[1:] or not chain.sides[0]:
        return None
    if not _OPTIMISES.search("".join(texts(chain.sides[0][:8]))):
        return None
    link = _links(chain, cut, source)[0]
    if not (parts := defined_objective(link.whole.tokens)):
        return None
    name, sign, body = (Piece(part, as_latex(part)) for part in parts)
    return replace(link, at=parts[1][0], left=name, sign=sign, right=body, is_definition=True)


def _without_links(formula: tree.Formula, source: Source, problem: str) -> Links:
    text = source.text(formula.tokens) if formula.tokens else ""
    return Links([Run([Link(formula.at, NOTHING, NOTHING, Piece((), text, problem))])])


def _links(chain: Chain, cut: Cut, source: Source) -> list[Link]:
    sides = [*map(source.piece, chain.sides)]
    if not chain.signs:
        label = next((names[0] for names in cut.labels if names), None)
        row = chain.rows[0] if chain.rows else 0
        return [Link(chain.at, NOTHING, NOTHING, sides[0], row, label, (), chain.remarks)]
    places = {(atom.at.line, atom.at.column) for atom in chain.signs}
    for number, side in enumerate(chain.sides):
        if any((token.line, token.column) in places for token in side):  # one macro made both
            sides[number] = replace(sides[number], text=written_out(side))
    links = []
    ends = [*chain.rows[1:], _last_row(chain, cut) + 1]
    for number, (atom, row, end) in enumerate(zip(chain.signs, chain.rows, ends, strict=True)):
        sign, doubt = _sign(atom, source)
        link = Link(sign.tokens[0], sides[number], sign, sides[number + 1], row)
        rows = range(row, max(end, row + 1))
        link.label = _label(cut, row)
        link.references = tuple(name for each in rows for name in cut.references[each])
        link.remarks = _remarks(chain, rows)
        link.doubt = doubt or chain.doubt
        link.is_definition = link.relation in DEFINING or (chain.is_definition and not number)
        links.append(link)
    return _without_asides(_without_omissions(links))


def _last_row(chain: Chain, cut: Cut) -> int:
    return max([chain.rows[-1], *(remark.row for remark in chain.remarks)])


def _label(cut: Cut, row: int) -> str | None:
    """That of its row, or else of the next labelled row, or else of the one before."""
    near = [
        *cut.labels[row : row + _LABEL_REACH],
        *cut.labels[max(row - _LABEL_REACH, 0) : row][::-1],
    ]
    return next((labels[0] for labels in near if labels), None)


def _remarks(chain: Chain, rows: range) -> list[Remark]:
    """A reason is of its row. So is a condition, if several rows have one."""
    if not chain.remarks:
        return []
    restricted = {remark.row for remark in chain.remarks if remark.use in ("if", "for all")}
    found = []
    for remark in chain.remarks:
        if remark.row in rows or remark.use in ("where", "as", "for some"):
            found.append(remark)
        elif remark.use in ("if", "for all"):
            use = remark.use if len(restricted) == 1 else "other"
            found.append(Remark(use, remark.piece, remark.row, remark.at, remark.is_integer))
        elif remark.use == "other" and (remark.piece.tokens or remark.row >= chain.rows[-1]):
            found.append(remark)
    return found


def _sign(atom: Atom, source: Source) -> tuple[Piece, str]:
    """The sign without the mark over it, and any doubt that the mark raises."""
    at = next(token for token in atom.tokens if token.text not in ("\\ ", "~", r"\;", r"\,"))
    tokens = atom.tokens[atom.tokens.index(at) :]
    if not atom.inner or atom.text == r"\to":
        piece = source.piece(tokens)
        if piece.tokens and not piece.problem:
            return Piece(piece.tokens, written_out(tokens)), ""
        if not atom.inner:
            return Piece(made(atom.text, at).tokens, piece.text, piece.problem), ""
    mark = mark_on(atom)
    if is_marked_as_definition(atom):
        return Piece(made(r"\triangleq", at).tokens, source.text(tokens)), ""
    sign = made(atom.text, at)
    if _ANOTHER_SENSE.fullmatch(mark) and not mark.startswith("a"):
        problem = f"{at.place}: cannot read the mark {mark} on {atom.text}"
        return Piece(sign.tokens, source.text(tokens), problem), ""
    return sign, "it is put as a question or a demand" * (mark in ("?", "!"))


def _without_omissions(links: list[Link]) -> list[Link]:
    r"""`a = \dots = b` is one link."""
    kept: list[Link] = []
    for link in links:
        is_omitted = kept and texts(link.left.tokens) == [r"\dots"]
        if is_omitted and link.relation == kept[-1].relation in ("=", r"\le", r"\ge"):
            first = kept.pop()
            link = replace(link, left=first.left, remarks=first.remarks + link.remarks)
            link.doubt = link.doubt or first.doubt or "the links between its sides are left out"
        kept.append(link)
    return kept


def _without_asides(links: list[Link]) -> list[Link]:
    r"""`f = f(x) := ...` is one definition, and a last `\in \mathbb{R}^d` only gives a sort."""
    first, last = links[0], links[-1]
    if links[1:] and first.relation == "=" and links[1].relation in (r"\coloneqq", r"\triangleq"):
        name = first.left.tokens
        if is_a_name(name) and texts(first.right.tokens[: len(name)]) == texts(name):
            links[1].left = first.left
            links = links[1:]
    is_sort = last.right.tokens[:1] and last.right.tokens[0].text in (r"\mathbb{R}", r"\mathbb{C}")
    if links[1:] and last.relation == r"\in" and is_sort:
        links = links[:-1]
    return links


def _share_arrow(before: Run, run: Run) -> None:
    r"""The `C` of `A \implies B, C` stands under the arrow too."""
    run.antecedents, run.is_only_implied = before.antecedents, before.is_only_implied
    for link in run.links if before.is_whole and before.links[0].sign else ():
        link.doubt = link.doubt or "it may be part of the formula beside it"


def _connected(earlier: list[Run], connective: str, run: Run, runs: list[Run]) -> Run:
    """What is claimed by a chain after an arrow or "or". Takes from `runs` what is not claimed."""
    first = run.links[0]
    if not earlier:
        if runs or connective != r"\implies":
            run.is_only_implied = True
            for link in run.links:
                link.doubt = "it stands after an arrow"
        return run
    before, latest = earlier[-1], runs[-1] if runs else None
    is_same_row = before.links[-1].row == first.row
    for start in (each for each in earlier if not each.antecedents):
        for link in start.links:
            link.starts_an_implication = True
        is_plain = not start.links[1:] or bounded_by(start.whole.tokens)
        if start in runs[-len(earlier) :] and (connective == r"\lor" or (is_same_row and is_plain)):
            runs.remove(start)
    if connective == r"\implies":
        given = (*before.antecedents, *(link for each in earlier for link in each.links))
        run.antecedents = tuple(dict.fromkeys(given))[-_MOST_ANTECEDENTS:]
        run.is_only_implied = is_same_row or before.is_only_implied
        return run
    if connective == r"\lor" and latest and latest.is_whole:  # a further alternative
        before = runs.pop()
    left, right = before.whole, run.whole
    if connective not in (r"\iff", r"\lor"):
        left, right, connective = right, left, r"\implies"
    remarks = [remark for link in [*before.links, *run.links] for remark in link.remarks]
    sign = made(connective, first.at)
    whole = Link(first.at, left, sign, right, first.row, first.label, first.references, remarks)
    return Run([whole], before.antecedents, before.is_only_implied, is_whole=True)


def _spread_last_conditions(runs: list[Run]) -> None:
    """What ends a display may be said of all its statements."""
    last = [
        remark for remark in runs[-1].links[-1].remarks if remark.use not in ("since", "reason")
    ]
    for run in runs[:-1] if last else ():
        for link in run.links:
            if not any(remark.use in ("if", "for all") for remark in link.remarks):
                link.remarks = link.remarks + [
                    Remark(r.use if r.use in ("where", "as") else "other", r.piece, r.row, r.at)
                    for r in last
                    if r not in link.remarks
                ]
