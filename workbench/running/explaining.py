"""Has workers write out the proofs of results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from workbench.notation.explanation import Explanation
from workbench.result import SETTLED, Result
from workbench.running.cache import Cache, key_of_display
from workbench.running.pool import run_task
from workbench.running.runner import Settings
from workbench.running.task import REPLAY_SECONDS, Submit, Task, on_certificate

_ALLOWANCE = 3  # A proof is replayed twice and searched for again, each within the claim's time.


def explanation_of(result: Result) -> Explanation:
    """Of a proof or a counterexample. For any other verdict it has only the reason."""
    if result.certificate is None:
        return Explanation(result.reason)
    task = replace(on_certificate("explain", result, REPLAY_SECONDS), shorten=True)
    return _completed(result, _received(task, run_task(task)))


def explanations_of(
    results: Iterable[Result],
    submit: Submit,
    settings: Settings,
    cache: Cache | None,
    *,
    shorten: bool,
) -> Iterator[tuple[Result, Explanation]]:
    """The proofs of those results that have one, in their order. The workers start at once."""

    def started(result: Result) -> Callable[[], Explanation | str]:
        task = on_certificate("explain", result, _ALLOWANCE * settings.seconds(result.step))
        task = replace(task, shorten=shorten, rank=1)  # Plots go first, as they have to be drawn.
        key = key_of_display(task)
        if known := cache and cache.recall_data(key, Explanation.from_data):
            return lambda: known
        answer = submit(task)

        def finished() -> Explanation | str:
            found = _received(task, answer.result())
            if cache and isinstance(found, Explanation):
                cache.put_data(key, found)
            return found

        return finished

    have_one = (r for r in results if r.certificate and r.verdict in (*SETTLED, "partial"))
    asked = [(result, started(result)) for result in have_one]
    return ((result, _completed(result, wait())) for result, wait in asked)


def _received(task: Task, answer: Result) -> Explanation | str:
    """Or else the reason that there is none."""
    if answer.explanation is None and task.shorten:  # The search for a shorter one ran away.
        answer = run_task(replace(task, shorten=False))
    return answer.explanation or answer.reason


def _completed(result: Result, found: Explanation | str) -> Explanation:
    if isinstance(found, str):
        return Explanation(f"The steps cannot be shown: {found}.")
    premises = [premise for premise in result.premises if premise.as_premise]
    named = (f"Premise {place + 1} is {premises[place].id}." for place in result.used)
    return replace(found, notes=(*found.notes, *named))
