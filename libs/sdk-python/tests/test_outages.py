import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from scene import CLAIM, ONE, PATIENCE_S, PAYOUT, PRICE, QUOTE, agent, deliveries, details, file_claim, until, write_key

from shared_spine import SpineError

DRAINING = """
import sys
from scene import CLAIM, PAYOUT, agent

decider = agent("decider", PAYOUT)

@decider.on(CLAIM)
def decide(claim, ctx):
    print("working", flush=True)
    sys.stdin.readline()
    ctx.emit(PAYOUT, claim)

decider.run()
print("drained")
"""


def decider(**options):
    made = agent("decider", PAYOUT, **options)
    made.on(CLAIM)(lambda claim, ctx: ctx.emit(PAYOUT, claim))
    return made


def test_sigterm_lets_the_running_handler_finish(hub, tmp_path):
    hub.apply(decider())
    id = file_claim(hub)
    key = write_key(tmp_path, hub.key_for("decider"))
    env = os.environ | {"SPINE_URL": hub.url, "SPINE_KEY": key, "PYTHONPATH": os.pathsep.join(sys.path)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    with subprocess.Popen([sys.executable, "-W", "error", "-c", DRAINING], env=env, text=True, **pipes) as process:
        try:
            assert process.stdout.readline() == "working\n"
            process.send_signal(signal.SIGTERM)
            assert process.communicate("go on\n", PATIENCE_S) == ("drained\n", "")
        finally:
            process.kill()

    assert process.returncode == 0
    assert (deliveries(hub, id), hub.payloads(PAYOUT)) == ([("ACKED", 1)], [ONE])


def test_work_in_hand_is_acked_at_the_next_address(hub, proxy):
    worker, meeting = agent("worker", PAYOUT), threading.Barrier(2)

    @worker.on(CLAIM)
    def handle(claim, ctx):
        ctx.emit(PAYOUT, claim)
        meeting.wait(PATIENCE_S)
        meeting.wait(PATIENCE_S)

    hub.apply(worker)
    id = file_claim(hub)
    worker.start(url=f"{proxy.url}, {hub.url}", key=hub.key_for("worker"))
    meeting.wait(PATIENCE_S)
    proxy.go_down()
    meeting.wait(PATIENCE_S)
    worker.stop()

    assert (deliveries(hub, id), hub.payloads(PAYOUT)) == ([("ACKED", 1)], [ONE])


def test_a_frozen_hub_is_left_for_the_next(hub, proxy):
    hub.apply(decider())
    sender = decider(url=[proxy.url, hub.url], key=hub.key_for("decider"))
    sender.publish(PAYOUT, ONE)
    proxy.is_frozen = True

    sender.publish(PAYOUT, ONE)

    assert hub.payloads(PAYOUT) == [ONE, ONE]


def test_a_running_agent_outlasts_an_outage_and_a_call_gives_up(hub, proxy, caplog):
    hub.apply(decider())
    with decider(url=proxy.url, key=hub.key_for("decider"), retry_for="100ms") as running:
        proxy.go_down()
        until(lambda: "Will keep trying" in caplog.text)
        with pytest.raises(SpineError, match="UNAVAILABLE") as refusal:
            running.publish(PAYOUT, ONE)
        file_claim(hub)
        proxy.is_down = False

        assert refusal.value.retryable
        assert (details(hub), hub.payloads(PAYOUT)) == ([], [ONE])


def test_a_start_says_that_it_waits_for_the_hub(hub, proxy, caplog):
    hub.apply(decider())
    proxy.loses_answer = lambda request: "mutation Report" in request and "Waiting to start" not in caplog.text

    with decider(url=proxy.url, key=hub.key_for("decider")):
        assert caplog.text.count("Waiting to start") == 1


def test_a_lost_answer_doubles_nothing(hub, proxy):
    hub.apply(decider())
    to_lose = ["mutation Ack", "mutation Publish"]

    def loses_answer(request):
        return any(to_lose.remove(name) or True for name in to_lose if name in request)

    proxy.loses_answer = loses_answer
    with decider(url=proxy.url, key=hub.key_for("decider")) as running:
        assert running.publish(PAYOUT, ONE).duplicate
        file_claim(hub)
        assert details(hub) == []

    assert (to_lose, hub.payloads(PAYOUT)) == ([], [ONE, ONE])


def test_a_rotated_key_needs_no_restart_and_a_revoked_one_ends_the_run(hub, tmp_path):
    hub.apply(decider())
    old, new = hub.key_for("decider"), hub.key_for("decider")
    rotating = decider(url=hub.url, key=write_key(tmp_path, old))
    rotating.publish(PAYOUT, ONE)
    write_key(tmp_path, new)
    hub.query("mutation ($kid: String!) { retireKey(kid: $kid) { kid } }", kid=old["kid"])
    rotating.publish(PAYOUT, ONE)

    with ThreadPoolExecutor() as pool:
        running = pool.submit(rotating.run)
        try:
            file_claim(hub)
            assert (details(hub), hub.payloads(PAYOUT)) == ([], [ONE] * 3)
            hub.query("mutation ($kid: String!) { revokeKey(kid: $kid) { kid } }", kid=new["kid"])
            assert running.exception(PATIENCE_S).code == "UNAUTHENTICATED"
        finally:
            rotating.stop()


def test_wrong_settings_say_what_to_change(hub, monkeypatch):
    hub.apply(decider())
    key = hub.key_for("decider")
    monkeypatch.delenv("SPINE_KEY", raising=False)

    for options, fault in [
        ({}, "Set SPINE_KEY"),
        ({"key": "absent.json"}, "Cannot read the key file absent.json"),
        ({"key": hub.admin_key}, "its key is admin's"),
        ({"key": key, "url": "127.0.0.1"}, "must be like http"),
        ({"key": key, "url": f"{hub.url}/elsewhere"}, "not as a Spine hub does"),
        ({"key": key, "scope": "send:claim"}, "FORBIDDEN"),
    ]:
        with pytest.raises((ValueError, SpineError), match=fault):
            decider().start(**{"url": hub.url, **options})


def test_a_handler_waits_for_its_reply_through_an_outage(hub, proxy):
    lead, server = agent("lead", QUOTE, PAYOUT, url=proxy.url), agent("server")
    lead.on(CLAIM)(lambda claim, ctx: ctx.emit(PAYOUT, ctx.request("price", QUOTE, claim)))
    server.on(QUOTE)(lambda *_: ONE)
    hub.apply(lead, server)
    id = file_claim(hub)
    lead.start(key=hub.key_for("lead"), retry_for="0s")
    until(lambda: any("query Task" in request for request in proxy.requests))

    proxy.go_down()
    hub.add(server)
    until(lambda: hub.payloads(PRICE))
    proxy.is_down = False

    assert (details(hub), deliveries(hub, id), hub.payloads(PAYOUT)) == ([], [("ACKED", 1)], [ONE])
    lead.stop()


def test_a_token_that_is_refused_is_replaced(hub, proxy):
    hub.apply(decider())
    stale = ["stale"]
    proxy.change = lambda answer: "access_token" in answer and stale and answer.update(access_token=stale.pop())

    decider(url=proxy.url, key=hub.key_for("decider")).publish(PAYOUT, ONE)

    assert (stale, hub.payloads(PAYOUT)) == ([], [ONE])
