from pydantic import BaseModel

from shared_spine import Agent, Context, Contract, Rejection


class Claim(BaseModel):
    claim_id: str
    amount_cents: int


FILED = Contract("claims.filed", 1, owner="intake", schema=Claim)
PAYOUT = Contract("claims.payout", 1, owner="risk", schema=Claim, require_reader=False)

intake = Agent("intake", team="intake", sends=[FILED])
decider = Agent("decider", team="risk", sends=[PAYOUT])


@decider.on(FILED)
def decide(claim: Claim, ctx: Context) -> None:
    if claim.amount_cents > 500_000:
        raise Rejection("too large to decide alone")
    ctx.emit(PAYOUT, claim)  # commits with the ack
    print(f"Paying {claim.claim_id}")


if __name__ == "__main__":
    decider.run()
