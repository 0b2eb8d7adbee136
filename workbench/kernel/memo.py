"""Every result that the kernel remembers, so that a check can start from nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Computation = TypeVar("Computation", bound=Callable[..., Any])
_CACHES: list[list[Any]] = []  # pairs: the search's, and a check's
_depth = 0


def remembered(size: int) -> Callable[[Computation], Computation]:
    """Cache up to `size` results. A check has a cache of its own, which starts and ends empty."""

    def wrap(compute: Computation) -> Computation:
        _CACHES.append(pair := [lru_cache(size)(compute), lru_cache(size)(compute)])

        @wraps(compute)
        def cached(*args: Any, **named: Any) -> Any:
            return pair[_depth > 0](*args, **named)

        return cast(Computation, cached)

    return wrap


def is_checking() -> bool:
    return _depth > 0


@contextmanager
def in_isolation(*, hands_over: bool = False) -> Iterator[None]:
    """Work that finds nothing remembered. It leaves nothing, unless it hands over to the search."""
    global _depth
    forget(of_checks=True)
    _depth += 1
    try:
        yield
    finally:
        _depth -= 1
        for pair in _CACHES if hands_over else ():
            pair.reverse()
        forget(of_checks=True)


def forget(*, of_checks: bool) -> None:
    for pair in _CACHES:
        pair[of_checks].cache_clear()
