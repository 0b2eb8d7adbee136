"""What a measurement comes to, whether it is new or from the cache."""

from __future__ import annotations

import math
from dataclasses import replace

from workbench.authoring.experiment import Criterion, Measurement
from workbench.authoring.steps import Verdict
from workbench.result import Result


def judged(read: Result, criterion: Criterion, measured: Measurement) -> Result:
    if not math.isfinite(measured.value):
        return replace(read, reason=f"measured {measured.value}, which decides nothing")
    margin = criterion.margin(measured.value)
    text = f"measured {measured.value:.6g}"
    if measured.interval:
        text += " (95% interval {:.4g} to {:.4g})".format(*measured.interval)
    passed = margin >= 0
    text += f"; the criterion, {criterion}, is "
    text += f"met with {margin:.3g} to spare" if passed else f"missed by {-margin:.3g}"
    if read.step.role == "control":
        passed = not passed
        text += ", as befits a control" if passed else ", but a control has to miss"
    verdict: Verdict = "evidence" if passed else "undecided"
    return replace(read, verdict=verdict, reason=text, measurement=measured)
