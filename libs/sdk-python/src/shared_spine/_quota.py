import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from ._protocol.errors import SpineError
from ._signal import Signal, pause

T = TypeVar("T")

# A quota may be raised long before its window ends.
_LONGEST_WAIT_S = 30


def retry_after_s(error: BaseException | None) -> float | None:
    """How long until a quota has room, if that is what refused. A handler may have wrapped the refusal."""
    seen: set[int] = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        if isinstance(error, SpineError) and error.retryable and "retryAfterMs" in error.details:
            return float(error.details["retryAfterMs"]) / 1000
        error = error.__cause__
    return None


async def wait_for_quota(wait_s: float, *giving_up: Signal) -> None:
    await pause(min(wait_s, _LONGEST_WAIT_S), *giving_up)


async def outlast_quota(attempt: Callable[[], Awaitable[T]], for_s: float, *giving_up: Signal) -> T:
    """Repeats `attempt` while a quota refuses it that will have room within `for_s`, and no signal has fired."""
    until_s = time.monotonic() + for_s
    while True:
        try:
            return await attempt()
        except SpineError as error:
            wait_s = retry_after_s(error)
            if wait_s is None or time.monotonic() + wait_s > until_s:
                raise
            await wait_for_quota(wait_s, *giving_up)
            if any(signal.has_fired for signal in giving_up):
                raise
