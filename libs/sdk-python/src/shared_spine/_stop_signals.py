"""SIGTERM and SIGINT, for all the agents that one process runs."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_stops: list[Callable[[], None]] = []
_displaced: dict[int, Any] = {}


@contextmanager
def on_stop_signal(stop: Callable[[], None]) -> Iterator[None]:
    """Only the main thread can take over a signal. An agent in another one stops along with that thread's."""
    is_main = threading.current_thread() is threading.main_thread()
    _stops.append(stop)
    if takes_over := is_main and not _displaced:
        _displaced.update({number: signal.signal(number, _stop_all) for number in (signal.SIGTERM, signal.SIGINT)})
    try:
        yield
    finally:
        _stops.remove(stop)
        if takes_over:
            _restore()


def _stop_all(*_: object) -> None:
    # So that a second signal ends the process at once.
    _restore()
    for stop in _stops.copy():
        stop()


def _restore() -> None:
    while _displaced:
        signal.signal(*_displaced.popitem())
