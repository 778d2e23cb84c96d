import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from ._connection import LONG_POLL_MS, Connection, is_outage
from ._protocol.errors import SpineError

T = TypeVar("T")

_PAGE_SIZE = 100
# The pause between looks while the hub has no room for a wait.
_SHORT_POLL_S = 1
_END_STATES = ("COMPLETED", "FAILED", "DECLINED", "TIMED_OUT", "CANCELLED")

_TASK = """query Task($id: ID!, $waitMs: Int!, $after: Position, $first: Int!) {
  task(id: $id, waitMs: $waitMs, after: $after) {
    state reason
    reply { position admittedAt header body salt seal erased }
    updates(after: $after, first: $first) { position kind id text }
  }
}"""


class News(NamedTuple):
    updates: list[Mapping[str, Any]]
    is_current: bool
    """False where more updates are known to follow."""
    ending: Mapping[str, Any] | None


class TaskWatch:
    """A task's updates past a position, in order and once each.

    A patient watch waits out any outage, as a running agent does. Otherwise it gives up after `retry_for`.
    """

    def __init__(self, connection: Connection, id: str, after: int | str, *, is_patient: bool) -> None:
        self._connection = connection
        self._id = id
        self._cursor = str(after)
        self._is_patient = is_patient
        self._is_current = True

    async def next(self) -> News:
        task = await self.persisting(self._poll)
        updates = task["updates"]
        self._cursor = updates[-1]["position"] if updates else self._cursor
        self._is_current = len(updates) < _PAGE_SIZE
        return News(updates, self._is_current, task if self._is_current and task["state"] in _END_STATES else None)

    async def persisting(self, call: Callable[[], Awaitable[T]]) -> T:
        return await (self._connection.persisting(call) if self._is_patient else call())

    async def _poll(self) -> Any:
        try:
            # Nothing may follow a full page, and a question on that page must not wait for a poll to run out.
            return await self._look(LONG_POLL_MS if self._is_current else 0)
        except SpineError as error:
            if not is_outage(error):
                raise
            # A look that does not wait is within the limit, so the retry below would not back off.
            if error.code == "LIMIT_EXCEEDED":
                await asyncio.sleep(_SHORT_POLL_S)
        # `retry_for` counts from the failure, and not from the start of the wait that it cut short.
        return await self._connection.retrying(lambda: self._look(0))

    async def _look(self, wait_ms: int) -> Any:
        task = await self._connection.once(_TASK, id=self._id, waitMs=wait_ms, after=self._cursor, first=_PAGE_SIZE)
        if task is None:
            raise SpineError("NOT_FOUND", f"The hub has no task {self._id}.")
        return task
