"""The steps of the formulas that have no `% check:` comment, with their hints and their ids."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterator
from dataclasses import replace

from workbench.context.cutting.pieces import Source
from workbench.context.flow import flow_of
from workbench.context.hints import HintReader, Hints
from workbench.context.marks import Line, Mark
from workbench.context.steps import Found, Steps
from workbench.document import tree
from workbench.document.step import PaperStep
from workbench.formulas.setting import without_macros
from workbench.tex.expansion import expander_at
from workbench.tex.files import Files
from workbench.tex.tokens import LatexError, Token

Place = tuple[str, int]  # a file, as tokens name it, and a line


class Unmarked:
    """Is first shown every formula in order. `labels` grows meanwhile."""

    def __init__(
        self,
        document: tree.Document,
        source: Source,
        only: Collection[Place],
        labels: Container[str],
        report: Callable[[LatexError], None],
    ) -> None:
        self.document, self.source, self.only = document, source, frozenset(only)
        self.labels, self.report = labels, report
        self.positions: dict[tree.Formula, int] = {}
        self._marked: set[tree.Formula] = set()
        self._hints: dict[tree.Formula, list[Hints]] = {}
        self._read: dict[Line, Hints] = {}
        self._displays = [n for n, _ in tree.walk(document) if isinstance(n, tree.Display)][::-1]
        self._displays_at = Counter(display.at.place for display in self._displays)

    def is_asked_for(self, at: Token) -> bool:
        return not self.only or (at.file, at.line) in self.only

    def take(self, formula: tree.Formula, lines: list[Line], mark: Mark | None = None) -> None:
        """A display with a `mark` has no steps, but is a premise under its comment."""
        self.positions[formula] = len(self.positions)
        if mark:
            self._marked.add(formula)
            self._hints[formula] = [self._reader().read(mark.entries, None)]
            for line in [line for line in lines if line.is_hint][:1]:
                problem = "a hint does nothing beside a % check: comment: move it into that comment"
                self.report(LatexError(problem, line.node.at))
        elif lines:
            self._hints[formula] = [self._hints_in(line) for line in lines]
        if isinstance(formula, tree.Display) and self._displays[1:2]:
            self._displays.pop()

    def _hints_in(self, line: Line) -> Hints:
        if line not in self._read:
            report = self.report if line.is_hint and not line.fault else None
            self._read[line] = self._reader().read(line.entries, report)
        return self._read[line]

    def _reader(self) -> HintReader:
        """With the macros of the next display, or else of the last."""
        if not self._displays:
            return HintReader(self.source, without_macros, self.labels)
        macros = self._displays[-1].macros
        return HintReader(self.source, lambda part: expander_at(macros, part).run(), self.labels)

    def found(self, files: Files, ids: set[str], repeated: Container[str]) -> Iterator[Found]:
        """Reads no further than to the last formula that is asked for. Adds to `ids`."""
        asked = [n for formula, n in self.positions.items() if self.is_asked_for(formula.at)]
        if not asked:
            return
        seen: set[object] = set()
        for found in Steps(flow_of(self.document), self.source, self._hints, self._is_wanted):
            # A macro may set its text in each branch of a test that was not decided.
            facts = (fact for step in found.steps[:1] for fact in step.context.facts)
            given = frozenset(fact.tokens for fact in facts if fact.kind != "statement")
            key = found.formula.at, tuple(found.formula.tokens), given
            steps = [] if key in seen else [*self._named(found, files, ids, repeated)]
            seen.add(key)
            yield replace(found, steps=steps)
            if self.positions.get(found.formula, -1) >= asked[-1]:
                return

    def _is_wanted(self, formula: tree.Formula) -> bool:
        return self.is_asked_for(formula.at) and formula not in self._marked

    def _named(
        self, found: Found, files: Files, ids: set[str], repeated: Container[str]
    ) -> Iterator[PaperStep]:
        """An id depends on its own formula alone, so that it is the same in a partial run."""
        if not found.steps:
            return
        formula, at = found.formula, found.formula.at
        labels = formula.labels if isinstance(formula, tree.Display) else ()
        refs = [step.label or (labels[0] if len(labels) == 1 else at.place) for step in found.steps]
        source = (files.span(at.file, at.line, max(at.line, formula.last_line)),)
        totals, seen = Counter(refs), Counter[str]()
        for ref, step in zip(refs, found.steps, strict=True):
            seen[ref] += 1
            name = f"{ref}@{at.place}" if ref in repeated else ref
            if step.is_inline or (ref == at.place and self._displays_at[ref] > 1):
                name += f":{at.column}"
            name += f"#{seen[ref]}" * (totals[ref] > 1)
            if name in ids:  # a macro or a file is used twice
                name += f"@{self.positions.get(formula)}"
            ids.add(name)
            yield replace(step, id=name, ref=ref, source=source, macros=formula.macros_used)
