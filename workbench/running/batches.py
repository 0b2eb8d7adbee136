"""Gathers quick tasks into batches. Dask spends longer on a task than a small claim takes."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread

from workbench.result import Result
from workbench.running.task import Task

BATCH_SECONDS = 0.1  # after which a worker hands back the rest of its batch
_MOST_TASKS, _TIMES_KEPT = 32, 64
_GATHERING_SECONDS = 0.005
Entry = tuple[Task, Future[Result]]


class Batches:
    """`send` answers with the results of the first tasks of a batch, and of at least one."""

    def __init__(self, send: Callable[[list[Task]], Future[list[Result]]]) -> None:
        self._send, self._is_closed = send, False
        self._waiting: SimpleQueue[Entry | None] = SimpleQueue()
        self._times = deque([BATCH_SECONDS], _TIMES_KEPT)  # of the latest tasks
        Thread(target=self._serve, daemon=True).start()

    def submit(self, task: Task) -> Future[Result]:
        self._waiting.put((task, future := Future[Result]()))
        return future

    def close(self) -> None:
        self._is_closed = True
        self._waiting.put(None)

    def _size(self) -> int:
        """So many would fill half of a batch's time. Slow claims go singly, to be shared out."""
        times = self._times.copy()
        mean = max(sum(times) / len(times), 1e-6)
        return max(1, min(_MOST_TASKS, len(times), int(BATCH_SECONDS / 2 / mean)))

    def _serve(self) -> None:
        while not self._is_closed and (first := self._waiting.get()):
            batch, size = [first], self._size()
            if self._waiting.qsize() < size - 1:
                time.sleep(_GATHERING_SECONDS)
            with suppress(Empty):
                while len(batch) < size and (entry := self._waiting.get_nowait()):
                    batch.append(entry)
            try:
                answer = self._send([task for task, _ in batch])
            except Exception as error:  # or those who wait would never hear of it
                (answer := Future()).set_exception(error)
            answer.add_done_callback(partial(self._share_out, batch))

    def _share_out(self, batch: list[Entry], answer: Future[list[Result]]) -> None:
        if answer.cancelled():
            for _, future in batch:
                future.cancel()
        elif error := answer.exception():
            for _, future in batch:
                future.set_exception(error)
        else:
            results = answer.result()
            self._times.extend([result.seconds for result in results])
            for entry in batch[len(results) :]:
                self._waiting.put(entry)
            for (_, future), result in zip(batch, results, strict=False):
                future.set_result(result)
