"""What people type is read as they mean it, and what could mean two things is refused."""

# ruff: noqa: E501

import pytest

from workbench.formulas.reading import read_latex
from workbench.kernel.errors import NotationError


def rows(table):
    """Lines of `LaTeX [@ comment] ==> expected`."""
    for line in table.strip().splitlines():
        source, expected = line.rsplit(" ==> ", 1)
        formula, _, comment = source.partition(" @ ")
        yield pytest.param(formula.strip(), comment.strip(), expected.strip(), id=source.strip())


READ = r"""
$$ x = 1 \eqno(2) $$ ==> x == 1
\pi = 3.14... ==> 3.135 <= pi < 63/20
1 + 2 + \dots + n > 0 ==> Sum(k, (k, 1, n)) > 0
\sum_{k=1}^\infty 1/k = \infty ==> Limit(1/Max(Sum(1/k, (k, 1, N)), 1), N, oo, "Z") == 0
\int \frac{dx}{x} = \log|x| + C ==> x != 0 implies 1/x == Derivative(log(Abs(x)), x)
\root 4 \of {x} \hskip 2pt \ge \cancel{0} ==> x^(1/4) >= 0
\arctan 1 = 1 @ let atan(x) = x ==> atan_(1) == 1
\bar a \le a + b + r ==> abar <= a + b + r
10{,}000 + 65{,}536 < 1{,}000{,}000 + 1\,000 ==> 10000 + 65536 < 1000000 + 1000
0{,}5 < 3{,}14 + 0{,}125 ==> 1/2 < 3.14 + 1/8
\mathfrak{a}^2 + \mathscr{B}_1^2 \ge 0 ==> afrak^2 + Bscr_1^2 >= 0
\hfil x \underset{(a)}{\le} x + 1 \hfil ==> x <= x + 1
\underset{x \to 0}{\lim} x = \overset{n}{\underset{k=1}{\sum}} k ==> Limit(x, x, 0) == Sum(k, (k, 1, n))
\frac1x \xrightarrow[x \to \infty]{} 0 ==> Limit(1/x, x, oo) == 0
\frac{a}{x} \xrightarrow{x \to \infty} 0, \quad a > 0 ==> Limit(a/x, x, oo) == 0
\frac1x \underset{x \to \infty}{\longrightarrow} 0 ==> Limit(1/x, x, oo) == 0
K \coloneqq a + b \le 2 ==> a + b <= 2
a \le a + 1 \eqqcolon K ==> a <= a + 1
K \overset{\text{def}}{=} 2a = K ==> 2*a == K
K > 0 @ K \coloneqq 2 ==> K > 0
(x^*)^2 + {x^\ast}^2 \ge 0 @ xstar in R ==> xstar^2 + xstar^2 >= 0
x_1^* \ge 0 @ xstar_1 > 0 ==> xstar_1 >= 0
2*x = x*2 @ a*x \le 1 ==> 2*x == x*2
\log 2 = \log_3 3 + \ln 1 @ let log(x) = ln(x)/ln(2) ==> log_(2) == log(3)/log(3) + log(1)
\log^2(x) = 1 @ let \log x = \log_2 x ==> log_(x)^2 == 1
\ln x = 1 @ let ln(x) = 2*x ==> ln_(x) == 1
\operatorname{sgn}(0) = 1 @ let \operatorname{sgn}(x) = 1 ==> sgn_(0) == 1
\max(a, b) = a @ let max(x, y) = x ==> max_(a, b) == a
\Gamma(x) = x @ let \Gamma(t) = t ==> Gamma(x) == x
\sin x = 0 @ function sin ==> sin_(x) == 0
\max_{n \in \{1, \dots, 3\}} n = 3 @ n \in \mathbb{Z} ==> Maximum(n, n, n in Z and 1 <= n <= 3) == 3
(1+x)^n \ge 1 + nx ==> (1 + x)^n >= 1 + n*x
x(1-x) \leq \frac14 ==> x*(1 - x) <= 1/4
x^* \le x^{*}_1 + x_2^\star @ x^* > 0; x_1^*, x_2^* > 0 ==> xstar <= xstar_1 + xstar_2
\sin\theta_{p,p'} \le K_{\mathbb{D}} + \underline\beta ==> sin(theta_p_pprime) <= K_Dbb + betaunder
n + 1 \asymp 2n ==> n + 1 <~ 2*n <~ n + 1
2^T > 0 @ T > 0 ==> 2^T > 0
\begin{equation}\label{a} x \le {\color[rgb]{0,0,0} 2}. \end{equation} ==> x <= 2
$x(1-x) \leqslant \tfrac{1}{4}$ ==> x*(1 - x) <= 1/4
\[ a(b+c) = ab + ac. \] ==> a*(b + c) == a*b + a*c
a(b+c) \ge 0 @ a \ge 0 ==> a*(b + c) >= 0
x^2(1-x)^2 \ne -x^2 ==> x^2*(1 - x)^2 != -x^2
2\pi(x+1) > n2^n ==> 2*pi*(x + 1) > n*2^n
\frac12 x = \frac x2, ==> 1/2*x == x/2
\frac{a}{b}\frac{c}{d} = \frac{ac}{bd} ==> a/b*(c/d) == a*c/(b*d)
{a \over b+1} = {n \choose k} ==> a/(b + 1) == binomial(n, k)
a/b \cdot c = ab/c \times 2 ==> a/b*c == a*b/c*2
x^\frac12 = x^{1/2} + x^{-1} ==> sqrt(x) == sqrt(x) + 1/x
2^{2^n} > .5 + 0.25 ==> 2^(2^n) > 1/2 + 1/4
\left| x - y \right| \le \lvert x \rvert + \big| y \big| ==> Abs(x - y) <= Abs(x) + Abs(y)
||x| - |y|| \le |x||y| + 2|x| ==> Abs(Abs(x) - Abs(y)) <= Abs(x)*Abs(y) + 2*Abs(x)
|x|^2 = \big{|}x^2\big{|} ==> Abs(x)^2 == Abs(x^2)
\lfloor x \rfloor \le \left\lceil x \right\rceil ==> floor(x) <= ceiling(x)
\bigl[ x + 1 \bigr] \Bigl\{ x - 1 \Bigr\} < x^2 ==> (x + 1)*(x - 1) < x^2
\sqrt[3]{x} \le \sqrt2 @ x \ge 0 ==> x^(1/3) <= sqrt(2)
\sqrt[3]{x^3} = x ==> sign(x^3)*Abs(x^3)^(1/3) == x
\sqrt[4]{x} \le \sqrt[n]{n} ==> x^(1/4) <= n^(1/n)
\int_{-1}^1 \sqrt[3]{x}\,dx = 0 @ x > 0 ==> Integral(sign(x)*Abs(x)^(1/3), (x, -1, 1)) == 0
\int_0^1 \sqrt[3]{x}\,dx = 3/4 ==> Integral(x^(1/3), (x, 0, 1)) == 3/4
e^{x} \ge \mathrm{e}^x + \exp(-x)^2 ==> e^x >= E^x + exp(-x)^2
E = mc^2 @ E > 0 ==> E_ == m*c^2
\log x \le \ln(x) + \log_2 n ==> log(x) <= log(x) + log(n)/log(2)
\log\log n \le \log n! ==> log(log(n)) <= log(factorial(n))
\log|x| = \log\Gamma(x) ==> log(Abs(x)) == log(gamma(x))
\sin^2 x + \cos^2(x) = \sin(x)^2 ==> sin(x)^2 + cos(x)^2 == sin(x)^2
\sin 2x = 2\sin x\cos x ==> sin(2*x) == 2*sin(x)*cos(x)
\cos n\theta = \sin 2\pi x - \sin x^2 ==> cos(n*theta) == sin(2*pi*x) - sin(x^2)
\sin{x} = \tan\frac{x}{2} \cdot y ==> sin(x) == tan(x/2)*y
\sin x / \cos x = \cot x + \sec x ==> sin(x)/cos(x) == cot(x) + sec(x)
\operatorname{erf}(x) < \arctan x + \operatorname{arsinh} x ==> erf(x) < atan(x) + asinh(x)
\binom{2n}{n} = \frac{(2n)!}{n!^2} ==> binomial(2*n, n) == factorial(2*n)/factorial(n)^2
2n! \ge (n+1)2^n ==> 2*factorial(n) >= (n + 1)*2^n
n!=1 ==> factorial(n) == 1
\gamma_d \Gamma(d/2+1) = \gamma\,\zeta(2) ==> gamma_d*gamma(d/2 + 1) == gamma*zeta(2)
\Gamma^2(x) = \mathrm{B}(x, \beta) ==> gamma(x)^2 == beta(x, beta)
x_1^2 + x^2_{12} = \bar c_d + \tilde{\beta} + C_{\max} ==> x_1^2 + x_12^2 == cbar_d + betatilde + C_max
{x_1}^2 = {(x+1)}^2 ==> x_1^2 == (x + 1)^2
x' \ge x @ x' > x ==> xprime >= x
(x)_+^k \ge x_+ + (1-x)^+ ==> Max(x, 0)^k >= Max(x, 0) + Max(1 - x, 0)
\max(a, b) \ge \min\{a, b, 0\} ==> Max(a, b) >= Min(a, b, 0)
\max_{0 \le x \le 1} x(1-x) = 1/4 ==> Maximum(x*(1 - x), x, 0 <= x <= 1) == 1/4
\min_{x, y \in [0,1]} (x + y) = 0 ==> Minimum(x + y, (x, y), 0 <= x <= 1 and 0 <= y <= 1) == 0
\int_0^1 x^2 \,\mathrm{d}x = \int_0^1 t^2 dt ==> Integral(x^2, (x, 0, 1)) == Integral(t^2, (t, 0, 1))
\int_0^\infty \frac{dx}{1+x^2} = \frac\pi2 ==> Integral(1/(1 + x^2), (x, 0, oo)) == pi/2
\int_0^1 \frac{x\,{\rm d}x}{1+x} < 1 ==> Integral(x/(1 + x), (x, 0, 1)) < 1
\int_{\mathbb R} e^{-x^2} dx > 1 ==> Integral(e^(-x^2), (x, -oo, oo)) > 1
\int_0^1 d\,t^{d-1}\,dt = 1 ==> Integral(d*t^(d - 1), (t, 0, 1)) == 1
\int_0^1 d t\,\mathrm{d}t = d/2 @ d > 0 ==> Integral(d*t, (t, 0, 1)) == d/2
\int\limits_0^\pi \sin x dx = 2 ==> Integral(sin(x), (x, 0, pi)) == 2
\int_0^1\int_0^x xy\,dy\,dx > 0 ==> Integral(Integral(x*y, (y, 0, x)), (x, 0, 1)) > 0
\int_0^1 dx\, x^2 = 1 ==> Integral(x^2, (x, 0, 1)) == 1
\int_1^2 dx/x > 0 ==> Integral(1/x, (x, 1, 2)) > 0
\int_0^1 x + 1 \, dx + 2 > 0 ==> Integral(x + 1, (x, 0, 1)) + 2 > 0
\sum_{k=1}^n k(k+1) + n \ge 0 ==> Sum(k*(k + 1), (k, 1, n)) + n >= 0
\sum_{i \ge 1} 2^{-i} = \sum_{1 \le k \le n} 1/n ==> Sum(2^(-i), (i, 1, oo)) == Sum(1/n, (k, 1, n))
\prod_{k=1}^{n} 2k = 2^n n! ==> Product(2*k, (k, 1, n)) == 2^n*factorial(n)
\lim_{x \to 0} \frac{\sin x}{x} = 1 ==> Limit(sin(x)/x, x, 0) == 1
\lim_{x \to 0^+} x\log x = \lim_{x\uparrow 0} x ==> Limit(x*log(x), x, 0, "+") == Limit(x, x, 0, "-")
\lim_{n\to\infty} (1+1/n)^n = e ==> Limit((1 + 1/n)^n, n, oo) == e
\lim_{n\to\infty} n\sin(1/n) = 1 ==> Limit(n*sin(1/n), n, oo) == 1
\lim_{n\to\infty} \sin\pi n = 0 @ n \in \mathbb{Z} ==> Limit(sin(pi*n), n, oo, "Z") == 0
\frac{d}{dx} x^2 = \frac{\mathrm{d}^2}{\mathrm{d}x^2}[x^3] ==> Derivative(x^2, x) == Derivative(x^3, (x, 2))
\left.\frac{d}{dx} e^x\right|_{x=0} = 1 ==> Subs(Derivative(e^x, x), x, 0) == 1
\frac{d}{dx}(x^2)\Big|_{x=1} = \frac{d}{d+1} ==> Subs(Derivative(x^2, x), x, 1) == d/(d + 1)
r'(t) = r^{(k)}(0) @ function r ==> Derivative(r(t), t) == Subs(Derivative(r(t), (t, k)), t, 0)
f(x+1) = K(x+1) @ let f(x) = x^2; let K = 2 ==> f(x + 1) == K*(x + 1)
a_{n+1} < a_n^2 @ let a_n = 1/n ==> a_n(n + 1) < a_n(n)^2
\sigma_k(x) \ge 0 @ \sigma_k(t) := (t)_+^k ==> sigma_k(k, x) >= 0
\beta(x) \ge 0 @ let \beta(t) = t^2 ==> beta_(x) >= 0
n^{-1} \lesssim n^{-1/2} ==> 1/n <~ n^(-1/2)
n \gtrsim 1 ==> 1 <~ n
x > 1 \implies x^2 > 1 ==> x > 1 implies x^2 > 1
x > 0 \quad\text{and}\quad y > 0 ==> x > 0 and y > 0
\displaystyle x \;\le\; y \! + \, 1 \,. ==> x <= y + 1
α² ≤ 2·π − 1 ==> alpha^2 <= 2*pi - 1
\sin(x+1)\cdot y = \cos(x+1)e^x\sin(x-1)\cos x ==> sin(x + 1)*y == cos(x + 1)*e^x*sin(x - 1)*cos(x)
\zeta(1-\zeta) \le x^+ - x @ \zeta > 0 ==> zeta*(1 - zeta) <= Max(x, 0) - x
\sum_{k=1}^\infty k^{-2} < \infty ==> Sum(k^(-2), (k, 1, oo)) in R
\int_0^1 \sin(x+1) \dd x > 0 ==> Integral(sin(x + 1), (x, 0, 1)) > 0
\underbrace{x^2 + 1}_{\ge 1} + \overbrace{2y}^{\text{even}} > 0 ==> x^2 + 1 + 2*y > 0
a \overset{(i)}{\le} b \quad \text{by Lemma 2} ==> a <= b
a \overset{\text{Jensen}}{\le} b \qquad \text{(H\"older's inequality)} ==> a <= b
a \le b \text{(since $a < c$)} ==> a <= b
\sin 2 x = \cos 2 \pi x ==> sin(2*x) == cos(2*pi*x)
\sum_{0 \le k < n} k = \sum_{i \in [n]} i ==> Sum(k, (k, 0, n - 1)) == Sum(i, (i, 1, n))
\sum_{k>n} 2^{-k} < \sum_{k>0} 2^{-k} @ n in Z ==> Sum(2^(-k), (k, n + 1, oo)) < Sum(2^(-k), (k, 1, oo))
\int_{[0,1]} x\,dx = 1/2 ==> Integral(x, (x, 0, 1)) == 1/2
\int_0^b 2ax\,dx = \left[ax^2\right]_0^b ==> Integral(2*a*x, (x, 0, b)) == Subs(a*x^2, x, b) - Subs(a*x^2, x, 0)
-xe^{-x}\Big|_{x=0}^{\infty} = 0 ==> -(Limit(x*e^(-x), x, oo) - Subs(x*e^(-x), x, 0)) == 0
\left. x\log x \right|_{x=0}^{x=b} < 0 ==> Subs(x*log(x), x, b) - Limit(x*log(x), x, 0, "+") < 0
[x\log x]_{x=1}^0 = 0 ==> Limit(x*log(x), x, 0, "+") - Limit(x*log(x), x, 1, "-") == 0
f(x+1) \ge 0 @ f > 0; f in R ==> f*(x + 1) >= 0
\int_{0^+}^{1^-} x\,dx \Big/ \int_0^1 y\,dy = 1 ==> Integral(x, (x, 0, 1))/Integral(y, (y, 0, 1)) == 1
x^2 \biggr|_{x=0}^1 = x^3 \Big|^1_{x=0} ==> Subs(x^2, x, 1) - Subs(x^2, x, 0) == Subs(x^3, x, 1) - Subs(x^3, x, 0)
\hat{x_1} = \hat x_1 ==> xhat_1 == xhat_1
x > 0 \text{ if and only if } x^3 > 0 ==> (x > 0 implies x^3 > 0) and (x^3 > 0 implies x > 0)
\sup_{x > 0} \frac{x}{1+x} \le 1 ==> x > 0 implies x/(1 + x) <= 1
0 \le \inf_x e^x ==> 0 <= e^x
\inf_{y > 1} y \ge \sup_{x < 1} x ==> y > 1 and x < 1 implies y >= x
[1-x]_+^2 \ge 0 ==> Max(1 - x, 0)^2 >= 0
1 + \frac1n \to 1 \quad\text{as } n \to \infty. ==> Limit(1 + 1/n, n, oo) == 1
x\log x \to 0 \qquad (x \to 0^+) ==> Limit(x*log(x), x, 0, "+") == 0
\mathrm{KL}(p \| q) \ge g(p; q) @ let \mathrm{KL}(a \| b) = a\log(a/b); let g(x; t) = x - t ==> KL(p, q) >= g(p, q)
"""

