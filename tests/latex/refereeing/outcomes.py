"""The kernel's verdict on what the referee finds."""

import json
from typing import NamedTuple

from workbench.kernel.check import check
from workbench.refereeing.finding import Finding
from workbench.refereeing.referee import referee

SETTLED = {"proved", "follows", "conditional"}


class Outcome(NamedTuple):
    verdict: str
    finding: Finding

    @property
    def needs(self):
        return set(self.finding.formula.setting.needs)

    @property
    def used(self):
        return {"".join(fact.text.split()) for fact in self.finding.used}


def outcome(step):
    finding = referee(step, 60)
    if not finding.certificate:
        return Outcome("undecided" if finding.formula else "unread", finding)
    judgement = check(finding.formula.read(), json.loads(finding.certificate))
    assert (
        judgement.has_example or judgement.verdict == "suspect" or step.context.seeks_contradiction
    )
    return Outcome(judgement.verdict, finding)
