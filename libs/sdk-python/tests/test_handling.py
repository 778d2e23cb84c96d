import asyncio
import concurrent.futures
import threading
from datetime import timedelta

import pytest
from scene import (
    CLAIM,
    ONE,
    PATIENCE_S,
    PAYOUT,
    QUOTE,
    Amount,
    agent,
    deliveries,
    details,
    file_claim,
    headers,
    until,
    write_key,
)

from shared_spine import Rejection, SpineError


def test_a_handler_gets_the_verified_facts_and_its_outputs_descend_from_them(hub):
    decider, seen = agent("decider", PAYOUT), []

    @decider.on(CLAIM)
    def decide(claim, ctx):
        seen.append(ctx.message)
        ctx.emit(PAYOUT, claim)

    id = file_claim(hub, decider, key="c\0", objective="Pay", priority=3, confidence=0.5, deadline=timedelta(hours=1))

    assert details(hub) == []
    facts = {"id": id, "sender": "intake", "attested_by": "sender", "key": "c\0", "objective": "Pay", "priority": 3}
    assert vars(seen[0]).items() >= (facts | {"confidence": 0.5}).items()
    assert seen[0].deadline.tzinfo
    assert [header["parents"] for header in headers(hub, PAYOUT)] == [[id]]


def test_only_the_attempt_that_is_acked_emits_and_saves_and_a_step_is_sent_once(hub):
    decider, receipts = agent("decider", PAYOUT), []

    @decider.on(CLAIM)
    def decide(_, ctx):
        receipts.append(ctx.publish("early", PAYOUT, Amount(cents=100 * ctx.attempt)))
        ctx.emit(PAYOUT, Amount(cents=ctx.attempt))
        # The hub refuses the second attempt's ack for this.
        ctx.save("workings", ctx.attempt, expect=7 if ctx.attempt == 2 else 0, purpose="Why")
        if ctx.attempt == 1:
            raise KeyError("oops")

    file_claim(hub, decider)

    assert details(hub) == []
    assert hub.payloads(PAYOUT) == [Amount(cents=100), Amount(cents=3)]
    assert decider.records.read("workings").value == 3
    assert [(each.id, each.duplicate) for each in receipts] == [
        (receipts[0].id, is_so) for is_so in (False, True, True)
    ]


@pytest.mark.parametrize("is_async", [False, True])
def test_whatever_a_handler_raises_ends_as_a_dead_letter_that_says_so(hub, caplog, is_async):
    faults = {
        "too large": Rejection("too large"),
        "KeyError: 'a'": KeyError("a"),
        "TimeoutError": TimeoutError(),
        "SystemExit: 3": SystemExit(3),
        "StopIteration": StopIteration(),
        "ancelled": asyncio.CancelledError(),
        "CancelledError": concurrent.futures.CancelledError(),
        "ValueError: a\0": ValueError("a\0\ud800\x1b[2J" + "🔥" * 20_000),
    }
    both = agent("both", CLAIM)

    def fail(claim, _):
        raise list(faults.values())[claim.cents]

    async def fail_later(claim, ctx):
        fail(claim, ctx)

    both.on(CLAIM)(fail_later if is_async else fail)
    hub.add(both)
    ids = [both.publish(CLAIM, Amount(cents=index)).id for index in range(len(faults))]

    assert [(said, detail) for said, detail in zip(faults, details(hub), strict=True) if said not in detail] == []
    assert [deliveries(hub, id) for id in ids[:2]] == [[("DEAD", 1)], [("DEAD", 3)]]
    assert "\x1b[2J" not in caplog.text
    assert "in fail" in caplog.text


def test_a_plain_function_that_returns_a_coroutine_is_not_acked(hub):
    lazy = agent("lazy")
    lazy.on(CLAIM)(lambda *_: asyncio.sleep(0))
    file_claim(hub, lazy)

    assert "returned an awaitable" in details(hub)[0]


def test_a_coroutine_that_an_async_handler_returns_is_run_before_the_ack(hub):
    done = []

    async def work():
        done.append(True)

    async def handle(*_):
        return work()

    (forgetful := agent("forgetful")).on(CLAIM)(handle)
    file_claim(hub, forgetful)

    assert (details(hub), done) == ([], [True])


