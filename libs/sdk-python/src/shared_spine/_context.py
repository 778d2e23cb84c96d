"""What a handler works with. Each message that it sends has the handled one as its first parent."""

import threading
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any, TypeVar, Unpack

from . import _trust as trust
from . import _updates as updates
from ._attempt import Attempt, Message
from ._authority import Authority, read_authority
from ._composition import SendOptions
from ._contract import Contract, Reading, require_contract
from ._effects import effect
from ._join import Branch, Joined, join
from ._locks import Locks
from ._outbox import Receipt
from ._outputs import Outputs
from ._protocol.duration import Duration, duration_ms
from ._protocol.errors import SpineError
from ._record_writes import WriteOptions, draft_write
from ._records import AsyncRecords, ReadVersion, Records, Value, report_fetch, resolve_record
from ._references import UriReference, digest_of
from ._request import Ending, Request, Requester, RequestOptions
from ._shape import as_json
from ._sides import THREADS, Side, blocking, finish
from ._terms import ActionClass
from ._usage import Budget, Meter
from ._verifier import Verifier

Payload = TypeVar("Payload")
Reply = TypeVar("Reply")
Content = TypeVar("Content", str, bytes)


class Rejection(Exception):
    """Raise this from a handler where another attempt cannot help. The message becomes a dead letter at once."""


class Decline(Exception):
    """Raise this from the handler of a task that it cannot answer. The task is escalated, or else ends as DECLINED."""


class _Handling:
    """The part of a context that does not talk to the hub."""

    def __init__(self, attempt: Attempt, outputs: Outputs) -> None:
        self.message: Message = attempt.message
        self.attempt: int = attempt.number
        """From 1. A handler may see a message more than once, though only one ack commits."""
        self.cancelled: threading.Event = attempt.lease.cancelled
        """Set when the lease is lost, as by a cancellation, or is handed back in a stop."""
        self._outputs = outputs

    def emit(self, contract: Contract[Payload, Any], payload: Payload, **options: Unpack[SendOptions]) -> None:
        """Sends a message that commits with the ack, or not at all. A bad payload raises CONTRACT_VIOLATION here."""
        self._outputs.emit(contract, payload, options)

    def save(self, name: str, value: object, **options: Unpack[WriteOptions]) -> None:
        """Writes a record with the ack, or not at all. A VERSION_CONFLICT then fails the attempt."""
        self._outputs.save(draft_write(name, value, options, self._outputs.replies))

    def confidence(self, value: float) -> None:
        """States how sure this handler is of its reply, from 0 to 1."""
        self._outputs.state_confidence(value)


