"""The everyday steps of a convergence proof, each beside a slip or a missing hypothesis."""

import pytest

from tests.latex.refereeing.outcomes import SETTLED

UPDATE = r"Let $x_{t+1} = x_t - \eta g_t$."
SMOOTH = r"Let $f$ be $L$-smooth"
MIDPOINT = r". Then \[ 2f(0) \le f(-1) + f(1). \]"
# A text, what makes it true, and a slip.
SLIPS = [
    (
        UPDATE + r" Then \[ \|x_{t+1}-u\|^2"
        r" = \|x_t-u\|^2 - @\eta\langle g_t,x_t-u\rangle + \eta^2\|g_t\|^2. \]",
        "2",
        "",
    ),
    (
        r"Let $x^{k+1} = x^k - \gamma g^k$. Then \[ \|x^{k+1}-u\|^2"
        r" = \|x^k-u\|^2 @ 2\gamma\langle g^k,x^k-u\rangle + \gamma^2\|g^k\|^2. \]",
        "-",
        "+",
    ),
    (
        SMOOTH + r" and $x_{t+1} = x_t - \frac1L\nabla f(x_t)$."
        r" Then \[ f(x_{t+1}) \le f(x_t) - \frac{1}{@L}\|\nabla f(x_t)\|^2. \]",
        "2",
        "",
    ),
    (r"Let $Y = aX + b$. Then \[ \operatorname{Var}(Y) = a@\operatorname{Var}(X). \]", "^2", ""),
    (
        r"We have \[ \mathbb{E}[(X-c)^2] = \mathbb{E}[X^2] @ 2c\,\mathbb{E}[X] + c^2. \]",
        "-",
        "+",
    ),
]
# A text, what makes it true, and what leaves it false or without ground.
GROUNDS = [
    (
        r"Write $\|\cdot\| = \|\cdot\|_@$. Then \[ \langle u, v\rangle \le \|u\| \|v\|. \]",
        "2",
        r"\infty",
    ),
    (r"We have \[ \log\frac{1}{p \cdot 2^{x}} = -\log p @ x \log 2. \]", "-", "+"),
    (
        r"Let $f$ be convex for $@$. Then \[ 2f\Big(\frac{a+b}{2}\Big) \le f(a) + f(b). \]",
        r"x \in \mathbb{R}",
        "x < 0",
    ),
    (r"Let $f(w) = @\|Xw-y\|^2$. Then \[ \nabla f(w) = X^\top(Xw-y). \]", r"\frac12", ""),
    (r"Let $f(w) = @\|w-v\|^2$. Then \[ \nabla f(w) = w - v. \]", r"\frac12", ""),
    (r"We have \[ \log\frac{W_{T+1}}{W_1} = \sum_{t=@}^T \log\frac{W_{t+1}}{W_t}. \]", "1", "0"),
    (
        SMOOTH + r" and let $x^*$ be a @ of $f$. Then \[ f(x) - f(x^*) \le \frac L2\|x-x^*\|^2. \]",
        "minimizer",
        "zero",
    ),
    (
        SMOOTH + r" with @ value $f^*$. Then \[ \|\nabla f(x)\|^2 \le 2L(f(x) - f^*). \]",
        "minimum",
        "initial",
    ),
    (
        r"Let $f$ be @ and let $g \in \partial f(x)$."
        r" Then \[ f(y) \ge f(x) + \langle g, y-x\rangle. \]",
        "convex",
        "locally Lipschitz",
    ),
    (
        r"Let $0 < \mu \le L$. We have \[ \|x_{t+1}-u\|^2 \le (1-\mu/L)\|x_t-u\|^2. \]"
        r" By induction, \[ \|x_T-u\|^2 \le (1-\mu/L)^{@}\|x_0-u\|^2. \]",
        "T",
        "2T",
    ),
    (
        r"Assume $\|g_t\| \le G$ for all $t$ and $\|u - v\| @ D$."
        r" Then \[ \|u-v\| + \sum_{t=1}^T \|g_t\| \le D + GT. \]",
        r"\le",
        r"\ge",
    ),
    (
        r"Let $w_{t+1} = w_t + x_t$, where $\langle w_t, x_t\rangle @ 0$ and $\|x_t\| \le R$."
        r" Then \[ \|w_{t+1}\|^2 \le \|w_t\|^2 + R^2. \]",
        r"\le",
        r"\ge",
    ),
    (r"Let $\Delta = a - b @ 0$. Then \[ \Delta + a > b. \]", ">", "<"),
    (r"We have \[ \mathbb{P}(A) \le \mathbb{P}(A \cap E) + \mathbb{P}(E@). \]", "^c", ""),
    (r"Let $f$ be @convex" + MIDPOINT, "", r"$\rho$-weakly "),
    (r"Let $f$ be @convex" + MIDPOINT, "strictly ", r"$\epsilon$-almost "),
    (r"Let $f$ be convex@" + MIDPOINT, "", " for $r > 1$"),
    (r"Let $f$ be increasing@. Then \[ f(0) + f(1) \le 2f(2). \]", "", " for large $x$"),
    (
        r"Let $@$ be convex and $g \in \partial f(x)$."
        r" Then \[ f(y) \ge f(x) + \langle g, y-x\rangle. \]",
        "f",
        "f + h",
    ),
    (
        r"Let $f_t$ be convex and $g \in \partial @(x)$."
        r" Then \[ @(y) \ge @(x) + \langle g, y-x\rangle. \]",
        "f_t",
        "f",
    ),
    (
        r"We minimize $f$ subject to $Ax = b$. " + SMOOTH + " with @ value $f^*$."
        r" Then \[ \|\nabla f(x)\|^2 \le 2L(f(x) - f^*). \]",
        "minimum",
        "optimal",
    ),
    (r"Let $a_{n+1} = a_n + b_n$, where $n \ge @$. Then \[ a_2 - a_1 = b_1. \]", "1", "5"),
    (
        r"Assume $a_{n,k} \le 1$ for all $n$ and $@$. Then \[ a_{1,k} + a_{0,k} \le 2. \]",
        r"|u| \le D",
        r"2k \le n",
    ),
    (
        r"Let $\|x\| = @$. Let $A$ be a matrix. Then \[ \|Ax\|^2 = x^\top A^\top A x. \]",
        r"\sqrt{x^\top x}",
        r"\max_i |x_i|",
    ),
    (
        r"In the @ geometry, with $A$ a matrix, \[ \|Ax\|^2 = x^\top A^\top A x. \]",
        "Euclidean",
        r"$\ell_1$",
    ),
    (
        r"Let $@. Then \[ \sum_{i=1}^K (a - b_i) > 0. \]",
        r"a - b_i > 0$ for all $i$",
        r"D_i = a - b_i > 0$ be the gap of a suboptimal arm $i$",
    ),
]


