"""Pointers to context that travel in a message's body."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeAlias

from ._protocol.duration import Duration, duration_ms
from ._protocol.message import without_none


@dataclass(frozen=True)
class RecordReference:
    """Without a `version`, the current one, which must stay current until the reader's outputs commit."""

    record: str
    version: int | None = None
    max_age: Duration | None = None
    """From when the version was written."""


@dataclass(frozen=True)
class UriReference:
    uri: str
    digest: str
    """From `digest_of`."""
    max_age: Duration | None = None
    """From when the message was admitted."""


Reference: TypeAlias = RecordReference | UriReference


def digest_of(content: str | bytes) -> str:
    """The digest that a reference to this content states. Text is hashed as UTF-8."""
    return "sha256:" + hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def reference_on_the_wire(reference: Reference) -> dict[str, Any]:
    if not isinstance(reference, Reference):
        raise TypeError(f"A reference must be a RecordReference or a UriReference, not {type(reference).__name__}.")
    max_age_ms = None if reference.max_age is None else duration_ms("max_age", reference.max_age)
    return without_none({**vars(reference), "max_age": None, "maxAgeMs": max_age_ms})


def reference_as_given(wire: Mapping[str, Any]) -> Reference:
    max_age = timedelta(milliseconds=wire["maxAgeMs"]) if "maxAgeMs" in wire else None
    if "uri" in wire:
        return UriReference(wire["uri"], wire["digest"], max_age)
    return RecordReference(wire["record"], wire.get("version"), max_age)
