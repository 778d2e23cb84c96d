"""An agent's connections, and the stretch of work that it is in."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import TypeVar

from ._connection import Connection, ConnectOptions
from ._duties import Duty
from ._profile import Profile
from ._shift import Shift
from ._sides import Side, spawn
from ._verifier import SealPolicy
from ._workplace import Workplace

T = TypeVar("T")

is_collecting: ContextVar[bool] = ContextVar("is_collecting", default=False)
"""Whether a module is being loaded for its declarations alone. Meanwhile no agent starts."""


class Runner:
    def __init__(self, profile: Profile, options: ConnectOptions, policy: SealPolicy, drain_for_s: float) -> None:
        self.profile = profile
        self.duties: dict[str, Duty] = {}
        self.shift: Shift | None = None
        self._options = options
        self._policy = policy
        self._drain_for_s = drain_for_s
        self._guard = threading.Lock()
        self._line: Workplace | None = None
        self._has_reported = False

    @property
    def line(self) -> Workplace:
        """For calls from outside a handler. It has a connection of its own, since a shift closes its own."""
        if is_collecting.get():
            raise RuntimeError(f"{self.profile.name} calls the hub as its module loads, so that is no manifest.")
        with self._guard:
            self._line = self._line or self._workplace({})
            return self._line

    def require_stopped(self, advice: str) -> None:
        if self.shift and not self.shift.is_over:
            raise RuntimeError(f"{self.profile.name} is running. {advice}")

    def begin(self, loop: Side, options: ConnectOptions) -> Shift:
        """`loop` is where its async handlers run."""
        with self._guard:
            self.require_stopped("Stop it before it starts again.")
            self._line, self._has_reported = self._workplace(options), True
            self.shift = Shift(self._workplace(options), self.duties.values(), loop, self._drain_for_s)
            return self.shift

    async def with_report(self, line: Workplace, send: Callable[[], Awaitable[T]]) -> T:
        """On the hub's loop. An agent that never starts tells the hub about its code along with its first message."""
        if self._has_reported:
            return await send()
        self._has_reported = True
        mention = spawn(line.deployment.mention())
        result = await send()
        await asyncio.shield(mention)
        return result

    def _workplace(self, overrides: ConnectOptions) -> Workplace:
        return Workplace(self.profile, Connection(**(self._options | overrides)), self._policy)