def test_a_context_refuses_misuse(hub):
    careless, kept = agent("careless", PAYOUT), []

    @careless.on(CLAIM)
    def handle(claim, ctx):
        ctx.publish("step", PAYOUT, claim)
        for call, fault in [
            (lambda: ctx.publish("step", PAYOUT, claim), "already has a step"),
            (lambda: ctx.emit(QUOTE, claim), "does not list quote@1"),
            (lambda: ctx.emit(PAYOUT, claim, priority=10), "/priority"),
            (lambda: ctx.emit(PAYOUT, claim, parents="a"), "not one string"),
            (lambda: ctx.emit(PAYOUT, claim, too="a"), "Did you mean `to`"),
            (lambda: ctx.confidence(2), "from 0 to 1"),
            (lambda: ctx.usage(tokens="1"), "finite"),
            (lambda: ctx.usage(sources="a"), "not one string"),
            (lambda: ctx.save("a", 1), "must have `expect`"),
        ]:
            with pytest.raises((SpineError, TypeError), match=fault):
                call()
        kept.append(ctx)

    file_claim(hub, careless)

    assert details(hub) == []
    with pytest.raises(RuntimeError, match="has returned"):
        kept[0].emit(PAYOUT, ONE)
    with pytest.raises(RuntimeError, match="is running"):
        careless.on(QUOTE)(print)


def test_as_many_handlers_run_at_once_as_concurrency_allows(hub):
    both, together, running, counts = agent("both", CLAIM), threading.Barrier(3), set(), []

    @both.on(CLAIM, concurrency=3)
    def handle(claim, _):
        running.add(claim.cents)
        together.wait(PATIENCE_S)
        counts.append(len(running))
        running.remove(claim.cents)

    hub.add(both)
    for cents in range(9):
        both.publish(CLAIM, Amount(cents=cents))

    assert details(hub) == []
    assert (len(counts), max(counts)) == (9, 3)


def test_an_idempotency_key_gives_one_message(hub):
    hub.add(payer := agent("payer", PAYOUT))
    first, again = (payer.publish(PAYOUT, ONE, idempotency_key="k") for _ in range(2))

    assert (again.id, again.position, first.duplicate, again.duplicate) == (first.id, first.position, False, True)
    with pytest.raises(SpineError, match="ID_CONFLICT"):
        payer.publish(PAYOUT, Amount(cents=2), idempotency_key="k")
    with pytest.raises(SpineError, match="not empty"):
        payer.publish(PAYOUT, ONE, idempotency_key="")


def test_concurrent_sends_share_requests_and_are_refused_one_by_one(hub, proxy):
    hub.apply(agent("payer", PAYOUT))
    payer = agent("payer", PAYOUT, url=proxy.url, key=hub.key_for("payer"))
    orphan = {"parents": ["payer:00000000-0000-0000-0000-000000000000"]}

    async def send():
        sends = [payer.aio.publish(PAYOUT, ONE, **(orphan if index == 7 else {})) for index in range(140)]
        return await asyncio.gather(*sends, return_exceptions=True)

    outcomes = asyncio.run(send())

    assert [(at, each.code) for at, each in enumerate(outcomes) if isinstance(each, Exception)] == [
        (7, "PARENT_UNKNOWN")
    ]
    assert sum("mutation Publish" in request for request in proxy.requests) < 20


def test_inside_an_application_async_handlers_run_on_its_loop(hub, monkeypatch, tmp_path):
    both = agent("both", CLAIM)

    async def main():
        handled = asyncio.Queue()

        @both.on(CLAIM)
        async def handle(*_):
            handled.put_nowait(asyncio.get_running_loop())

        hub.apply(both)
        monkeypatch.setenv("SPINE_URL", f"{hub.url}/graphql/")
        monkeypatch.setenv("SPINE_KEY", write_key(tmp_path, hub.key_for("both")))
        async with both.aio:
            await both.aio.publish(CLAIM, ONE)
            assert await handled.get() is asyncio.get_running_loop()
        running = asyncio.create_task(both.aio.run())
        id = (await both.aio.publish(CLAIM, ONE)).id
        await handled.get()
        running.cancel()
        await asyncio.wait([running])
        return id

    assert deliveries(hub, asyncio.run(main())) == [("ACKED", 1)]
    with both, pytest.raises(RuntimeError, match="is running"):
        both.start()


def test_a_quota_delays_an_ack_and_costs_no_attempt(hub):
    decider = agent("decider", PAYOUT)

    @decider.on(CLAIM)
    def decide(claim, ctx):
        ctx.publish("first", PAYOUT, claim)
        ctx.emit(PAYOUT, claim)

    hub.apply(decider, {"quotas": [{"name": "slow", "agent": "decider", "messages": 1, "per": "1s"}]})
    id = file_claim(hub, decider)

    until(lambda: deliveries(hub, id) == [("ACKED", 1)])
    assert hub.payloads(PAYOUT) == [ONE, ONE]


def test_a_handler_that_a_quota_stops_is_handed_back(hub):
    decider, attempts = agent("decider", PAYOUT), []

    @decider.on(CLAIM)
    def decide(_, ctx):
        attempts.append(ctx.attempt)
        if len(attempts) == 1:
            raise RuntimeError("wrapped") from SpineError("LIMIT_EXCEEDED", "Wait.", {"retryAfterMs": 1}, True)

    file_claim(hub, decider)

    assert (details(hub), attempts) == ([], [1, 1])
