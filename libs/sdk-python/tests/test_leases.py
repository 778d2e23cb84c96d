import asyncio
import threading
import time

from scene import CLAIM, ONE, PATIENCE_S, PAYOUT, QUICKLY, Amount, agent, deliveries, details, file_claim, until

from shared_spine import Contract

LEASE_S = 2


def test_a_handler_that_blocks_for_ten_lease_lengths_runs_once_across_new_tokens(hub, proxy):
    slow = Contract("slow", 1, owner="a", schema=Amount, lease=f"{LEASE_S}s")
    runs = []

    def blocks(payload, ctx):
        runs.append(ctx.attempt)
        time.sleep(10 * LEASE_S)
        ctx.emit(PAYOUT, payload)

    async def blocks_its_loop(payload, ctx):
        blocks(payload, ctx)

    threaded, looped, sender = agent("threaded", PAYOUT), agent("looped", PAYOUT), agent("sender", slow)
    threaded.on(slow, concurrency=2)(blocks)
    looped.on(slow, concurrency=2)(blocks_its_loop)
    hub.apply(threaded)
    hub.add(looped, sender)
    proxy.change = lambda answer: "expires_in" in answer and answer.update(expires_in=8)
    threaded.start(url=proxy.url, key=hub.key_for("threaded"))

    id = sender.publish(slow, ONE).id
    until(lambda: len(runs) >= 2)
    until(lambda: sum(request.startswith("/oauth/token") for request in proxy.requests) >= 3)
    threaded.stop()
    looped.stop()

    assert runs == [1, 1]
    assert deliveries(hub, id) == [("ACKED", 1)] * 2
    assert hub.payloads(PAYOUT) == [ONE, ONE]


def test_a_cancellation_reaches_both_kinds_of_handler_and_nothing_is_emitted(hub):
    threaded, looped, states = agent("threaded", PAYOUT), agent("looped", PAYOUT), []

    @threaded.on(CLAIM)
    def watches(claim, ctx):
        ctx.emit(PAYOUT, claim)
        states.append("working")
        states.append(ctx.cancelled.wait(PATIENCE_S))

    @looped.on(CLAIM)
    async def is_cancelled(claim, ctx):
        ctx.emit(PAYOUT, claim)
        states.append("working")
        try:
            await asyncio.Event().wait()
        finally:
            states.append(ctx.cancelled.is_set())

    id = file_claim(hub, threaded, looped)
    until(lambda: len(states) == 2)
    hub.query('mutation ($id: ID!) { cancel(id: $id, reason: "No") }', id=id)

    until(lambda: states[2:] == [True, True])
    hub.stop()
    assert hub.payloads(PAYOUT) == []


def test_a_handler_that_hangs_past_its_timeout_makes_room_for_the_next_attempt(hub):
    brief = Contract("brief", 1, owner="a", schema=Amount, lease="2s", timeout="2s", retry=QUICKLY)
    both, release = agent("both", brief, PAYOUT), threading.Event()

    @both.on(brief)
    def handle(_, ctx):
        ctx.emit(PAYOUT, Amount(cents=min(ctx.attempt, 2)))
        if ctx.attempt == 1:
            release.wait(PATIENCE_S)

    hub.add(both)
    both.publish(brief, ONE)

    assert details(hub) == []
    release.set()
    hub.stop()
    assert hub.payloads(PAYOUT) == [Amount(cents=2)]


def test_a_stop_hands_back_what_outlasts_the_drain(hub):
    stuck, started = agent("stuck", drain_for="10ms"), threading.Event()
    stuck.on(CLAIM)(lambda _, ctx: (started.set(), ctx.cancelled.wait(PATIENCE_S)))
    id = file_claim(hub, stuck)
    started.wait(PATIENCE_S)

    stuck.stop()

    until(lambda: deliveries(hub, id) == [("QUEUED", 0)])
    assert hub.dead_letters() == []
