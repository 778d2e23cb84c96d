"""The test's own proxy changes what its hub delivers, as a changed database would."""

import json
import time
import urllib.request

import pytest
from scene import CLAIM, ONE, QUOTE, Amount, agent, deliveries, details

from shared_spine import SpineError
from shared_spine._connection import Connection
from shared_spine._credentials import read_key
from shared_spine._protocol.keys import generate_key_file
from shared_spine._protocol.message import compose_message
from shared_spine._protocol.seal import create_seal
from shared_spine._sides import THREADS, finish


class Scene:
    def __init__(self, hub, proxy):
        self.hub, self.proxy, self.seen = hub, proxy, []
        hub.apply(self.bank(), agent("payer", CLAIM), agent("other"))
        self.key = hub.key_for("payer")
        self._substitutes = {}
        proxy.change = self._substitute
        self.payer = agent("payer", CLAIM, url=hub.url, key=self.key)

    def bank(self, **options):
        bank = agent("bank", **options)
        bank.on(CLAIM)(lambda claim, ctx: self.seen.append((claim.cents, ctx.message.attested_by)))
        return bank

    def outcome(self, **options):
        with self.bank(url=self.proxy.url, key=self.hub.key_for("bank"), **options):
            return details(self.hub)

    def deliver_instead(self, receipt, *, payload=None, key=None, origin=None, age_s=0, keep=(), **members):
        """Has the bank get another message under the same id, but for the parts in `keep`."""
        wire = compose_message({"id": receipt.id, "contract": "claim@1", **members}, payload or {"cents": 900}, {})
        origin = origin or self.hub.query("{ namespace { origin } }")["namespace"]["origin"]
        token = create_seal([wire["header"]], read_key(key or self.key), origin, time.time() - age_s)
        parts = {part: text for part, text in wire.items() if part not in keep}
        self._substitutes[receipt.position] = parts, {} if "seal" in keep else {"token": token}

    def _substitute(self, frame):
        match frame:
            case {"payload": {"data": {"deliveries": {"deliveries": [{"message": message}], "seals": [seal]}}}}:
                parts, sealed = self._substitutes.get(int(message["position"]), ({}, {}))
                message |= parts
                seal |= sealed

    def send_by_gateway(self):
        token = finish(THREADS.hub(Connection(url=self.hub.url, key=self.key).credentials.token())).value
        call = {"name": "send_claim_v1", "arguments": {"payload": {"cents": 1}, "idempotencyKey": "k"}}
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}).encode()
        headers = {
            "authorization": f"Bearer {token}",
            "content-type": "application/json",
            "accept": "application/json, text/event-stream",
        }
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(urllib.request.Request(f"{self.hub.url}/mcp", body, headers)) as response:
            assert b"position" in response.read()


@pytest.fixture
def scene(hub, proxy):
    return Scene(hub, proxy)


def test_a_handler_sees_only_the_message_that_passes_every_check(scene):
    changes = {
        "DIGEST_MISMATCH": lambda: {"keep": ["header", "seal"]},
        "does not list this header": lambda: {"keep": ["seal"]},
        "a key that is not payer's": lambda: {"key": generate_key_file("payer")},
        "is other's, and the message is payer's": lambda: {"key": scene.hub.key_for("other")},
        "not valid when the message was admitted": lambda: {"key": scene.hub.key_for("payer")},
        "not made for this namespace": lambda: {"origin": "elsewhere"},
        "SEAL_EXPIRED": lambda: {"age_s": 3600},
        "addressed to other": lambda: {"to": "other"},
        "not of claim": lambda: {"contract": "payout@1"},
        "CONTRACT_VIOLATION": lambda: {"payload": {"cents": "900"}},
    }
    for change in changes.values():
        scene.deliver_instead(scene.payer.publish(CLAIM, ONE), **change())
    scene.deliver_instead(scene.payer.publish(CLAIM, ONE), payload={"cents": 7})

    assert [(fault, said) for fault, said in zip(changes, scene.outcome(), strict=True) if fault not in said] == []
    assert scene.seen == [(7, "sender")]


def test_a_pin_overrules_the_registry(scene):
    scene.payer.publish(CLAIM, ONE)
    agent("payer", CLAIM, url=scene.hub.url, key=scene.hub.key_for("payer")).publish(CLAIM, Amount(cents=2))

    (detail,) = scene.outcome(pinned_keys={"payer": [scene.key["kid"]]})

    assert "not pinned for payer" in detail
    assert scene.seen == [(1, "sender")]


def test_a_gateways_message_is_marked(scene):
    scene.send_by_gateway()

    assert (scene.outcome(), scene.seen) == ([], [(1, "gateway")])


@pytest.mark.parametrize("policy", [{"accept_gateway": False}, {"pinned_keys": {"payer": ["its-own"]}}])
def test_a_gateways_message_can_be_refused(scene, policy):
    scene.send_by_gateway()

    (detail,) = scene.outcome(**policy)

    assert detail.startswith("SEAL_INVALID")
    assert scene.seen == []


def test_pinning_the_hub_does_not_admit_a_caller_whose_key_is_not_pinned(scene):
    scene.send_by_gateway()
    (hub_key,) = scene.hub.query('{ agent(name: "spine") { keys { kid } } }')["agent"]["keys"]

    (detail,) = scene.outcome(pinned_keys={"payer": [hub_key["kid"]]})

    assert f"{scene.key['kid']}, which is not pinned for payer" in detail


def test_keys_that_cannot_be_looked_up_cost_no_attempt(scene, caplog):
    id = scene.payer.publish(CLAIM, ONE).id
    scene.proxy.loses_answer = lambda request: "query Keys" in request and "Could not check" not in caplog.text

    assert scene.outcome(retry_for="0s") == []
    assert "Could not check" in caplog.text
    assert deliveries(scene.hub, id) == [("ACKED", 1)]


def test_a_requester_gets_no_altered_reply(hub, proxy):
    (server := agent("server")).on(QUOTE)(lambda *_: ONE)
    hub.add(server)
    hub.apply(agent("desk", QUOTE))

    def change(answer):
        match answer:
            case {"data": {"task": {"reply": {"body": body} as reply}}}:
                reply["body"] = body.replace("1", "9")

    proxy.change = change
    with pytest.raises(SpineError, match="DIGEST_MISMATCH"):
        agent("desk", QUOTE, url=proxy.url, key=hub.key_for("desk")).request(QUOTE, ONE)
