"""The updates in an algorithm's box, which the analysis takes for its definitions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from workbench.context.cutting.links import links_of
from workbench.context.cutting.pieces import Piece, Source, made
from workbench.context.scoping.naming import ANY_INDEX, Name, head_of
from workbench.context.scoping.recording import Recorder, Saying
from workbench.document import tree
from workbench.document.step import Fact
from workbench.formulas.pieces import flat_text
from workbench.formulas.tidy import split
from workbench.formulas.untidy import shape
from workbench.tex.tokens import Token, commands

_ASSIGNS = commands("gets leftarrow coloneqq") | {"="}
_BRANCHES = re.compile(r"\\[uel]?(?:if|else\w*|elsif|switch|case)", re.IGNORECASE)
_IN_WORDS = re.compile(r"\b(?:if|else|otherwise|unless|probability|either|option)\b", re.IGNORECASE)


def record_updates(box: tree.Block, source: Source, recorder: Recorder) -> None:
    """Each name with an index that gets one value, whatever branch is taken."""
    scopes, found = recorder.scopes, list(_assignments(box, source))
    counts = Counter(name[:2] for name, _, _, _ in found)
    for name, piece, at, is_sure in found:
        known = (e.said for e in scopes.recursions_of(name) if isinstance(e.said, Fact))
        if is_sure and shape(piece.tokens) in (shape(fact.tokens) for fact in known):
            continue  # The box sums up what the text has defined.
        if counts[name[:2]] == 1 and is_sure:
            entry = recorder.definition(piece, at, Saying(box))
            # Of two methods, a later proof may speak of either.
            has_rival = name[:2] in recorder.updated or scopes.is_defined(name)
            entry.life = "section" if has_rival else "text"
        else:
            entry = recorder.doubt(piece.text, at, {name.symbol}, box)
            entry.introduces = (name,)
        recorder.note_use(scopes.add(entry))
    recorder.updated.update(counts)


def _assignments(box: tree.Block, source: Source) -> Iterator[tuple[Name, Piece, Token, bool]]:
    nodes = [node for node, opens in tree.walk(box) if opens]
    branches = [
        position
        for position, node in enumerate(nodes)
        if (isinstance(node, tree.Command) and _BRANCHES.fullmatch(node.at.text))
        or (isinstance(node, tree.Prose) and _IN_WORDS.search(node.text))
    ]
    ends = [i for i, node in enumerate(nodes) if node.at.text.lower() == r"\endif"]
    resumes = ends[-1] if ends and branches and ends[-1] > branches[-1] else len(nodes)
    for position, node in enumerate(nodes):
        if not isinstance(node, tree.Formula) or node.fault:
            continue
        is_sure = not branches or position < branches[0] - 1 or position > resumes
        for link in (run.links[0] for run in links_of(node, source).runs):
            left, right = link.left.tokens, link.right.tokens
            head = head_of(left, right) if right and link.relation in _ASSIGNS else None
            if not head or head.name.script != ANY_INDEX or head.name.symbol in head.parameters:
                continue
            is_plain = not (link.doubt or split(right, ",")[1:]) and all(
                remark.use in ("since", "reason") for remark in link.remarks
            )
            is_in_place = flat_text(left) in flat_text(right)
            equation = Piece((*left, *made("=", node.at).tokens, *right), link.whole.text)
            yield head.name, equation, node.at, is_sure and is_plain and not is_in_place
