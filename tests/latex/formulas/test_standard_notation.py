"""What standard notation says, and what it must not be taken to say.

A row is the words before a display, then @, then the display.
"""

import pytest

SETTLED = {"proved", "follows", "conditional"}


def rows(text):
    return [line.strip() for line in text.strip().splitlines()]


def proof(row):
    words, step = row.split("@")
    return rf"\begin{{proof}} {words} We have \[ {step}. \] \end{{proof}}"


TRUE = rows(r"""
@ \langle g, x-y\rangle \le \|g\|_* \|x-y\|
@ x^\top y \le \|x\|_{A}\|y\|_{A^{-1}}
@ \|Ax\| \le \|A\|\|x\|
@ |u-u_h|_1 \le |u-v|_1 + |v-u_h|_1
@ \int_\Omega f v \, dx \le \|f\|_{L^2}\|v\|_{L^2}
@ |f(x)| \le \|f\|_\infty
@ \|x\|_2^2 = \sum_{i=1}^d x_i^2
@ x^\top A x \le \lambda_{\max}(A)\|x\|^2
@ |A \cup B| = |A|+|B|-|A\cap B|
@ \mu(\bigcup_{i=1}^n A_i) \le \sum_{i=1}^n \mu(A_i)
Suppose $A \subset B$. @ \mu(A) \le \mu(B)
@ A\cap B \subset A \cup C
Let $S = \{x \in \mathbb{R}^d : \|x\|\le R\}$ and let $y, z\in S$. @ \|y-z\| \le 2R
Let $E = \{X > t\}$. @ \mathbb{P}(E^c) = 1-\mathbb{P}(X>t)
@ \mathbb{E}[X\mid X>t]\mathbb{P}(X>t) = \mathbb{E}[X \mathbb{1}\{X>t\}]
@ \mathbb{E}_{z}[\mathbb{E}_w[f(z,w)]] = \mathbb{E}_{z,w}[f(z,w)]
Let $(X,d)$ be a metric space. @ d(x,z) \le d(x,y)+d(z,y)
Let $x^* = \arg\min_{x} f(x)$. @ f(x^*) \le f(y)
Let $\hat h \in \arg\min_{h \in H} L(h)$ and $h^*\in H$. @ L(\hat h) - L(h^*) \le 0
Let $y = \Pi_C(x)$ and $z\in C$. @ \|y-z\| \le \|x-z\|
Suppose $X \to Y \to Z$. @ I(X;Z) \le I(X;Y)
@ \sum_x P_X(x) = 1
@ (f+g)(x) - (f\circ g)(x) = f(x) + g(x) - f(g(x))
@ \int f(x) \,\mu(dx) + \int g(x)\,\mu(dx) = \int (f(x)+g(x))\,\mu(dx)
@ k n + \epsilon^{-1} = O_{k,\epsilon}(n+1)
@ \left.\frac{d}{dz} z^2\right|_{a} = 2a
Recall the sum $\sum_i a x_i$ from the last section. @ \sum_{i=1}^n 2a = \sum_{i=1}^n (a + a)
Let $\Delta x = 1/n$. @ \sum_{i=1}^n \Delta x = 1
@ \int_a^b (f+g) = \int_a^b f + \int_a^b g
@ |A_n - A| \le |A_n - f(x)| + |f(x) - A|
@ \mathbb{H}[X,Y] \le \mathbb{H}[X] + \mathbb{H}[Y]
@ \mathbb{E}_{x_1,\dots,x_n}[\sum_{i=1}^n f(x_i)] = \sum_{i=1}^n \mathbb{E}_{x}[f(x_i)]
@ \langle g, x\rangle \le \|g\|^* \|x\|
""")

