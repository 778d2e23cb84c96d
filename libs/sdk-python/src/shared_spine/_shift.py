import asyncio
from collections.abc import Awaitable, Iterable
from concurrent.futures import Future
from contextlib import suppress

from ._delivery import Desk
from ._duties import Duty
from ._protocol.errors import SpineError
from ._sides import HUB_LOOP, Side, side_for, spawn
from ._signal import Signal, pause
from ._slots import Slots
from ._worker import Worker
from ._workplace import Workplace

# How long after the drain the hub has to take messages back. What it has not taken by then expires.
_HAND_BACK_S = 3


class Shift:
    """One stretch of an agent's work, from its start to the end of its drain. It closes the workplace's connection."""

    def __init__(self, workplace: Workplace, duties: Iterable[Duty], loop: Side, drain_for_s: float) -> None:
        self._workplace = workplace
        self._duties = list(duties)
        self._loop = loop
        self._drain_for_s = drain_for_s
        self._stopping = Signal()
        self._failure: Exception | None = None
        self._has_begun = asyncio.Event()
        self._workers = [
            Worker(Desk(job, side_for(job.handle, loop), Slots(job.concurrency), workplace, self._stopping))
            for job in workplace.profile.jobs.values()
        ]
        self._working: Future[None] = asyncio.run_coroutine_threadsafe(self._work(), HUB_LOOP.get())

    @property
    def is_over(self) -> bool:
        return self._working.done()

    def stop(self) -> None:
        """From any thread, and from a signal's handler."""
        HUB_LOOP.get().call_soon_threadsafe(self._stop)

    async def started(self) -> None:
        """Returns once the agent works, or was stopped before it could."""
        await self._has_begun.wait()
        if self._stopping.has_fired:
            await self.ended()

    async def over(self) -> None:
        await asyncio.shield(asyncio.wrap_future(self._working))

    async def ended(self) -> None:
        """Raises if the hub turned the agent away, but only once it has drained."""
        await self.over()
        if self._failure:
            raise self._failure

    def _stop(self) -> None:
        self._stopping.fire(SpineError("UNAVAILABLE", "The agent is stopping."))

    async def _work(self) -> None:
        try:
            await self._watched(self._check_in())
            self._has_begun.set()
            if self._stopping.has_fired:
                return
            works = [worker.take() for worker in self._workers]
            works += [duty.perform(self._workplace, self._loop, self._stopping) for duty in self._duties]
            taking = [spawn(self._watched(work)) for work in works]
            await pause(None, self._stopping)
            if self._failure:
                self._workplace.reporter.warn("Stopping", self._failure)
            await self._drain(taking)
        finally:
            self._workplace.connection.close()

    async def _check_in(self) -> None:
        async with self._stopping.interrupting():
            await self._workplace.deployment.require_compatible()

    async def _watched(self, work: Awaitable[None]) -> None:
        try:
            await work
        except Exception as error:
            if error is not self._stopping.reason:
                self._failure = self._failure or error
                self._stop()

    async def _drain(self, taking: list[asyncio.Task[None]]) -> None:
        """A wait may last for days, and another process can take it up where it is. So those go back at once."""
        for only_idle, limit_s in ((True, self._drain_for_s), (False, _HAND_BACK_S)):
            for worker in self._workers:
                worker.hand_back(only_idle=only_idle)
            with suppress(TimeoutError):
                async with asyncio.timeout(limit_s):
                    if taking:
                        await asyncio.wait(taking)
                    for worker in self._workers:
                        await worker.idle()
        for task in taking:
            task.cancel()
