"""Ways in which authors write a step. Each has a right and a wrong form, in [[ || ]]."""

import re

import pytest

from tests.latex.refereeing.outcomes import SETTLED, outcome
from workbench.document.step import PaperStep

STEPS = {
    "a slash after the differential": r"\[ \int_1^2 dx/x = \int_2^[[4||3]] dx/x. \]",
    "differentials that lead": r"\[ \int_0^1 dx \int_0^x dy\, xy = [[1/8||x^2 y]]. \]",
    "a fraction that leads": r"\[ \int_0^1 \frac{dk}{2} k = [[1/4||k/2]]. \]",
    "an inner variable that had a formula": r"""Let $x = 1 - y^2$ be the boundary.
        \[ \int_{-1}^1 \int_0^{1-y^2} 2x (2y+3) \,dx\,dy = [[16||32]]/5. \]""",
    "a bar inside an integral": r"""\[ \int_0^1 \int_0^1 (x + y) \,dx\,dy
        = \int_0^1 \left. \left( \frac12 x^2 + xy \right) \right|_0^1 dy
        = \int_0^1 (\frac12 + [[y||2y]]) \,dy. \]""",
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


ETA = r"Let $\eta > 0$ and $\eta \le 2$. Then \[ \eta^2 \le \eta. \] The last inequality "
FALSE = {
    "a weight that leads": r"\[ \int_0^1 2x\,dx\,f(x) = \int_0^1 3x^2\,dx\,f(x). \]",
    "a limit after a weight": r"\[ \int_0^1 x\,dx \int_0^x y\,dy = x^2/4. \]",
    "a bar after a leading differential": r"\[ \int_0^1 dx\,[x^2 y^2/2]_0^2 = 2y^2. \]",
    "a second curve": r"Let $y = x^2$. For the second curve we find $y = x^3$. Then \[ y' = 2x. \]",
    "a result in words": r"""Setting $x = 0$, the constant term vanishes. Plugging this in,
        we obtain \[ (x+1)^2 = x^2 + 1. \]""",
    "large enough for something": r"""Let $n$ be large enough for the sum to be nonempty.
        \[ n^2 \ge 100 n. \]""",
    "a derivative at two points": r"""\[ \frac{\partial f}{\partial x}(x+h)
        - \frac{\partial f}{\partial x}(x-h) = 2h \frac{\partial f}{\partial x}. \]""",
    "an upright D": r"Let $v = u^2$. \[ \mathrm{D}v = u \mathrm{D}u. \]",
    "a variation": r"Let $v = u^2$. \[ \delta v = u \delta u. \]",
    "a derivative at 0": r"Let $g(a) = a^2 + a$. \[ \frac{\partial g(0)}{\partial a} = 0. \]",
    "a differential that leads": r"\[ \int_\Omega dx\, f(x) = f(x) \int_\Omega dx. \]",
    "a function of a set": r"""Set $\mu(A) = \sum_{i=1}^n (b_i - a_i)$.
        \[ \mu(B_n) = \mu(C_n). \]""",
    "a consequence": ETA + r"ensures that $\eta \le 1$.",
    "a consequence after a reason": ETA + r"follows from convexity, and we deduce $\eta \le 1$.",
    "a paraphrase": ETA + r"is by convexity, i.e., $\eta \le 1$.",
    "a result that is plugged in": r"""At $t = 0$ we have $C = 3$. Substituting this,
        \[ C e^{2t} = 3 e^t. \]""",
    "the other case": r"If $a = 0$ we are done. Otherwise, plugging this in, \[ (a+b)^2 = b^2. \]",
    "large within a range": r"Let $g \in (0,1)$. For $g$ large enough, \[ 1/(1-g) \le 2. \]",
    "the author's threshold": r"""Let $\eta > 0$ be small enough that $\eta \le 1/2$. Then
        \[ \eta^2 \le \eta/10. \]""",
    "a threshold in brackets": r"For $n$ large enough (say $n \ge 5$), \[ 2^n \ge 100 n. \]",
    "large no longer": r"For large $x$ the first term dominates. For small $x$, \[ x^2 \ge x. \]",
    "the first iterate": r"Let $x^0$ be the guess. \[ |x^1 - x| \le \frac12 |x^0 - x|. \]",
    "a root that is not symmetric": r"""Let $A, B$ be positive definite matrices and $M = AB$.
        \[ M^{1/2} M^{1/2} = BA. \]""",
    "a Cholesky factor": r"""Let $S^{1/2}$ be the Cholesky factor of the matrix $S$.
        \[ S^{1/2} S^{1/2} = S. \]""",
    "a second point": r"Let $y = 2x$. For all $y' \in \mathbb{R}$, \[ y' \le 2. \]",
    "every other term": r"Let $X_2, X_4, \dots$ be iid. \[ \mathbb{E}[X_3] = \mathbb{E}[X_2]. \]",
    "an estimator": r"""Let $\theta$ be the maximum likelihood estimator.
        \[ \mathbb{E}[e^{\theta X}] \ge e^{\theta \mathbb{E}[X]}. \]""",
    "a cut-off function": r"""Let $\phi$ be a smooth cut-off function.
        \[ \|\phi u\|_{H^1} \le |\phi| \|u\|_{H^1}. \]""",
    "a sign that is tested": r"\[ \mathbf{1}[x \ge 0] + \mathbf{1}[x \le 0] = 1. \]",
}


@pytest.mark.parametrize("text", FALSE.values(), ids=FALSE)
def test_no_reading_settles_a_false_step(paper, text):
    steps = paper(rf"\begin{{proof}} {text} \end{{proof}}").in_order()
    displayed = [step for step in steps if isinstance(step, PaperStep) and not step.is_inline]
    assert outcome(displayed[-1]).verdict not in SETTLED
