"""The HTML export: one page that needs no network, and works without its script."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from html import escape

from jinja2 import Environment
from markupsafe import Markup

from workbench.authoring.steps import Step
from workbench.export.document import Document, Part, Row
from workbench.export.drawings import drawings_of
from workbench.export.fonts import font_for
from workbench.export.mathml import mathml
from workbench.export.paper.accounts import Account
from workbench.export.paper.body import Body
from workbench.export.paper.formulas import Formulas
from workbench.export.paper.model import Mark
from workbench.export.proof_html import proof_html
from workbench.export.templating import environment, html_script
from workbench.report.flagged import gravity
from workbench.report.plain_text import plain
from workbench.result import Audit, Result, in_words
from workbench.running.explaining import explanations_of
from workbench.running.pool import cores, local_workers
from workbench.running.runner import Settings, open_cache
from workbench.tex.tokens import Tokens

FILES = ("report.html",)
# In the order of the filter.
_BADGES = (
    "refuted", "suspect", "erratum", "inherited", "error", "undecided", "unread", "partial",
    "conditional", "follows", "proved", "evidence", "cited", "skipped", "definition", "note",
    "model",
)  # fmt: skip
_MOST_SHORTENED = 200  # proofs; with more, none is searched for a shorter one
_LONG = 300_000  # characters of text, past which only what is in view is laid out


def files(document: Document) -> dict[str, str]:
    return {"report.html": _rendered("report.html", _Page(document, "p"))}


def fragment(audit: Audit, settings: Settings | None = None) -> str:
    """The findings and the marked-up text, to embed in another page. It needs no script."""
    digest = sha256(ascii([(r.id, r.step.latex, r.verdict, r.reason) for r in audit]).encode())
    page = _Page(Document(audit, settings=settings), f"wb{digest.hexdigest()[:8]}-")
    return _rendered("fragment.html", page)


def image(svg: str) -> str:
    """A data URL. Unlike an inline SVG, an image runs no script and keeps its ids to itself."""
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


class _Paper:
    """A paper on the page."""

    def __init__(self, part: Part, prefix: str) -> None:
        assert part.paper is not None
        self.part, self.paper = part, part.paper
        self.formulas = Formulas(self.paper, prefix)
        self.anchor = self.formulas.anchor
        body = Body(self.formulas)
        rest = [mark for mark in self.paper.marks if mark not in self.formulas.shown]
        self.title, self.text = Markup(body.title), Markup(body.html)
        self.elsewhere = [(mark, Markup(self.formulas.button(mark))) for mark in rest]
        self.headings = [(h, Markup(h.html)) for h in body.headings if h.level < 2]
        self.is_long = len(body.html) > _LONG

    def account(self, mark: Mark) -> Account:
        return Account(self.paper, mark)

    def typeset(self, tokens: Tokens, positions: set[int] | None = None, style: str = "") -> Markup:
        return Markup(self.formulas.typeset(tokens, dict.fromkeys(positions or (), style)))


@dataclass(frozen=True)
class _Finding:
    result: Result
    part: Part
    row: Row | None = None
    paper: _Paper | None = None
    neighbour: Result | None = None


class _Page:
    def __init__(self, document: Document, prefix: str) -> None:
        self.document, self.prefix = document, prefix
        self.papers = {
            id(part): _Paper(part, f"{prefix}{number}-")
            for number, part in enumerate(document.parts)
            if part.paper
        }
        self._anchors: dict[Step, str] = {}

    def paper_of(self, part: Part) -> _Paper | None:
        return self.papers.get(id(part))

    @property
    def only_paper(self) -> _Paper | None:
        return self.paper_of(self.document.parts[0]) if len(self.document.parts) == 1 else None

    def anchor(self, step: Step) -> str:
        return self._anchors.setdefault(step, f"{self.prefix}c{len(self._anchors)}")

    @cached_property
    def findings(self) -> list[_Finding]:
        """The worst first, and otherwise as they stand."""
        return sorted(self._findings(), key=lambda finding: gravity(finding.result))

    def _findings(self) -> Iterator[_Finding]:
        for part in self.document.parts:
            if paper := self.paper_of(part):
                for each in paper.paper.findings:
                    yield _Finding(each.result, part, paper=paper, neighbour=each.neighbour)
                continue
            for row in part.rows:
                if row.result is not None and (
                    row.verdict == "erratum" or not row.result.as_expected
                ):
                    yield _Finding(row.result, part, row)

    @cached_property
    def badges(self) -> list[tuple[str, int]]:
        """How often each is shown."""
        counts = Counter[str]()
        for part in self.document.parts:
            rows = () if part.paper else part.rows
            counts.update(badge for row in rows for badge in row.badges)
            counts.update(result.outcome for result in part.results if part.paper)
            counts.update(note=len(part.section.notes), model=len(part.section.models))
        return [(badge, counts[badge]) for badge in _BADGES if counts[badge]]

    @staticmethod
    def plural(badge: str) -> str:
        return in_words(Counter({badge: 2})).removeprefix("2 ") or f"{badge}s"

    @property
    def left_open(self) -> str:
        counts = Counter({word: n for word, n in self.badges if word in ("undecided", "unread")})
        return in_words(counts)


def _rendered(template: str, page: _Page) -> str:
    jinja = environment(escape, lambda text: f"<code>{escape(text)}</code>", _math, html_script)
    jinja.filters.update(image=image, anchor=page.anchor)
    plots, proofs = _plots_and_proofs(page.document)
    jinja.filters.update(plot=plots.get, proof=proofs.get)
    script = _source(jinja, "page.js")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    known = {"document": page.document, "page": page, "script": Markup(script), "digest": digest}
    content = jinja.get_template("content.html").render(
        is_embedded=template != "report.html", **known
    )
    return jinja.get_template(template).render(
        content=Markup(content), font=font_for(content + _source(jinja, "marks.css")), **known
    )


def _source(jinja: Environment, name: str) -> str:
    assert jinja.loader is not None
    return jinja.loader.get_source(jinja, name)[0]


def _plots_and_proofs(document: Document) -> tuple[dict[Step, Markup], dict[Step, Markup]]:
    """The workers write out the proofs while this process draws."""
    results, settings = document.results, document.settings
    proved = [r for r in results if document.has_proofs and r.certificate and not r.is_false]
    tag, shorten = Markup('<img src="{}" alt="{}" class="wb-plot">'), len(proved) <= _MOST_SHORTENED
    with open_cache(settings) as cache, local_workers(settings.jobs or cores()) as submit:
        proofs = explanations_of(proved, submit, settings, cache, shorten=shorten)
        plots = {
            result.step: tag.format(image(svg), plain(description))
            for result, (svg, description) in drawings_of(results, submit, settings, cache)
        }
        return plots, {result.step: proof_html(found, _math) for result, found in proofs}


def _math(pieces: tuple[str, ...]) -> str:
    """Browsers do not break a line inside MathML, so each piece is a formula of its own."""
    return "<wbr>".join(map(mathml, pieces))
