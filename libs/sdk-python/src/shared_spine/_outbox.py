import json
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from . import _tracing as tracing
from ._batcher import Batcher
from ._composition import Outgoing
from ._connection import Connection
from ._leases import HeldLease
from ._protocol import limits
from ._protocol.errors import SpineError, has_code, quote
from ._protocol.message import WireMessage
from ._protocol.seal import create_seal
from ._protocol.strict_json import byte_length, to_json
from ._quota import outlast_quota
from ._result import Answer, items_of
from ._sides import Work

_PUBLISH = """mutation Publish($seal: String!, $messages: [MessageInput!]!, $lease: ID) {
  publish(seal: $seal, messages: $messages, lease: $lease) { id position duplicate }
}"""
_ACK = "mutation Ack($acks: [AckInput!]!, $seals: [String!]) { ack(acks: $acks, seals: $seals) { lease } }"
_STORED = "query Stored($id: ID!) { message(id: $id) { header body erased } }"

# An ack's share of a request beyond its outputs, and an output's share of a seal.
_OVERHEAD_BYTES = 256


class Receipt(Answer):
    """The hub's word that a message is in the log."""

    id: str
    position: int
    duplicate: bool
    """True where an earlier call admitted it."""


class Outbox:
    """All that one agent signs. Sends that are concurrent share a request and a seal."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._publishes = self._publishes_under(None)
        self._acks = Batcher(self._send_acks, limits.LEASES_PER_CALL.max)

    async def publish(self, message: Outgoing, idempotency_key: str | None) -> Receipt:
        async def send() -> Receipt:
            try:
                return await self._add(self._publishes, message.wire, None)
            except SpineError as error:
                first = _first_receipt(error)
            if await self._says_the_same(first.id, message.wire):
                return first
            advice = f"The idempotency key {quote(idempotency_key or '')} was used for {first.id}, with other content."
            raise SpineError("ID_CONFLICT", advice, {"receipt": first.model_dump()})

        return await _traced(message, send())

    def steps_under(self, lease: HeldLease) -> Callable[[Outgoing], Work[Receipt]]:
        """For a handler's named steps. A later attempt adopts the first one's message, whatever it would have said."""
        steps = self._publishes_under(lease.id)

        async def send(message: WireMessage) -> Receipt:
            try:
                return await self._add(steps, message, lease)
            except SpineError as error:
                return _first_receipt(error)

        return lambda message: _traced(message, send(message.wire))

    async def ack(self, lease: str, outputs: Sequence[WireMessage], writes: Sequence[object]) -> None:
        size = _OVERHEAD_BYTES + sum(map(_size_of, outputs)) + byte_length(to_json(writes))
        await self._acks.add({"lease": lease, "outputs": outputs, **({"writes": writes} if writes else {})}, size)

    async def _add(self, batcher: Batcher[WireMessage], message: WireMessage, lease: HeldLease | None) -> Receipt:
        """Each message waits by itself, so that one which a quota keeps back holds up no other."""
        giving_up = lease.running_out if lease else self._connection.closed
        size = _size_of(message)
        receipt = await outlast_quota(lambda: batcher.add(message, size), self._connection.retry_for_s, giving_up)
        return Receipt.model_validate(receipt)

    def _publishes_under(self, lease: str | None) -> Batcher[WireMessage]:
        async def send(messages: list[WireMessage], since_s: float) -> list[Any]:
            async def under(seals: list[str]) -> list[Any]:
                result = await self._connection.send(_PUBLISH, seal=seals[0], messages=messages, lease=lease)
                return items_of(result, "publish")

            return await self._send_sealed(messages, since_s, under)

        return Batcher(send, limits.MESSAGES_PER_SEAL.max)

    async def _send_acks(self, acks: list[Mapping[str, Any]], since_s: float) -> list[Any]:
        async def under(seals: list[str]) -> list[Any]:
            return items_of(await self._connection.send(_ACK, acks=acks, seals=seals), "ack")

        return await self._send_sealed([output for ack in acks for output in ack["outputs"]], since_s, under)

    async def _send_sealed(
        self, messages: Sequence[WireMessage], since_s: float, send: Callable[[list[str]], Awaitable[list[Any]]]
    ) -> list[Any]:
        """Every try sends the same headers, which is what makes it safe, under new seals, which keeps it in time."""
        connection = self._connection
        headers = [message["header"] for message in messages]
        per_seal = limits.MESSAGES_PER_SEAL.max

        async def attempt() -> list[Any]:
            origin, key = await connection.origin(), connection.credentials.key
            starts = range(0, len(headers), per_seal)
            outcomes = await send([create_seal(headers[at : at + per_seal], key, origin, time.time()) for at in starts])
            is_refused = any(has_code(outcome, "SEAL_INVALID") for outcome in outcomes)
            return await attempt() if is_refused and connection.credentials.rotated_from(key) else outcomes

        return await connection.retrying(attempt, since_s)

    async def _says_the_same(self, id: str, message: WireMessage) -> bool:
        """Whether the stored message is this one, but for its salt and its trace."""
        stored = await self._connection.query(_STORED, id=id)
        if stored is None:
            return False
        # Once it is erased only the header is left. Refusing would have the caller send the data under another key.
        body = None if stored["erased"] else message["body"]
        return _content(stored["header"], stored["body"]) == _content(message["header"], body)


async def _traced(message: Outgoing, sending: Awaitable[Receipt]) -> Receipt:
    with tracing.ending(message.span):
        receipt = await sending
        if receipt.duplicate:
            message.span.set_attribute("spine.duplicate", True)
        return receipt


def _content(header: str, body: str | None) -> str:
    """One text for all spellings of a message: 1 is 1.0, and true is not 1."""
    members, content = (json.loads(text, parse_int=float) for text in (header, body or "null"))
    for incidental in ("digest", "traceparent", "tracestate"):
        members.pop(incidental, None)
    return json.dumps([members, content], sort_keys=True)


def _size_of(message: WireMessage) -> int:
    """As JSON inside JSON, a message at most doubles."""
    return 2 * (len(message["header"]) + byte_length(message["body"])) + _OVERHEAD_BYTES


def _first_receipt(error: SpineError) -> Receipt:
    """The receipt that an ID_CONFLICT carries. Any other error is raised again."""
    if error.code != "ID_CONFLICT":
        raise error
    return Receipt.model_validate({**error.details["receipt"], "duplicate": True})
