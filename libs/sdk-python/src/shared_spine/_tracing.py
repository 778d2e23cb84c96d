"""Spans by the OpenTelemetry messaging conventions. No payload, business key or reason goes into one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace import Link, NonRecordingSpan, Span, SpanContext, SpanKind, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from ._protocol.errors import SpineError
from ._protocol.message import Header
from ._protocol.names import contract_name

_TRACER = trace.get_tracer("shared-spine")
# The header's form is fixed, whichever propagator the process has chosen for other traffic.
_W3C = TraceContextTextMapPropagator()
_TRACESTATE = re.compile("[ -~]{1,512}")


def context_of(header: Header) -> SpanContext:
    """The span that created a message. It is not valid where the message names none."""
    carrier = {"traceparent": header.get("traceparent", ""), "tracestate": header.get("tracestate", "")}
    return trace.get_current_span(_W3C.extract(carrier)).get_span_context()


def header_members(context: SpanContext) -> dict[str, str]:
    carrier: dict[str, str] = {}
    _W3C.inject(carrier, _under(context))
    if not _TRACESTATE.fullmatch(carrier.get("tracestate", "")):
        carrier.pop("tracestate", None)
    return carrier


def start_sending(
    contract: str, id: str, handling: SpanContext | None, other_parents: Sequence[SpanContext]
) -> tuple[Span, SpanContext]:
    """The span, and the context for the header. With no tracer, that is the handled message's.

    `handling` is for a thread that a handler has started, and that knows no current span.
    """
    parent = trace.get_current_span().get_span_context()
    if handling and not parent.is_valid:
        parent = handling
    span = _start("send", SpanKind.PRODUCER, contract, parent, {"messaging.message.id": id}, other_parents)
    return span, _or_else(span, parent).get_span_context()


@contextmanager
def processing(header: Header, reader: str) -> Iterator[SpanContext]:
    parent = context_of(header)
    attributes = {"messaging.message.id": header["id"], "messaging.consumer.group.name": reader}
    span = _or_else(_start("process", SpanKind.CONSUMER, header["contract"], parent, attributes), parent)
    with ending(span), trace.use_span(span, record_exception=False, set_status_on_exception=False):
        yield span.get_span_context()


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


def _start(
    operation: str,
    kind: SpanKind,
    contract: str,
    parent: SpanContext,
    attributes: dict[str, str],
    linked: Sequence[SpanContext] = (),
) -> Span:
    destination = contract_name(contract)
    common = {
        "messaging.system": "spine",
        "messaging.operation.name": operation,
        "messaging.operation.type": operation,
        "messaging.destination.name": destination,
    }
    links = [Link(context) for context in linked if context.is_valid]
    return _TRACER.start_span(f"{operation} {destination}", _under(parent), kind, common | attributes, links)


def _under(parent: SpanContext) -> Context:
    return trace.set_span_in_context(NonRecordingSpan(parent))


def _or_else(span: Span, parent: SpanContext) -> Span:
    return span if span.get_span_context().is_valid else NonRecordingSpan(parent)