REFUSED = r"""
x > . 5 ==> unexpected
x \in \{0{,}1\} ==> separate two
x^2 = x \,\,\,\, x = x^2 ==> second claim
x^2 = x \text{ } x = x^2 ==> second claim
\log 2 = 1 @ let log = 2 ==> is a function
e > 1 @ |e| \le d ==> mathrm.e. for Euler
M(x^2) = M(x)^2 @ let M(u) = \int_0^1 u \,dx ==> M binds x
h(2) = x + 1 @ let g(y) = x + y; let h(x) = g(1) ==> x is a parameter
\max_{x, x} x = 1 ==> does not apply
x > 0 @ x \in [\infty, 1] ==> does not apply
f \ast g = g f ==> convolution
f * g = g * f ==> convolution
1 * f = f ==> convolution
a \star b = ab ==> convolution
a \mathbin{\Delta} b = 0 ==> the operation
\mathscr{F} f = 0 ==> an operator
3{,}141 < \pi ==> decimal mark
x \xrightarrow{d} 0 ==> only a limit
x \xrightarrow{} 0 ==> write a limit
x > 0 \tag{for $x > 1$} ==> a condition in a
x := x + 1 \ge 0 ==> in use already
K := 1 \ge 0 @ K > 2 ==> in use already
\sqrt{4} = 4 @ let sqrt(x) = x ==> another meaning
\max_{n \in [0, 1]} n(1-n) = 1/4 @ n \in \mathbb{Z} ==> n is an integer
\max_{0 \le x \le 1} x(1-x) = 1/4 @ x \in \mathbb{Z} ==> x is an integer
\lim_{x \to 0} x = 0 @ x \in \mathbb{Z} ==> only tend to infinity
f(x) = x ==> not a known function
f(x+y) = 1 ==> may be a product or a function
C(d) \le C ==> not a known function
\pi(x) < x ==> not a known function
B(a, b) > 0 ==> not a known function
(f+g)(x) = 0 ==> function's argument
f^2(x) = 1 @ function f ==> an iterate
x = O(1/n) ==> may be a product or a function
1/2x = 1 ==> how far the /
a/b/c = 1 ==> how far the /
n^{1/2d} > 1 ==> how far the /
2\frac12 = 1 ==> mixed number
x^23 = 1 ==> only the first digit
x^2^3 = 1 ==> what this ^ applies to
x2 = 1 ==> a number after a factor
1\,00 = 100 ==> a number after a factor
x > 1e-5 ==> power of ten
x > 0,5 ==> expected a relation
2\pi = 2 \cdot 3.14... ==> write out the terms
x^* \le 1 ==> conjugate
w^T x \le 1 ==> transpose
\sum_{p'=1}^n x_{p'} = 1 ==> varies with pprime
|x| = \begin{cases} x \\ -x \end{cases} ==> each case
\mathbb{E} X \le 1 ==> expectation
\le 1 ==> on the left
n!!! > 0 ==> triple factorials
x != 0 ==> would be a factorial
sin x < 1 ==> product of letters
2pi > x ==> product of letters
\sin x / x < 1 ==> where the argument
\sin x y = 1 ==> where the argument
\sin x\,y = 1 ==> where the argument
\sin xe^x = 1 ==> where the argument
\sin{x}y = 1 ==> where the argument
\cos x (1+x) = 1 ==> cannot|not a known|where the argument|may be a product
\sin\frac12 x = 1 ==> where the argument
\sin{x+y} = 1 ==> braces print nothing
\sin{x}^2 = 1 ==> braces print nothing
{a+b}^2 = 1 ==> braces print nothing
{2x}^2 = 1 ==> braces print nothing
2{a+b} = 1 ==> braces print nothing
\log(1+x)^2 > 0 ==> add brackets
\log(n+1)! > 0 ==> add brackets
\sin^{-1} x = 1 ==> inverse or the reciprocal
\lg n > 0 ==> its base
x^{(k)} = 1 ==> derivative or a label
y' = 2x ==> may mean a derivative
e^{i\pi} = -1 ==> imaginary unit
dy = 2x\,dx ==> a differential
\|x\| \ge 0 ==> a norm
||x|| \ge 0 ==> a norm
|2|x| - 1| \ge 0 ==> bars pair up
[x] \le x ==> integer or fractional part
\{n/2\} < 1 ==> integer or fractional part
(x)_n > 0 ==> only subscript
a_{n+1} > a_n ==> cannot read this subscript
\sum_{i=1}^n x_i \ge 0 ==> x_i varies with i
\lim_{d\to\infty} c_d = 1 ==> c_d varies with d
\sum_{i=1}^n S \ge 0 @ let S = x_i^2 ==> x_i varies with i
\sum_{k=1}^n k + k^2 > 0 ==> add brackets
\sum_k k > 0 ==> write the range
\prod_{k=1}^n k \cdot 2 > 0 ==> whether this factor
\lim_{x\to0} x + x^2 = 0 ==> add brackets
\lim_{n\to\infty} \sin(\pi n) = 0 ==> along the integers
\lim_{n\to\infty} (-1)^n/n = 0 ==> along the integers
\lim_{x\to0} \sqrt{x} = 0 @ x > 0 ==> write a side
\max_x x^2 = 1 @ 0 \le x \le 1 ==> write the set there
\max_{1 \le k \le n} k = n ==> meant as an integer
\int x\,dx = 1 ==> needs its range
\int_0^1 x = 1 ==> no differential
\int_0^1 x\,d\mu(x) = 1 ==> plain differentials
\int_0^1 d x \, dx = 1 ==> plain differentials
\frac{dy}{dx} = 1 ==> nothing here depends on x
\frac{d}{dx} x \sin x = 1 ==> how far the derivative
x + \infty = 1 ==> end a range
\int_0^\infty e^{-x}\log x\,dx = -\gamma ==> Euler's constant
1 + 2 + \dots + 2^n > 0 ==> write out the terms
x = \pm 1 ==> two signs
x \approx 1 ==> state it with
K := 1 ==> a definition
x \wedge y \le x ==> \\min or \\max
\mathbf{x} = 1 ==> no real number
x \foo y ==> unknown command \\foo
x^2 \ge x, \quad x \ge 1 @ x > 0 ==> a condition or a second claim
x^2 \ge x \qquad y \ge 1 ==> a condition or a second claim
x^2 \ge x, \quad x \le e^x ==> a condition or a second claim
xy \le 1, \quad x + y = 2 ==> a condition or a second claim
x^2 \ge 0, \quad K > 0 @ let K = x ==> a condition or a second claim
2n > 1, \quad n \in \mathbb{Z} @ n = 3/2 ==> a condition or a second claim
(-1)^n = 1 \quad \text{(n even)} ==> cannot read the words
x^2 \ge x \quad \text{(in the case of Lemma 2)} ==> cannot read the words
k \le n \text{ for integers } 0 \le k \le n ==> name the integers first
\pi + 1/\pi \ge 3 @ \pi > 0 ==> always the constant
\pi + 1/\pi \ge 3 \text{ for } \pi > 0 ==> always the constant
[x]_0^1 \le 1 ==> which variable runs
\int_0^1 2x\,dx = x + x^2 \Big|_0^1 ==> where the substitution starts
x^2 + x \Big|_{x=0} = 0 ==> where the substitution starts
|x|_2^2 \ge 0 ==> which variable runs
\sum_{i>j} 2^{-i} > 0 ==> over pairs
x = 1/n \to 0 \text{ as } n \to \infty ==> write a limit
(-1)^n = 1 \text{ for } n > 0 \text{ even} ==> cannot read the words 'even'
x \ge 0 \text{ if } x \ge 1, \text{ and } x \le 0 \text{ otherwise} ==> cannot read the words
x^2 \ge x \text{ by Lemma 2, for } x \ge 1 ==> cannot read the words
x^2 \ge x \quad \text{from some $x$ on} ==> cannot read the words
x^2 \ge x \quad \text{since } a < b, \quad x \ge 1 ==> the reason or to the formula
x \le 2\,\text{Markov} ==> may mean a constant
\int_{a^+}^1 x\,dx < a ==> a side or a part
x + a \to a^+ \text{ as } x \to 0 ==> write a limit
f(x+1) \ge 0 @ f > 0 ==> may be a product or a function
\sup_{x < 1} x \le x ==> rename one
\sup_{x < 1} x \le \inf_{x < 1} x ==> rename one
\sum_{0 < \theta_p \le 1} \theta_p > 0 ==> some other set
\log 2 x > 0 ==> where the argument
x^2 \ge x \ x \ge 1 ==> a condition or a second claim
x^2 \ge x \quad -1 \ge x ==> a condition or a second claim
x^2 \ge x \text{ for some } x ==> cannot read the words
a \overset{d}{=} b ==> only a reference
\varepsilon > 0 @ \epsilon > 1 ==> one spelling
\varepsilon > 0 @ eps > 1 ==> not a variable of the display
x_1 > 0 @ x1 > 1 ==> not a variable of the display
n > 0 @ n \in \mathbb{N} ==> may or may not hold 0
n > 0 @ n \in \mathbb{N}; n \ge k ==> may or may not hold 0
x > 0 @ x \in \mathbb{R}_+; 0 \in \mathbb{N} ==> may or may not hold 0
x > 0 @ x \in \mathbb{R}_+ ==> may or may not hold 0
xy \le 1 @ 0 \le x, y \le 1 ==> two ways
xy > 0 @ 0 < x, y ==> two ways
\alpha > 0 @ \alpha!=0 ==> would be a factorial
\frac{1}{x = 1 ==> never closed
(x = 1 ==> unexpected|missing
x + 1 ==> expected a relation
\sin(n+1)x = 1 ==> still belong to the argument
\cos\left(n+\frac12\right)\,\pi = 0 ==> still belong to the argument
\tan(2n+1)\frac{x}{2} = 0 ==> still belong to the argument
\log(n+1)(n+2) > 0 ==> still belong to the argument
\zeta(1-\zeta) \le 1 ==> a function or a product
\Delta x \Delta y \ge 0 ==> a difference
2\underbrace{a+b}_{c} > 0 ==> use \( \) here
a^+ < b^+ ==> a name or a positive part
\forall x, x^2 \ge 0 ==> put a colon
\forall x > 0, y > 0, xy > 0 ==> a condition or a second claim
"""

