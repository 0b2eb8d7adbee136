"""Runs steps in parallel, each after the claims that it uses, and yields results in order."""

from __future__ import annotations

import math
import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from numbers import Real
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from workbench.authoring.experiment import Scale
from workbench.authoring.importing import is_bundled
from workbench.authoring.lemma import Lemma
from workbench.authoring.library import Library
from workbench.authoring.papers import PaperOpener
from workbench.authoring.steps import Erratum, Model, Section, Step
from workbench.authoring.targets import Opener
from workbench.errors import BadInput
from workbench.result import Result
from workbench.running import unmarked
from workbench.running.measured import judged
from workbench.running.pool import WARM_WORKERS, cores, local_workers, warm_up
from workbench.running.task import SCHEDULER_LOST, TIMED_OUT, Submit, Task, bare, unread

if TYPE_CHECKING:
    from workbench.running.cache import Cache
    from workbench.running.findings import Fingerprint, Fingerprinter

DEFAULT_SECONDS = 10.0
TIMEOUT_VARIABLE = "WORKBENCH_TIMEOUT"
FULL_SCALE_SECONDS = 1800.0
_WAIT_SECONDS = 0.2
_WINDOW = 500  # how far the workers may run ahead of the result that is due next


def _default_seconds() -> float:
    text = os.environ.get(TIMEOUT_VARIABLE) or DEFAULT_SECONDS
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise BadInput(f"{TIMEOUT_VARIABLE} is a positive number of seconds, not {text!r}")


@dataclass(frozen=True)
class Settings:
    """With no `timeout`, each claim has the one that it declares, or the default."""

    jobs: int | None = None
    timeout: float | None = None
    scale: Scale = "quick"
    cache: bool = True
    scheduler: str | None = None
    one_claim: bool = False
    default_seconds: float = field(default_factory=_default_seconds)

    def __post_init__(self) -> None:
        is_number = isinstance(self.timeout, Real)
        if self.timeout is not None and not (is_number and 0 < self.timeout < math.inf):
            raise BadInput(f"the time-out is a positive number of seconds, not {self.timeout!r}")
        if self.scale not in ("quick", "full"):
            raise BadInput(f"the scale is quick or full, not {self.scale!r}")

    def seconds(self, step: Step) -> float:
        least = FULL_SCALE_SECONDS if step.trial and self.scale == "full" else 0
        return self.timeout or max(step.timeout or self.default_seconds, least)


@dataclass(eq=False)
class _Job:
    step: Step
    rank: int
    needs: list[_Job] = field(default_factory=list)
    models: list[str] = field(default_factory=list)
    dependants: list[_Job] = field(default_factory=list)
    waiting: int = 0  # for so many of its needs
    result: Result | None = None
    fingerprint: Fingerprint | None = None  # of an unmarked step, if there is a cache
    recalled: Result | None = None  # its finding in the cache, while the kernel replays that


def open_cache(settings: Settings) -> AbstractContextManager[Cache | None]:
    if not settings.cache:
        return nullcontext()
    from workbench.running.cache import Cache

    return closing(Cache())


@contextmanager
def open_runner(settings: Settings, library: Library) -> Iterator[Runner]:
    with ExitStack() as stack:
        cache = stack.enter_context(open_cache(settings))
        if settings.scheduler:
            from workbench.running.cluster import cluster_workers

            submit = stack.enter_context(cluster_workers(settings.scheduler))
        else:
            submit = stack.enter_context(local_workers(settings.jobs or cores()))
        yield Runner(submit, settings, library, cache)


