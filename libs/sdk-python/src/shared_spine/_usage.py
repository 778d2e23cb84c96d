import itertools
import math
import uuid
from collections.abc import Mapping, Sequence

from ._attempt import Attempt
from ._options import distinct
from ._protocol.errors import SpineError
from ._protocol.message import without_none
from ._result import Answer

_AMOUNTS = "{ hops messages timeMs tokens cost staleRounds }"
_USAGE = f"""mutation Usage($lease: ID!, $id: ID!, $tokens: Float, $cost: Float, $sources: [String!]) {{
  usage(lease: $lease, id: $id, tokens: $tokens, cost: $cost, sources: $sources) {_AMOUNTS}
}}"""
_LEFT = f"query Left($id: ID!) {{ run(id: $id) {{ left {_AMOUNTS} }} }}"


class Budget(Answer):
    """What a run has left. Where it has no limit, that is infinity."""

    hops: float = math.inf
    messages: float = math.inf
    time_ms: float = math.inf
    tokens: float = math.inf
    cost: float = math.inf
    stale_rounds: float = math.inf


class Meter:
    """Charges one attempt's spending to its run."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._rounds = itertools.count()

    async def charge(self, tokens: float | None, cost: float | None, sources: Sequence[str] | None) -> Budget:
        spent = {"tokens": tokens, "cost": cost}
        for name, amount in spent.items():
            if amount is not None and not (isinstance(amount, int | float) and math.isfinite(amount)):
                raise SpineError("BAD_REQUEST", f"`{name}` must be a finite int or float, not {amount!r}.")
        # A retry spends again, so spending gets a new id. It also finds the same sources again, which must not make
        # them stale, so a round gets the id that the round with its number had in every earlier attempt.
        if sources is None:
            return await self._report(str(uuid.uuid4()), spent)
        found = distinct("sources", sources)
        round_id = self._attempt.uuid_for("round", str(next(self._rounds)))
        if tokens or cost:
            await self._report(str(uuid.uuid4()), spent)
        return await self._report(round_id, {"sources": found})

    async def left(self) -> Budget:
        id = self._attempt.message.id
        if run := await self._attempt.connection.query(_LEFT, id=id):
            return Budget.model_validate(without_none(run["left"]))
        raise SpineError("NOT_FOUND", f"The hub has no run for {id}.")

    async def _report(self, id: str, usage: Mapping[str, object]) -> Budget:
        left = await self._attempt.connection.query(_USAGE, lease=self._attempt.lease.id, id=id, **usage)
        return Budget.model_validate(without_none(left))
