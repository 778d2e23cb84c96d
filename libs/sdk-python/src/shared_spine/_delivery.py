"""One delivery, from its arrival until it is settled or handed back."""

import asyncio
import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from . import _tracing as tracing
from ._attempt import Attempt, Message
from ._context import AsyncContext, Context, Decline, Rejection
from ._leases import HeldLease, means_stop
from ._outputs import Outputs
from ._profile import Job
from ._protocol.errors import SpineError, cause_of, has_code
from ._protocol.names import sender_of
from ._quota import outlast_quota, retry_after_s, wait_for_quota
from ._record_writes import with_value_uploaded
from ._references import reference_as_given
from ._request import TaskError
from ._sides import THREADS, Side, spawn
from ._signal import Signal, pause
from ._slots import Slots
from ._verifier import Verified
from ._workplace import Workplace

# A release has no backoff, so a message that could not be checked would come straight back.
_RECHECK_DELAY_S = 2


@dataclass(frozen=True)
class Desk:
    """What the deliveries of one handler share."""

    job: Job
    side: Side
    slots: Slots
    workplace: Workplace
    stopping: Signal


class _Unreadable(Exception):
    """The payload is outside the reader's contract, so the handler was not called."""

    def __init__(self, refusal: SpineError) -> None:
        self.refusal = refusal


