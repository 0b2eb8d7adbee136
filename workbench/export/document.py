"""An audit arranged for reading: the tables that every format draws from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import median

from workbench.authoring.source import Source
from workbench.authoring.steps import Grade, Model, Section, Step
from workbench.export.paper.model import MarkedPaper
from workbench.export.selection import Selection
from workbench.export.typesetting import TypesetLine, typeset
from workbench.report import wording
from workbench.report.graph import Graph
from workbench.report.ledger import Ledger, ledgers_of
from workbench.report.slips import broken_too, sharing_a_slip
from workbench.report.standing import refutes_the_source
from workbench.result import Audit, Result, tally
from workbench.running.runner import Settings

_MOST_NAMED = 10


@dataclass(frozen=True)
class Row:
    """A claim, or both halves of an erratum. `result` is None where it has not been checked."""

    step: Step
    verdict: str
    lines: list[TypesetLine]
    result: Result | None = None
    correction: Result | None = None  # of an erratum

    @property
    def badges(self) -> list[str]:
        """One for each of its results, as the totals count them."""
        results = [result for result in (self.result, self.correction) if result is not None]
        return ["inherited" if result.is_inherited else result.outcome for result in results]

    @property
    def is_unrepaired(self) -> bool:
        return self.correction is not None and self.correction.is_false

    @property
    def id(self) -> str:
        return self.step.id.removesuffix("/printed") if self.verdict == "erratum" else self.step.id

    @property
    def name(self) -> str:
        return self.id.removeprefix(f"{self.step.home.id}/") if self.step.home else self.id

    @property
    def ref(self) -> str:
        """A lemma's `ref`, or "file:line" for a paper's step, whose label is its id."""
        return (self.step.ref or "") if self.step.home else self.step.location

    @property
    def measured(self) -> str:
        found = None if self.result is None else self.result.measurement
        if found is None:
            return ""
        interval = " (95%: {:.4g} to {:.4g})".format(*found.interval) if found.interval else ""
        return f"{found.value:.4g}{interval}"

    @property
    def criterion(self) -> str:
        control = "a control: must miss " * (self.step.role == "control")
        return f"{control}{self.step.trial.criterion}" if self.step.trial else ""


def claim_row(result: Result) -> Row:
    return Row(
        result.step, result.verdict or result.role, typeset(wording.in_a_table(result)), result
    )


def erratum_row(printed: Result, corrected: Result) -> Row:
    lines = typeset(wording.erratum(printed, corrected))
    return Row(printed.step, "erratum", lines, printed, corrected)


def slip_row(result: Result, neighbour: Result) -> Row:
    lines = wording.in_a_table(result) + broken_too(result, neighbour)
    return Row(result.step, "suspect", typeset(lines), result)


def unchecked_row(step: Step) -> Row:
    return Row(step, "", typeset(wording.not_yet_checked(step)))


def _is_flaw(result: Result) -> bool:
    return result.is_false and (result.role == "printed" or not result.as_expected)


@dataclass(frozen=True)
class Part:
    """One section. `results` are those selected, out of `all_results`."""

    section: Section
    results: Sequence[Result]
    all_results: Sequence[Result]
    pdf: Path | None = None  # of its paper, if the user named one

    @cached_property
    def paper(self) -> MarkedPaper | None:
        return MarkedPaper(self.section, self.results, self.pdf) if self.section.paper else None

    @property
    def badges(self) -> list[str]:
        """Each once."""
        asides = ["note"] * bool(self.section.notes) + ["model"] * bool(self.section.models)
        return [*dict.fromkeys(badge for row in self.rows for badge in row.badges), *asides]

    @property
    def summary(self) -> str:
        unchecked, hidden = len(self.section.unchecked), len(self.all_results) - len(self.results)
        text = str(tally(self.all_results)) + f" ({hidden} hidden)" * (hidden > 0)
        return text + f"; {wording.counted(unchecked, 'display')} unchecked" * (unchecked > 0)

    @cached_property
    def claims(self) -> list[Row]:
        return [claim_row(result) for result in self.results]

    @cached_property
    def rows(self) -> list[Row]:
        """The claims, with each erratum's halves as one row, and so with two links of one slip."""
        by_id = {result.id: result for result in self.all_results}
        rows, merged = [], set()
        alone: Result | None = None  # that of the last row
        for result, row in zip(self.results, self.claims, strict=True):
            repair = by_id.get(result.id.removesuffix("printed") + "corrected")
            if result.role == "printed" and result.verdict == "refuted" and repair is not None:
                rows.append(erratum_row(result, repair))
                merged.add(repair.id)
                alone = None
            elif alone is not None and (pair := sharing_a_slip(alone, result)):
                rows[-1], alone = slip_row(*pair), None
            elif result.id not in merged:
                rows.append(row)
                alone = result
        return rows

    @property
    def errata(self) -> list[Row]:
        """The declared errata, and the claims that turned out false with no correction."""
        return [row for row in self.rows if row.result is not None and _is_flaw(row.result)]

    @property
    def is_clear(self) -> bool:
        """Whether nothing turned out false, even among the results that were not selected."""
        return not any(_is_flaw(r) or refutes_the_source(r) for r in self.all_results)

    @property
    def unsettled(self) -> list[Result]:
        """Undecided and broken claims. A list of errata names them, lest they seem right."""
        results = [r for r in self.results if r.is_step_of_paper or not r.as_expected]
        return [result for result in results if result.verdict in ("undecided", "unread", "error")]

    @property
    def caveats(self) -> list[tuple[Result, str]]:
        """Those of the rows. An erratum's lines already hold the caveats of its correction."""
        results = (row.result for row in self.rows if row.result is not None)
        return [(result, text) for result in results for text in wording.caveats(result).values()]

    @property
    def models_of_errata(self) -> list[Model]:
        """This lemma's modelling steps that its errata rest on."""
        halves = [r for r in self.all_results if r.role in ("printed", "corrected")]
        return [m for m in self.section.models if any(m.id in half.assumes for half in halves)]

    def with_role(self, *roles: str) -> list[Row]:
        return [row for row in self.claims if row.step.role in roles]