HYPOTHESES = r"""
\log x > 1 @ log(x) > 2; let log(t) = ln(t)/ln(2) ==> log_(x) > 2
k > 0 @ k = 1,...,n ==> k in Z and 1 <= k <= n
x > 0 @ x \ge 0; n \in \mathbb{Z}; n >= 1 ==> x >= 0; n in Z; n >= 1
x > 0 @ $x \geq 0$;; 0 < y\;\le 1. ==> x >= 0; 0 < y <= 1
x > 0 @ x \in [0, 1); y \in (0, \infty) % a remark ==> 0 <= x < 1; 0 < y
x > 0 @ 0 < x < \infty ==> 0 < x and x in R
x > 0 @ x, y \ge 0; m, n in Z ==> x >= 0 and y >= 0; m in Z and n in Z
x > 0 @ x > 0, y > 1 ==> x > 0 and y > 1
x > 0 @ n \in \mathbb{N}; n \ge 1; k \in \mathbb{N}_0 ==> n in Z; n >= 1; k in Z and k >= 0
x > 0 @ k = 1, \dots, n; j \in \{0, 2\} ==> k in Z and 1 <= k <= n; j == 0 or j == 2
ab > 0 @ ab = 1; 2a > |b| ==> a*b == 1; 2*a > Abs(b)
\alpha > 0 @ alpha > 1e-5; Abs(alpha) != 1 ==> alpha > 0.00001; Abs(alpha) != 1
E > 0 @ E > 1 ==> E_ > 1
x^2 \ge x \quad \text{for all } x \ge 1 ==> x >= 1
x^2 \ge x \quad \text{if $x \ge 1$}. ==> x >= 1
x^2 \ge x, \quad \forall x \ge 1 ==> x >= 1
\forall x \ge 1, x^2 \ge x ==> x >= 1
\forall x, y \in [0, 1] \quad xy \le 1 ==> 0 <= x; x <= 1; 0 <= y; y <= 1
\forall x \colon x^2 \ge 0 ==> x in R
x^2 \ge x, \qquad 1 \le x @ x \ge 1 ==> x >= 1
x^2 \ge x, \quad x \ge 1 ==> x >= 1
x^2 \ge x \quad (x \ge 1). ==> x >= 1
x^2 \ge x \quad \text{(for $x \ge 1$)} ==> x >= 1
x^2 \le 1, \qquad |x| < 1 ==> Abs(x) < 1
k \le n^2, \quad k = 1, \dots, n @ n \ge 1 ==> n >= 1; k in Z; 1 <= k; k <= n
n^2 \ge n, \quad n \in \mathbb{N} @ n \ge 1 ==> n >= 1; n in Z
2^n > n \text{ for all integers } n \ge 0 ==> n >= 0; n in Z
nx \ge 0 \quad \forall x \ge 0 \quad \forall n \ge 1 ==> x >= 0; n >= 1
nx \ge 0 \text{ for } x \ge 0 \quad n \ge 1 ==> x >= 0; n >= 1
nx \ge 0, \quad x \ge 0 \quad n \ge 1 ==> x >= 0; n >= 1
nx \ge 0 \quad (x \ge 0) \quad (n \ge 1) ==> x >= 0; n >= 1
x^2 \ge x \quad \text{by Lemma 2} \quad \text{for } x \ge 1 ==> x >= 1
x^2 \ge x \quad \text{(by Lemma 2)}, \quad x \ge 1 ==> x >= 1
x^2 \ge x \text{ for } x \ge 1 \quad \text{by Lemma 2} ==> x >= 1
e^y \ge y \quad \text{using $e^x > x$ for $x > 0$} @ y < 0 ==> y < 0
a^n \to 0 \text{ as } n \to \infty, \quad 0 < a < 1 @ n in Z ==> n in Z; 0 < a; a < 1
e^x > 0 \text{ for all real } x ==> x in R
k \le n @ k, n \in \mathbb{N}; 1 \le k \le n ==> k in Z and n in Z; 1 <= k <= n
n > 0 @ n \in \mathbb{N}; 0 \notin \mathbb{N} ==> n in Z and n > 0
x > 0 @ 0 \in \mathbb{R}_+; x \in \mathbb{R}_+ ==> x in R and x >= 0
x > 0 @ 0 \in [x, 1] ==> x <= 0 <= 1
n > 0 @ n \in \mathbb{Z}^+ ==> n in Z and n >= 1
jy > 0 @ j \in [n]; y \in \{\pm 1\} ==> j in Z and 1 <= j <= n; y == -1 or y == 1
"""