class Delivery:
    def __init__(self, desk: Desk, offer: Mapping[str, Any], seal: str) -> None:
        self._desk = desk
        self._offer = offer
        self._seal = seal
        self._leases = desk.workplace.leases
        self._warn = desk.workplace.reporter.warn
        self._attempt: Attempt | None = None
        self._is_handed_back = False
        expires_at = datetime.fromisoformat(offer["leaseExpiresAt"])
        self.lease = HeldLease(self._leases, offer["lease"], offer["leaseMs"] / 1000, expires_at)
        self.done: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    @property
    def is_idle(self) -> bool:
        return self._attempt is not None and self._attempt.is_idle

    def start(self) -> None:
        if self._desk.stopping.has_fired:
            self.hand_back()
        else:
            spawn(self._see_through())

    def hand_back(self) -> None:
        """It uses no attempt."""
        if not self._is_handed_back and not self.done.done():
            self._is_handed_back = True
            self.lease.lose(SpineError("LEASE_LOST", "The agent is stopping, and has handed this message back."))
            spawn(self._release())

    async def _release(self) -> None:
        # One that cannot be handed back expires.
        with suppress(SpineError):
            await self._leases.release(self.lease.id)
        self.done.set_result(None)

    async def _see_through(self) -> None:
        try:
            await self._process()
        except Exception as error:
            if not means_stop(error) and not self._is_handed_back:
                self._warn("Could not settle a message, so the hub will deliver it again", error)
        finally:
            self.lease.let_go()
            if not self._is_handed_back:
                self.done.set_result(None)

    async def _process(self) -> None:
        desk, connection = self._desk, self._desk.workplace.connection
        try:
            contract = desk.job.reading.contract.name
            verified = await desk.workplace.verifier.verify(self._offer["message"], self._seal, contract)
        except SpineError as error:
            return await self._turn_down(error)
        message = _message_of(verified, self._offer)
        self._attempt = Attempt(message, self._offer["attempt"], self.lease, connection, desk.slots, self._on_idle)
        try:
            await self._run(self._attempt, verified)
        except _Unreadable as error:
            await self._turn_down(error.refusal)
        except Exception as error:
            if not self._is_handed_back:
                await self._fail(self._attempt, error)

    def _on_idle(self) -> None:
        if self._desk.stopping.has_fired:
            self.hand_back()

    async def _run(self, attempt: Attempt, verified: Verified) -> None:
        desk, lease, workplace = self._desk, self.lease, self._desk.workplace
        with tracing.processing(verified.header, workplace.profile.name, attempt.number) as attempt.span:
            outputs = Outputs(attempt, workplace.profile, workplace.outbox)
            with outputs.spans:
                async with attempt.running():
                    reply = await self._host(attempt, outputs, verified.body["payload"])
                if lease.is_lost:
                    lease.aborted.check()
                if desk.job.reading.contract.reply:
                    outputs.reply(desk.job.reading.contract.reply, reply)
                writes = [await with_value_uploaded(attempt.connection, draft) for draft in outputs.drafts]
                await outlast_quota(
                    lambda: workplace.outbox.ack(lease.id, outputs.emitted, writes),
                    math.inf,
                    lease.running_out,
                    desk.stopping,
                )

    async def _host(self, attempt: Attempt, outputs: Outputs, payload: object) -> object:
        """A coroutine is cancelled with its lease. A thread cannot be, and may yet finish in time for an ack."""
        side, verifier = self._desk.side, self._desk.workplace.verifier
        if side is THREADS:
            return await side.host(self._handle(payload, Context(attempt, outputs, verifier)))
        async with self.lease.aborted.interrupting():
            return await side.host(self._handle(payload, AsyncContext(attempt, outputs, verifier, side)))

    async def _handle(self, payload: object, context: Context | AsyncContext) -> object:
        """On the handler's side, since validators are a user's code too. Returns the JSON value of a task's reply."""
        job = self._desk.job
        try:
            parsed = job.reading.parse(payload)
        except SpineError as error:
            raise _Unreadable(error) from error
        returned: object = await self._desk.side.call(job.handle, parsed, context)
        task = job.reading.contract
        if task.reply is None:
            return None
        if returned is None:
            advice = f"Return a {task.reply.ref}, or raise Decline."
            raise SpineError("REPLY_REQUIRED", f"{task.ref} is a task, and its handler returned nothing. {advice}")
        return task.reply.shape.write(returned)

    async def _fail(self, attempt: Attempt, error: Exception) -> None:
        lease, this = self.lease, f"Attempt {attempt.number} at {attempt.message.id}"
        if lease.is_lost or means_stop(error):
            self._warn(f"{this} was stopped", lease.aborted.reason or error)
        elif isinstance(error, Decline) and self._desk.job.reading.contract.reply:
            await self._leases.decline(lease.id, str(error).strip() or "Its holder gave no reason.")
        elif has_code(error, "SUSPECT"):
            # The hub holds it, so it comes back only once a person has cleared it.
            self._warn(f"{this} was stopped", error)
            await self._leases.release(lease.id)
        elif not isinstance(error, Rejection) and (wait_s := retry_after_s(error)) is not None:
            # A quota says nothing against the message. A release has no backoff, so the wait comes first.
            self._warn(f"A quota keeps back {attempt.message.id}, which will be handed back", error)
            await wait_for_quota(wait_s, lease.running_out, self._desk.stopping)
            await self._leases.release(lease.id)
        else:
            self._warn(f"{this} failed", error)
            reason = str(error).strip() if isinstance(error, Rejection | Decline | TaskError) else ""
            await self._leases.nack(lease.id, reason or cause_of(error), retry=_is_worth_retrying(error))

    async def _turn_down(self, error: SpineError) -> None:
        if self.lease.is_lost:
            return
        this = f"the message at position {self._offer['message']['position']}"
        if error.retryable:
            # Not being able to check a message says nothing against it.
            self._warn(f"Could not check {this}, and will hand it back", error)
            await pause(_RECHECK_DELAY_S, self._desk.stopping)
            await self._leases.release(self.lease.id)
        else:
            self._warn(f"Refused {this}", error)
            await self._leases.nack(self.lease.id, str(error), retry=False)


def _is_worth_retrying(error: Exception) -> bool:
    """A retry resets no budget, changes no rule, and finds a task ended as before."""
    if not isinstance(error, SpineError):
        return not isinstance(error, Rejection | Decline | TaskError)
    if error.code == "POLICY_DENIED":
        # It may, though, reach a worker that applies the pinned version.
        return error.details.get("rule") == "spine.version"
    return error.code != "BUDGET_EXCEEDED"


def _message_of(verified: Verified, offer: Mapping[str, Any]) -> Message:
    header, body, attested_by = verified
    return Message(
        id=header["id"],
        sender=sender_of(header["id"]),
        attested_by=attested_by,
        contract=header["contract"],
        parents=header.get("parents", []),
        key=body.get("key"),
        objective=body.get("objective"),
        references={label: reference_as_given(wire) for label, wire in body.get("references", {}).items()},
        confidence=header.get("confidence"),
        deadline=offer["deadline"] and datetime.fromisoformat(offer["deadline"]),
        priority=offer["priority"],
    )