@dataclass(frozen=True)
class Error:
    """One error of a source, counted where it first appears."""

    id: str
    ref: str
    grade: Grade | None
    heirs: tuple[str, ...]  # the places that inherit it


@dataclass(frozen=True)
class Group:
    """One source, or a file that names none. `parts` are those shown, out of `all_parts`."""

    name: str
    source: Source | None
    parts: Sequence[Part]
    all_parts: Sequence[Part]

    @property
    def heading(self) -> str:
        source = self.source
        return ": ".join(filter(None, (source.authors, source.title))) if source else self.name

    @property
    def version(self) -> str:
        return self.source.version.rstrip(".") if self.source else ""

    @property
    def is_clear(self) -> bool:
        return all(part.is_clear for part in self.all_parts)

    @cached_property
    def errors(self) -> list[Error]:
        """Those of the errata that are shown, the gravest first."""
        errors: dict[str, Error] = {}
        for row in (row for part in self.parts for row in part.errata if row.verdict == "erratum"):
            flaw = row.step.flaw
            id, ref = (flaw.origin, flaw.origin_ref or "") if flaw.origin else (row.id, row.ref)
            known = errors.get(id, Error(id, ref, flaw.grade, ()))
            heirs = (*known.heirs, row.ref, *flaw.inherited_by)
            others = dict.fromkeys(heir for heir in heirs if heir and heir != ref)
            errors[id] = replace(known, heirs=tuple(others))
        grades = [*wording.GRADES, None]
        return sorted(errors.values(), key=lambda error: grades.index(error.grade))

    @property
    def count_of_errors(self) -> str:
        return wording.errors_by_grade([error.grade for error in self.errors])


class Document:
    """The selection only hides rows: every total and mark comes from the whole audit."""

    def __init__(
        self,
        audit: Audit,
        selection: Selection | None = None,
        settings: Settings | None = None,
        out: Path = Path(),
        pdf: Path | None = None,
        has_proofs: bool = True,
    ) -> None:
        self.has_proofs = has_proofs
        self.warnings: list[str] = []  # what a writer has to tell the user
        self.out = out  # the folder that it is written to
        self.audit, self._selection = audit, selection or Selection()
        self.settings = settings or Settings(cache=False)  # for the plots and the proofs
        self._all_parts = [
            Part(section, self._selection.shown(section, results), results, pdf)
            for section, results in audit.sections
        ]
        sources = list(dict.fromkeys(part.section.source for part in self._all_parts))
        self._all_parts.sort(key=lambda p: (sources.index(p.section.source), self._place(p)))
        self.parts = [part for part in self._all_parts if self._is_shown(part)]
        self.results = [result for part in self.parts for result in part.results]

    def _is_shown(self, part: Part) -> bool:
        chosen = self._selection.has_section(part.section)
        return chosen and bool(part.results or not self._selection.verdicts)

    @property
    def summary(self) -> str:
        return self.audit.summary

    @property
    def has_grades(self) -> bool:
        return any(result.step.flaw.grade for result in self.results)

    @property
    def steps_legend(self) -> str:
        """Only if there are unmarked steps, whose verdicts are their own."""
        return wording.STEPS_LEGEND * any(result.step.is_unmarked for result in self.results)

    @cached_property
    def hidden(self) -> str:
        """What the selection leaves out, in sentences; empty if it leaves out nothing."""
        shown = set(map(id, self.results))
        results = [result for result in self.audit if id(result) not in shown]
        sections = [part.section.id for part in self._all_parts if not self._is_shown(part)]
        if not results and not sections:
            return ""
        count = f"{len(results)} of {wording.counted(len(self.audit.results), 'result')}"
        text = f"The filter {self._selection} hides {count}" + f": {tally(results)}" * bool(results)
        whole = f" Hidden altogether: {wording.first_few(sections, _MOST_NAMED)}."
        return f"{text}.{whole * bool(sections)}"

    def _place(self, part: Part) -> float:
        """The lemma's position in its source: a median, as some claims refer to other pages."""
        source = self.audit.sources.get(part.section.source or "")
        lemma = self.audit.library.lemmas.get(part.section.id)
        if source is None or lemma is None:
            return 0
        places = [source.refs.index(step.ref) for step in lemma.steps if step.ref in source.refs]
        return median(places or [len(source.refs)])

    @property
    def by_source(self) -> list[Group]:
        """The sources of which something is shown."""
        parts: dict[str, list[Part]] = {}
        for part in self._all_parts:
            parts.setdefault(part.section.source or part.section.title, []).append(part)
        groups = [
            Group(name, self.audit.sources.get(name), [*filter(self._is_shown, every)], every)
            for name, every in parts.items()
        ]
        return [group for group in groups if group.parts]

    @cached_property
    def ledgers(self) -> list[Ledger]:
        """A choice of lemmas or verdicts shows only the places of the chosen claims."""
        sources, ids = {part.section.source for part in self.parts}, {r.id for r in self.results}
        ledgers = [ledger for ledger in ledgers_of(self.audit) if ledger.source.name in sources]
        if not self._selection.lemmas and not self._selection.verdicts:
            return ledgers
        return [replace(ledger, only_claims=frozenset(ids)) for ledger in ledgers]

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.audit, [part.section.id for part in self.parts])
