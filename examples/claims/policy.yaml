policies:
  - name: large-payout
    contract: claims.decided
    when: payload.outcome == "pay" && payload.amountCents > 500000
    then: approve
policyTests:
  - name: a large payout waits for a person
    sender: decider
    contract: claims.decided@1
    payload: { claimId: c-0, outcome: pay, amountCents: 500001 }
    expect: approve
    rule: large-payout
operators:
  - { name: payments-desk, roles: [approver], teams: [payments] }
