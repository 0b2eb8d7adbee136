"""Stop a long computation that has no budget of its own, such as SymPy's or a quadrature."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from inspect import currentframe
from time import process_time
from types import FrameType
from typing import TypeVar

Result = TypeVar("Result")
_INTERVAL = 0.02
# An exception would leave a module half imported or a setting not restored. In a finaliser it would
# be printed and then lost.
_FRAGILE_PACKAGES = ("importlib", "weakref", "_weakrefset", "z3")
_FRAGILE_METHODS = ("__enter__", "__exit__", "__del__", "_drop")  # the last is a term's finaliser


class _TooSlow(BaseException):
    """Not an `Exception`, so that no library's handler swallows it. `args[0]` names the limit."""


def limited(work: Callable[[], Result], seconds: float, tick: Callable[[], None]) -> Result | None:
    """The result, or None after `seconds` of CPU time. `tick` is called often, and may raise.

    Python runs the handler between its own instructions, so no call into Arb or z3 is cut short.
    Elsewhere than in a Unix main thread nothing interrupts, and the worker's own limit serves.
    """
    main = threading.current_thread() is threading.main_thread()
    if not hasattr(signal, "setitimer") or not main:
        return work()
    end, running, own = process_time() + seconds, True, currentframe()

    def interrupt(number: int, frame: FrameType | None) -> None:
        if running and not _is_fragile(frame, own):
            if is_nested and callable(previous):
                previous(number, frame)
            tick()
            if process_time() > end:
                raise _TooSlow(interrupt)

    is_nested = signal.getitimer(signal.ITIMER_VIRTUAL)[1] > 0
    previous = signal.getsignal(signal.SIGVTALRM)
    try:
        signal.signal(signal.SIGVTALRM, interrupt)
        if not is_nested:  # A timer that was set again by every short call would never go off.
            signal.setitimer(signal.ITIMER_VIRTUAL, _INTERVAL, _INTERVAL)
        return work()
    except _TooSlow as reached:
        if reached.args[0] is not interrupt:
            raise
        return None
    finally:
        running, own = False, None
        if not is_nested:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def _is_fragile(frame: FrameType | None, own: FrameType | None) -> bool:
    """Whether any call that is open inside the limit's own has to be left to finish."""
    while frame is not None and frame is not own:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package in _FRAGILE_PACKAGES or frame.f_code.co_name in _FRAGILE_METHODS:
            return True
        frame = frame.f_back
    return False
