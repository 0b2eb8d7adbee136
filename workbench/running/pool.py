"""Worker processes on this machine.

A hard time-out ends one process and must spare the rest, which an executor's pool cannot do.
Plain subprocesses also start from notebooks, from scripts with no main guard and inside Dask's
workers, and leave no tracker process behind.
"""

from __future__ import annotations

import atexit
import math
import mmap
import os
import pickle
import re
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from queue import PriorityQueue

from workbench.result import Result
from workbench.running.clock import backstop_seconds, ended_by_clock
from workbench.running.process import start
from workbench.running.task import OUT_OF_MEMORY, TIMED_OUT, Submit, Task, unread

_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_LOG_BYTES = 2**17  # of what a task prints, only so much of the end is read
# A worker is replaced in time, so that no library's cache grows for ever.
_TASKS_A_WORKER, _TASKS_BETWEEN_WEIGHINGS, _HEAVY_BYTES = 5_000, 100, 250 * 2**20
_WATCH_SECONDS = 0.5
WARM_WORKERS = 2  # so many start while a paper is being read, and stay for the next run


class Worker:
    def __init__(self) -> None:
        self._process, self._log = start()
        self._tasks_left, self._stalled = _TASKS_A_WORKER, False
        self._deadline, self._closed = math.inf, threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def usable(self) -> bool:
        return self._tasks_left > 0 and not self._stalled and self._process.poll() is None

    def run(self, task: Task) -> Result:
        assert self._process.stdin and self._process.stdout
        result, final, started = unread(task), False, time.perf_counter()
        self._log.truncate(self._log.seek(0))
        self._deadline = started + backstop_seconds(task.seconds)
        try:
            self._process.stdin.write(pickle.dumps(task))
            self._process.stdin.flush()
            while not final:
                result, final = pickle.load(self._process.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            return self._death(task, replace(result, seconds=time.perf_counter() - started))
        finally:
            self._deadline = math.inf
        if task.action == "measure":
            sys.stderr.write(self._printed())
        spoiled = task.runs_users_code or result.reason == OUT_OF_MEMORY or self._is_heavy()
        self._tasks_left = 0 if spoiled else self._tasks_left - 1
        return result

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            if time.perf_counter() > self._deadline:
                self._stalled = True
                self._process.kill()

    def _is_heavy(self) -> bool:
        if self._tasks_left % _TASKS_BETWEEN_WEIGHINGS != 1 or sys.platform != "linux":
            return False
        with suppress(OSError):
            pages = Path(f"/proc/{self._process.pid}/statm").read_text().split()[1]
            return int(pages) * mmap.PAGESIZE > _HEAVY_BYTES
        return False

    def _printed(self) -> str:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - _LOG_BYTES))
        return self._log.read().decode(errors="replace")

    def _death(self, task: Task, result: Result) -> Result:
        status, log = self._process.wait(), self._printed()
        if result.cross_checked is False:  # The kernel had finished.
            return result
        if ended_by_clock(status):
            reason = TIMED_OUT.format(task.seconds)
            return replace(result, reason=reason, seconds=task.seconds)
        if self._stalled:
            reason = (
                f"stopped after {backstop_seconds(task.seconds):g} s of wall time, before it had "
                f"used its time-out of {task.seconds:g} s of CPU time: it was waiting for "
                "something, or the machine is overloaded"
            )
            return replace(result, reason=reason)
        if re.search("alloc|memory|overflow in mpz", log, re.IGNORECASE):
            return replace(result, reason=OUT_OF_MEMORY)
        last_words = "".join(f": {line}" for line in log.strip().splitlines()[-1:])
        reason = f"the worker process died with status {status}{last_words}"
        return replace(result, verdict="error", reason=reason)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self._closed.set()
        self.kill()
        for stream in (self._process.stdin, self._process.stdout, self._log):
            with suppress(OSError):
                assert stream is not None
                stream.close()


_idle: list[Worker] = []  # warm, and shared by every run of this process


def _retire_idle(keep: int = 0) -> None:
    with suppress(IndexError):
        while len(_idle) > keep:
            _idle.pop().close()


atexit.register(_retire_idle)
if sys.platform != "win32":
    os.register_at_fork(before=_retire_idle)  # or parent and child would read each other's replies


class Pool:
    """Lends a worker to each thread that calls `run`."""

    def __init__(self) -> None:
        self._busy: set[Worker] = set()
        self._lock, self._stopped = threading.Lock(), False

    def run(self, task: Task) -> Result:
        with self._lock:
            if self._stopped:
                raise CancelledError
            worker = _warm_worker()
            self._busy.add(worker)
        finished = False
        try:
            result = worker.run(task)
            finished = True
            return result
        finally:
            with self._lock:
                self._busy.discard(worker)
                if finished and worker.usable and not self._stopped:
                    _idle.append(worker)
                else:
                    worker.close()

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for worker in self._busy:
                worker.kill()


def _warm_worker() -> Worker:
    with suppress(IndexError):
        while not (worker := _idle.pop()).usable:
            worker.close()
        return worker
    return Worker()


def warm_up(count: int) -> None:
    """Lets workers start while this process reads what they are to check."""
    while len(_idle) < count:
        _idle.insert(0, Worker())


def cores() -> int:
    """In a container, more workers than its quota allows would only hold each other up."""
    found = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # no such file, or "max" for no quota
        quota, period = map(int, _CPU_QUOTA.read_text().split())
        return max(1, min(found, quota // period))
    return found


def run_task(task: Task) -> Result:
    return Pool().run(task)


@contextmanager
def local_workers(jobs: int) -> Iterator[Submit]:
    """Some workers stay warm for the next run, unless this one was interrupted."""
    pool, threads, keep = Pool(), ThreadPoolExecutor(jobs), 0

    waiting: PriorityQueue[tuple[int, int, Task, Future[Result]]] = PriorityQueue()
    arrivals = count()

    def submit(task: Task) -> Future[Result]:
        future: Future[Result] = Future()
        waiting.put((task.rank, next(arrivals), task, future))
        threads.submit(run_first)
        return future

    def run_first() -> None:
        """A claim that had to wait for its premises goes ahead of those that are due after it."""
        *_, task, future = waiting.get()
        try:
            future.set_result(pool.run(task))
        except Exception as error:
            future.set_exception(error)

    try:
        yield submit
        keep = WARM_WORKERS
    finally:
        pool.stop()
        threads.shutdown()  # What still waits is turned away by the stopped pool.
        _retire_idle(keep)
