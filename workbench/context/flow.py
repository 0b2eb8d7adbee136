"""The tree as a list: blocks that open and close, items, and passages of running text.

A change of font size or a frame interrupts no sentence, so such environments leave no trace.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from workbench.document import tree

_LAYOUT = re.compile(
    r"subequations|center|flush(left|right)|tiny|(script|footnote|normal)size|small|large|huge|it|em"
    r"|bf|\w*spac(e|ing)|sloppypar|samepage|linenomath|widetext|allowdisplaybreaks|multicols"
    r"|minipage|adjust\w+|\w*framed|shaded|leftbar|\w*box|quot(e|ation)|fleqn|document|appendi\w+",
    re.IGNORECASE,
)
_FLOAT = re.compile(
    r"fig|^(long)?table|tabular|tikz|picture|algorithm|listing|bibliography|abstract|keywords"
    r"|acknowledg|todo|axis|lrbox",
    re.IGNORECASE,
)
_LOOP = re.compile(r"\b(?:[Rr]epeat|[Ii]terate):|\b(?:Input|Initiali[sz](?:e|ation))\b")
_LOOKED_AT = 40  # nodes of a float, in search of an algorithm
_ABSURD = re.compile(r"[Cc]ontradict|absurd|impossible|violat|nonsense")
_ARGUMENTS = (tree.Section, tree.Statement, tree.Proof)
_PASSAGES_AHEAD = 4
_SECTION = 2  # its level
_ENDS_SENTENCE = re.compile(r"[.!?]\W*$")


@dataclass(frozen=True, slots=True)
class Open:
    block: tree.Section | tree.Environment
    title: tree.Title | None


@dataclass(frozen=True, slots=True)
class Close:
    block: tree.Section | tree.Environment


@dataclass(frozen=True, slots=True)
class Item:
    node: tree.Node


@dataclass(frozen=True, slots=True)
class Algorithm:
    block: tree.Environment


Event = Open | Close | Item | Algorithm | tree.Paragraph | tree.Label


def reaches_contradiction(events: list[Event], start: int) -> bool:
    """Whether this passage, or one of the next few in its proof or section, speaks of one."""
    for event in events[start : start + _PASSAGES_AHEAD]:
        if isinstance(event, Open | Close) and isinstance(event.block, _ARGUMENTS):
            break
        nodes = event.children if isinstance(event, tree.Paragraph) else ()
        if any(isinstance(node, tree.Prose) and _ABSURD.search(node.text) for node in nodes):
            return True
    return False


def flow_of(document: tree.Document) -> list[Event]:
    holders, with_displays = _holders(document)
    layout = {*_layout_in(document)}
    events: list[Event] = []
    passage: tree.Paragraph | None = None
    kept_whole: tree.Node | None = None
    is_interrupted = False
    for node, opens in tree.walk(document):
        if kept_whole:
            kept_whole = None if node is kept_whole else kept_whole
        elif isinstance(node, tree.Environment) and is_a_float(node) and node not in with_displays:
            kept_whole, is_interrupted = node, True
            events += [Algorithm(node)] * _has_an_algorithm(node)
        elif isinstance(node, tree.Section | tree.Environment) and node not in layout:
            first = node.children[0] if node.children else None
            title = first if isinstance(first, tree.Title) else None
            events.append(Open(node, title) if opens else Close(node))
            if not opens and isinstance(node, tree.Environment) and is_a_float(node):
                events += [Algorithm(node)] * (
                    node.name != "algorithmic" and _has_an_algorithm(node)
                )
            passage = None
        elif isinstance(node, tree.Block) and (not isinstance(node, tree.Group) or node in holders):
            is_interrupted |= isinstance(node, tree.Paragraph)
        elif isinstance(node, tree.Label):
            events.append(node)
        elif isinstance(node, tree.Command) and node.at.text == r"\item":
            events.append(Item(node))
            passage = None
        elif not isinstance(node, tree.Comment | tree.Fault):
            if not passage or (is_interrupted and not _goes_on(passage, node)):
                passage = tree.Paragraph(node.at)
                events.append(passage)
            passage.children.append(node)
            is_interrupted, kept_whole = False, node if isinstance(node, tree.Group) else None
            if isinstance(node, tree.Title):
                passage = None
    return events


def _layout_in(document: tree.Document) -> Iterator[tree.Node]:
    """The environments that only shape the page, as any that holds whole sections does."""
    around: list[tree.Node] = []
    for node, opens in tree.walk(document):
        if type(node) is tree.Environment:
            if not opens:
                around = around[: -1 if around[-1:] == [node] else None]
            elif _LAYOUT.fullmatch(node.name.rstrip("*")):
                yield node
            elif not is_a_float(node):
                around.append(node)
        elif opens and isinstance(node, tree.Section) and node.level <= _SECTION:
            yield from around
            around = []


def is_a_float(block: tree.Environment) -> bool:
    """Or a picture, or anything else whose text is no part of the argument."""
    return type(block) is tree.Environment and bool(_FLOAT.search(block.name))


def _has_an_algorithm(box: tree.Environment) -> bool:
    """In an environment for one, or in a figure with a loop in words."""
    return any(
        (isinstance(node, tree.Environment) and node.name.startswith("algorithm"))
        or (isinstance(node, tree.Prose) and box.name.startswith("fig") and _LOOP.search(node.text))
        for node, _ in islice(tree.walk(box), _LOOKED_AT)
    )


def _holders(document: tree.Document) -> tuple[set[tree.Node], set[tree.Node]]:
    """The groups that hold more than a stretch of one paragraph, and the blocks with displays."""
    holders: set[tree.Node] = set()
    with_displays: set[tree.Node] = set()
    opened: list[tree.Node] = []
    for node, opens in tree.walk(document):
        if not isinstance(node, tree.Block):
            if isinstance(node, tree.Display):
                with_displays.add(opened[-1])
            elif node.at.text == r"\item":
                holders.add(opened[-1])
        elif opens:
            opened.append(node)
        elif opened.pop() and opened:
            if node in holders or not isinstance(node, tree.Group):
                holders.add(opened[-1])
            if node in with_displays:
                with_displays.add(opened[-1])
    return holders, with_displays


def _goes_on(passage: tree.Paragraph, node: tree.Node) -> bool:
    """Whether a sentence runs over a blank line, as it often does around a display."""
    last = passage.children[-1]
    if isinstance(node, tree.Display):
        return not (isinstance(last, tree.Prose) and _ENDS_SENTENCE.search(last.text))
    is_lower = isinstance(node, tree.Prose) and node.text.lstrip()[:1].islower()
    return isinstance(last, tree.Display) and is_lower
