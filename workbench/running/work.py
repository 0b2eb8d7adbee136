"""What a worker does with a task: the one place where a judgement becomes a result."""

from __future__ import annotations

import gc
import json
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from workbench.authoring.experiment import Trial
from workbench.authoring.formula import Formula, PaperSetting
from workbench.authoring.importing import mount
from workbench.derived.encoding import decode, encode, require_written_for
from workbench.errors import NotPlottable
from workbench.kernel.claim import Claim, Setting
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.judgement import Judgement
from workbench.kernel.memo import forget
from workbench.kernel.models import needs_model
from workbench.kernel.term import Term
from workbench.notation import conclusions
from workbench.notation.claims import declarations_in
from workbench.notation.printing import show
from workbench.report.conclusion import reason_of
from workbench.result import Grounds, Hypothesis, Result
from workbench.running.clock import Clock
from workbench.running.measured import judged
from workbench.running.task import OUT_OF_MEMORY, Task, unread

_SHORTENING_SECONDS = 5.0


def perform(task: Task, announce: Callable[[Result], None]) -> Result:
    """`announce` gets what is known so far, to be reported if this process does not survive."""
    work = _Work(task)
    try:
        if task.action == "referee":
            result = work.referee(announce)
        else:
            result = work.measure() if task.action == "measure" else work.on_formula(announce)
    except NotationError as error:
        result = work.ending("error", str(error), bad_input=True)
    except MemoryError:
        result = work.ending("undecided", OUT_OF_MEMORY)
    except RecursionError:
        result = work.ending("undecided", "the terms grew deeper than the limit")
    except (Exception, SystemExit) as error:  # A crash belongs to this one claim.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{Path(frame.filename).name}:{frame.lineno}"
        result = work.ending("error", f"crashed at {where} with {type(error).__name__}: {error}")
    work.clock.stop()
    return replace(result, seconds=work.clock.spent)


def _as_read(setting: Setting) -> PaperSetting:
    lists = setting.assumes, setting.needs, setting.presumes
    assumes, needs, presumes = (tuple(map(show, listed)) for listed in lists)
    return PaperSetting(assumes, needs, presumes)


def _import_for_good(name: str) -> Any:
    module = import_module(name)
    gc.freeze()  # or each full collection would walk its objects: 80 ms with SymPy's
    return module


