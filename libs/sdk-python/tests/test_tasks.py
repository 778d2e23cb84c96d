import asyncio
import math

import pytest
from scene import (
    CLAIM,
    ONE,
    PATIENCE,
    PAYOUT,
    PRICE,
    QUICKLY,
    QUOTE,
    Amount,
    agent,
    deliveries,
    details,
    file_claim,
    headers,
    until,
)

from shared_spine import Branch, Contract, Decline, TaskError


def serving(name, handle, *sends, task=QUOTE):
    server = agent(name, *sends)
    server.on(task)(handle)
    return server


def doubles(quote, _):
    return Amount(cents=2 * quote.cents)


def declines(*_):
    raise Decline("Not mine")


def test_a_request_hears_progress_answers_a_question_once_and_gets_the_reply(hub):
    def serve(_, ctx):
        ctx.progress(f"attempt {ctx.attempt}")
        answer = ctx.ask("amount", "How much?")
        if ctx.attempt == 1:
            raise RuntimeError("crashed")
        return {"cents": int(answer)}

    hub.add(desk := agent("desk", QUOTE), serving("server", serve))
    heard = []

    reply = desk.request(QUOTE, ONE, on_progress=heard.append, on_question=lambda text: heard.append(text) or "42")

    assert (reply, heard) == (Amount(cents=42), ["attempt 1", "How much?", "attempt 2"])


def test_the_same_as_coroutines(hub):
    async def serve(_, ctx):
        await ctx.progress("thinking")
        return Amount(cents=int(await ctx.ask("amount", "How much?")))

    async def answer(_):
        return "42"

    hub.add(desk := agent("desk", QUOTE), serving("server", serve))
    heard = []

    assert asyncio.run(desk.aio.request(QUOTE, ONE, on_progress=heard.append, on_question=answer)).cents == 42
    assert heard == ["thinking"]


def test_any_other_end_is_a_task_error(hub):
    ends = [
        (declines, "DECLINED", "Not mine"),
        (lambda _: None, "FAILED", "REPLY_REQUIRED"),
        (lambda _: {"cents": "1"}, "FAILED", "/cents"),
        (lambda ctx: ctx.ask("why", "Why?"), "CANCELLED", "no `on_question`"),
    ]
    hub.add(desk := agent("desk", QUOTE), serving("server", lambda quote, ctx: ends[quote.cents][0](ctx)))

    for index, (_, state, reason) in enumerate(ends):
        with pytest.raises(TaskError, match=reason) as ended:
            desk.request(QUOTE, Amount(cents=index))
        assert (ended.value.state, ended.value.task) == (state, headers(hub, QUOTE)[index]["id"])


def test_a_timeout_ends_the_wait_and_the_same_key_takes_the_task_up_again(hub):
    hub.add(desk := agent("desk", QUOTE))
    hub.apply(server := serving("server", doubles))

    with pytest.raises(TimeoutError):
        desk.request(QUOTE, ONE, idempotency_key="k", timeout="50ms")
    hub.add(server)

    assert desk.request(QUOTE, ONE, idempotency_key="k").cents == 2
    assert len(headers(hub, QUOTE)) == 1


def test_a_waiting_handler_frees_its_slot_so_an_agent_can_call_itself(hub):
    def count(quote, ctx):
        return Amount(cents=quote.cents and 10 + ctx.request("less", QUOTE, Amount(cents=quote.cents - 1)).cents)

    hub.add(server := serving("server", count, QUOTE))

    assert server.request(QUOTE, Amount(cents=3)).cents == 30


def test_a_retry_takes_up_its_request_and_all_that_follows_rests_on_the_reply(hub):
    lead = agent("lead", QUOTE, PAYOUT)

    @lead.on(CLAIM)
    def handle(_, ctx):
        price = ctx.request("price", QUOTE, Amount(cents=ctx.attempt))
        if ctx.attempt == 1:
            raise RuntimeError("crashed")
        ctx.emit(PAYOUT, price)
        ctx.save("saved", 1, expect=0, purpose="Why")
        ctx.records.write("written", 1, expect=0, purpose="Why")

    id = file_claim(hub, lead, serving("server", doubles))

    assert (details(hub), hub.payloads(PAYOUT)) == ([], [Amount(cents=2)])
    (reply,) = headers(hub, PRICE)
    assert headers(hub, PAYOUT)[0]["parents"] == [id, reply["id"]]
    assert all(reply["id"] in lead.records.read(name).sources for name in ("saved", "written"))


