"""Workers on a Dask cluster. Each runs its tasks in a subprocess, so the limits are the same."""

from __future__ import annotations

import pickle
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from threading import Event, Thread
from typing import Any

from workbench.errors import BadInput
from workbench.result import Result
from workbench.running.batches import BATCH_SECONDS, Batches
from workbench.running.task import Submit, Task
from workbench.running.version import code_digest

_CONNECT_SECONDS = 10
_WATCH_SECONDS = 1


@contextmanager
def cluster_workers(address: str) -> Iterator[Submit]:
    try:
        import distributed
    except ImportError:
        raise BadInput("--scheduler needs Dask: pip install 'lemma-workbench[cluster]'") from None
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        executor, run, over = client.get_executor(pure=False), _remote_run(code_digest()), Event()

        def send(tasks: list[Task]) -> Future[list[Result]]:
            try:
                answer: Future[list[Result]] = executor.submit(run, pickle.dumps(tasks))
            except distributed.client.ClosedClientError:
                (answer := Future()).cancel()  # as Dask does to those that were under way
            return answer

        Thread(target=_report_waiting, args=(client, address, over), daemon=True).start()
        try:
            with closing(Batches(send)) as batches:
                yield batches.submit
        finally:
            over.set()


def _report_waiting(client: Any, address: str, over: Event) -> None:
    """Having no worker is no error: an adaptive cluster starts one only once there is work."""
    had_workers = None
    while not over.is_set():
        with suppress(Exception):  # The run itself reports a lost scheduler.
            has_workers = bool(client.nthreads())
            if not has_workers and had_workers is not False:
                lost = "No Dask worker is left. " if had_workers else ""
                print(f"{lost}Waiting for a Dask worker to join {address}.", file=sys.stderr)
            had_workers = has_workers
        over.wait(_WATCH_SECONDS)


def _remote_run(expected: str) -> Callable[[bytes], list[Result]]:
    """Dask sends an inner function whole, so it runs whatever the worker has installed."""

    def run(batch: bytes) -> list[Result]:
        from distributed import get_worker

        try:
            from workbench.running.pool import run_task
            from workbench.running.version import code_digest

            found = code_digest()
        except ImportError as error:
            found = f"unknown ({error})"
        if found != expected:
            raise ImportError(
                f"the Dask worker {get_worker().address} has another copy of the workbench: its "
                f"code is {found}, and ours {expected}. Install this copy there and restart it"
            )
        results, deadline = [], time.monotonic() + BATCH_SECONDS
        for task in pickle.loads(batch):
            results.append(run_task(task))
            if time.monotonic() > deadline:
                break
        return results

    return run
