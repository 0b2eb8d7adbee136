"""Sound steps that one small edit would "mend" too."""

import pytest

from tests.latex.refereeing.outcomes import outcome
from workbench.document.step import PaperStep

FILLER = "\n\nThat ends this example.\n\nHere comes another one.\n\n"
SOUND = {
    "a negated list": r"That is, \[ -\langle a_1, a_2 \rangle = \langle -a_1, -a_2 \rangle. \]",
    "numbered rows": r"""\begin{alignat*}{3} &(1) && \vec a \cdot \vec a = |\vec a|^2 \\
        &(2) && \vec a \cdot \vec b = \vec b \cdot \vec a \end{alignat*}""",
    "the next equation to solve": r"""\begin{example} So \[ x = 1/2. \] For the sum, we have
        \[ P_x = 2 - 5x = 0. \] \end{example}""",
    "an odd weight": r"Let $f: \mathbb{R} \to \mathbb{C}$. Reflecting, \[ f(z) = (-1)^k f(z). \]",
    "a factor 1": r"""Let $x(t) = t$ and $y(t) = t^2$. \section{Next}
        \[ u = \frac{(1)(x-y) - (x+y)(1)}{(x-y)^2} = \frac{-2y}{(x-y)^2}. \]""",
    "a value that the chain reaches": r"Let $a = c/|b|$. Notice that \[ |1/a| = |a| = 1. \]",
    "a square that has to vanish": r"""\begin{proof} Let $M_0 = 0$. Thus
        \[ \mathbb{E} M_t^2 \le \mathbb{E} M_0^2 = 0. \] \end{proof}""",
    "variations": r"Let $v = u^2$. Then \[ w = \delta v = 2 u \delta u. \]",
    "equations that are obtained": r"""Matching at 0, we get the equations
        \[ \begin{cases} I + R = T \\
        k I - k R = k T. \end{cases} \]""",
    "a contraction": r"""\begin{proof} If $g(a) = a$ and $g(b) = b$, then
        \[ \|a - b\| = \|g(a) - g(b)\| \le \frac12 \|a - b\|. \] \end{proof}""",
    "points that are left out": r"""\[ u = \sum_{j=1}^n \frac{\partial f}{\partial x_j}(c(t)) v_j
        = \sum_{j=1}^n \frac{\partial f}{\partial x_j} v_j. \]""",
    "an inconsistent system": r"This becomes \begin{align*} 3x + 2y &= 3 \\ 0 &= 12 \end{align*}",
    "alternatives": r"""\begin{proof} Either \begin{align*} |u - v| &= u - v \intertext{or}
        |u - v| &= v - u. \end{align*} \end{proof}""",
    "a sign from an earlier example": r"Then \[ x > 0. \]" + FILLER + r"""
        On the other half of the line, \[ u = -\frac{1}{|x|} = \frac{1}{x}. \]""",
    "a list of entries": r"\[ c\vec v = c\langle v_1, v_2\rangle = \langle cv_1, cv_2\rangle. \]",
    "a dot product of lists": r"""Let $\vec z \perp \vec v$.
        \[ \vec z \cdot \vec v = \langle -1, 3 \rangle \cdot \langle 3, 1 \rangle = 0. \]""",
    "a function that is set again": r"""Let $f(x,y) = x^2 y$. Next, let $z = f(x,y) = xy - x^2$.
        Thus \[ f_x(2,1) = -3. \]""",
    "marginals": r"Let $f(x,y) = 4xy$ be the joint density. Then \[ f_x f_y = 4xy. \]",
    "a prime in another variable": r"""Let $y = \sin(2t)$ and $x = 2t$. Differentiating with
        respect to $x$, \[ y' + y = \cos(2t) + \sin(2t). \]""",
    "a percentage as text": r"\[ 0.5 + 0.283 = 0.783 = 78.3\text{\%}. \]",
    "the first error": r"Let $e^n = u^n - U^n$. Since $U^0 = u^0$, we have \[ e^0 = 0. \]",
    "two parts": r"Let $v^0$ and $v^1$ be the components of $v$. Then \[ v^0 + v^1 = v. \]",
    "the square of a mean": r"""\[ \mathbb{E}[(X-Y)^2] - \mathbb{E}(X-Y)^2
        = \mathbb{E}[(X-Y)^2] - (\mathbb{E}[X] - \mathbb{E}[Y])^2. \]""",
    "total variation": r"\[ \operatorname{Var}(2f) = 2 \operatorname{Var} f. \]",
    "an i that counted before": r"""\[ \sum_{i=1}^n a_i \le n. \] Also,
        \[ \int_{-\infty}^\infty e^{-x^2/2} e^{-ikx}\,dx
        = \int_{-\infty}^\infty e^{-(x + ik)^2/2} e^{-k^2/2}\,dx. \]""",
    "a coefficient that vanishes": r"""Let $f$ be as above. Then
        \[ \frac{1}{2\pi} \int_{-\pi}^\pi e^{-inx} f(x)\,dx = 0. \]""",
    "disjoint balls": r"""Let $\mu$ be a measure. The balls are disjoint, so
        \[ 2 \sum_{i=1}^n \mu(B_i) \le 2 \mu(\bigcup_{i=1}^n B_i). \]""",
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
