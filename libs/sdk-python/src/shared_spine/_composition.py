"""From a payload and its options to a message. It runs on the sender's side, and does no I/O."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

from opentelemetry.trace import Span, SpanContext

from . import _tracing as tracing
from ._authority import Grant, grant_on_the_wire
from ._options import distinct, require_known
from ._protocol.duration import Duration, duration_ms
from ._protocol.message import WireMessage, compose_message
from ._protocol.names import time_ordered_uuid
from ._references import Reference, reference_on_the_wire


class SendOptions(TypedDict, total=False):
    key: str | None
    """The business key, such as a claim's number. It travels in the body, which can be erased."""
    to: str | None
    """One reader's name. Without it, every reader gets the message."""
    parents: Sequence[str]
    """The ids of messages that this one rests on, each sent or handled by this agent."""
    sources: Sequence[str]
    """The ids of versions of records and of outside reads that it rests on. A handler's own reads need no naming."""
    references: Mapping[str, Reference]
    """Pointers to context, each under a label. They travel in the body, and grant nothing."""
    confidence: float | None
    """How sure the sender is, from 0 to 1."""
    deadline: Duration | None
    """How long after its admission it may stay unsettled. By default, as its contract says."""
    priority: int | None
    """From 0, the default, to 9. Higher goes first."""
    objective: str | None
    """What is wanted, in words. It travels in the body."""
    applies: Mapping[str, str]
    """The version of each business policy that the sender applied, by name. A run takes only one of each."""
    grant: Grant | None
    """Starts a grant, or narrows that of the first parent."""


@dataclass(frozen=True)
class Outgoing:
    id: str
    wire: WireMessage
    span: Span
    """For whoever sends the message to end."""


@dataclass(frozen=True)
class Placement:
    """What the SDK decides about a message, beside the sender's options."""

    sender: str
    under: SpanContext
    uuid: str | None = None
    reply_to: str | None = None


def compose(contract: str, payload: object, options: SendOptions, placement: Placement) -> Outgoing:
    """Even under a derived id the salt is random, so that the body can be erased."""
    require_known(options, SendOptions)
    id = f"{placement.sender}:{placement.uuid or time_ordered_uuid()}"
    deadline, grant = options.get("deadline"), options.get("grant")
    parents = distinct("parents", options.get("parents"))
    header: dict[str, object] = {
        "id": id,
        "contract": contract,
        "parents": parents or None,
        "sources": distinct("sources", options.get("sources")) or None,
        "confidence": options.get("confidence"),
        "to": options.get("to"),
        "replyTo": placement.reply_to,
        "deadlineMs": None if deadline is None else duration_ms("deadline", deadline),
        "priority": options.get("priority"),
        "applies": dict(options.get("applies") or {}) or None,
    }
    references = {label: reference_on_the_wire(each) for label, each in (options.get("references") or {}).items()}
    beside = {
        "key": options.get("key"),
        "objective": options.get("objective") or None,
        "grant": None if grant is None else grant_on_the_wire(grant),
        "references": references or None,
    }
    span = tracing.start_sending(contract, id, placement.under, parents)
    header |= tracing.header_members(span.get_span_context())
    try:
        return Outgoing(id, compose_message(header, payload, beside), span)
    except Exception:
        with tracing.ending(span):
            raise
