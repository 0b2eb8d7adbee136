"""The trust boundary: nothing outside the kernel can bring about a verdict."""

import ast
import copy
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from kernel_tools import claim_of, forge
from random_terms import RANDOM, seeded

import workbench.kernel
from workbench.authoring.formula import Formula
from workbench.authoring.steps import Step
from workbench.derived.encoding import decode, encode, fingerprint
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.certificate import Certificate, Proof
from workbench.kernel.check import check
from workbench.kernel.context import linear
from workbench.kernel.errors import Rejected
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.rule import RULES
from workbench.running.task import Task
from workbench.running.work import perform
from workbench.search import certify as search
from workbench.search.problem import Problem

KERNEL = Path(workbench.kernel.__file__).parent
# A true claim, and a false one that differs as little as possible.
TWINS = [
    ("sin(x) <= x given x >= 0", "sin(x) <= x given x >= -1"),
    ("x/x == 1 given x != 0", "x/x == 1"),
    ("Integral(x^2, (x, 0, 1)) == 1/3", "Integral(x^2, (x, 0, 1)) == 0.3333333333333333"),
    ("Sum(1, (k, 1, n)) == n given n in Z; n >= 0", "Sum(1, (k, 1, n)) == n given n in Z"),
    ("n^2 >= n given n in Z", "n^2 >= n"),
    ("x <~ x^2 given x >= 1", "x <~ x^2 given x > 0"),
]


@pytest.fixture(scope="module", params=TWINS, ids=[true for true, _ in TWINS])
def twins(request):
    """Each claim of a pair, with its certificate."""
    claims = [claim_of(text) for text in request.param]
    return [(claim, search.certify(Problem(claim, seconds=120))) for claim in claims]


def verdict(claim, data):
    try:
        return check(claim, data).verdict
    except Rejected:
        return "rejected"


def nodes_of_the_kernel():
    return [
        node
        for path in KERNEL.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    ]


