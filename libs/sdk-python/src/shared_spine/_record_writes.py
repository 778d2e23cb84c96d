import uuid
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Required, TypeAlias, TypedDict

from ._connection import Connection
from ._contract import Contract
from ._options import distinct, in_hubs_words, require_known
from ._protocol import limits
from ._protocol.duration import Duration, duration_ms
from ._protocol.errors import SpineError
from ._protocol.message import without_none
from ._protocol.strict_json import byte_length, to_json
from ._shape import as_json
from ._terms import Circle

RecordKind: TypeAlias = Literal["ARTIFACT", "WORKING", "EPISODIC", "CANONICAL"]

_UPLOAD = "mutation UploadPart($text: String!) { uploadPart(text: $text) }"
# A code point is at most four bytes.
_PART_LENGTH = limits.PART_BYTES.max // 4
# Larger values go in parts, so that all the writes of an ack fit in its request.
_INLINE_BYTES = 32 * 1024


class WriteOptions(TypedDict, total=False):
    expect: Required[int]
    """The version that the record has now, or 0 if it is new. Any other is a VERSION_CONFLICT."""
    purpose: str
    """What it is for. A new record must say."""
    kind: RecordKind
    """By default `ARTIFACT`. Writing a `CANONICAL` entry only proposes it."""
    contract: Contract[Any, Any] | str
    """What the value must satisfy. The agent lists it under `sends`."""
    sources: Sequence[str] | None
    """The ids of what it rests on, beyond the handled message, its replies and what its handler has read."""
    confidence: float
    """From 0 to 1. Memory must state it, and below 0.5 expires within a week."""
    ttl: Duration | None
    """When it expires, such as `30d`."""
    supersedes: str
    """Why the version before was wrong. That one is then retracted, and all that rests on it becomes suspect."""
    readers: Circle | None
    """For a new record. By default, the writer's team."""
    writers: Circle | None
    """For a new record. By default, the writer's team."""


def draft_write(name: str, value: object, options: WriteOptions, replies: Sequence[str]) -> dict[str, Any]:
    """A write as the hub takes it, but for the upload. Raises at once for a value of the wrong size or contract."""
    require_known(options, WriteOptions)
    if not isinstance(options.get("expect"), int):
        advice = "A write must have `expect`: the version that was read, or 0 for a new record."
        raise SpineError("BAD_REQUEST", advice)
    contract, ttl, kind = options.get("contract"), options.get("ttl"), options.get("kind", "ARTIFACT")
    if isinstance(contract, Contract):
        text, contract = to_json(contract.shape.write(value)), contract.ref
    else:
        text = to_json(as_json(value, f"value of {name!r}"))
    (limits.MEMORY_BYTES if kind in ("EPISODIC", "CANONICAL") else limits.RECORD_BYTES).require(byte_length(text))
    ttl_ms = None if ttl is None else duration_ms("ttl", ttl)
    stated = in_hubs_words({**options, "kind": kind, "contract": contract, "ttl": None, "ttl_ms": ttl_ms})
    sources = limits.SOURCES.filled(distinct("sources", options.get("sources")), replies)
    return {**stated, "sources": sources, "id": str(uuid.uuid4()), "name": name, "value": text}


async def with_value_uploaded(connection: Connection, draft: Mapping[str, Any]) -> Mapping[str, Any]:
    text = draft["value"]
    if byte_length(text) <= _INLINE_BYTES:
        return draft
    starts = range(0, len(text), _PART_LENGTH)
    parts = [await connection.query(_UPLOAD, text=text[at : at + _PART_LENGTH]) for at in starts]
    return without_none({**draft, "value": None, "parts": parts})
