import json
from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scene import ROOT

from shared_spine import SpineError
from shared_spine._credentials import read_key
from shared_spine._protocol import limits
from shared_spine._protocol.digest import base64url, sha256
from shared_spine._protocol.duration import duration_ms
from shared_spine._protocol.message import compose_message, open_body, parse_header
from shared_spine._protocol.names import sender_of
from shared_spine._protocol.seal import Seal, create_seal

VECTORS = json.loads((ROOT / "docs/protocol-vectors.json").read_bytes())
KEY, HUB_KEY = read_key(VECTORS["key"]), read_key(VECTORS["gateway"]["hubKey"])
MESSAGE, CLAIMS = VECTORS["message"], VECTORS["seal"]["claims"]

JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**53) + 1, 2**53 - 1)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(st.sampled_from('a"\\\0\n\u2028é🔥\ud800')),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["", "a", "id", "🔥"]), inner),
    max_leaves=6,
)


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["why"] for case in cases])


def verified(token, admitted_at_s):
    seal = Seal(token)
    seal.verify((HUB_KEY if seal.signer == "spine" else KEY).public_jwk, CLAIMS["aud"])
    seal.require_covers(MESSAGE["header"], admitted_at_s, sender_of(parse_header(MESSAGE["header"])["id"]))
    return seal


def test_it_makes_the_vectors_own_tokens_and_hashes():
    assert KEY.kid == sha256(VECTORS["thumbprintInput"])
    assert KEY.sign_jwt(VECTORS["assertion"]["claims"]) == VECTORS["assertion"]["token"]
    assert create_seal([MESSAGE["header"]], KEY, CLAIMS["aud"], CLAIMS["iat"]) == VECTORS["seal"]["token"]
    assert sha256(MESSAGE["header"]) == MESSAGE["headerHash"]


def test_it_opens_the_vectors_message():
    body = open_body(bytes.fromhex(MESSAGE["bodyHex"]).decode(), MESSAGE["salt"], parse_header(MESSAGE["header"]))
    assert body["payload"]["note"] == '🔥 café "B"\n\0\ud800'


@pytest.mark.parametrize("admitted_at_s", VECTORS["seal"]["acceptedAtS"])
def test_it_accepts_the_vectors_seals(admitted_at_s):
    assert verified(VECTORS["seal"]["token"], admitted_at_s).attested_by == "sender"
    assert verified(VECTORS["gateway"]["seal"]["token"], admitted_at_s).attested_by == "gateway"


@each(VECTORS["refusedSeals"] + VECTORS["gateway"]["refusedSeals"])
def test_it_refuses_a_seal(case):
    with pytest.raises(SpineError, match=f"^{case['code']}"):
        verified(case["seal"], case.get("admittedAtS", CLAIMS["iat"]))


@each(VECTORS["acceptedMessages"])
def test_it_accepts_a_message(case):
    assert open_body(case["body"], case["salt"], parse_header(case["header"])) == json.loads(case["body"])


@each(VECTORS["refusedMessages"])
def test_it_refuses_a_message(case):
    with pytest.raises(SpineError, match=f"^{case['code']}"):
        open_body(case["body"], case["salt"], parse_header(case["header"]))


@given(JSON)
def test_any_json_value_comes_back_as_it_was_sent(payload):
    header = {"id": json.loads(MESSAGE["header"])["id"], "contract": "a@1"}
    wire = compose_message(header, payload, {})
    assert repr(open_body(wire["body"], wire["salt"], parse_header(wire["header"]))["payload"]) == repr(payload)


@given(st.sampled_from(["id", "parents", "priority", "applies", "to", "confidence", "aud", "exp", "msgs"]), JSON)
def test_a_wrong_member_gets_only_a_typed_error(member, value):
    first, _, last = VECTORS["seal"]["token"].split(".")
    with suppress(SpineError):
        assert parse_header(json.dumps({**json.loads(MESSAGE["header"]), member: value}))[member] == value
    if value != CLAIMS.get(member):
        with pytest.raises(SpineError, match="SEAL_INVALID"):
            verified(f"{first}.{base64url(json.dumps({**CLAIMS, member: value}).encode())}.{last}", CLAIMS["iat"])


def test_its_limits_are_the_hubs():
    table = (ROOT / "docs/errors.md").read_text(encoding="utf-8")
    rows = {cells[1].strip(" `"): cells[2].strip() for line in table.splitlines() if len(cells := line.split("|")) > 3}
    own = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]
    assert {each.name: f"{each.max:,} {each.of}" for each in own} == {each.name: rows[each.name] for each in own}


def test_a_duration_needs_a_unit():
    assert [duration_ms("x", given) for given in ("1h 30m", "2 seconds", timedelta(days=1))] == [5.4e6, 2000, 8.64e7]
    for wrong in (30, "30", "1M", "", "-1s", "366d", "1s soon"):
        with pytest.raises(SpineError, match="`x` must be a duration"):
            duration_ms("x", wrong)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_file_is_read_as_an_editor_saved_it(tmp_path, encoding):
    (file := tmp_path / "key.json").write_text(f"// mine\r\n{json.dumps(VECTORS['key'])[:-1]},}}", encoding=encoding)
    assert read_key(file).kid == KEY.kid


@pytest.mark.parametrize("change", [{"x": HUB_KEY.public_jwk["x"]}, {"kid": "a"}, {"client_id": "a b"}, {"d": None}])
def test_a_wrong_key_is_refused_and_never_quoted(change):
    with pytest.raises(ValueError, match="is not a Spine key") as refusal:
        read_key(VECTORS["key"] | change)
    assert VECTORS["key"]["d"] not in str(refusal.value)