@pytest.mark.parametrize(("text", "right", "wrong"), SLIPS)
def test_a_step_is_settled_and_its_slip_is_suspect(last, text, right, wrong):
    assert last(text.replace("@", right)).verdict in SETTLED
    assert last(text.replace("@", wrong)).verdict == "suspect"


@pytest.mark.parametrize(("text", "right", "wrong"), GROUNDS)
def test_a_step_is_settled_only_on_its_grounds(last, text, right, wrong):
    assert last(text.replace("@", right)).verdict in SETTLED
    assert last(text.replace("@", wrong)).verdict not in SETTLED


def test_a_counterexample_meets_a_hypothesis_on_all_points_in_full(last):
    # It is true, by the bound at a point that the step does not name.
    said = r"Suppose $h(u) \le h(u + 1) - 1$ for all $u$. Then"
    assert last(rf"{said} \[ 2h(x) + 2h(y) \le 2h(x + 5) + 2h(y) - 10. \]").verdict != "suspect"


def test_small_letters_under_a_mean_may_be_constants(last):
    signs = r"Let $\sigma$ and $\tau$ be independent Rademacher variables. Then"
    assert (
        last(rf"{signs} \[ \mathbb{{E}}[(a\sigma + b\tau)^2] = a^2 + b^2. \]").verdict != "suspect"
    )
