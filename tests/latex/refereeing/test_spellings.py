"""Ways in which authors write a step. Each has a right and a wrong form, in [[ || ]]."""

import re

import pytest

from tests.latex.refereeing.outcomes import SETTLED

STEPS = {
    "fonts within fonts": r"""Let $f$ be convex. \[ f(\boldsymbol{\mathit{y}}) \ge f(\mathbf{x})
        [[+||-]] \boldsymbol{\nabla} f(\mathbf{x})^\top (\mathbf{y - x}). \]""",
    "a raised transpose": r"""\[ (\mathbf{u} + \mathbf{v})^{\raisebox{1pt}{$\intercal$}} \mathbf{u}
        = \|\mathbf{u}\|^2 [[+||-]] \mathbf{v}^\top \mathbf{u}. \]""",
    "a word in two fonts": r"\[ \mathbb{V}\mathrm{ar}(2X) = [[4||2]] \operatorname{Var} X. \]",
    "the vector of ones": r"""\[ \mathbf{1}^\top (\mathbf{x} + \mathbf{y})
        = \mathbf{1}^\top \mathbf{x} [[+||-]] \mathbf{1}^\top \mathbf{y}. \]""",
    "a plain I": r"Let $c > 0$. \[ I[|X| \ge c] \le \frac{|X|}{[[||2]]c}. \]",
    "a vee between events": r"""\[ \Pr[(X \ge t) \vee (Y \ge t)]
        \le \Pr[X \ge t] [[+||-]] \Pr[Y \ge t]. \]""",
    "the mean of a square": r"""\[ \mathbb{E}(X - c)^2
        = \mathbb{E}X^2 - [[2||]] c \mathbb{E}X + c^2. \]""",
    "links that are left out": r"\[ (a-b)(a+b) = \cdots = a^2 [[-||+]] b^2. \]",
    "a convex capital": r"As $Q$ is convex, \[ 2 Q(\tfrac{a+b}{2}) [[\le||\ge]] Q(a) + Q(b). \]",
    "a transform": r"""Suppose $X, Y$ are [[independent||bounded]]. \[ \mathbb{E}[e^{\theta (X+Y)}]
        = \mathbb{E}[e^{\theta X}] \mathbb{E}[e^{\theta Y}]. \]""",
    "one law": r"""Let $X_1, \dots, X_n$ be [[iid||independent]] random variables.
        \[ \operatorname{Var}(\sum_{i=1}^n X_i) = n \operatorname{Var}(X_1). \]""",
    "an endless list": r"Let $a_1, a_2, \dots$ be positive. \[ a_{[[5||0]]} + a_3 > a_3. \]",
    "an oblong matrix": r"""Let $\lambda > 0$. \[ (X^T X + \lambda I)^{-1} X^T X \beta - \beta
        = [[-||]] \lambda (X^T X + \lambda I)^{-1} \beta. \]""",
    "a root of a matrix": r"""Let $D$ and $N$ be matrices.
        \[ D^{-1/2} D^{1/2} N D^{1/2} D^{1/2} = [[N D||D N]]. \]""",
    "a prime": r"Let $y = x^3 + x$. Then \[ y' = [[3||2]] x^2 + 1. \]",
    "partial derivatives": r"""Let $f(x,y) = x^3 y^2$. Then \[ f_{xy}(1, 2) = [[12||24]]. \]""",
    "the power 0": r"\[ e^0 (\cos 0 + 1) = [[2||1]]. \]",
    "the power 1": r"\[ \frac{d}{dx} (x^1) = [[1||0]]. \]",
    "weighted norms of matrices": r"""Let $G(t)$ and $H$ be matrices and $\eta > 0$.
        \[ \|I - \eta (G(t) + H)\| \le \|I - \eta G(0)\| + \eta \|G(t) - G(0)\|
        [[+||-]] \eta \|H\|. \]""",
    "a bound at a quotient": r"Let $a > 0$. \[ \log(x/W) \le \frac{1}{[[||2]]ae} (x/W)^a. \]",
    "a value that is plugged in": r"""The minimum is attained at $\theta = t/2$. Plugging this in,
        \[ \theta^2 - \theta t = -t^2/[[4||2]]. \]""",
    "a reason that follows": r"""Let $c > 0$. Then \[ c (\lambda - \gamma) \ge 2 c \gamma. \]
        The last inequality is by Lemma 2 and $\lambda \ge [[3||2]] \gamma$.""",
    "a bar under a limit": r"""\[ \lim_{b \to \infty} -\frac{1}{x^2} - \frac1x \Big|_1^b
        = [[2||1]]. \]""",
}


@pytest.mark.parametrize("text", STEPS.values(), ids=STEPS)
def test_only_the_right_form_is_settled(last, text):
    right, wrong = (re.sub(r"\[\[(.*?)\|\|(.*?)\]\]", form, text) for form in (r"\1", r"\2"))
    assert last(right).verdict in SETTLED
    assert last(wrong).verdict not in SETTLED