class Runner:
    def __init__(
        self, submit: Submit, settings: Settings, library: Library, cache: Cache | None = None
    ) -> None:
        self._submit, self._settings, self._library, self._cache = submit, settings, library, cache
        self._jobs: dict[Step, _Job] = {}  # only lemmas' steps, since only they can be linked to
        self._ranks = count()
        self._planning: set[Step] = set()
        self._finished: SimpleQueue[tuple[_Job, Task, Future[Result]]] = SimpleQueue()

    def run(self, openers: Iterable[Opener]) -> Iterator[Section | Result]:
        """Each section, followed by its results."""
        due: deque[Section | _Job] = deque()
        for opener in openers:
            is_paper = isinstance(opener, PaperOpener)
            if is_paper and not self._settings.scheduler:
                warm_up(min(self._settings.jobs or cores(), WARM_WORKERS))
            section, steps = opener()
            due.append(section)
            # A paper is in memory anyway, and the progress bar waits for the number of its steps.
            window = sys.maxsize if is_paper else _WINDOW
            for step in steps:
                due.append(self._plan(step))
                yield from self._release(due, window)
        yield from self._release(due, 0)

    def result(self, step: Step, following: Iterable[Step] = ()) -> Result:
        """Idle workers begin on the `following` steps of lemmas, which will be asked for next."""
        job = self._plan(step)
        for later in following:
            self._plan(later)
        while job.result is None:
            self._collect()
        return job.result

    def _release(self, due: deque[Section | _Job], most: int) -> Iterator[Section | Result]:
        while due:
            first = due[0] if isinstance(due[0], Section) else due[0].result
            if first is not None:
                due.popleft()
                yield first
            elif len(due) > most or not self._finished.empty():
                self._collect()
            else:
                return

    def _plan(self, step: Step) -> _Job:
        if step in self._planning:
            raise BadInput(f"using= goes round in a circle through {step.id}")
        if step in self._jobs:
            return self._jobs[step]
        job = _Job(step, next(self._ranks))
        if step.home is not None:
            self._jobs[step] = job
        self._planning.add(step)
        try:
            self._link(job)
        except BadInput as error:
            job.step, job.needs = replace(step, problem=str(error)), []
        finally:
            self._planning.discard(step)
        for need in job.needs:
            if need.result is None:
                need.dependants.append(job)
                job.waiting += 1
        if not job.waiting:
            self._start(job)
        return job

    def _link(self, job: _Job) -> None:
        step = job.step
        for link in (*step.after, *(step.home.after if isinstance(step.home, Lemma) else ())):
            if isinstance(link, str):
                self._library.resolve(link, step.home)
        for link in step.using:
            for part in self._library.resolve(link, step.home):
                used = part.corrected if isinstance(part, Erratum) else part
                if isinstance(used, Model):
                    job.models.append(used.id)
                    job.step = replace(step, is_modelled=True)  # An id does not tell its kind.
                elif isinstance(used, Lemma) or used.trial:
                    raise BadInput(f"{used.id} is not a claim: link it with after=, not using=")
                elif (need := self._plan(used)) not in job.needs:
                    job.needs.append(need)

    def _start(self, job: _Job) -> None:
        step = job.step
        if step.unmarked:
            return self._start_unmarked(job)
        formulas = (premise.as_premise for premise in _premises(job))
        task = Task(
            "read" if step.role == "citation" else "decide",
            bare(step),
            self._settings.seconds(step),
            tuple(formula for formula in formulas if formula),
            rank=job.rank,
            one_of_many=not self._settings.one_claim,
        )
        if step.problem:
            failed = replace(unread(task), verdict="error", reason=step.problem, bad_input=True)
            return self._finish(job, failed)
        if step.trial:
            try:
                task = self._with_trial(task, step)
            except Exception as error:  # Pickling runs the author's objects' code.
                reason = f"the experiment cannot be sent to a worker: {error}"
                return self._finish(job, replace(unread(task), verdict="error", reason=reason))
            cache = None if task.runs_users_code else self._cache
            if cache and (measured := cache.recall_measurement(task)):
                result = judged(unread(task), step.trial.criterion, measured)
                return self._finish(job, replace(result, cached=True))
        elif step.formula is None:
            return self._finish(job, unread(task))
        elif self._cache and task.action == "decide":
            task = self._cache.recall(task)
        self._send(job, task)

    def _send(self, job: _Job, task: Task) -> None:
        self._submit(task).add_done_callback(lambda done: self._finished.put((job, task, done)))

    def _start_unmarked(self, job: _Job) -> None:
        if (result := unmarked.at_once(job.step)) is not None:
            return self._finish(job, result)
        task, recalled = self._for_referee(job), None
        if self._cache:
            job.fingerprint = self._fingerprinter.of(task.unmarked)
            recalled = self._cache.recall_finding(task, job.fingerprint)
        if recalled is None:
            return self._send(job, task)
        if recalled.certificate is None:
            return self._finish(job, recalled)
        job.recalled = recalled
        replay = Task("replay", recalled.step, task.seconds, (), recalled.certificate)
        self._send(job, replace(replay, rank=job.rank))

    def _for_referee(self, job: _Job) -> Task:
        assert job.step.unmarked is not None
        found, seconds = unmarked.for_referee(job.step.unmarked), self._settings.seconds(job.step)
        return Task("referee", bare(job.step), seconds, rank=job.rank, unmarked=found)

    @cached_property
    def _fingerprinter(self) -> Fingerprinter:
        from workbench.running.findings import Fingerprinter

        return Fingerprinter()

    def _with_trial(self, task: Task, step: Step) -> Task:
        import cloudpickle

        trial, scale = cloudpickle.dumps(step.trial), self._settings.scale
        task = replace(task, action="measure", trial=trial, scale=scale)
        module = (
            step.home.path.resolve() if isinstance(step.home, Lemma) and step.home.path else None
        )
        if module and is_bundled(module):
            return task
        return replace(task, module=module, import_path=tuple(map(os.path.abspath, sys.path)))

    def _next_finished(self) -> tuple[_Job, Task, Future[Result]]:
        """An interrupt that comes just before a wait is seen only after it, so waits are short."""
        while True:
            with suppress(Empty):
                return self._finished.get(timeout=_WAIT_SECONDS)

    def _collect(self) -> None:
        job, task, future = self._next_finished()
        if future.cancelled():
            raise ConnectionError(SCHEDULER_LOST)
        try:
            result = future.result()
        except ImportError as error:  # A worker with other code would fail on every claim.
            raise BadInput(str(error)) from None
        except Exception as error:  # A cluster can fail in many ways; each costs one claim.
            reason = f"no worker could run it: {type(error).__name__}: {error}"
            result = replace(unread(task), verdict="error", reason=reason)
        if self._cache and task.action == "decide":
            self._cache.put(task, result)
        elif self._cache and result.measurement and not task.runs_users_code:
            self._cache.put_measurement(task, result.measurement)
        elif job.recalled is not None:
            recalled, job.recalled = job.recalled, None
            if result.certificate is None:  # The kernel turned it down.
                return self._send(job, self._for_referee(job))
            result = replace(result, grounds=recalled.grounds, cached=True)
        elif self._cache and job.fingerprint and _will_recur(task, result):
            self._cache.put_finding(task, job.fingerprint, result)
        self._finish(job, result)

    def _finish(self, job: _Job, result: Result) -> None:
        is_unmarked = job.step.unmarked is not None
        job.result = (
            unmarked.concluded(job.step, result) if is_unmarked else _in_context(job, result)
        )
        for dependant in job.dependants:
            dependant.waiting -= 1
            if not dependant.waiting:
                self._start(dependant)
        job.dependants.clear()


