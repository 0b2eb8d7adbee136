"""What earlier runs found. A certificate is only a suggestion: the kernel replays each one."""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from platformdirs import user_cache_path

from workbench.authoring.experiment import Measurement
from workbench.authoring.importing import CATALOGUE
from workbench.result import Result
from workbench.running.task import Task
from workbench.running.version import code_digest, digest_of

if TYPE_CHECKING:
    from workbench.running.findings import Fingerprint

Entry = TypeVar("Entry")
MAX_BYTES = 512 * 2**20
_LOCK_SECONDS = 0.5
_OPEN = """
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS cache (claim TEXT UNIQUE, certificate TEXT, cross_checked INTEGER);
    SELECT claim, certificate, cross_checked FROM cache LIMIT 0;
"""
_BYTES_USED = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_DROP_OLDEST = """
    DELETE FROM cache WHERE rowid <= (SELECT (9 * min(rowid) + max(rowid)) / 10 FROM cache)
"""
# SQLITE_ERROR is what a table with other columns gives.
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Cache:
    """After its first failure to read, or to write, a run does not try that again."""

    def __init__(self) -> None:
        self._file = user_cache_path("lemma-workbench") / "cache.db"
        self._store: sqlite3.Connection | None = None
        self._writable = True
        self._open()
        if not os.path.exists(self._file):  # It was damaged, and has been cleared away.
            self._open()

    def _open(self) -> None:
        with self._guard(writing=False):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._store = sqlite3.connect(
                self._file, _LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            with suppress(sqlite3.OperationalError):  # Another run may be doing this very thing.
                self._store.execute("PRAGMA journal_mode = WAL")  # in which no writer stops readers
            self._store.executescript(_OPEN)

    def recall(self, task: Task) -> Task:
        """The task, with the certificate of an earlier run if there is one."""
        with self._guard(writing=False):
            for provisional in (False, True):
                query = "SELECT certificate, cross_checked FROM cache WHERE claim = ?"
                key = _key(task, provisional=provisional)
                row = self._store and self._store.execute(query, (key,)).fetchone()
                if row and isinstance(row[0], str):
                    return replace(task, certificate=row[0], cross_checked=row[1] == 1)
        return task

    def put(self, task: Task, result: Result) -> None:
        if self._store is None or not self._writable or result.cached:
            return
        execute = self._store.execute
        with self._guard(writing=True):
            if task.certificate is not None:  # The kernel turned it down.
                execute("DELETE FROM cache WHERE claim = ?", (_key(task),))
            if result.certificate is not None:
                partial = result.verdict == "partial" and not result.can_be_assumed
                provisional = partial or result.cross_checked is False
                row = _key(task, provisional=provisional), result.certificate, result.cross_checked
                self._insert(*row)

    def recall_finding(self, task: Task, fingerprint: Fingerprint) -> Result | None:
        """What the referee made of a paper's step, though the step may have moved since."""
        with self._guard(writing=False):
            query = "SELECT certificate FROM cache WHERE claim = ?"
            key = _key_of_step(task, fingerprint)
            if row := self._store and self._store.execute(query, (key,)).fetchone():
                with suppress(ValueError, LookupError, TypeError, AttributeError):  # damaged
                    return fingerprint.result(row[0], task.step)
        return None

    def put_finding(self, task: Task, fingerprint: Fingerprint, result: Result) -> None:
        if self._store is not None and self._writable:
            with suppress(KeyError):  # It used a hypothesis whose line could not be followed.
                entry = fingerprint.entry(result)
                with self._guard(writing=True):
                    self._insert(_key_of_step(task, fingerprint), entry, None)

    def recall_measurement(self, task: Task) -> Measurement | None:
        return self.recall_data(_key_of_experiment(task), _measurement)

    def put_measurement(self, task: Task, measured: Measurement) -> None:
        self.put_data(_key_of_experiment(task), measured)

    def recall_data(self, key: str, read: Callable[[Any], Entry]) -> Entry | None:
        """What no kernel can check, so that a checksum has to notice damage."""
        with self._guard(writing=False):
            query = "SELECT certificate FROM cache WHERE claim = ?"
            if row := self._store and self._store.execute(query, (key,)).fetchone():
                checksum, _, entry = str(row[0]).partition(" ")
                if checksum == _checksum(key, entry):
                    return read(json.loads(entry))
        return None

    def put_data(self, key: str, data: object) -> None:
        """A dataclass is stored as the mapping of its fields."""
        if self._store is not None and self._writable:
            entry = json.dumps(data, default=vars)
            with self._guard(writing=True):
                self._insert(key, f"{_checksum(key, entry)} {entry}", None)

    def _insert(self, *row: object) -> None:
        assert self._store is not None
        self._store.execute("INSERT OR REPLACE INTO cache VALUES (?, ?, ?)", row)
        if self._store.execute(_BYTES_USED).fetchone()[0] > MAX_BYTES:
            self._store.execute(_DROP_OLDEST)

    def close(self) -> None:
        store, self._store = self._store, None
        if store is not None:
            store.close()

    @contextmanager
    def _guard(self, *, writing: bool) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Damaged bytes can surface as any error, and none may matter.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) % 256
            damaged = code in _DAMAGED and not isinstance(error, OSError)
            if writing and not damaged:  # It is locked, full or read-only, and can still be read.
                self._writable = False
                return
            self.close()
            if damaged:
                with suppress(OSError):
                    for file in self._file.parent.glob(f"{self._file.name}*"):
                        file.unlink()


def _key(task: Task, *, provisional: bool = False) -> str:
    assert task.step.formula is not None
    parts: list[object] = [
        vars(formula) | {"setting": formula.setting and vars(formula.setting)}
        for formula in (task.step.formula, *task.premises)
    ]
    parts += task.step.cases, task.step.hints
    # More time or a newer search may turn a partial proof into a whole one, or confirm a constant.
    parts += (task.seconds, _search_age()) if provisional else ()
    return sha256(json.dumps(parts, default=repr, skipkeys=True).encode()).hexdigest()


def _key_of_step(task: Task, fingerprint: Fingerprint) -> str:
    """Other code may read the step otherwise, and more time may decide it."""
    return f"{fingerprint.digest} {code_digest()} {task.seconds}"


def _key_of_experiment(task: Task) -> str:
    """Only for the catalogue's, which are seeded and read nothing but its code."""
    code = code_digest(), digest_of(CATALOGUE), _numerical_libraries()
    return _checksum(task.step.id, task.scale, *code, sha256(task.trial).hexdigest())


def key_of_display(task: Task, *others: str) -> str:
    """Of a proof in words or a plot, which this code made from the task's certificate."""
    made_from = _key(task), task.certificate or "", str(task.shorten), *others
    return _checksum(task.action, code_digest(), *made_from)


def key_of_picture(measured: Measurement, *others: str) -> str:
    return _checksum("plot", code_digest(), repr(measured), *others)


def _measurement(fields: dict[str, Any]) -> Measurement:
    tuples: Any = {name: tuple(v) for name, v in fields.items() if isinstance(v, list)}
    return Measurement(**fields | tuples)


def _checksum(*parts: str) -> str:
    return sha256("\0".join(parts).encode()).hexdigest()


@cache
def _numerical_libraries() -> str:
    return " ".join(map(version, ("numpy", "scipy")))


@cache
def _search_age() -> float:
    return max(file.stat().st_mtime for file in Path(__file__).parents[1].glob("search/**/*.py"))
