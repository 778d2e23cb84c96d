import pytest
from scene import CLAIM, ONE, PATIENCE, PRICE, Amount, agent, details, until

from shared_spine import Contract, Notice, TaskError, Verdict

CHECKED = Contract(
    "checked", 1, owner="a", schema=Amount, reply=PRICE, require_verdict=True, evaluators={"agents": ["checker"]}
)


def test_an_evaluator_decides_whether_a_reply_gets_through(hub):
    lead, server, checker, seen = agent("lead", CLAIM, CHECKED), agent("server"), agent("checker"), []

    @server.on(CHECKED)
    def serve(_, ctx):
        ctx.confidence(0.7)
        return ONE

    @checker.evaluate(CHECKED)
    def check(submission):
        seen.append((submission.sender, submission.confidence))
        return Verdict(outcome="PASS" if submission.reply == submission.request else "FAIL", reason="Compared")

    @lead.on(CLAIM)
    def ask(claim, ctx):
        ctx.request("price", CHECKED, claim)
        seen.extend([ctx.assess("price"), ctx.assess()])

    hub.add(lead, server, checker)
    lead.publish(CLAIM, ONE)

    assert details(hub) == []
    submitted, reply, claim = seen
    assert submitted == ("server", 0.7)
    assert (reply.verification, reply.track_record.rate, claim.verification) == ("VERIFIED", 1, "UNVERIFIED")
    with pytest.raises(TaskError, match="FAILED"):
        lead.request(CHECKED, Amount(cents=2))


def test_a_reader_judges_a_message_and_hears_of_its_retraction_until_it_has_dealt_with_that(hub, monkeypatch):
    monkeypatch.setattr("shared_spine._duties._RETRY_AFTER_S", 0)
    intake, reader, notices = agent("intake", CLAIM), agent("reader"), []
    reader.on(CLAIM)(lambda *_: None)

    @reader.on_suspect
    async def hear(notice):
        notices.append(notice)
        if len(notices) == 1:
            raise RuntimeError("crashed")

    hub.add(intake, reader)
    id = intake.publish(CLAIM, ONE).id
    hub.idle(PATIENCE)

    assert reader.judge(id, Verdict(outcome="PASS", safety="FAIL", reason="It leaked")) == "FAILED"
    intake.retract(id, "Wrong")
    until(lambda: len(notices) > 1)
    assert notices == [Notice(id, "RETRACTED")] * 2
