import asyncio
from datetime import UTC, date, datetime, timedelta

import pytest
from scene import CLAIM, ONE, PATIENCE, PAYOUT, Amount, agent, details, file_claim, until

from shared_spine import Contract, Grant, SpineError


def approve_the_next(hub):
    (item,) = until(lambda: hub.query("{ inbox(kinds: [APPROVAL]) { subject } }")["inbox"])
    hub.query('mutation ($id: ID!) { approve(id: $id, reason: "Fine") { state } }', id=item["subject"])


def test_a_retry_gets_the_receipt_and_does_not_act_again(hub):
    payer, keys, receipts = agent("payer"), [], []

    @payer.on(CLAIM)
    def pay(claim, ctx):
        receipts.append(ctx.effect("charge", lambda key: keys.append(key) or {"on": date(2027, 1, 2)}, input=claim))
        if ctx.attempt == 1:
            raise RuntimeError("crashed")

    file_claim(hub, payer)

    assert (details(hub), len(keys), receipts) == ([], 1, [{"on": "2027-01-02"}] * 2)


@pytest.mark.parametrize("idempotent", [True, False])
def test_an_act_of_unknown_outcome_runs_again_only_if_it_is_idempotent(hub, idempotent):
    payer, keys = agent("payer"), []

    async def charge(key):
        keys.append(key)
        if len(keys) == 1:
            raise TimeoutError

    @payer.on(CLAIM)
    async def pay(_, ctx):
        await ctx.effect("charge", charge, idempotent=idempotent)

    file_claim(hub, payer)
    holds = [held.holds for held in hub.idle(PATIENCE)]

    assert (holds, keys) == (([], [keys[0]] * 2) if idempotent else ([["effect"]], keys[:1]))


def test_an_effect_and_a_message_wait_for_approval(hub):
    order = Contract("order", 1, owner="a", schema=Amount, action_class="write")
    both, acts = agent("both", order), []
    both.on(order)(lambda _, ctx: ctx.effect("delete", acts.append, action_class="delete"))
    hub.add(both)

    id = both.publish(order, ONE).id
    with pytest.raises(TimeoutError):
        both.approval_of(id, timeout="50ms")
    approve_the_next(hub)
    approval = both.approval_of(id)
    assert (approval.state, approval.answers[0].by, acts) == ("APPROVED", "admin", [])
    approve_the_next(hub)

    assert (details(hub), len(acts)) == ([], 1)


def test_a_handler_sees_its_authority_and_cannot_exceed_it(hub):
    intake = agent("intake", CLAIM, delegates=["effect:*"], untrusted=True)
    worker, seen = agent("worker", PAYOUT), []
    worker.on(CLAIM)(lambda claim, ctx: (seen.append(ctx.authority()), ctx.emit(PAYOUT, claim)))
    hub.add(intake, worker)
    grant = Grant(subject="ann", actions=["effect:a"], until=datetime.now(UTC).replace(microsecond=0) + timedelta(1))

    intake.publish(CLAIM, ONE, grant=grant, applies={"risk_rules": "7"})

    assert details(hub)[0].startswith("POLICY_DENIED")
    assert [vars(each) for each in seen] == [{"grant": grant, "marks": ["untrusted"], "pins": {"risk_rules": "7"}}]


def test_a_lock_keeps_handlers_apart_and_its_tokens_rise(hub):
    threaded, looped, steps = agent("threaded"), agent("looped"), []

    def is_contested():
        return steps[1:] or len(hub.query("{ locks { id } }")["locks"]) > 1

    @threaded.on(CLAIM)
    def first(_, ctx):
        with ctx.lock("crane") as token:
            steps.append(token)
            until(is_contested)
            steps.append(token)

    @looped.on(CLAIM)
    async def second(_, ctx):
        async with ctx.lock("crane") as token:
            steps.append(token)
            await asyncio.to_thread(until, is_contested)
            steps.append(token)

    file_claim(hub, threaded, looped)

    assert details(hub) == []
    assert steps[0] == steps[1] < steps[2] == steps[3]


def test_a_lock_is_given_up_on_an_error_and_cannot_be_taken_inside_itself(hub):
    worker, locks = agent("worker"), []

    @worker.on(CLAIM)
    def handle(_, ctx):
        with pytest.raises(SpineError, match="DEADLOCK"), ctx.lock("a", "b"), ctx.lock("b"):
            pass
        locks.append(hub.query("{ locks { id } }")["locks"])

    file_claim(hub, worker)

    assert (details(hub), locks) == ([], [[]])


def test_blocks_of_one_handler_take_turns_and_the_ack_waits_for_a_stray_effect(hub):
    worker, steps, strays = agent("worker"), [], []

    @worker.on(CLAIM)
    async def handle(_, ctx):
        acting = asyncio.Event()

        async def take_turn():
            async with ctx.lock("a") as token:
                steps.append(token)
                await ctx.budget()
                steps.append(token)

        async def act(_):
            acting.set()
            await asyncio.sleep(0.2)

        await asyncio.gather(take_turn(), take_turn())
        strays.append(asyncio.create_task(ctx.effect("stray", act)))
        await acting.wait()

    file_claim(hub, worker)

    assert details(hub) == []
    assert steps[0] == steps[1] < steps[2] == steps[3]
    events = hub.query("{ events { type } }")["events"]
    assert events[-1]["type"] == "delivery.acked"


def test_an_effect_that_rests_on_a_retracted_message_is_held(hub):
    intake, payer, acts = agent("intake", CLAIM), agent("payer"), []

    @payer.on(CLAIM)
    def pay(_, ctx):
        intake.retract(ctx.message.id, "Wrong")
        ctx.effect("charge", acts.append)

    hub.add(intake, payer)
    intake.publish(CLAIM, ONE)

    assert ([held.holds for held in hub.idle(PATIENCE)], acts) == ([["suspect"]], [])
