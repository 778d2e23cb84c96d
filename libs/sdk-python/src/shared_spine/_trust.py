"""How far a message can be relied on, and the ways to say so."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ._connection import Connection
from ._protocol.errors import SpineError
from ._result import Answer

Standing: TypeAlias = Literal["SOUND", "SUSPECT", "RETRACTED"]
"""SUSPECT: it rests on something that was retracted or superseded."""
Verification: TypeAlias = Literal["UNVERIFIED", "VERIFIED", "FAILED"]
Finding: TypeAlias = Literal["PASS", "FAIL"]

_ASSESSMENT = "{ id sender standing confidence verification trackRecord { judged verified rate low high } }"
_OF_MESSAGE = f"query Assess($id: ID!) {{ message(id: $id) {_ASSESSMENT} }}"
_OF_REPLY = f"query AssessReply($id: ID!) {{ task(id: $id) {{ reply {_ASSESSMENT} }} }}"
_JUDGE = """mutation Judge($id: ID!, $outcome: Finding, $process: Finding, $safety: Finding, $reason: String!) {
  judge(id: $id, outcome: $outcome, process: $process, safety: $safety, reason: $reason)
}"""
_RETRACT = "mutation Retract($id: ID!, $reason: String!) { retract(id: $id, reason: $reason) }"


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """At least one of the three. Any FAIL fails the message, and it takes a passed `outcome` to verify it."""

    outcome: Finding | None = None
    process: Finding | None = None
    safety: Finding | None = None
    reason: str


class TrackRecord(Answer):
    """`low` and `high` are the 95% interval of `rate`."""

    judged: int
    verified: int
    rate: float | None
    low: float
    high: float


class Assessment(Answer):
    """What the hub knows of a message's worth, as of now."""

    id: str
    sender: str
    standing: Standing
    confidence: float | None
    """As its sender stated it."""
    verification: Verification
    track_record: TrackRecord
    """Its sender's, under this contract."""


async def assess_message(connection: Connection, id: str) -> Assessment:
    if message := await connection.query(_OF_MESSAGE, id=id):
        return Assessment.model_validate(message)
    raise SpineError("NOT_FOUND", f"The hub does not show {id}.")


async def assess_reply(connection: Connection, task: str, step: str) -> Assessment:
    found = await connection.query(_OF_REPLY, id=task)
    if found and found["reply"]:
        return Assessment.model_validate(found["reply"])
    raise SpineError("NOT_FOUND", f"The step {step!r} has no reply. Assess it once its request has returned.")


async def judge(connection: Connection, id: str, verdict: Verdict) -> Verification:
    if not isinstance(verdict, Verdict):
        raise TypeError(f"A verdict must be a Verdict, not {type(verdict).__name__}.")
    verification: Verification = await connection.query(_JUDGE, id=id, **vars(verdict))
    return verification


async def retract(connection: Connection, id: str, reason: str) -> None:
    await connection.query(_RETRACT, id=id, reason=reason)
