"""The plots of a page, as SVG. matplotlib is loaded only if the cache lacks one of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from importlib.metadata import version
from typing import NamedTuple

from workbench.errors import NotPlottable
from workbench.result import Result
from workbench.running.cache import Cache, key_of_display, key_of_picture
from workbench.running.runner import Settings
from workbench.running.task import Submit, on_certificate


class Drawing(NamedTuple):
    svg: str
    description: str


def drawings_of(
    results: Iterable[Result], submit: Submit, settings: Settings, cache: Cache | None
) -> Iterator[tuple[Result, Drawing]]:
    """The results that can be plotted, each within its own time-out, with their plots."""
    wanted = [r for r in results if (r.is_false and r.witness) or _has_points(r)]
    library = version("matplotlib") if wanted else ""
    missing: list[tuple[Result, str, Future[Result] | None]] = []
    for result in wanted:
        if result.measurement:
            task, key = None, key_of_picture(result.measurement, library)
        else:
            task = on_certificate("plot", result, settings.seconds(result.step))
            key = key_of_display(task, library, str(result.step.is_unmarked))
        if known := cache and cache.recall_data(key, lambda data: Drawing(*map(str, data))):
            yield result, known
        else:
            missing.append((result, key, submit(task) if task else None))
    # The rates are drawn while the workers sample.
    for result, key, sampling in sorted(missing, key=lambda entry: entry[2] is not None):
        with suppress(NotPlottable):
            drawing = _drawn(result, sampling)
            if cache:
                cache.put_data(key, drawing)
            yield result, drawing


def _has_points(result: Result) -> bool:
    return bool(result.measurement and result.measurement.x)


def _drawn(result: Result, sampling: Future[Result] | None) -> Drawing:
    from workbench.export.plots import plot_of, plot_of_samples

    picture = plot_of_samples(result, sampling.result()) if sampling else plot_of(result)
    return Drawing(picture.svg(), picture.description)
