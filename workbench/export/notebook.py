"""Typeset output in a notebook. The notebook's own MathJax sets the formulas."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from html import escape
from itertools import groupby

from jinja2 import Template

from workbench.authoring.lemma import Experiment, Lemma
from workbench.authoring.steps import Erratum, Step
from workbench.export.document import Document, claim_row, unchecked_row
from workbench.export.page import fragment, image
from workbench.export.proof_html import inert, proof_html
from workbench.export.templating import environment, html_script
from workbench.report.graph import Graph
from workbench.report.ledger import Ledger
from workbench.report.proof_text import ProofText
from workbench.result import SETTLED, Audit, Result
from workbench.running.runner import Settings


def html_of(thing: object) -> str:
    if isinstance(thing, Result):
        return _template().render(rows=[claim_row(thing)])
    if isinstance(thing, ProofText):
        proof = thing.explanation
        has_more = proof.steps or proof.checks or thing.result.verdict in SETTLED
        steps = proof_html(proof, _math, unfolded=thing.is_full) if has_more else ""
        return _template().render(rows=[claim_row(thing.result)], proof=steps)
    if isinstance(thing, Audit) and any(section.paper for section, _ in thing.sections):
        # An audit does not say whether it was allowed the cache, but a hit shows that it was.
        return fragment(thing, Settings(cache=any(result.cached for result in thing)))
    if isinstance(thing, Audit):
        return _template().render(document=Document(_gathered(thing)))
    if isinstance(thing, Lemma):
        return _template().render(section=thing.section, rows=[*map(unchecked_row, thing.steps)])
    if isinstance(thing, Ledger):
        return _template().render(ledger=thing)
    if isinstance(thing, Graph):
        return _template().render(graph=thing)
    if isinstance(thing, Erratum):
        return _template().render(rows=[*map(unchecked_row, (thing.printed, thing.corrected))])
    if isinstance(thing, Step | Experiment):
        step = thing if isinstance(thing, Step) else thing.step
        return _template().render(rows=[unchecked_row(step)])
    raise TypeError(f"no display for {type(thing).__name__}")


def _gathered(audit: Audit) -> Audit:
    """Claims that were picked one by one from a lemma share its heading."""
    sections = tuple(
        (section, tuple(result for _, results in run for result in results))
        for section, run in groupby(audit.sections, key=lambda pair: pair[0])
    )
    return replace(audit, sections=sections)


@cache
def _template() -> Template:
    jinja = environment(inert, lambda text: f"<code>{escape(text)}</code>", _math, html_script)
    jinja.filters.update(image=image, plot=lambda _step: "")
    return jinja.get_template("notebook.html")


def _math(pieces: tuple[str, ...]) -> str:
    return "<wbr>".join(rf"\(\displaystyle {escape(piece)} {{}}\)" for piece in pieces)
