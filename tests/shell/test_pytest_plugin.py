import re

import pytest

MIXED = """
lemma.claim("true", "x^2 >= 0")
lemma.claim("false", "x*(1 - x) <= 1/5", given="x == 1/2")
lemma.erratum("no-error", printed="x^2 >= 0", corrected="x^2 >= -1", effect="")
lemma.experiment("weak", "", seed=1, quick=1, at_most=0)(lambda rng, size: 1)
lemma.experiment("crash", "", seed=1, quick=1, at_most=0)(lambda rng, size: 1 / 0)
lemma.cite("cited", "x > 0")
"""


@pytest.fixture
def run(cli):
    def outcomes(*arguments):
        done = cli("-rA", *arguments, program="pytest")
        found = re.findall(r"^(PASSED|FAILED|ERROR) \S*?([^/\s]+\.py\S*)", done.stdout, re.M)
        done.outcomes = {name: outcome for outcome, name in found}
        return done

    return outcomes


def test_one_item_a_claim_and_a_failure_shows_the_counterexample(run, module):
    module(MIXED, "lemmas/step.py")
    module("", "lemmas/empty.py")
    done = run("lemmas/")
    assert {name for name, outcome in done.outcomes.items() if outcome == "PASSED"} == {
        f"step.py::{name}" for name in ("true", "no-error/corrected", "cited")
    }
    assert "5 failed, 3 passed" in done.stdout
    assert "at x = 1/2, the left side is 1/4 and the right side is 1/5" in done.stdout
    assert "the lemma has no claims" in done.stdout
    assert "runtest" not in done.stdout


def test_selection_stopping_and_last_failed(run, module):
    module(MIXED, "lemmas/step.py")
    assert run("-k", "true").outcomes == {"step.py::true": "PASSED"}
    assert run("-x").outcomes == {"step.py::true": "PASSED", "step.py::false": "FAILED"}
    assert run("--lf").outcomes == {"step.py::false": "FAILED"}
    assert run("lemmas/step.py::no-error/corrected").returncode == 0


def test_other_folders_are_collected_only_when_named(run, module, write):
    module('lemma.claim("a", "1 > 0")', "other/step.py")
    module('lemma.claim("a", "1 < 0")\ndef test_plain(): pass', "other/test_mine.py")
    write("lemmas/script.py", "raise SystemExit('ran')")
    plain = {"test_mine.py::test_plain": "PASSED"}
    assert run().outcomes == plain
    assert run("other").outcomes == plain | {"step.py::a": "PASSED"}
    assert run("other/step.py").outcomes == {"step.py::a": "PASSED"}


@pytest.mark.parametrize("options", [(), ("-n", "2")])
def test_a_users_own_package_may_be_called_lemmas(run, module, write, options):
    write("lemmas/__init__.py", "")
    write("lemmas/paper/__init__.py", "")
    module('outside = lemma.cite("outside", "sin(exp(exp(99))) > 3/4")', "lemmas/paper/base.py")
    body = "from lemmas.paper.base import outside\n"
    body += 'lemma.claim("a", "sin(exp(exp(99))) > 1/5", using=[outside])'
    module(body, "lemmas/paper/top.py")
    assert run("lemmas", *options).outcomes == {"base.py::outside": "PASSED", "top.py::a": "PASSED"}


def test_only_the_selected_claims_are_begun_ahead(run, module, cli):
    path = module(";".join(f'lemma.claim("claim{n}", "{n} > 0")' for n in (1, 2, 3)))
    assert len(run(path, "-k", "not claim2").outcomes) == 2
    rows = cli("check", path, "--json").rows
    assert [row.get("cached", False) for row in rows] == [True, False, True]
