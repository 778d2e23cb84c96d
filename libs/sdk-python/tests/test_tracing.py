from concurrent.futures import ThreadPoolExecutor

import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from scene import CLAIM, ONE, PAYOUT, QUOTE, agent, details, file_claim, headers

TRACEPARENT = "00-7c1e5b90a3d2486fb1c04e9d62f8a735-3fa9000000000001-01"


@pytest.fixture
def exporter(monkeypatch):
    """A process takes a global provider only once, and the other tests are to run with none."""
    provider, exporter = TracerProvider(shutdown_on_exit=False), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr("shared_spine._tracing._TRACER", provider.get_tracer("shared-spine"))
    return exporter


def test_a_run_is_one_trace_with_links_for_fan_in_and_no_personal_data(hub, exporter):
    lead, server, active = agent("lead", QUOTE, PAYOUT), agent("server"), []

    @server.on(QUOTE)
    async def serve(*_):
        active.append(trace.get_current_span().name)
        return ONE

    @lead.on(CLAIM)
    def handle(claim, ctx):
        price = ctx.request("secret step", QUOTE, claim)
        ctx.effect("secret act", lambda _: active.append(trace.get_current_span().name))
        with ThreadPoolExecutor() as pool:
            pool.submit(ctx.emit, PAYOUT, price).result()
        if ctx.attempt == 1:
            raise KeyError("secret")

    id = file_claim(hub, lead, server, key="secret", traceparent=TRACEPARENT)
    assert details(hub) == []
    hub.stop()

    spans = sorted(exporter.get_finished_spans(), key=lambda span: span.start_time)
    names = {span.context.span_id: span.name for span in spans}
    assert [(span.name, names.get(span.parent.span_id), span.attributes.get("error.type")) for span in spans] == [
        ("send claim", None, None),
        ("process claim", "send claim", "KeyError"),
        ("send quote", "process claim", None),
        ("process quote", "send quote", None),
        ("send price", "process quote", None),
        ("effect", "process claim", None),
        ("send payout", "process claim", "KeyError"),
        ("process claim", "send claim", None),
        ("send quote", "process claim", None),
        ("send payout", "process claim", None),
    ]
    assert {f"{span.context.trace_id:x}" for span in spans} == {TRACEPARENT.split("-")[1]}
    assert active == ["process quote", "effect"]
    assert [names[link.context.span_id] for link in spans[-1].links] == ["send price"]
    assert spans[-2].attributes["spine.duplicate"]
    assert dict(spans[-3].attributes) == {
        "messaging.system": "spine",
        "messaging.operation.name": "process",
        "messaging.operation.type": "process",
        "messaging.destination.name": "claim",
        "messaging.message.id": id,
        "messaging.consumer.group.name": "lead",
        "spine.contract": "claim@1",
        "spine.attempt": 2,
    }
    assert not any("secret" in span.to_json() for span in spans)


def test_with_no_tracer_the_context_is_still_handed_on(hub):
    decider = agent("decider", PAYOUT)
    decider.on(CLAIM)(lambda claim, ctx: ctx.emit(PAYOUT, claim))
    id = file_claim(hub, decider, traceparent=TRACEPARENT, tracestate="a=b")
    assert details(hub) == []

    decider.publish(PAYOUT, ONE, parents=[id])
    decider.publish(PAYOUT, ONE, traceparent="nonsense")

    found = [(header.get("traceparent"), header.get("tracestate")) for header in headers(hub, PAYOUT)]
    assert found == [(TRACEPARENT, "a=b"), (TRACEPARENT, "a=b"), (None, None)]