class AsyncContext(_Handling):
    """For a handler that is an `async def`."""

    def __init__(self, attempt: Attempt, outputs: Outputs, verifier: Verifier, side: Side) -> None:
        super().__init__(attempt, outputs)
        self.records = AsyncRecords(attempt.connection, side, attempt.lease.id, outputs.replies)
        """All that this attempt sends or does rests on what it has read here, which must then still be fresh."""
        self._attempt = attempt
        self._connection = attempt.connection
        self._side = side
        self._requester = Requester(attempt.connection, verifier, side, is_patient=True)
        self._meter = Meter(attempt)
        self._locks = Locks(attempt)

    async def publish(
        self, step: str, contract: Contract[Payload, Any], payload: Payload, **options: Unpack[SendOptions]
    ) -> Receipt:
        """Sends a message now, once for all attempts: a later one gets the receipt of the step with the same name."""
        with self._attempt.step(step):
            return await self._side.hub(
                self._outputs.publish(self._outputs.for_step([step], contract, payload, options))
            )

    async def request(
        self, step: str, task: Contract[Payload, Reply], payload: Payload, **options: Unpack[RequestOptions]
    ) -> Reply:
        """Asks for a task, once for all attempts, and returns its reply. Any other end is a `TaskError`."""
        require_contract(task)
        request = Request(self._requester, task, options)
        receipt = await self.publish(step, task, payload, **request.send_options)

        async def wait() -> Ending:
            async with self._attempt.waiting():
                return await request.follow(receipt)

        return request.conclude(await self._side.hub(wait()), self._outputs.replies.append)

    async def join(
        self,
        step: str,
        branches: Mapping[str, Branch[Reply]],
        *,
        deadline: Duration,
        priority: int | None = None,
        objective: str | None = None,
        key: str | None = None,
    ) -> Joined[Reply]:
        """Asks for several tasks under one deadline, and returns once all have ended, however they did."""
        duration_ms("deadline", deadline)
        shared = RequestOptions(deadline=deadline, priority=priority, objective=objective, key=key)
        with self._attempt.step(step):
            return await join(self._attempt, self._outputs, self._requester, step, branches, shared)

    async def progress(self, text: str) -> None:
        """Tells the requester of this task how it is going."""
        with self._attempt.finishing("progress can no longer be reported"):
            await self._side.hub(updates.report_progress(self._attempt, text))

    async def ask(self, step: str, question: str) -> str:
        """Puts a question to the requester of this task, once for all attempts, and returns the answer."""
        return await self._side.hub(updates.ask(self._attempt, step, question))

    def lock(self, *names: str) -> AbstractAsyncContextManager[int]:
        """Holds all of these locks for a block, and gives it their fencing token. Can raise DEADLOCK."""
        if not names or not all(isinstance(name, str) for name in names):
            raise TypeError("`lock` takes one or more names, each as an argument of its own.")
        return self._locks.hold(self._side, names)

    async def effect(
        self,
        step: str,
        act: Callable[[str], object],
        *,
        idempotent: bool = False,
        action_class: ActionClass | None = None,
        input: object = None,
    ) -> Any:
        """Acts outside the hub, and returns the JSON value of what `act` returns. A retry gets that without acting.

        `act` gets a key for the other system. If it raises or its process dies, the outcome is unknown: only an
        `idempotent` one runs again before a person has looked, and `input` is all that they have to go on.
        """
        intent = {
            "idempotent": idempotent,
            "class": action_class,
            "input": as_json(input, f"input of the effect {step}"),
        }
        return await effect(self._attempt, self._side, step, act, intent)

    async def resolve(self, label: str, contract: Reading[Value, Any] | None = None) -> ReadVersion[Value]:
        """Reads the record that the message refers to by this label. Can raise NOT_FOUND or STALE_REFERENCE."""
        return await resolve_record(self._connection, self._side, self._attempt.lease.id, label, contract)

    async def fetch(self, label: str, load: Callable[[str], Content | Awaitable[Content]]) -> Content:
        """Has `load` get what the message refers to by URI, and checks its digest. The sender chose the URI."""
        target = self.message.references.get(label)
        if not isinstance(target, UriReference):
            raise SpineError("NOT_FOUND", f"{self.message.id} has no reference {label!r} to a URI.")
        content: Content = await self._side.call(load, target.uri)
        lease = self._attempt.lease.id
        await self._side.hub(report_fetch(self._connection, lease, label, target.uri, digest_of(content)))
        return content

    async def assess(self, step: str | None = None, branch: str | None = None) -> trust.Assessment:
        """What stands behind the reply to a step or to a branch of it or, with neither, the handled message."""
        if step is None:
            return await self._side.hub(trust.assess_message(self._connection, self.message.id))
        task = self._outputs.id_of_step([step] if branch is None else [step, branch])
        return await self._side.hub(trust.assess_reply(self._connection, task, step))

    async def usage(
        self, *, tokens: float | None = None, cost: float | None = None, sources: Sequence[str] | None = None
    ) -> Budget:
        """Charges the run, and returns what it has left. `sources` is what one round of research found."""
        with self._attempt.finishing("usage can no longer be reported"):
            return await self._side.hub(self._meter.charge(tokens, cost, sources))

    async def budget(self) -> Budget:
        """What the run has left."""
        return await self._side.hub(self._meter.left())

    async def authority(self) -> Authority:
        """The grant that this handler acts under, the marks of its message, and the versions that pin its run."""
        return await self._side.hub(read_authority(self._connection, self.message.id))


class Context(_Handling):
    """For a handler that is a plain function: `AsyncContext`, with methods that block."""

    def __init__(self, attempt: Attempt, outputs: Outputs, verifier: Verifier) -> None:
        super().__init__(attempt, outputs)
        self._twin = AsyncContext(attempt, outputs, verifier, THREADS)
        self.records = Records(self._twin.records)

    publish = blocking(AsyncContext.publish)
    request = blocking(AsyncContext.request)
    join = blocking(AsyncContext.join)
    progress = blocking(AsyncContext.progress)
    ask = blocking(AsyncContext.ask)
    effect = blocking(AsyncContext.effect)
    resolve = blocking(AsyncContext.resolve)
    fetch = blocking(AsyncContext.fetch)
    assess = blocking(AsyncContext.assess)
    usage = blocking(AsyncContext.usage)
    budget = blocking(AsyncContext.budget)
    authority = blocking(AsyncContext.authority)

    @contextmanager
    def lock(self, *names: str) -> Iterator[int]:
        """Holds all of these locks for a block, and gives it their fencing token. Can raise DEADLOCK."""
        held = self._twin.lock(*names)
        token = finish(held.__aenter__())
        try:
            yield token
        except BaseException as error:
            finish(held.__aexit__(type(error), error, error.__traceback__))
            raise
        finish(held.__aexit__(None, None, None))
