import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from workbench import check
from workbench.authoring.formula import Formula
from workbench.authoring.steps import Step
from workbench.result import Result
from workbench.running import cache
from workbench.running.task import Task

CHAIN = """
base = lemma.claim("base", "x^2 >= {}")
lemma.claim("above", "x^2 + 1 > 0", using=[base])
lemma.claim("apart", "x^2 > 0", expect="refuted")
lemma.constant("root", "sqrt(2)")
"""


@pytest.fixture
def database(environment):
    return Path(environment["XDG_CACHE_HOME"], "lemma-workbench", "cache.db")


def hits(done):
    return [row.get("cached", False) for row in done.rows]


def conclusions(done):
    return [{k: v for k, v in row.items() if k not in ("seconds", "cached")} for row in done.rows]


def test_a_second_run_gives_the_same_results_with_no_search(cli, module, no_search):
    path = module(CHAIN.format(0))
    cold = cli("check", path, "--json")
    warm = cli("check", path, "--json", **no_search)
    assert (hits(cold), hits(warm)) == ([False] * 4, [True] * 4)
    assert conclusions(warm) == conclusions(cold)


def test_an_edit_searches_for_that_claim_and_its_dependants_only(cli, module):
    cli("check", module(CHAIN.format(0)))
    assert hits(cli("check", module(CHAIN.format("-1/2")), "--json")) == [False, False, True, True]


def test_no_cache_neither_writes_nor_reads(cli, claims, database):
    path = claims("x^2 >= 0")
    cli("check", path, "--no-cache")
    assert not database.parent.exists()
    cli("check", path)
    assert database.exists()
    assert hits(cli("check", path, "--no-cache", "--json")) == [False]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE cache SET certificate = "
        "(SELECT certificate FROM cache WHERE certificate LIKE '%\"proof\"%')",
        "UPDATE cache SET certificate = substr(certificate, 1, 50)",
        "UPDATE cache SET certificate = '[]'",
        "UPDATE cache SET certificate = x'80ff'",
        "DROP TABLE cache; CREATE TABLE cache (other)",
        None,
    ],
)
def test_a_damaged_cache_changes_no_verdict_and_mends(cli, claims, database, damage):
    path = claims("x^2 >= 0", "x^2 > 0")
    clean = cli("check", path, "--json")
    if damage:
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript(damage)
    else:
        database.write_bytes(b"garbage" * 1000)
    assert conclusions(cli("check", path, "--json")) == conclusions(clean)
    assert hits(cli("check", path, "--json")) == [True, True]


def test_a_cache_that_cannot_be_made_is_done_without(cli, claims):
    path = claims("x^2 >= 0")
    assert cli("check", path, XDG_CACHE_HOME=str(path)).returncode == 0


@pytest.mark.parametrize(("mode", "readable"), [("NORMAL", True), ("EXCLUSIVE", False)])
def test_a_locked_cache_is_not_waited_for(cli, claims, database, mode, readable):
    cli("check", claims("x^2 >= 0"))
    path = claims(*(f"{i} >= 0" for i in range(1_300)), "x^2 >= 0")
    with closing(sqlite3.connect(database)) as other:
        other.executescript(f"PRAGMA locking_mode = {mode}; BEGIN EXCLUSIVE")
        done = cli("check", path, "--json")  # To wait at each claim would pass its time limit.
    assert (done.returncode, hits(done)[-1]) == (0, readable)
    assert hits(cli("check", claims("x^2 >= 0"), "--json")) == [True]


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda _: tmp_path)
    with closing(cache.Cache()) as opened:
        yield opened


def remember(store, number):
    task = Task("decide", Step("claim", formula=Formula(f"{number} >= 0")), 1)
    store.put(task, Result(task.step, "proved", "", certificate="c" * 10_000))
    return task


