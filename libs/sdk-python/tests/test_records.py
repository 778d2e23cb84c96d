import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from scene import CLAIM, ONE, PAYOUT, Amount, agent, details, file_claim

from shared_spine import Agent, RecordReference, SpineError, UriReference, digest_of


def test_a_record_has_versions_a_contract_and_a_kind(hub):
    hub.add(writer := agent("writer", PAYOUT))
    records = writer.records
    first = records.write("tariff", ONE, expect=0, purpose="Prices", contract=PAYOUT, ttl=timedelta(days=1))
    records.write("tariff", {"cents": 2}, expect=1, contract=PAYOUT)

    assert (first.version, first.writer, first.contract) == (1, "writer", "payout@1")
    assert records.read("tariff", PAYOUT, kind="ARTIFACT").value == Amount(cents=2)
    assert records.read("tariff", version=1).value == records.read_version(first.id).value == {"cents": 1}
    assert asyncio.run(writer.aio.records.read("absent")) is None
    for call, fault in [
        (lambda: records.write("tariff", ONE, expect=1, contract=PAYOUT), "VERSION_CONFLICT"),
        (lambda: records.write("other", object(), expect=0), "is not JSON"),
        (lambda: records.read("tariff", CLAIM), "and not under claim"),
        (lambda: records.read("tariff", kind="CANONICAL"), "of the kind ARTIFACT, and not CANONICAL"),
    ]:
        with pytest.raises(SpineError, match=fault):
            call()


def test_a_large_value_goes_in_parts_and_is_read_once_it_is_shared(hub):
    hub.add(writer := agent("writer"), stranger := Agent("stranger", team="b"))
    value = "🔥\0" * 120_000
    writer.records.write("scan", value, expect=0, purpose="A scan")

    assert stranger.records.read("scan") is None
    writer.records.share("scan", "They asked", readers={"teams": ["b"]})
    assert stranger.records.read("scan").value == value


def test_a_reference_is_checked_when_it_is_read_and_again_at_the_ack(hub):
    hub.add(owner := agent("owner", PAYOUT))
    owner.records.write("tariff", ONE, expect=0, purpose="Prices", contract=PAYOUT)
    references = {
        "prices": RecordReference("tariff", max_age=timedelta(hours=1)),
        "terms": UriReference("urn:terms", digest_of("the terms")),
    }
    quoter, seen = agent("quoter", PAYOUT), []

    @quoter.on(CLAIM)
    def quote(_, ctx):
        ctx.emit(PAYOUT, ctx.resolve("prices", PAYOUT).value)
        if ctx.attempt == 1:
            owner.records.write("tariff", Amount(cents=2), expect=1, contract=PAYOUT)
        with pytest.raises(SpineError, match="STALE_REFERENCE"):
            ctx.fetch("terms", lambda _: "other terms")
        seen.append((ctx.message.references, ctx.fetch("terms", lambda _: b"the terms")))

    file_claim(hub, quoter, references=references)

    assert (details(hub), hub.payloads(PAYOUT)) == ([], [Amount(cents=2)])
    assert seen == [(references, b"the terms")] * 2


def test_working_memory_outlasts_an_attempt(hub):
    reader, found = agent("reader"), []

    @reader.on(CLAIM)
    async def read(_, ctx):
        found.append(done := await ctx.records.read("pages", kind="WORKING"))
        if done is None:
            await ctx.records.write("pages", 12, expect=0, kind="WORKING", confidence=1, purpose="Pages read")
            raise RuntimeError("crashed")

    file_claim(hub, reader)

    assert (details(hub), found[0], found[1].value) == ([], None, 12)


def test_a_lesson_is_recalled(hub):
    hub.add(learner := agent("learner"))
    source = learner.records.report_read("urn:log", "timeout")
    lesson = {"failure": "The scan timed out", "cause": "900 pages", "fix": "Split it"}
    learner.records.note(**lesson, confidence=0.8, sources=[source])

    (found,) = learner.records.recall("scans", kinds=["EPISODIC"], since=datetime(2020, 1, 1, tzinfo=UTC), first=3)

    assert (found.value, found.sources) == (lesson, [source])
    assert learner.records.recall("scans", min_confidence=0.9) == []


def test_a_canonical_entry_needs_two_others(hub):
    hub.add(*(agents := [agent(name) for name in ("ann", "bob", "cat")]))
    ann, bob, cat = (each.records for each in agents)
    kept, dropped = (
        ann.write(name, 1, expect=0, kind="CANONICAL", confidence=1, purpose="A fact", sources=[source])
        for source in [ann.report_read("urn:law", "text")]
        for name in ("kept", "dropped")
    )
    ann.withdraw(dropped.id, "Unsure")

    assert [each.id for each in bob.proposals()] == [kept.id]
    assert [each.confirm(kept.id, "Checked").state for each in (bob, cat)] == ["PROPOSED", "CURRENT"]
    assert ann.read("kept", kind="CANONICAL").value == 1
