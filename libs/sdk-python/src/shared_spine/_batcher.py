import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Generic, NamedTuple, TypeVar

from ._protocol import limits
from ._protocol.errors import SpineError
from ._sides import spawn

Item = TypeVar("Item")

# One call travels while the next is being filled. More would only make each batch smaller.
_CALLS_IN_FLIGHT = 2
# Leaves room in a request for its query and its seals.
_MAX_BATCH_BYTES = limits.REQUEST_BYTES.max * 3 // 4


class _Waiting(NamedTuple, Generic[Item]):
    item: Item
    size: int
    added_at_s: float
    outcome: asyncio.Future[Any]


class Batcher(Generic[Item]):
    """Turns concurrent calls into one, without ever holding a lone call back for company.

    `send` gets the items and the time when the oldest was added. It returns a value or a refusal for each, in order.
    """

    def __init__(self, send: Callable[[list[Item], float], Awaitable[list[Any]]], max_items: int) -> None:
        self._send = send
        self._max_items = max_items
        self._queue: deque[_Waiting[Item]] = deque()
        self._senders = 0

    async def add(self, item: Item, size: int = 0) -> Any:
        """`size` is at most how many bytes the item adds to a request."""
        outcome = asyncio.get_running_loop().create_future()
        self._queue.append(_Waiting(item, size, time.monotonic(), outcome))
        if self._senders < _CALLS_IN_FLIGHT:
            self._senders += 1
            spawn(self._send_all())
        return await outcome

    async def _send_all(self) -> None:
        try:
            while self._queue:
                await self._send_one(self._take_batch())
        finally:
            self._senders -= 1

    def _take_batch(self) -> list[_Waiting[Item]]:
        batch = [self._queue.popleft()]
        size = batch[0].size
        while self._queue and len(batch) < self._max_items:
            if (size := size + self._queue[0].size) > _MAX_BATCH_BYTES:
                break
            batch.append(self._queue.popleft())
        return batch

    async def _send_one(self, batch: list[_Waiting[Item]]) -> None:
        try:
            outcomes = await self._send([waiting.item for waiting in batch], batch[0].added_at_s)
            if len(outcomes) != len(batch):
                raise SpineError("INTERNAL", "The hub answered only part of a batch.")
        except Exception as error:
            outcomes = [error] * len(batch)
        for waiting, outcome in zip(batch, outcomes, strict=True):
            if waiting.outcome.cancelled():
                continue
            if isinstance(outcome, Exception):
                waiting.outcome.set_exception(outcome)
            else:
                waiting.outcome.set_result(outcome)
