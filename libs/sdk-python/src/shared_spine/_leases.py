import asyncio
import threading
import time
from datetime import datetime
from typing import Any

from ._batcher import Batcher
from ._connection import Connection
from ._protocol import limits
from ._protocol.errors import SpineError, has_code
from ._result import items_of
from ._sides import spawn
from ._signal import Signal

_EXTEND = "mutation Extend($leases: [ID!]!) { extend(leases: $leases) }"
_RELEASE = "mutation Release($leases: [ID!]!) { release(leases: $leases) }"
_NACK = """mutation Nack($lease: ID!, $reason: String!, $retry: Boolean!) {
  nack(lease: $lease, reason: $reason, retry: $retry)
}"""
_DECLINE = "mutation Decline($lease: ID!, $reason: String!) { decline(lease: $lease, reason: $reason) }"

# Even in 4-byte characters this fits the limit on a reason.
_MAX_REASON_LENGTH = 8000
_RENEWAL_RETRY_S = 1.0


def means_stop(error: object) -> bool:
    """Whether the hub has taken the work away, so that there is nothing left to settle."""
    return has_code(error, "LEASE_LOST", "TASK_CLOSED", "CANCELLED")


class Leases:
    """The calls that an agent makes about its leases, short of acking them."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._renewals = self._batched(_EXTEND, "extend")
        self._releases = self._batched(_RELEASE, "release")

    async def extend(self, lease: str) -> datetime:
        """Returns the new expiry, by the hub's clock."""
        return datetime.fromisoformat(await self._renewals.add(lease))

    async def release(self, lease: str) -> None:
        await self._releases.add(lease)

    async def nack(self, lease: str, reason: str, *, retry: bool) -> None:
        await self._connection.query(_NACK, lease=lease, reason=reason[:_MAX_REASON_LENGTH], retry=retry)

    async def decline(self, lease: str, reason: str) -> None:
        await self._connection.query(_DECLINE, lease=lease, reason=reason[:_MAX_REASON_LENGTH])

    def _batched(self, query: str, field: str) -> Batcher[str]:
        async def send(leases: list[str], _since_s: float) -> list[Any]:
            return items_of(await self._connection.send(query, leases=leases), field)

        return Batcher(send, limits.LEASES_PER_CALL.max)


class HeldLease:
    """Keeps one lease alive until it is let go, and says so as soon as it can no longer be counted on."""

    def __init__(self, leases: Leases, id: str, length_s: float, expires_at: datetime) -> None:
        self.id = id
        self.aborted = Signal()
        """It may only be in doubt, and still good for an ack."""
        self.cancelled = threading.Event()
        """The same, for a handler to see from its own thread."""
        self.is_lost = False
        """Whether it is known to be over."""
        self.running_out = Signal()
        """Fires once the contract's timeout is near, while the lease can still be released, or once it is aborted."""
        self.is_resting = False
        """While its handler only waits, doubt does no harm. So an outage costs a long wait no attempt."""
        self._leases = leases
        self._renew_every_s = length_s / 3
        self._expires_at_s = time.monotonic() + length_s
        # Turns a time on the hub's clock into one on ours, so that the two need not agree.
        self._clock_offset_s = self._expires_at_s - expires_at.timestamp()
        self._renewed = asyncio.Event()
        self._expiry: asyncio.TimerHandle | None = None
        self._is_held = True
        self._keeping = spawn(self._keep())

    def lose(self, reason: SpineError) -> None:
        if self._is_held:
            self.is_lost = True
            self.let_go()
            self._abort(reason)

    def let_go(self) -> None:
        self._is_held = False
        self._keeping.cancel()
        if self._expiry:
            self._expiry.cancel()

    async def confirmed(self) -> None:
        """Returns once the lease is known to be current, which is at once unless it ran out during a rest."""
        if time.monotonic() >= self._expires_at_s:
            self._renewed.clear()
            await self._renewed.wait()

    def _abort(self, reason: SpineError) -> None:
        self.cancelled.set()
        self.running_out.fire(reason)
        self.aborted.fire(reason)

    async def _keep(self) -> None:
        delay_s = self._renew_every_s
        while True:
            await asyncio.sleep(delay_s)
            try:
                await self._renew()
                delay_s = self._renew_every_s
            except SpineError as error:
                if error.code == "LEASE_LOST":
                    return self.lose(error)
                # Even past the expiry: after an outage the hub gives a lease more time, and a handler can still ack.
                delay_s = min(self._renew_every_s, _RENEWAL_RETRY_S)

    async def _renew(self) -> None:
        self._watch_expiry()
        before_s = self._expires_at_s
        self._expires_at_s = (await self._leases.extend(self.id)).timestamp() + self._clock_offset_s
        # A renewal that gains next to nothing has met the timeout.
        if self._expires_at_s - before_s < self._renew_every_s / 2:
            self.running_out.fire(SpineError("LEASE_LOST", "The attempt is about to reach its contract's timeout."))
        self._watch_expiry()
        self._renewed.set()

    def _watch_expiry(self) -> None:
        if self._expiry:
            self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(self._expires_at_s - time.monotonic(), self._lapse)

    def _lapse(self) -> None:
        if not self.is_resting:
            self._abort(SpineError("LEASE_LOST", "The lease ran out before it could be renewed."))
