from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any

from . import _tracing as tracing
from ._attempt import Attempt
from ._composition import Outgoing, Placement, SendOptions, compose
from ._contract import Contract
from ._options import distinct
from ._outbox import Outbox
from ._profile import Profile
from ._protocol import limits
from ._protocol.errors import SpineError
from ._protocol.message import WireMessage
from ._protocol.names import derived_uuid


class Outputs:
    """All that one attempt sends. The handled message is the first parent of each, and the replies so far follow."""

    def __init__(self, attempt: Attempt, profile: Profile, outbox: Outbox) -> None:
        self.emitted: list[WireMessage] = []
        """What leaves with the ack."""
        self.drafts: list[Mapping[str, Any]] = []
        """The writes of records that leave with the ack."""
        self.replies: list[str] = []
        """The ids of those that the handler has read."""
        self.spans = ExitStack()
        """Ends the spans of what was emitted, with the outcome of the attempt."""
        self.publish = outbox.steps_under(attempt.lease)
        self._attempt = attempt
        self._profile = profile
        self._confidence: float | None = None

    def emit(self, contract: Contract[Any, Any], payload: object, options: SendOptions) -> None:
        value = self._profile.sendable(contract, payload)
        with self._attempt.guard:
            self._attempt.require_open(f"{contract.ref} can no longer be sent")
            limits.OUTPUTS_PER_ACK.require(len(self.emitted) + 1)
            self._keep(self._compose(contract.ref, value, options))

    def save(self, draft: Mapping[str, Any]) -> None:
        with self._attempt.guard:
            self._attempt.require_open(f"{draft['name']!r} can no longer be saved")
            limits.WRITES_PER_ACK.require(len(self.drafts) + 1)
            self.drafts.append(draft)

    def state_confidence(self, confidence: float) -> None:
        self._attempt.require_open("a confidence can no longer be stated")
        if isinstance(confidence, bool) or not isinstance(confidence, int | float) or not 0 <= confidence <= 1:
            raise SpineError("BAD_REQUEST", f"A confidence must be a number from 0 to 1, not {confidence!r}.")
        self._confidence = confidence

    def reply(self, contract: Contract[Any, Any], value: object) -> None:
        """It goes last, so that it takes no room in the budget from the others."""
        self._keep(self._compose(contract.ref, value, {"confidence": self._confidence}, is_reply=True))

    def for_step(
        self, path: Sequence[str], contract: Contract[Any, Any], payload: object, options: SendOptions
    ) -> Outgoing:
        """A message whose id is the same in every attempt. `path` is a step's name, and in a join the branch's."""
        value = self._profile.sendable(contract, payload)
        with self._attempt.guard:
            return self._compose(contract.ref, value, options, uuid=self._uuid_of_step(path))

    def id_of_step(self, path: Sequence[str]) -> str:
        return f"{self._profile.name}:{self._uuid_of_step(path)}"

    def _uuid_of_step(self, path: Sequence[str]) -> str:
        return derived_uuid(["step", self._attempt.message.id, *path])

    def _keep(self, message: Outgoing) -> None:
        self.emitted.append(message.wire)
        self.spans.enter_context(tracing.ending(message.span))

    def _compose(
        self, contract: str, value: object, options: SendOptions, *, uuid: str | None = None, is_reply: bool = False
    ) -> Outgoing:
        handled = self._attempt.message
        named = [handled.id, *distinct("parents", options.get("parents"))]
        key = handled.key if options.get("key") is None else options["key"]
        under = tracing.span_within(self._attempt.span)
        placement = Placement(self._profile.name, under, uuid, handled.id if is_reply else None)
        return compose(
            contract, value, {**options, "key": key, "parents": limits.PARENTS.filled(named, self.replies)}, placement
        )
