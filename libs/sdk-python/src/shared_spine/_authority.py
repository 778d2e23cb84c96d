from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from ._connection import LONG_POLL_MS, Connection
from ._options import in_hubs_words
from ._protocol.errors import SpineError
from ._result import Answer, data_of

_AUTHORITY = """query Authority($id: ID!) {
  message(id: $id) { marks authority { grants { subject actions data until revoked } } }
  run(id: $id) { pins }
}"""
_APPROVAL = """query Approval($id: ID!, $waitMs: Int!) {
  approval(id: $id, waitMs: $waitMs) { state answers { by approved reason } }
}"""


@dataclass(frozen=True, kw_only=True)
class Grant:
    """Authority that travels with a message. What is None stays as in the grant that the sender acts under.

    In `actions` and `data`, a last `*` stands for any ending.
    """

    subject: str | None = None
    """On whose behalf."""
    actions: Sequence[str] | None = None
    """Such as `send:claims.payout` or `effect:bank.*`."""
    data: Sequence[str] | None = None
    """Business keys."""
    until: datetime | None = None


@dataclass(frozen=True)
class Authority:
    grant: Grant | None
    """None where there is none, or it has been revoked or erased."""
    marks: Sequence[str]
    pins: Mapping[str, str]
    """The version of each business policy, by its name."""


class ApprovalAnswer(Answer):
    by: str
    approved: bool
    reason: str | None


class Approval(Answer):
    state: Literal["APPROVED", "DENIED", "EXPIRED", "VOID"]
    """VOID where the message ended in another way first."""
    answers: list[ApprovalAnswer]


def grant_on_the_wire(grant: Grant) -> Any:
    if not isinstance(grant, Grant):
        raise TypeError(f"`grant` must be a Grant, not {type(grant).__name__}.")
    return in_hubs_words(vars(grant))


async def read_authority(connection: Connection, id: str) -> Authority:
    data = data_of(await connection.retrying(lambda: connection.send(_AUTHORITY, id=id)))
    if not data["message"] or not data["run"]:
        raise SpineError("NOT_FOUND", f"The hub does not show {id}.")
    grant = None
    match data["message"]["authority"]["grants"]:
        case [*_, {"subject": str(subject), "revoked": False} as own]:
            until = datetime.fromisoformat(own["until"])
            grant = Grant(subject=subject, actions=own["actions"], data=own["data"], until=until)
    return Authority(grant, data["message"]["marks"], data["run"]["pins"])


async def await_approval(connection: Connection, id: str) -> Approval | None:
    """A person may take days, so this outlasts any outage."""
    while True:
        approval = await connection.persisting(lambda: connection.once(_APPROVAL, id=id, waitMs=LONG_POLL_MS))
        if approval is None or approval["state"] != "PENDING":
            return approval and Approval.model_validate(approval)
