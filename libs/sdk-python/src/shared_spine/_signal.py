import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager


class Signal:
    """Fires once, with a reason, and ends the waits that were put under it. It belongs to the hub's loop."""

    def __init__(self) -> None:
        self.reason: Exception | None = None
        self._listeners: list[Callable[[], object]] = []

    @property
    def has_fired(self) -> bool:
        return self.reason is not None

    def fire(self, reason: Exception) -> None:
        if self.reason is None:
            self.reason = reason
            for listener in self._listeners.copy():
                listener()

    def check(self) -> None:
        if self.reason is not None:
            raise self.reason

    @contextmanager
    def calling(self, listener: Callable[[], object]) -> Iterator[None]:
        """Calls `listener` if it fires during the block."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    @asynccontextmanager
    async def interrupting(self) -> AsyncIterator[None]:
        """Cancels the block when it fires, and raises the reason."""
        self.check()
        scope = asyncio.timeout(None)
        try:
            async with scope:
                with self.calling(lambda: scope.reschedule(0)):
                    yield
        except TimeoutError:
            if not scope.expired() or self.reason is None:
                raise
            raise self.reason from None


async def pause(seconds: float | None, *signals: Signal) -> None:
    """Sleeps until the time is up or one of the signals has fired."""
    if any(signal.has_fired for signal in signals):
        return
    woken = asyncio.get_running_loop().create_future()
    with ExitStack() as listening:
        for signal in signals:
            listening.enter_context(signal.calling(woken.cancel))
        await asyncio.wait([woken], timeout=seconds)
