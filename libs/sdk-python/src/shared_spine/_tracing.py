"""Spans by the OpenTelemetry messaging conventions. No payload, business key or reason goes into one."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace import INVALID_SPAN_CONTEXT, Link, NonRecordingSpan, Span, SpanContext, SpanKind, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from ._protocol.errors import SpineError
from ._protocol.message import Header
from ._protocol.names import contract_name

_TRACER = trace.get_tracer("shared-spine")
# The header's form is fixed, whichever propagator the process has chosen for other traffic.
_W3C = TraceContextTextMapPropagator()
_TRACESTATE = re.compile("[ -~]{1,512}")
_RECEIVED_KEPT = 4096

# The spans of the messages that this process received lately, by id. A message that has one as a parent links to it.
_received: dict[str, SpanContext] = {}
_receiving = threading.Lock()


def remember(header: Header) -> SpanContext:
    """Returns the span that sent a message, which is not valid where the message names none."""
    sent = _named_by(header.get("traceparent"), header.get("tracestate"))
    if sent.is_valid:
        with _receiving:
            _received[header["id"]] = sent
            if len(_received) > _RECEIVED_KEPT:
                del _received[next(iter(_received))]
    return sent


def callers_span(traceparent: str | None, tracestate: str | None) -> SpanContext:
    """For a send from outside a handler."""
    given = _named_by(traceparent, tracestate)
    return given if given.is_valid else trace.get_current_span().get_span_context()


def span_within(attempt: SpanContext) -> SpanContext:
    """For what a handler does: the current span may be one of its own, or none in a thread that it has started."""
    current = trace.get_current_span().get_span_context()
    return current if current.trace_id == attempt.trace_id else attempt


def header_members(span: SpanContext) -> dict[str, str]:
    carrier: dict[str, str] = {}
    _W3C.inject(carrier, _under(span))
    if not _TRACESTATE.fullmatch(carrier.get("tracestate", "")):
        carrier.pop("tracestate", None)
    return carrier


def start_sending(contract: str, id: str, under: SpanContext, parents: Sequence[str]) -> Span:
    """A message goes on in the trace of its first parent, unless its sender is in one already."""
    first, *others = [_received.get(parent, INVALID_SPAN_CONTEXT) for parent in parents] or [INVALID_SPAN_CONTEXT]
    under = under if under.is_valid else first
    linked = others if first.trace_id == under.trace_id else [first, *others]
    name, attributes = _describe("send", contract, id)
    return _start(name, SpanKind.PRODUCER, under, attributes, [Link(span) for span in linked if span.is_valid])


@contextmanager
def processing(header: Header, reader: str, attempt: int) -> Iterator[SpanContext]:
    name, attributes = _describe("process", header["contract"], header["id"])
    attributes |= {"messaging.consumer.group.name": reader, "spine.attempt": attempt}
    with _current(_start(name, SpanKind.CONSUMER, remember(header), attributes)) as span:
        yield span


@contextmanager
def acting(attempt: SpanContext, key: str) -> Iterator[None]:
    """An effect's name can be erased from the log, so its span has only its key."""
    with _current(_start("effect", SpanKind.INTERNAL, span_within(attempt), {"spine.effect.key": key})):
        yield


@contextmanager
def ending(span: Span) -> Iterator[None]:
    """Ends the span with the block. Of an error it keeps the type alone, since the text may quote a payload."""
    try:
        yield
    except BaseException as error:
        span.set_attribute("error.type", error.code if isinstance(error, SpineError) else type(error).__qualname__)
        span.set_status(StatusCode.ERROR)
        raise
    finally:
        span.end()


@contextmanager
def _current(span: Span) -> Iterator[SpanContext]:
    with ending(span), trace.use_span(span, record_exception=False, set_status_on_exception=False):
        yield span.get_span_context()


def _describe(operation: str, contract: str, id: str) -> tuple[str, dict[str, str | int]]:
    destination = contract_name(contract)
    return f"{operation} {destination}", {
        "messaging.system": "spine",
        "messaging.operation.name": operation,
        "messaging.operation.type": operation,
        "messaging.destination.name": destination,
        "messaging.message.id": id,
        "spine.contract": contract,
    }


def _start(
    name: str, kind: SpanKind, parent: SpanContext, attributes: dict[str, str | int], links: Sequence[Link] = ()
) -> Span:
    """With no tracer installed a span stands for its parent, which hands a message's context on."""
    span = _TRACER.start_span(name, _under(parent), kind, attributes, links)
    return span if span.get_span_context().is_valid else NonRecordingSpan(parent)


def _named_by(traceparent: str | None, tracestate: str | None) -> SpanContext:
    carrier = {"traceparent": traceparent or "", "tracestate": tracestate or ""}
    return trace.get_current_span(_W3C.extract(carrier)).get_span_context()


def _under(parent: SpanContext) -> Context:
    return trace.set_span_in_context(NonRecordingSpan(parent), Context())
