"""The Python interface: `prove`, `check`, `explain` and `verify`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from workbench.authoring import arguments
from workbench.authoring.experiment import Scale
from workbench.authoring.formula import Formula
from workbench.authoring.library import Library
from workbench.authoring.papers import PaperOptions, formula_of
from workbench.authoring.steps import Link, Section, Step
from workbench.authoring.targets import Target, find
from workbench.errors import BadOption, interruptible
from workbench.report.proof_text import ProofText
from workbench.result import Audit, Result
from workbench.running.pool import cores, local_workers
from workbench.running.runner import Settings, open_runner
from workbench.running.task import REPLAY_SECONDS as REPLAY_SECONDS


@interruptible()
def prove(
    statement: Any,
    given: Any = (),
    *,
    let: Mapping[str, str] | None = None,
    functions: Mapping[str, str] | None = None,
    depends_on: str | Sequence[str] = (),
    cases: Mapping[str, Iterable[int]] | None = None,
    hints: Mapping[str, Any] | None = None,
    using: Sequence[Link] = (),
    latex: bool = False,
    timeout: float | None = None,
    cache: bool = False,
) -> Result:
    """Decide one claim, given as text or as SymPy relations. Bad input has the verdict "error"."""
    entries = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    entries = [e for e in entries if e is not None and not (isinstance(e, str) and not e.strip())]
    try:
        read = _formula(statement, entries, latex)
        formula = Formula(
            read.statement,
            read.given,
            {**read.let, **arguments.abbreviations(let or {})},
            {**read.functions, **arguments.functions(functions or {})},
            (*read.depends_on, *arguments.texts("depends_on", depends_on)),
        )
        instances, advice = arguments.cases(cases or {}), arguments.hints(hints or {})
    except ValueError as error:
        return Result(Step("claim"), "error", str(error), str(statement), bad_input=True)
    step = Step("claim", formula=formula, cases=instances, hints=advice, using=tuple(using))
    with open_runner(Settings(timeout=timeout, cache=cache, one_claim=True), Library()) as runner:
        return runner.result(step)


def _formula(statement: Any, given: list[Any], latex: bool) -> Formula:
    for entry in (statement, *given):
        arguments.refuse_escapes(entry if isinstance(entry, str) else "")
    if not all(isinstance(entry, str) for entry in (statement, *given)):
        from workbench.authoring.from_sympy import from_sympy

        statement, given = from_sympy(statement, given)
    elif latex:
        from workbench.formulas.reading import read_latex

        return formula_of(read_latex(statement, given))
    return Formula(statement, tuple(given))


@interruptible()
def check(
    *targets: Target,
    jobs: int | None = None,
    timeout: float | None = None,
    scale: Scale = "quick",
    cache: bool = True,
    scheduler: str | None = None,
    root: str | PathLike[str] | None = None,
    only: str | Iterable[str] = (),
    marked_only: bool = False,
) -> Audit:
    """Check lemmas, single claims, files, folders or bundled names; with none, the catalogue.

    A paper may read files anywhere in `root`, as well as in its own folder. `only` names the
    places to check in it, each as "FILE:LINE". With `marked_only`, just the displays that have a
    `% check:` comment are checked.
    """
    options = PaperOptions.of(root, only, marked_only)
    return checked(targets, options, Settings(jobs, timeout, scale, cache, scheduler))


def checked(targets: Sequence[Target], options: PaperOptions, settings: Settings) -> Audit:
    library = Library()
    openers = find(targets, library, options)
    with open_runner(settings, library) as runner:
        return audit_of(runner.run(openers), library)


def audit_of(events: Iterable[Section | Result], library: Library) -> Audit:
    sections: list[tuple[Section, list[Result]]] = []
    for event in events:
        if isinstance(event, Section):
            sections.append((event, []))
        else:
            sections[-1][1].append(event)
    names = dict.fromkeys(section.source for section, _ in sections)
    sources = {name: library.sources[name] for name in names if name in library.sources}
    return Audit(tuple((section, tuple(found)) for section, found in sections), sources, library)


@interruptible()
def explain(result: Result, *, full: bool = False) -> str:
    """The proof or the counterexample as numbered steps; for any other verdict, its reason.

    Routine steps are left out and long ones are folded, unless `full`. A notebook typesets it.
    """
    if not isinstance(result, Result):
        raise BadOption('explain takes one result, such as prove("x^2 >= 0") or audit["name"]')
    from workbench.running.explaining import explanation_of

    return ProofText.of(result, explanation_of(result), full=full)


@interruptible()
def verify(path: str | PathLike[str], *, timeout: float = REPLAY_SECONDS) -> Audit:
    """Check the certificates that `workbench check --save` wrote, with the kernel alone."""
    from workbench.running.saved import saved_files, verify_files

    files = saved_files(Path(path))
    with local_workers(cores()) as submit:
        results = tuple(verify_files(files, submit, cores(), timeout))
    return Audit(((Section(str(path), str(path)), results),))
