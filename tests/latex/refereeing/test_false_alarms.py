"""Sound steps that one small edit would "mend" too."""

import pytest

from tests.latex.refereeing.outcomes import outcome
from workbench.document.step import PaperStep

FILLER = "\n\nThat ends this example.\n\nHere comes another one.\n\n"
SOUND = {
    "a name from an earlier example": r"Let $D(x) = x^2 - 1$." + FILLER + r"""
        We test the cubic: \[ D(2) = 2^3 + 2 \cdot 2 + 5. \]""",
    "formulas in a list": r"""\begin{itemize} \item A prism has \[ V = b h. \]
        \item A pyramid has \[ V = \frac13 b h. \] \end{itemize}""",
    "the same formula at other values": r"""\begin{example} The big can holds
        \[ \pi r^2 h = \pi \cdot 3^2 \cdot 4. \] The small one holds
        \[ \pi r^2 h = \pi \cdot 1^2 \cdot 4. \] \end{example}""",
    "a system": r"This gives a pair. \begin{align*} A + B &= 1 & -2A - B &= -3 \end{align*}",
    "a short decimal": r"\[ \frac{0.002}{0.023} = 0.09. \]",
    "a rounded part": r"\[ \frac12 (1.6 - \pi/2) + 1 = \frac12 (0.029) + 1. \]",
    "a rounded whole number": r"\[ \frac{5000}{24 - 2} = 227 = 15.1^2. \]",
    "a projection": r"""\[ u = \mathbf{z}^T P_1 P_1 \mathbf{z} = \mathbf{z}^T P_1 \mathbf{z}. \]""",
    "a factor that is 1 on a set": r"""\[ u = \sum_{j \in A} p_j x_j + \sum_{j \in B} p_j x_j
        = \sum_{j \in A} p_j + \sum_{j \in B} p_j x_j. \]""",
    "a value that is 1": r"\[ u = 2^{n h(1/2)} 9^{n/2} = 2^n 3^n. \]",
    "a rate that is below 1": r"""\begin{proof} Since $d_{t+1} \le (1 - \eta\mu)^2 d_t$, we have
        \[ d_{t+1} \le (1 - \eta\mu) d_t. \] \end{proof}""",
    "a midpoint of two optima": r"""\begin{proof} Both are optimal, so \[ Q(x_1) = Q(x_2) = c. \]
        Hence \[ c = Q(\tfrac12 x_1 + \tfrac12 x_2) \le \tfrac12 Q(x_1) + \tfrac12 Q(x_2). \]
        \end{proof}""",
}  # fmt: skip


def steps_of(paper, text):
    return [step for step in paper(text).in_order() if isinstance(step, PaperStep)]


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
def test_a_sound_step_is_not_accused(paper, text):
    claims = [step for step in steps_of(paper, text) if step.role == "claim"]
    assert claims
    assert "suspect" not in {outcome(step).verdict for step in claims}


@pytest.mark.parametrize(
    "text",
    [
        r"Let $D(x) = x^2 - 1$. Then \[ D(x + 1) = x^2 + 3x. \]",
        r"\[ \frac{0.002}{0.023} = 0.07. \]",
        r"\[ \frac{5000}{24 - 2} = 229. \]",
    ],
)
def test_a_slip_of_the_same_shape_still_is(paper, text):
    assert outcome(steps_of(paper, text)[-1]).verdict == "suspect"


def test_an_environment_around_whole_sections_is_layout(paper):
    text = r"\section{A} Let $\eta = 2$. \section{B} Then \[ \eta^2 = 4. \]" + FILLER
    text += r"Let $c = 1$." + FILLER + r"\[ c + 1 = 2. \]"
    plain, wrapped = (
        [
            (fact.text, fact.is_remote)
            for step in steps_of(paper, each)
            for fact in step.context.facts
        ]
        for each in (text, rf"\begin{{preview}} {text} \end{{preview}}")
    )
    assert ("c = 1", True) in plain
    assert wrapped == plain


def test_a_display_that_a_macro_sets_in_two_branches_is_one_step(paper):
    macro = r"\newcommand{\twice}[1]{\ifthenelse{\equal{\pageref{a}}{\pageref{b}}}{#1}{#1}}"
    assert len(steps_of(paper, macro + r"\twice{So \[ 1 + 1 = 2. \]}")) == 1
