"""The samples of docs/python.md."""

from claims import FILED, PAYOUT, Claim, decider, intake
from pydantic import BaseModel

from shared_spine import Agent, AsyncContext, Branch, Contract, Decline
from shared_spine.testing import TestHub


def test_a_small_claim_is_paid_and_a_large_one_waits_for_a_person(hub: TestHub) -> None:
    hub.add(intake, decider)

    intake.publish(FILED, Claim(claim_id="c-1", amount_cents=120_000))
    intake.publish(FILED, Claim(claim_id="c-2", amount_cents=900_000))
    hub.idle()

    assert [payout.claim_id for payout in hub.payloads(PAYOUT)] == ["c-1"]
    assert [letter.detail for letter in hub.dead_letters()] == ["too large to decide alone"]


class Risk(BaseModel):
    score: float


RISK = Contract("claims.risk", 1, owner="risk", schema=Risk)
SCORE = Contract("claims.score", 1, owner="risk", schema=Claim, reply=RISK, deadline="5m")

panel = Agent("panel", team="risk", sends=[SCORE])


@panel.on(SCORE, concurrency=8)
async def score(claim: Claim, ctx: AsyncContext) -> Risk:
    branches = {name: Branch(SCORE, claim, to=name) for name in ("fraud", "weather")}
    joined = await ctx.join("opinions", branches, deadline="1m")
    if not joined.replies:
        raise Decline("Nobody had an opinion.")
    return Risk(score=max(risk.score for risk in joined.replies.values()))


def test_the_panel_gives_the_highest_score(hub: TestHub) -> None:
    desk, fraud, weather = (Agent(name, team="risk", sends=[SCORE]) for name in ("desk", "fraud", "weather"))
    fraud.on(SCORE)(lambda *_: Risk(score=0.25))
    weather.on(SCORE)(lambda *_: Risk(score=0.5))
    hub.add(desk, panel, fraud, weather)

    assert desk.request(SCORE, Claim(claim_id="c-1", amount_cents=1), to="panel") == Risk(score=0.5)
