"""An act outside the hub, between its intent and its receipt."""

from collections.abc import Callable, Mapping
from typing import Any

from . import _tracing as tracing
from ._attempt import Attempt
from ._authority import await_approval
from ._protocol.errors import SpineError
from ._shape import as_json
from ._sides import Side

_BEGIN = """mutation BeginEffect($lease: ID!, $name: String!, $idempotent: Boolean!, $class: String, $input: JSON) {
  beginEffect(lease: $lease, name: $name, idempotent: $idempotent, class: $class, input: $input) { key done receipt }
}"""
_END = """mutation EndEffect($lease: ID!, $key: ID!, $receipt: JSON) {
  endEffect(lease: $lease, key: $key, receipt: $receipt)
}"""


async def effect(
    attempt: Attempt, side: Side, name: str, act: Callable[[str], object], intent: Mapping[str, object]
) -> Any:
    async def perform(key: str) -> Any:
        with attempt.finishing(f"the effect {name!r} can no longer be performed"), tracing.acting(attempt.span, key):
            # If the hub's answer was slow, a person may be looking into this effect already.
            attempt.lease.aborted.check()
            receipt = as_json(await side.call(act, key), f"receipt of the effect {name}")
            return await side.hub(_end(attempt, key, receipt))

    with attempt.finishing(f"the effect {name!r} can no longer be performed"):
        with attempt.step(name):
            if not callable(act):
                raise TypeError("The second argument must be a function that takes the effect's key.")
            begun = await side.hub(_begin(attempt, {"name": name, **intent}))
            if begun["done"]:
                return begun["receipt"]
            # Cut short, it would be of unknown outcome. So not even a lost lease cancels it.
            performing = side.uninterrupted(perform(begun["key"]))
            # A step that fails frees its name. This one may have happened, so it keeps it unless it is safe to repeat.
            if intent["idempotent"]:
                return await performing
        return await performing


async def _begin(attempt: Attempt, intent: Mapping[str, object]) -> Any:
    """Waits for a person where the policy asks for one. The hub then says how that ended, by beginning or refusing."""
    while True:
        try:
            return await attempt.connection.query(_BEGIN, lease=attempt.lease.id, **intent)
        except SpineError as error:
            if error.code != "APPROVAL_PENDING":
                raise
            approval = error.details["approval"]
        async with attempt.waiting():
            await await_approval(attempt.connection, approval)


async def _end(attempt: Attempt, key: str, receipt: object) -> Any:
    """The receipt exists nowhere else, and the hub takes it however late. So only a stop ends the trying."""
    connection = attempt.connection
    return await connection.persisting(lambda: connection.once(_END, lease=attempt.lease.id, key=key, receipt=receipt))
