import asyncio
from collections.abc import Mapping
from typing import Any

from ._delivery import Delivery, Desk
from ._deployment import Reported
from ._protocol import limits
from ._protocol.errors import SpineError
from ._subscription import Subscription

_DELIVERIES = """subscription Deliveries($max: Int!, $contracts: [String!], $revision: String, $holding: [ID!]) {
  deliveries(maxInFlight: $max, contracts: $contracts, revision: $revision, holding: $holding) {
    deliveries {
      lease attempt leaseMs leaseExpiresAt deadline priority message { position admittedAt header body salt sealId }
    }
    seals { id token }
    lost
  }
}"""


class Worker:
    """Feeds one handler. The hub sends no more than can start at once, not counting the handlers that wait."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._in_hand: dict[str, Delivery] = {}
        self._reported: Reported | None = None

    async def take(self) -> None:
        """Takes deliveries until the stop. Handlers may still be running when it returns."""
        await Subscription(self._desk.workplace.connection, self, self._desk.stopping).keep()

    async def idle(self) -> None:
        """Returns once every message has been settled or handed back."""
        if self._in_hand:
            await asyncio.wait([delivery.done for delivery in self._in_hand.values()])

    def hand_back(self, *, only_idle: bool) -> None:
        for delivery in list(self._in_hand.values()):
            if delivery.is_idle or not only_idle:
                delivery.hand_back()

    async def request(self) -> Mapping[str, object]:
        job = self._desk.job
        self._reported = await self._desk.workplace.deployment.reported()
        holding = [id for id, delivery in self._in_hand.items() if not delivery.lease.is_lost]
        variables = {
            "max": job.concurrency,
            "contracts": self._reported.claims_for(job.reading.contract.ref),
            "revision": self._reported.revision,
            "holding": holding[-limits.LEASES_PER_CALL.max :],
        }
        return {"query": _DELIVERIES, "variables": variables}

    def on_data(self, data: Mapping[str, Any]) -> None:
        batch = data["deliveries"]
        for id in self._in_hand.keys() & batch["lost"]:
            why = "The hub has ended this lease: its message was cancelled, reassigned or ran out of time."
            self._in_hand[id].lease.lose(SpineError("LEASE_LOST", why))
        tokens = {seal["id"]: seal["token"] for seal in batch["seals"]}
        for offer in batch["deliveries"]:
            self._hold(Delivery(self._desk, offer, tokens.get(offer["message"]["sealId"], "")))

    def on_completed(self) -> None:
        """What the agent receives has changed, so the next subscription claims what a new report allows."""
        self._desk.workplace.deployment.forget(self._reported)

    def on_interrupted(self, error: SpineError) -> None:
        self._desk.workplace.reporter.warn("Will keep trying to reach a hub", error)

    def _hold(self, delivery: Delivery) -> None:
        self._in_hand[delivery.lease.id] = delivery
        delivery.done.add_done_callback(lambda _: self._in_hand.pop(delivery.lease.id))
        delivery.start()