@pytest.mark.parametrize("setting", ["query_only = ON", "max_page_count = 1"])
def test_a_cache_that_is_read_only_or_full_is_still_read(store, setting):
    first = remember(store, 1)
    store._store.execute(f"PRAGMA {setting}")
    second = remember(store, 2)
    assert [bool(store.recall(task).certificate) for task in (first, second)] == [True, False]


def test_the_oldest_entries_make_room(store, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 300_000)
    tasks = [remember(store, number) for number in range(100)]
    kept = [bool(store.recall(task).certificate) for task in tasks]
    assert kept == sorted(kept)
    assert 20 <= sum(kept) <= 30


def test_whether_a_constant_was_cross_checked_is_remembered(module, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda _: tmp_path)
    path = module("lemma.constant('a', 'sqrt(2)'); lemma.constant('b', 'Limit(1/log(x), x, oo)')")
    for cached in (False, True):
        found = [(r.verdict, r.cached, r.cross_checked) for r in check(path, jobs=1)]
        assert found == [("proved", cached, True), ("proved", cached, False)]
    assert [r.cached for r in check(path, jobs=1, timeout=50)] == [True, False]


def test_two_runs_at_once_leave_it_usable(cli, claims):
    path = claims(*(f"x^2 + {i} >= 0" for i in range(40)))
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(lambda _: cli("check", path).returncode, range(2))) == [0, 0]
    cli("check", path)  # A run that found the cache locked for long has written nothing.
    assert all(hits(cli("check", path, "--json")))


def test_a_killed_run_keeps_what_it_had_found(cli, module, database):
    body = """
        lemma.claim("first", "x^2 >= 0")
        @lemma.experiment("kill", "", seed=1, quick=1, at_least=0, using=["first"])
        def kill(rng, size):
            import os, signal
            if "KILL" in os.environ:
                os.kill(os.getppid(), signal.SIGKILL)
            return 1
    """
    assert cli("check", module(body), KILL="1").returncode == -9
    assert hits(cli("check", "step.py", "--json")) == [True, False]


def test_only_the_catalogues_experiments_are_kept(cli, module, database):
    def experiments(*targets):
        rows = cli("check", *targets, "--json").rows
        return [row for row in rows if row["verdict"] == "evidence"]

    cold, warm = (experiments("universal_approximators.weierstrass") for _ in range(2))
    assert cold and all(row.pop("cached") for row in warm)
    assert [row | {"seconds": 0} for row in warm] == [row | {"seconds": 0} for row in cold]

    with closing(sqlite3.connect(database)) as store, store:
        store.execute(
            """UPDATE cache SET certificate = replace(certificate, '"value": ', '"value": 1')"""
        )
    assert not any("cached" in row for row in experiments("universal_approximators.weierstrass"))

    own = module('lemma.experiment("one", "", seed=1, quick=1, at_least=0)(lambda rng, size: 1.0)')
    assert ["cached" in experiments(own)[0] for _ in range(2)] == [False, False]


SHOWN = """
lemma.claim("square", "x^2 + y^2 >= 2*x*y")
lemma.claim("root", "sqrt(x) <= x", given=["x >= 0"], expect="refuted")
"""


def test_a_second_page_takes_its_proofs_and_plots_from_the_cache(cli, module, database, tmp_path):
    def page(*options):
        cli("export", module(SHOWN), "--format=html", "--out=out", *options)
        return (tmp_path / "out" / "report.html").read_text(encoding="utf-8")

    def displays(statement):
        with closing(sqlite3.connect(database)) as store, store:
            return store.execute(f"{statement} WHERE certificate NOT LIKE '{{%'").fetchall()

    first, stored = page(), displays("SELECT rowid FROM cache")
    assert (first.count('class="wb-proof"'), first.count('class="wb-plot"')) == (1, 1)
    assert page() == first == page("--no-cache")
    assert len(stored) == 2
    assert displays("SELECT rowid FROM cache") == stored, "neither was made again"
    displays("UPDATE cache SET certificate = replace(certificate, 'x', 'z')")
    assert page() == first
