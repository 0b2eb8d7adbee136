import pytest

from tests.latex.refereeing.outcomes import outcome
from workbench.document.step import PaperStep


@pytest.fixture
def links(paper):
    def links(text):
        found = paper(rf"\begin{{proof}} {text} \end{{proof}}").in_order()
        displayed = [step for step in found if isinstance(step, PaperStep) and not step.is_inline]
        return [outcome(step) for step in displayed if step.opener is displayed[-1].opener]

    return links


@pytest.fixture
def last(links):
    return lambda text: links(text)[-1]
