import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from ._attempt import Attempt
from ._connection import LONG_POLL_MS
from ._protocol.errors import SpineError, quote
from ._sides import Side

_LOCK = """mutation Lock($lease: ID!, $names: [String!]!, $waitMs: Int!) {
  lock(lease: $lease, names: $names, waitMs: $waitMs)
}"""
_UNLOCK = "mutation Unlock($lease: ID!, $names: [String!]!) { unlock(lease: $lease, names: $names) }"


@dataclass(eq=False)
class _Section:
    """One block under `ctx.lock`."""

    names: Sequence[str]
    outer: "_Section | None"
    inner: set["_Section"] = field(default_factory=set)


_enclosing: ContextVar[_Section | None] = ContextVar("enclosing", default=None)


class Locks:
    """One attempt's locks. To the hub they all belong to the lease, so blocks within a handler are kept apart here."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._users: dict[str, _Section] = {}
        self._one_left = asyncio.Event()

    @asynccontextmanager
    async def hold(self, side: Side, names: Sequence[str]) -> AsyncIterator[int]:
        """The ack would free the locks, so it waits for the block even if the handler does not."""
        section = _Section(names, _enclosing.get())
        with self._attempt.finishing("a lock can no longer be taken"):
            entered = _enclosing.set(section)
            try:
                yield await side.hub(self._enter(section))
            except BaseException:
                # If this fails too, the lease is gone, and the first error says more.
                with suppress(Exception):
                    await side.uninterrupted(side.hub(self._leave(section)))
                raise
            else:
                await side.uninterrupted(side.hub(self._leave(section)))
            finally:
                _enclosing.reset(entered)

    async def _enter(self, section: _Section) -> int:
        attempt = self._attempt
        if section.outer:
            section.outer.inner.add(section)
        async with attempt.ended.interrupting():
            while self._obstacles_to(section):
                self._require_no_cycle(section)
                self._one_left.clear()
                await self._one_left.wait()
        self._users |= dict.fromkeys(section.names, section)
        token = await self._call(_LOCK, names=section.names, waitMs=0)
        if token is None:
            async with attempt.waiting():
                while token is None:
                    token = await self._call(_LOCK, names=section.names, waitMs=LONG_POLL_MS)
        attempt.ended.check()
        return int(token)

    async def _leave(self, section: _Section) -> None:
        """Also after a wait that was given up, since the hub would go on to grant it."""
        own = [name for name, user in self._users.items() if user is section]
        try:
            # Once the attempt is over, the end of its lease does this.
            if own and not self._attempt.ended.has_fired:
                await self._call(_UNLOCK, names=own)
        finally:
            if section.outer:
                section.outer.inner.discard(section)
            for name in own:
                del self._users[name]
            self._one_left.set()

    def _obstacles_to(self, section: _Section) -> set[_Section]:
        return {self._users[name] for name in section.names if name in self._users} - {section}

    def _require_no_cycle(self, section: _Section) -> None:
        awaited: set[_Section] = set()
        found = self._obstacles_to(section)
        while found:
            awaited |= found
            found = {further for other in found for further in other.inner | self._obstacles_to(other)} - awaited
        if section in awaited:
            taken = ", ".join(quote(name) for name in section.names if name in self._users)
            waiter = {"agent": self._attempt.connection.name, "message": self._attempt.message.id, "waitsFor": "lock"}
            advice = f"This handler holds {taken} in a block that cannot end before this one does."
            raise SpineError("DEADLOCK", advice, {"cycle": [waiter]})

    async def _call(self, query: str, **variables: object) -> Any:
        connection, lease = self._attempt.connection, self._attempt.lease.id
        async with self._attempt.ended.interrupting():
            return await connection.persisting(lambda: connection.once(query, lease=lease, **variables))