def _will_recur(task: Task, result: Result) -> bool:
    """A crash or an overloaded machine is no finding, but a step that used up its time is."""
    is_finding = result.grounds is not None and result.verdict != "error"
    return is_finding or result.reason == TIMED_OUT.format(task.seconds)


def _premises(job: _Job) -> list[Result]:
    """What the kernel may assume: formulas that are cited, or proved on their whole domain."""
    results = [need.result for need in job.needs if need.result is not None]
    return [r for r in results if r.can_be_assumed and r.step.formula]


def _in_context(job: _Job, result: Result) -> Result:
    """A worker's result, with what only the links can tell."""
    step, premises, verdict, reason = job.step, _premises(job), result.verdict, result.reason
    needed = [need.result for need in job.needs if need.result is not None]
    if step.role == "citation" and not reason:
        verdict, reason = "cited", f"taken unchecked from {step.by or 'the literature'}"
    elif verdict == "error" and step.location and not step.problem:
        reason = f"{step.location}: {reason}"
    elif verdict == "undecided":
        for missing in (r for r in needed if not r.can_be_assumed):
            reason = (
                f"{reason.rstrip('.')}; its premise {missing.id} is {missing.verdict}, so unused"
            )
    under = [premises[i] for i in result.used] + [r for r in needed if r.step.formula is None]
    placed = replace(result, step=step, verdict=verdict, reason=reason, premises=tuple(premises))
    return replace(placed, assumes=tuple(job.models)).resting_on(under)
