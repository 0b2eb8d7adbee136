"""A computation with no budget of its own is stopped, and the timer is left as it was found."""

import signal
import sys
from importlib import import_module
from math import inf
from time import process_time

import pytest

from workbench.kernel import smt
from workbench.search.numerics.interruption import limited
from workbench.search.prover import OutOfTime

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs Unix timers")


def forever():
    while True:
        pass


def never():
    pass


def late():
    raise OutOfTime


def test_work_that_is_too_slow_gives_nothing():
    assert limited(forever, 0.01, never) is None
    assert signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)


def test_the_deadline_still_holds_after_an_inner_limit():
    def work():
        assert limited(forever, 0.01, never) is None
        forever()

    with pytest.raises(OutOfTime):
        limited(work, inf, late)


@pytest.mark.parametrize("inner", [forever, never])
def test_the_outer_limit_holds_within_inner_ones(inner):
    def work():
        while True:
            limited(inner, inf, never)

    assert limited(work, 0.01, never) is None
    assert signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)


def test_an_interruption_that_is_swallowed_comes_again():
    def stubborn():
        try:
            forever()
        except BaseException:
            forever()

    assert limited(stubborn, 0.01, never) is None


def test_an_import_is_left_to_finish(write, monkeypatch):
    code = "import time\nend = time.process_time() + 0.1\nwhile time.process_time() < end: pass"
    monkeypatch.syspath_prepend(write("slow_to_import.py", code).parent)

    def work():
        import_module("slow_to_import")
        forever()

    assert limited(work, 0.01, never) is None
    assert sys.modules.pop("slow_to_import")


def test_a_setting_is_always_restored():
    class Setting:
        changed = False

        def __enter__(self):
            self.changed = True

        def __exit__(self, *_):
            end = process_time() + 0.1
            while process_time() < end:
                pass
            self.changed = False

    def work():
        with setting:
            pass
        forever()

    setting = Setting()
    assert limited(work, 0.01, never) is None
    assert not setting.changed


def test_an_interruption_before_z3_starts_leaves_no_watcher_behind(monkeypatch):
    submit, watchers = smt._WATCHER.submit, []

    def interrupted(*job):
        watchers.append(submit(*job))
        raise OutOfTime

    monkeypatch.setattr(smt._WATCHER, "submit", interrupted)
    with pytest.raises(OutOfTime):
        smt.ask("", 1, smt.TACTICS[0])
    assert watchers[0].result(timeout=60) is None
