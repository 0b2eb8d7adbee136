"""Pictures of results: a claim near its counterexample, and an experiment's fitted rate."""

from __future__ import annotations

import numpy as np

from workbench.authoring.experiment import Measurement
from workbench.errors import NotPlottable
from workbench.export.failure_plot import plot_curves
from workbench.export.picture import Picture, logarithmic
from workbench.result import Result
from workbench.running.pool import run_task
from workbench.running.runner import Settings
from workbench.running.task import on_certificate

__all__ = ["Picture", "plot_of", "plot_of_samples"]


def plot_of(result: Result, timeout: float | None = None) -> Picture:
    if result.measurement:
        return _plot_rate(result.measurement)
    if not result.is_false:
        raise NotPlottable(f"a plot needs a counterexample or a rate, and this is {result.outcome}")
    seconds = Settings(timeout=timeout).seconds(result.step)
    return plot_of_samples(result, run_task(on_certificate("plot", result, seconds)))


def plot_of_samples(result: Result, answer: Result) -> Picture:
    """`answer` is a worker's, to the task "plot"."""
    if answer.curves is None:
        raise NotPlottable(f"there is no plot: {answer.reason}")
    return plot_curves(answer.curves, result)


def _plot_rate(measurement: Measurement) -> Picture:
    x, y = np.array(measurement.x, dtype=float), np.array(measurement.y, dtype=float)
    if len(x) < 2 or len(x) != len(y) or not (np.all(x > 0) and np.all(y > 0)):
        raise NotPlottable("the experiment kept no points for a log-log plot")
    picture = Picture()
    axes = picture.subplots()
    logarithmic(axes, "xy")
    axes.plot(x, y, "o", markersize=4, label="measured")
    slope, intercept = np.polyfit(np.log(x), np.log(y), 1)
    fitted = np.exp(intercept + slope * np.log(x))
    axes.plot(x, fitted, label=f"least-squares slope {slope:.3f}")
    if measurement.interval and np.isclose(slope, measurement.value):
        order, centre = np.argsort(x), np.exp(np.log(x).mean())
        band = [(fitted * (x / centre) ** (end - slope))[order] for end in measurement.interval]
        axes.fill_between(
            x[order], *band, color="C1", alpha=0.25, label="95% interval of the slope"
        )
    axes.set_xlabel(measurement.x_label, parse_math=False)
    axes.set_ylabel(measurement.y_label, parse_math=False)
    axes.legend(fontsize=8)
    picture.description = (
        f"Log-log plot of {measurement.y_label} against {measurement.x_label}, "
        f"with a fitted slope of {slope:.3f}."
    )
    return picture