@pytest.mark.parametrize(("formula", "comment", "expected"), [*rows(READ)])
def test_reads(formula, comment, expected):
    assert read_latex(formula, [comment]).statement == expected


@pytest.mark.parametrize(("formula", "comment", "message"), [*rows(REFUSED)])
def test_refuses(formula, comment, message):
    with pytest.raises(NotationError, match=message.replace("^", r"\^")):
        read_latex(formula, [comment])


@pytest.mark.parametrize(("formula", "comment", "expected"), [*rows(HYPOTHESES)])
def test_reads_hypotheses(formula, comment, expected):
    assert "; ".join(read_latex(formula, [comment]).given) == expected


def test_only_the_declarations_that_are_used_come_along():
    reading = read_latex(
        r"f(x) \lesssim_d r(x)",
        [r"let K = \frac{1}{d}", "let L = 3", "let f(t) = K*t", "functions r, s"],
    )
    assert reading.let == {"K": "1/d", "f(t)": "K*t"}
    assert (reading.functions, reading.depends_on) == ({"r": "smooth"}, ("d",))


def test_an_error_names_its_column():
    with pytest.raises(NotationError, match=r"^column 7: unknown command \\oops"):
        read_latex(r"x + 1 \oops = 2")


@pytest.mark.parametrize(
    "formula",
    [
        "(" * 100_000 + "x" + ")" * 100_000,
        "(" * 5000 + "x" + ")" * 5000,
        "{" * 5000 + "x" + "}" * 5000,
        r"\sqrt{" * 5000 + "}" * 5000,
        r"\sin" * 5000 + " x",
        r"\lnot" * 5000 + " x",
        "x^{" * 5000 + "}" * 5000,
        r"\sum_{k=1}^2" * 2000 + "k",
        "9" * 20_000,
        "x " * 20_000,
    ],
    ids=lambda formula: formula[:12],
)
def test_input_past_a_limit_is_refused(formula):
    with pytest.raises(NotationError, match="limit"):
        read_latex(formula + " > 0")