def test_a_join_has_each_branch_as_a_reply_or_as_missing(hub):
    lead, joins = agent("lead", QUOTE), []

    @lead.on(CLAIM)
    async def gathers(claim, ctx):
        branches = {name: Branch(QUOTE, claim, to=name) for name in ("quick", "unwilling")}
        late = ctx.join("late", {"absent": Branch(QUOTE, claim, to="absent")}, deadline="200ms")
        joins.extend(await asyncio.gather(ctx.join("all", branches, deadline="5m", priority=2), late))
        joins.append(await ctx.assess("all", "quick"))

    hub.apply(serving("absent", doubles))
    file_claim(hub, lead, serving("quick", doubles), serving("unwilling", declines))
    hub.idle(PATIENCE)

    answered, late, assessment = joins
    assert (answered.replies, late.replies, assessment.sender) == ({"quick": Amount(cents=2)}, {}, "quick")
    states = {name: error.state for name, error in (answered.missing | late.missing).items()}
    assert states == {"unwilling": "DECLINED", "absent": "TIMED_OUT"}


def test_a_stop_hands_back_a_waiting_handler_at_once(hub):
    lead = agent("lead", QUOTE, drain_for="1h")
    lead.on(CLAIM)(lambda claim, ctx: ctx.request("price", QUOTE, claim))
    hub.apply(server := serving("server", doubles))
    id = file_claim(hub, lead)
    until(lambda: headers(hub, QUOTE))

    lead.stop()

    until(lambda: deliveries(hub, id) == [("QUEUED", 0)])
    hub.add(lead, server)
    assert (details(hub), deliveries(hub, id), len(headers(hub, QUOTE))) == ([], [("ACKED", 1)], 1)


def test_usage_is_charged_on_every_attempt_and_a_spent_budget_refuses_a_branch(hub):
    job = Contract("job", 1, owner="a", schema=Amount, budget={"tokens": 100, "stale_rounds": 2}, retry=QUICKLY)
    both, seen = agent("both", job, QUOTE, PAYOUT), []

    @both.on(job)
    def spends(payload, ctx):
        left = ctx.usage(tokens=50, cost=0.5, sources=["a"])
        seen.append((left.tokens, left.stale_rounds, ctx.budget().cost))
        if ctx.attempt == 1:
            raise RuntimeError("crashed")
        missing = ctx.join("more", {"one": Branch(QUOTE, payload)}, deadline="1m").missing["one"]
        seen.append((missing.state, missing.__cause__.code))
        ctx.emit(PAYOUT, payload)

    hub.add(both)
    both.publish(job, ONE)

    assert details(hub)[0].startswith("BUDGET_EXCEEDED")
    assert seen == [(50, 2, math.inf), (0, 2, math.inf), ("REFUSED", "BUDGET_EXCEEDED")]


def test_a_callback_that_raises_ends_the_wait_and_an_erased_reply_is_told_apart(hub):
    hub.add(desk := agent("desk", QUOTE), serving("server", lambda _, ctx: {"cents": int(ctx.ask("sum", "How much?"))}))

    with pytest.raises(TypeError, match="must return a string"):
        desk.request(QUOTE, ONE, idempotency_key="k", on_question=lambda _: 1)
    assert desk.request(QUOTE, ONE, idempotency_key="k", on_question=lambda _: "1") == ONE
    hub.query('mutation ($id: ID) { erase(id: $id, reason: "Asked") { __typename } }', id=headers(hub, PRICE)[0]["id"])
    with pytest.raises(TaskError, match="ERASED"):
        desk.request(QUOTE, ONE, idempotency_key="k")