def test_the_kernel_imports_only_arb_z3_numpy_and_the_parser():
    nodes = nodes_of_the_kernel()
    modules = {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    modules |= {n.module for n in nodes if isinstance(n, ast.ImportFrom)}
    outside = {m.split(".")[0] for m in modules if not m.startswith("workbench.kernel")}
    assert outside - sys.stdlib_module_names == {"flint", "z3", "numpy", "lark"}


def test_the_kernel_runs_no_text_as_code():
    names = {node.id for node in nodes_of_the_kernel() if isinstance(node, ast.Name)}
    assert names.isdisjoint({"eval", "exec", "compile", "__import__", "pickle"})


def test_checking_loads_neither_sympy_nor_the_search():
    data = forge(claim_of("exp(x) > 0"))
    program = (
        "import sys; from workbench.kernel.check import check;"
        "from workbench.notation.claims import read_claim;"
        f"print(check(read_claim('exp(x) > 0'), {data!r}).verdict, *sys.modules)"
    )
    found, *loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert found == "proved"
    assert not [m for m in loaded if m.startswith(("sympy", "mpmath", "numpy", "workbench.search"))]


def test_the_search_cannot_alter_a_linear_form_that_the_kernel_has_kept():
    with pytest.raises(TypeError):
        linear(t.var("x") + 1)[t.ONE] = 0


def test_a_certificate_is_plain_data(twins):
    verdicts = [verdict(claim, json.loads(json.dumps(data))) for claim, data in twins]
    assert verdicts == ["proved", "refuted"]


def test_a_certificate_for_another_claim_is_rejected(twins):
    for (claim, _), (_, data) in (twins, twins[::-1]):
        with pytest.raises(Rejected, match="another claim"):
            decode(claim, data)
        assert verdict(claim, data) == "rejected"


def test_every_part_of_a_claim_is_in_its_fingerprint():
    text = "d*x <~ x given x > 0"
    claims = [
        claim_of(text),
        claim_of(text, depends_on=["d"]),
        claim_of(text, premises=[claim_of("x > 0")]),
        claim_of(text.replace(">", ">=")),
        claim_of(text.replace("d", "c")),
    ]
    assert len(set(map(fingerprint, claims))) == len(claims)


def test_a_proof_with_a_step_left_out_is_rejected(twins):
    claim, data = twins[0]
    assert verdict(claim, data | {"proofs": []}) == "rejected"
    for place in (i for i, (_, _, proofs) in enumerate(data["steps"]) if proofs):
        cut = copy.deepcopy(data)
        cut["steps"][place][2].pop()
        assert verdict(claim, cut) == "rejected"


def test_a_step_cannot_be_its_own_proof():
    claim = claim_of("1 == 2")
    data = encode(claim, Certificate("proof", (Proof("have"),)))
    data["steps"][0][2] = [0]
    with pytest.raises(Rejected, match="out of range"):
        check(claim, data)


JUNK = [None, True, -1, 0, 1, 2, 10**30, 0.5, "", "1/0", "0/1", "x", [], [0], [[]], {}]
WORDS = [*RULES, *FUNCTIONS, *sorted(t.FORMULAS | BINDERS), "var", "num", "oo", "lambda"]
WORDS += ["proof", "cases", "contradiction", "counterexample", "undefined", "path"]


def corrupt(random, data):
    """Change or delete one entry, at any depth."""
    key = random.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if isinstance(data[key], list | dict) and data[key] and random.random() < 0.9:
        corrupt(random, data[key])
    elif random.random() < 0.1:
        del data[key]
    elif random.random() < 0.4:
        data[key] = copy.deepcopy(random.choice(JUNK))
    else:
        data[key] = random.choice(WORDS) if isinstance(data[key], str) else random.randrange(9)


@seeded(150)
@given(RANDOM)
def test_a_corrupted_certificate_gives_no_wrong_verdict_and_no_crash(twins, random):
    for (claim, _), right in zip(twins, ("proved", "refuted"), strict=True):
        data = copy.deepcopy(random.choice(twins)[1])
        for _ in range(random.randint(1, 3)):
            corrupt(random, data)
        assert verdict(claim, data) in (right, "rejected")


@pytest.mark.parametrize("data", [None, "proved", [], {}, {"version": 0}, {"verdict": "proved"}])
def test_what_is_no_certificate_is_rejected(data):
    assert verdict(claim_of("1 == 1"), data) == "rejected"


@pytest.mark.parametrize(
    ("statement", "lie"),
    [
        ("x > 0", Certificate("proof", (Proof("signs"),))),
        ("x > 0", Certificate("proof", ())),
        ("x > 0", Certificate("proved", ())),
        ("x > 0", Certificate("proof", (Proof("premise: 0", (), (Proof("signs"),) * 2),))),
        ("x > 0", Certificate("contradiction", (Proof("signs"),))),
        (
            "x^2 >= 0",
            Certificate(
                "counterexample", (Proof("signs"),) * 2, (t.ZERO, -t.ONE, t.ZERO), {"x": (t.ONE,)}
            ),
        ),
    ],
)
def test_a_lying_search_leaves_the_claim_undecided(monkeypatch, statement, lie):
    monkeypatch.setattr(search, "certify", lambda problem: encode(problem.claim, lie))
    task = Task("decide", Step("claim", formula=Formula(statement, ())), 1_000)
    result = perform(task, lambda read: None)
    assert (result.verdict, result.certificate) == ("undecided", None)
    assert "the kernel rejected" in result.reason


def test_a_search_that_the_kernel_rejects_is_made_once_more(monkeypatch):
    searches = [search.certify, lambda problem: encode(problem.claim, Certificate("proof", ()))]
    monkeypatch.setattr(search, "certify", lambda problem: searches.pop()(problem))
    task = Task("decide", Step("claim", formula=Formula("x^2 >= 0", ())), 1_000)
    assert perform(task, lambda read: None).verdict == "proved"
    assert not searches
