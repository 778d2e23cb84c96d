import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Self, TypeVar, Unpack

from . import _tracing as tracing
from . import _trust as trust
from ._authority import Approval, await_approval
from ._composition import Placement, SendOptions, compose
from ._connection import ConnectOptions
from ._contract import Contract, require_contract
from ._outbox import Receipt
from ._protocol.duration import Duration, duration_ms
from ._protocol.errors import SpineError
from ._protocol.names import derived_uuid
from ._records import AsyncRecords
from ._request import Request, Requester, RequestOptions
from ._runner import Runner, is_collecting
from ._sides import Side
from ._stop_signals import on_stop_signal

T = TypeVar("T")
Payload = TypeVar("Payload")
Reply = TypeVar("Reply")


class AsyncAgent:
    """An agent's calls as coroutines. `agent.aio` is one."""

    def __init__(self, runner: Runner, side: Side, loop: Side) -> None:
        self._runner = runner
        self._side = side
        self._loop = loop

    @property
    def records(self) -> AsyncRecords:
        """Records and memory, from outside a handler."""
        return AsyncRecords(self._runner.line.connection, self._side)

    async def publish(
        self,
        contract: Contract[Payload, Any],
        payload: Payload,
        *,
        idempotency_key: str | None = None,
        traceparent: str | None = None,
        tracestate: str | None = None,
        **options: Unpack[SendOptions],
    ) -> Receipt:
        """Sends a message from outside a handler. It is durable once this returns. The agent need not be running.

        An `idempotency_key` makes the call safe to repeat, even from another process: the same key and contract name
        give one message. `traceparent` and `tracestate` name the span to send under, if not the current one.
        """
        runner = self._runner
        value = runner.profile.sendable(contract, payload)
        # An empty key is nearly always a variable that was never set, and would fold every message into one.
        if idempotency_key is not None and not (isinstance(idempotency_key, str) and idempotency_key):
            raise SpineError("BAD_REQUEST", "`idempotency_key` must be a string that is not empty.")
        line = runner.line
        uuid = idempotency_key and derived_uuid(["key", contract.name, idempotency_key])
        under = tracing.callers_span(traceparent, tracestate)
        message = compose(contract.ref, value, options, Placement(runner.profile.name, under, uuid))
        return await self._side.hub(runner.with_report(line, lambda: line.outbox.publish(message, idempotency_key)))

    async def request(
        self,
        task: Contract[Payload, Reply],
        payload: Payload,
        *,
        idempotency_key: str | None = None,
        timeout: Duration | None = None,
        traceparent: str | None = None,
        tracestate: str | None = None,
        **options: Unpack[RequestOptions],
    ) -> Reply:
        """Asks for a task from outside a handler, and returns its reply. Any other end is a `TaskError`.

        A `timeout` or a cancellation ends the wait and not the task, which a call with the same key takes up again.
        """
        require_contract(task)
        line, limit_s = self._runner.line, _seconds(timeout)
        request = Request(Requester(line.connection, line.verifier, self._side.pinned(), False), task, options)
        receipt = await self.publish(
            task,
            payload,
            idempotency_key=idempotency_key,
            traceparent=traceparent,
            tracestate=tracestate,
            **request.send_options,
        )
        return request.conclude(await self._side.hub(_within(limit_s, lambda: request.follow(receipt))))

    async def approval_of(self, id: str, *, timeout: Duration | None = None) -> Approval | None:
        """Returns once a message that this agent sent no longer waits for approval, with None if it never did."""
        connection = self._runner.line.connection
        return await self._side.hub(_within(_seconds(timeout), lambda: await_approval(connection, id)))

    async def judge(self, id: str, verdict: trust.Verdict) -> trust.Verification:
        """Records a verdict on another agent's message, and returns what all its verdicts come to."""
        return await self._side.hub(trust.judge(self._runner.line.connection, id, verdict))

    async def retract(self, id: str, reason: str) -> None:
        """Takes back a message, a version of a record or an outside read of this agent's."""
        await self._side.hub(trust.retract(self._runner.line.connection, id, reason))

    async def run(self, **options: Unpack[ConnectOptions]) -> None:
        """Works until SIGTERM, SIGINT or `stop`, then drains. It outlasts outages, and raises if it is turned away."""
        if is_collecting.get():
            return
        shift = self._runner.begin(self._loop.pinned(), options)
        try:
            with on_stop_signal(shift.stop):
                await self._side.hub(shift.ended())
        except asyncio.CancelledError:
            await self.stop()
            raise

    async def start(self, **options: Unpack[ConnectOptions]) -> None:
        """Like `run`, inside a larger program: it returns once the agent works, and leaves signals alone."""
        if is_collecting.get():
            return
        shift = self._runner.begin(self._loop.pinned(), options)
        try:
            await self._side.hub(shift.started())
        except BaseException:
            shift.stop()
            raise

    async def stop(self) -> None:
        """Takes no more messages, and returns once those in hand are settled or handed back."""
        if shift := self._runner.shift:
            shift.stop()
            await self._side.hub(shift.over())

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()


def _seconds(timeout: Duration | None) -> float | None:
    return None if timeout is None else duration_ms("timeout", timeout) / 1000


async def _within(limit_s: float | None, wait: Callable[[], Awaitable[T]]) -> T:
    async with asyncio.timeout(limit_s):
        return await wait()
