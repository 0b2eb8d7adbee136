"""Quick tasks travel to a cluster together, and each still gets its own answer."""

from concurrent.futures import CancelledError, Future
from contextlib import closing
from threading import Event

import pytest

from workbench.authoring.steps import Step
from workbench.result import Result
from workbench.running.batches import Batches
from workbench.running.task import Task

TASKS = [Task("read", Step(str(number)), 1) for number in range(400)]


def sizes_sent(seconds, most_done):
    """The tasks all wait before the first is answered."""
    sizes, all_wait = [], Event()

    def send(tasks):
        all_wait.wait()
        sizes.append(len(tasks))
        done = [Result(task.step, "undecided", "", seconds=seconds) for task in tasks[:most_done]]
        (answer := Future()).set_result(done)
        return answer

    with closing(Batches(send)) as batches:
        futures = [*map(batches.submit, TASKS)]
        all_wait.set()
        assert [future.result(60).id for future in futures] == [task.step.id for task in TASKS]
    return sizes


def test_only_quick_tasks_go_together():
    assert max(sizes_sent(0.001, 100)) == 32
    assert set(sizes_sent(1, 100)) == {1}


def test_what_a_worker_hands_back_is_sent_again():
    assert sum(sizes_sent(0.001, 3)) > len(TASKS)


def test_a_failure_reaches_whoever_waits():
    def refuse(tasks):
        raise OSError("no route")

    def cancel(tasks):
        (answer := Future()).cancel()
        return answer

    for send, error in ((refuse, OSError), (cancel, CancelledError)):
        with closing(Batches(send)) as batches, pytest.raises(error):
            batches.submit(TASKS[0]).result(60)
