"""What a running agent does beside its handlers: hearing that something it consumed is suspect, and judging replies."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ._connection import LONG_POLL_MS, Connection
from ._contract import Contract
from ._protocol.errors import SpineError
from ._protocol.names import sender_of
from ._protocol.seal import Attester
from ._sides import Side, side_for
from ._signal import Signal, pause
from ._trust import Standing, judge
from ._workplace import Workplace

Payload = TypeVar("Payload")
Reply = TypeVar("Reply")

# How long what has failed is left alone, while later work goes ahead.
_RETRY_AFTER_S = 5

_NOTICES = """query Notices($after: Position, $waitMs: Int!) {
  notices(after: $after, waitMs: $waitMs) { position id standing }
}"""
_DISMISS = "mutation Dismiss($position: Position!) { dismissNotices(positions: [$position]) }"
_AWAITED = """query Awaited($contract: String, $after: Position, $waitMs: Int!) {
  awaitingVerdict(contract: $contract, after: $after, first: 1, waitMs: $waitMs) {
    request { position admittedAt header body salt seal }
    reply { position admittedAt header body salt seal }
  }
}"""


@dataclass(frozen=True)
class Notice:
    """Of a message that this agent claimed or got as a reply, or a record or an outside source that it read."""

    id: str
    standing: Standing
    """As it is now, so SOUND where it has been cleared since."""


@dataclass(frozen=True)
class Submission(Generic[Payload, Reply]):
    """A held reply with its request. Both have passed every check of a delivered message."""

    id: str
    sender: str
    attested_by: Attester
    confidence: float | None
    request: Payload
    reply: Reply


class Duty(ABC):
    """Takes the items of a list that the hub keeps until they are dealt with. One that fails comes round again."""

    def __init__(self, subject: str, handle: Callable[[Any], object]) -> None:
        self.subject = subject
        self._handle = handle

    async def perform(self, workplace: Workplace, loop: Side, stopping: Signal) -> None:
        """Runs until the stop, and raises only if the hub turns the agent away."""
        after, has_failed = None, False
        while not stopping.has_fired:
            items = await self._next(workplace.connection, after, 0 if has_failed else LONG_POLL_MS, stopping)
            for after, item in items:
                if stopping.has_fired:
                    return
                try:
                    await self._deal(item, workplace, side_for(self._handle, loop))
                except Exception as error:
                    has_failed = True
                    workplace.reporter.warn(f"Could not deal with one of {self.subject}, at position {after}", error)
            if has_failed and not items:
                await pause(_RETRY_AFTER_S, stopping)
                after, has_failed = None, False

    async def _next(
        self, connection: Connection, after: str | None, wait_ms: int, stopping: Signal
    ) -> list[tuple[str, Any]]:
        try:
            async with stopping.interrupting():
                return await connection.persisting(lambda: self._look(connection, after, wait_ms))
        except SpineError:
            if stopping.has_fired:
                return []
            raise

    @abstractmethod
    async def _look(self, connection: Connection, after: str | None, wait_ms: int) -> list[tuple[str, Any]]:
        """Each item under its position."""

    @abstractmethod
    async def _deal(self, item: Mapping[str, Any], workplace: Workplace, side: Side) -> None: ...


class HearNotices(Duty):
    def __init__(self, handle: Callable[[Notice], object]) -> None:
        super().__init__("the notices", handle)

    async def _look(self, connection: Connection, after: str | None, wait_ms: int) -> list[tuple[str, Any]]:
        return [(item["position"], item) for item in await connection.once(_NOTICES, after=after, waitMs=wait_ms)]

    async def _deal(self, item: Mapping[str, Any], workplace: Workplace, side: Side) -> None:
        await side.host(side.call(self._handle, Notice(item["id"], item["standing"])))
        await workplace.connection.query(_DISMISS, position=item["position"])


class JudgeReplies(Duty):
    def __init__(self, task: Contract[Any, Any], evaluate: Callable[[Submission[Any, Any]], object]) -> None:
        super().__init__(f"the replies to {task.ref}", evaluate)
        self.task = task
        self._reply = task.require_reply()

    async def _look(self, connection: Connection, after: str | None, wait_ms: int) -> list[tuple[str, Any]]:
        items = await connection.once(_AWAITED, contract=self.task.ref, after=after, waitMs=wait_ms)
        return [(item["reply"]["position"], item) for item in items]

    async def _deal(self, item: Mapping[str, Any], workplace: Workplace, side: Side) -> None:
        verify = workplace.verifier.verify
        request = await verify(item["request"], item["request"]["seal"], self.task.name, is_witness=True)
        reply = await verify(item["reply"], item["reply"]["seal"], self._reply.name, is_witness=True)
        id = reply.header["id"]
        if reply.header.get("replyTo") != request.header["id"]:
            raise SpineError("FORBIDDEN", f"{id} does not answer {request.header['id']}.")

        async def evaluate() -> Any:
            payloads = self.task.parse(request.body["payload"]), self._reply.parse(reply.body["payload"])
            return await side.call(
                self._handle,
                Submission(id, sender_of(id), reply.attested_by, reply.header.get("confidence"), *payloads),
            )

        await judge(workplace.connection, id, await side.host(evaluate()))