class _Work:
    def __init__(self, task: Task) -> None:
        self.task, self.clock = task, Clock(task.seconds)
        self.read = unread(task)
        self.refusal: NotationError | None = None  # of text that only version 1 accepted

    def ending(self, verdict: Any, reason: str, **fields: Any) -> Result:
        return replace(self.read, verdict=verdict, reason=reason, **fields)

    def load(self, module: str) -> Any:
        return sys.modules.get(module) or self.clock.off(_import_for_good, module)

    def referee(self, announce: Callable[[Result], None]) -> Result:
        """Only a certificate that the kernel accepts makes more of a finding than undecided."""
        referee = self.load("workbench.refereeing.referee").referee
        step = self.load("workbench.running.unmarked").in_one_order(self.task.unmarked)
        found = referee(step, self.task.seconds)
        used = tuple(Hypothesis(fact.text, fact.at.file, fact.at.line) for fact in found.used)
        grounds = Grounds(tuple(dict.fromkeys(used)), found.opaque, found.hint, found.repair)
        self.read = replace(self.read, reason=found.reason, grounds=grounds)
        if found.formula is None:
            return self.ending("unread", found.reason)
        formula = replace(found.formula, setting=found.formula.setting or PaperSetting())
        self.task = replace(
            self.task,
            action="replay" if found.certificate else "read",
            step=replace(self.task.step, formula=formula),
            certificate=found.certificate,
        )
        self.read = replace(self.read, step=self.task.step)
        return self.on_formula(announce)

    def on_formula(self, announce: Callable[[Result], None]) -> Result:
        task = self.task
        assert task.step.formula is not None
        claim, names = self.claim(task.step.formula)
        plain = claim.constant if claim.statement.op == "defined" else None
        declared, implied = declarations_in(task.step.formula.given)
        declared += [f"{name} in R" for name in names]
        setting = _as_read(claim.setting) if claim.setting else None
        hypotheses = [*dict.fromkeys(show(h) for h in claim.given if h not in implied)]
        if setting:  # Its entries are hypotheses too, but are shown apart.
            apart = {*setting.assumes, *setting.needs, *setting.presumes}
            hypotheses = [entry for entry in hypotheses if entry not in apart]
        statement, given = show(plain or claim.statement), (*declared, *hypotheses)
        self.read = replace(self.read, statement=statement, given=given, setting=setting)
        if task.action == "read":
            return self.read
        announce(self.read)
        if task.action == "explain":
            return self.explain(claim, task.step.formula)
        if task.action == "plot":
            return self.plot(claim)
        if task.action == "replay":
            try:
                return self.judge(claim, self.saved(claim))
            except Rejected as error:
                return self.rejection(claim, error)
        if task.certificate is not None:
            with suppress(Exception):  # Whatever is wrong with a cached one, a search mends it.
                result = replace(self.judge(claim, task.certificate), cached=True)
                has_digits = result.value is not None
                return replace(result, cross_checked=task.cross_checked if has_digits else None)
        result = self.search(claim)
        if claim.constant is None or result.value is None:
            return result
        announce(replace(result, cross_checked=False))  # The proof stands if mpmath never returns.
        return self.cross_check(claim.constant, result)

    def explain(self, claim: Claim, formula: Formula) -> Result:
        module = self.load("workbench.report.explain")
        seconds = min(_SHORTENING_SECONDS, self.clock.left / 3) * self.task.shorten
        definitions = () if self.refusal else module.definitions_in(formula)
        found = module.explain(claim, json.loads(self.saved(claim)), definitions, seconds=seconds)
        return self.ending("undecided", "", explanation=found)

    def plot(self, claim: Claim) -> Result:
        sample = self.load("workbench.report.curves").sample
        found = self.load("workbench.report.counterexample").counterexample_in
        try:
            curves = sample(found(claim, json.loads(self.saved(claim))))
        except NotPlottable as error:
            return self.ending("undecided", str(error))
        return self.ending("undecided", "", curves=curves)

    @cached_property
    def version_1(self) -> Any:
        """The task's certificate as plain data, if it was saved in that format."""
        is_saved = self.task.action in ("replay", "explain", "plot")
        data = json.loads(self.task.certificate or "null") if is_saved else None
        return data if isinstance(data, dict) and data.get("version") == 1 else None

    def migration(self) -> Any:
        return self.load("workbench.migration.certificate")

    def claim(self, formula: Formula) -> tuple[Claim, list[str]]:
        """The kernel's claim, and the names in it that only version 1 took undeclared."""
        try:
            return formula.read(self.task.premises), []
        except NotationError as refusal:
            if not self.version_1:
                raise
            self.refusal = refusal
        try:
            claim, names = self.as_meant(formula, self.migration().is_refutation(self.version_1))
            premises = tuple(self.as_meant(premise, False)[0] for premise in self.task.premises)
        except NotationError:
            raise self.refusal from None
        return replace(claim, premises=premises), names

    def as_meant(self, formula: Formula, is_refuted: bool) -> tuple[Claim, list[str]]:
        if formula.constant:
            return formula.read(), []
        texts = formula.statement, formula.given, formula.let, formula.functions, formula.depends_on
        claim_from = self.load("workbench.migration.reading").claim_from
        claim, names = claim_from(*texts, is_refuted=is_refuted)
        return replace(claim, is_cited=formula.is_cited), names

    def saved(self, claim: Claim) -> str:
        """The task's certificate, in today's format."""
        if not self.version_1:
            require_written_for(claim, json.loads(self.task.certificate or "null"))
            return self.task.certificate or ""
        return json.dumps(self.migration().from_version_1(claim, self.version_1))

    def rejection(self, claim: Claim, error: Rejected) -> Result:
        if self.refusal:
            raise self.refusal
        reason = f"the kernel rejected the certificate: {error}"
        fault = self.version_1 and self.migration().fault_of_version_1(claim, self.version_1)
        return self.ending("error", f"{reason} ({fault})" if fault else reason)

    def search(self, claim: Claim, *, is_afresh: bool = False) -> Result:
        certify = self.load("workbench.search.certify").certify
        from workbench.search.problem import Problem, Stuck

        if self.task.one_of_many:
            self.load("sympy")
        if any(map(needs_model, (claim.statement, *claim.given))):
            self.load("workbench.search.refutation.objects")
        step, seconds = self.task.step, self.clock.left
        assert step.formula is not None
        let, functions = step.formula.let, tuple(step.formula.functions)
        try:
            found = certify(Problem(claim, step.cases, step.hints, seconds, let, functions))
            if (unrepaired := self.unrepaired(claim, found)) is not None:
                return unrepaired
            return self.judge(claim, json.dumps(found, separators=(",", ":")))
        except Stuck as stuck:
            return self.ending("undecided", str(stuck))
        except Rejected as error:
            if not is_afresh:
                # After other claims, z3 may by luck settle a step that no replay of it can.
                forget(of_checks=False)
                self.load("workbench.kernel.smt").drop_contexts_of_search()
                return self.search(claim, is_afresh=True)
            return self.ending("undecided", f"the kernel rejected what the search found: {error}")

    def unrepaired(self, claim: Claim, found: Any) -> Result | None:
        """A counterexample to a paper's step is only mentioned, if its repair was not proved."""
        if not (claim.setting and claim.setting.repair) or "repair" in found:
            return None
        plain = replace(claim, setting=None)
        judgement = self.check(plain, encode(plain, decode(claim, found)))
        if judgement.verdict != "refuted":
            return None
        failure = reason_of(judgement, conclusions.sides_of(judgement)).removesuffix(".")
        reason = f"{failure}; but a hypothesis may be missing, and the repair was not proved."
        return self.ending("undecided", reason)

    def check(self, claim: Claim, certificate: Any) -> Judgement:
        found: Judgement = self.load("workbench.kernel.check").check(claim, certificate)
        return found

    def cross_check(self, constant: Term, result: Result) -> Result:
        module = self.load("workbench.search.numerics.cross_check")
        try:
            confirmed = module.confirms(constant, result.value, self.clock.left / 2)
        except module.Disagreement as disagreement:
            return self.ending("error", str(disagreement))
        return replace(result, cross_checked=confirmed)

    def judge(self, claim: Claim, certificate: str) -> Result:
        found = self.check(claim, json.loads(certificate))
        formula, sides = self.task.step.formula, conclusions.sides_of(found)
        verdict, reason = found.verdict, reason_of(found, sides)
        is_false, covered = verdict in ("refuted", "suspect"), conclusions.cases_of(found)
        if verdict == "contradictory" and claim.setting:  # as in a proof by contradiction
            return self.ending("undecided", reason)
        if verdict == "contradictory":
            return self.ending("error", reason, bad_input=True)
        if is_false and formula and not (formula.constant or self.refusal):
            if doubt := formula.reading().doubt:
                return self.ending("error", doubt, bad_input=True)
        setting = self.read.setting
        if is_false and setting and claim.setting and claim.setting.repair:
            setting = replace(setting, repair=show(claim.setting.repair))
        if (instance := self.task.step.instance) and not is_false:
            covered = f"{instance}, for {covered}" if covered else instance
            verdict = "partial"
            reason = f"It holds in this instance, and is open in general: {covered}."
        return self.ending(
            verdict,
            reason,
            witness=conclusions.witness_of(found),
            side_values=sides,
            failing=self.failing_link(claim, certificate) if is_false and sides else None,
            undefined=show(found.undefined) if found.undefined else None,
            covered=covered,
            presumes=tuple(
                term
                for term in map(show, found.presumes)
                if not (setting and f"{term} in R" in setting.presumes)
            ),
            setting=setting,
            facts=self.load("workbench.derived.citations").cited(found),
            value=conclusions.digits_of(found),
            constants=tuple(map(show, found.constants)),
            maybe_vacuous=not is_false and not found.has_example,
            used=found.premises,
            certificate=certificate,
        )

    def failing_link(self, claim: Claim, certificate: str) -> Any:
        module = self.load("workbench.report.counterexample")
        return module.failing_link(claim, json.loads(certificate))

    def measure(self) -> Result:
        sys.path += [entry for entry in self.task.import_path if entry not in sys.path]
        if self.task.module:
            mount(self.task.module)
        self.load("numpy.random")
        trial: Trial = self.clock.off(pickle.loads, self.task.trial)
        return judged(self.read, trial.criterion, trial.run(self.task.scale))