MISREAD = rows(r"""
Let $X$ be a Banach space and $x,y\in X$. @ \|x+y\|^2+\|x-y\|^2 = 2\|x\|^2+2\|y\|^2
Let $\|\cdot\|$ be an arbitrary norm. @ \|x+y\|^2+\|x-y\|^2 = 2\|x\|^2+2\|y\|^2
Let $f,g \in L^p$. @ \|f+g\|^2+\|f-g\|^2 = 2\|f\|^2+2\|g\|^2
@ \|A+B\|_2^2+\|A-B\|_2^2 = 2\|A\|_2^2+2\|B\|_2^2
Let $\alpha\in\mathbb{R}$. @ \|n\alpha\| = |n|\|\alpha\|
@ \langle g, x\rangle \le \|g\|_* \|x\|_*
@ \int_\Omega u^2 \,dx = \|u\|_2^2
@ \sum_{i=1}^k x_i^2 = \|x\|_2^2
@ (b\cdot b)(c\cdot c) = (b\cdot c)^2
@ e^{t(A+B)} = e^{tA} e^{tB}
Let $g,h\in G$. @ (gh)^2 = g^2h^2
Let $g,h$ be matrices. @ (gh)^2 = g^2h^2
Let $x,y \in \mathbb{F}_p$. @ x^2+y^2+1 \ne 0
Let $T$ be a map. @ T(x+y) = Tx+Ty
Let $\chi$ be a Dirichlet character. @ |\chi(n)|^2 = \chi(n)^2
@ \left(\frac{a}{p}\right) p = a
Let $T$ be a stopping time. @ \mathbb{E}[\sum_{i=1}^T X_i] = \sum_{i=1}^T \mathbb{E}[X_i]
@ \mathbb{E}_{P}[\mathbb{E}_Q[f]] = \mathbb{E}_{Q}[\mathbb{E}_P[f]]
@ \frac{d}{dt}(tu) = u
@ \sum_{j\ne i} i^2 a_j = -\sum_{j \ne i} a_j
@ \max_i a_i \ge a_{n+1}
@ \sum_{z_i\in C} a_i = |C| a_i
Let $r$ be the rank of $A_i$. @ \sum_{i=1}^n r = nr
Suppose $x_1=y_1$ and $x_n=y_n$. @ f(x_1,\dots,x_n) = f(y_1,\dots,y_n)
Let $\mu$ be a signed measure. @ \mu(A\cap B) \le \mu(A)
Let $S = \{x \in A : f(x) > 0\}$ and let $f(y)>0$. @ y \in S
Let $x \in \arg\min_{z} f(z)$ and $y \in \arg\min_{z} f(z)$. @ x - y = 0
Let $g$ be a Riemannian metric. @ g(x,z) \le g(x,y)+g(y,z)
Suppose $\langle u, w\rangle = 0$ for all $w \in W$. @ \langle u, v\rangle = 0
Let $f(n) = O_k(n)$. @ f(n) + n = O(n)
@ \sum_{i=1}^n \Delta x_i = n \Delta x_i
@ \int_a^b fg = f \int_a^b g
@ |A - B| = |B - A|
Suppose $(x,y) \in S$. @ (y,x) \in S
@ \sup_{U : \|u_j\| \le 1} f(U) \ge f(V)
@ w_i^{t+1} = w_i^t w_i
""")

TRUE_AS_MEANT = rows(r"""
@ \log 8 = 3
@ 1/2x + 1/2x = x
@ 1011 + 0110 = 1101
@ \left(\frac{2}{7}\right) = 1
@ E(X-\mu)^2 = EX^2-2\mu EX+\mu^2
""")


@pytest.mark.parametrize("row", TRUE)
def test_the_laws_of_standard_notation_settle_a_step(verdict, row):
    assert verdict(proof(row)) in SETTLED


@pytest.mark.parametrize("row", MISREAD)
def test_what_holds_only_of_something_more_special_is_not_settled(verdict, row):
    assert verdict(proof(row)) not in SETTLED


@pytest.mark.parametrize("row", TRUE_AS_MEANT)
def test_what_is_true_in_another_reading_is_not_suspect(verdict, row):
    assert verdict(proof(row)) != "suspect"
