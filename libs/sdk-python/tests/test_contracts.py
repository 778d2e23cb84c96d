import enum
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from ipaddress import IPv4Address
from typing import Annotated, Any, Literal
from uuid import UUID, uuid4

import pytest
from pydantic import (
    AnyUrl,
    Base64Bytes,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    RootModel,
    SecretStr,
    WrapValidator,
    computed_field,
    field_validator,
)
from pydantic.alias_generators import to_camel
from scene import CLAIM, ONE, PATIENCE, PRICE, QUOTE, Amount, agent, details

from shared_spine import Agent, Contract, SpineError, manifest_of


class Kind(enum.Enum):
    WATER = "water"


class Cat(BaseModel):
    kind: Literal["cat"] = "cat"
    lives: int


class Dog(BaseModel):
    kind: Literal["dog"] = "dog"


class Tree(BaseModel):
    branches: list["Tree"] = []


@dataclass
class Point:
    x: float


class Everything(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, strict=True)

    claim_id: UUID = Field(default_factory=uuid4)
    texts: list[str]
    numbers: list[float]
    times: tuple[datetime, date, time, timedelta]
    money: Decimal
    kind: Kind
    pet: Annotated[Cat | Dog, Field(discriminator="kind")]
    either: list[int | str | None]
    tags: set[int]
    by_number: dict[int, Point]
    tree: Tree
    places: tuple[AnyUrl, IPv4Address]
    blob: Base64Bytes
    free: Any
    absent: int | None = None
    cleared: int | None = 5

    @computed_field
    def size(self) -> int:
        return len(self.texts)


class Even(BaseModel):
    number: int
    other: str = ""

    @field_validator("number")
    @classmethod
    def is_even(cls, number):
        if number % 2:
            raise ValueError("must be even")
        return number


def of(schema):
    return Contract("thing", 1, owner="a", schema=schema)


def test_pydantics_types_pass_the_hub_and_arrive_equal(hub):
    sent = Everything(
        texts=["🔥", "\0", "\ud800", "\u2028"],
        numbers=[0.1, 1e21, 5e-324, -0.0, 2],
        times=(
            datetime(2027, 3, 31, 1, 2, 3, 456789, UTC),
            date(2027, 3, 31),
            time(17, tzinfo=UTC),
            timedelta(400, 1.5),
        ),
        money=Decimal("19.990"),
        kind=Kind.WATER,
        pet=Cat(lives=9),
        either=[1, "1", None],
        tags={1, 2},
        by_number={7: Point(1.5)},
        tree=Tree(branches=[Tree()]),
        places=(AnyUrl("urn:a:b"), IPv4Address("127.0.0.1")),
        blob=b"AP8=",
        free={"a": [None, {"\0": "\udc00"}]},
        cleared=None,
    )
    thing, seen = of(Everything), []
    both = agent("both", thing)
    both.on(thing)(lambda payload, _: seen.append(payload))
    hub.add(both)

    both.publish(thing, sent)

    assert details(hub) == []
    assert seen == hub.payloads(thing) == [sent]


@pytest.mark.parametrize(
    ("schema", "payload", "fault"),
    [
        (Amount, {"cents": "1"}, "/cents: expected number, received string"),
        (Amount, {"cents": True}, "/cents: expected number, received boolean"),
        (Amount, {"cents": 1.5}, "/cents: expected int"),
        (Amount, {"cents": 2**53}, "/cents: is an integer past"),
        (Amount, {}, "/cents: is required"),
        (Amount, {"cents": 1, "euros": 1}, "/euros: is not declared"),
        (Amount, Amount.model_construct(cents="1"), "/cents: expected number"),
        (Amount, object(), "has no JSON form"),
        (Point, Point(float("nan")), "/x: must be a finite number"),
        (list[float], [float("inf")], "/0: must be a finite number"),
        (Tree, {"branches": [{"leaf": 1}]}, "/branches/0/leaf: is not declared"),
        (datetime, datetime(2027, 1, 1), "with a zone"),
        (Even, {"number": 1}, "/number: must be even"),
        (Annotated[Cat | Dog, Field(discriminator="kind")], {"kind": "cat"}, "/lives: is required"),
        (Annotated[Cat | Dog, Field(discriminator="kind")], {"kind": "eel"}, '/kind: .* one of "cat"|"dog"'),
    ],
)
def test_a_writer_is_told_where_its_payload_is_wrong(schema, payload, fault):
    with pytest.raises(SpineError, match=f"CONTRACT_VIOLATION.*{fault}"):
        agent("writer", thing := of(schema)).publish(thing, payload)


def test_a_value_of_any_type_never_turns_into_null():
    class Loose(BaseModel):
        value: Any

    for payload in (Loose(value=float("nan")), {"value": [float("inf")]}, {"value": Loose(value=float("nan"))}):
        with pytest.raises(SpineError, match="must be a finite number"):
            agent("writer", thing := of(Loose)).publish(thing, payload)


def test_a_reader_drops_what_it_does_not_know_and_coerces_nothing():
    class Closed(BaseModel, extra="forbid"):
        inner: Amount

    assert of(Closed).parse({"inner": {"cents": 1.0, "new": 1}, "new": 1}) == Closed(inner=ONE)
    with pytest.raises(SpineError, match="/inner/cents"):
        of(Closed).parse({"inner": {"cents": "1"}})


def test_a_pick_has_only_its_fields_and_keeps_their_validators():
    picked = of(Even).pick("number")

    assert vars(picked.parse({"number": 2, "other": 5})) == {"number": 2}
    assert of(Everything).pick("claim_id").fields == ["claimId"]
    assert of(Tree).pick("branches").parse({"branches": [{}]}).branches == [Tree()]
    with pytest.raises(SpineError, match="must be even"):
        picked.parse({"number": 1})


@pytest.mark.parametrize(
    ("declare", "fault"),
    [
        (lambda: Contract("a b", 1, schema=Amount), "cannot be a contract"),
        (lambda: Contract("a", "1", schema=Amount), "cannot be a contract"),
        (lambda: Contract("a", 1, owner="a", schema=Amount, leese="1s"), "Did you mean `lease`"),
        (lambda: Contract("a", 1, schema=Amount, lease="1s"), "has no `owner`"),
        (lambda: Contract("a", 1, owner="a", schema=Amount, reply=Amount), "must be a Contract"),
        (lambda: of(SecretStr), "asterisks"),
        (lambda: of(type("Foreign", (), {})), "has no JSON Schema"),
        (lambda: of(Annotated[str, Field(pattern=re.compile("a", re.I))]), "has no flags"),
        (lambda: CLAIM.pick("euros"), "Amount has cents"),
        (lambda: of(RootModel[int]).pick("root"), "not a model with fields"),
        (lambda: agent("a b"), "cannot be an agent's name"),
        (lambda: agent("a", Amount), "not Amount"),
        (lambda: agent("a", ulr=""), "Did you mean `url`"),
        (lambda: agent("a", pinned_keys={"b": "kid"}), "a list of key ids"),
        (lambda: agent("a").on(CLAIM, concurrency=0), "from 1 to 1024"),
        (lambda: agent("a").on(CLAIM)(lambda claim: None), r"takes \(payload, ctx\)"),
        (lambda: agent("a").on(CLAIM)(lambda claim, ctx: (yield)), "is a generator"),
        (lambda: agent("a").evaluate(CLAIM)(print), "is no task"),
    ],
)
def test_a_wrong_declaration_is_refused_where_it_is_made(declare, fault):
    with pytest.raises((TypeError, ValueError, SpineError), match=fault):
        declare()


def test_every_term_reaches_the_manifest_in_the_hubs_words(hub):
    task = Contract(
        "task",
        2,
        owner="b",
        schema=Even,
        reply=PRICE,
        conditions={"not_free": "reply.cents > 0"},
        lease=timedelta(seconds=5),
        timeout="1m",
        retry={"attempts": 2, "backoff": timedelta(seconds=1)},
        deadline="1h",
        escalate={"team": "b"},
        action_class="write",
        ordered=True,
        retention="30d",
        budget={"stale_rounds": 2, "time": "1h"},
        require_reader=False,
        readers={"teams": ["a", "b"]},
        citations=["/other"],
        evaluators={"teams": ["b"]},
        require_verdict=True,
        confirmations=3,
        deprecated={"sunset": date(2999, 1, 1)},
    )
    server = Agent(
        "server",
        team="b",
        sends=[CLAIM],
        starts_runs=False,
        a2a=True,
        allow=["write"],
        untrusted=True,
        sanitises=[CLAIM],
    )
    server.on(task.pick("number"))(lambda *_: ONE)
    manifest = manifest_of(server)
    entries = {entry["name"]: entry for entry in manifest["contracts"]}

    assert manifest["agents"] == [
        {
            "name": "server",
            "team": "b",
            "sends": ["claim@1"],
            "reads": [{"contract": "task@2", "fields": ["number"]}],
            "startsRuns": False,
            "a2a": True,
            "allow": ["write"],
            "untrusted": True,
            "sanitises": ["claim"],
        }
    ]
    assert {name for name, entry in entries.items() if entry.get("ifAbsent")} == {"claim", "price"}
    assert [entries["task"][term] for term in ("class", "lease", "refinements")] == ["write", "5000ms", ["/number"]]
    assert list(entries["task"]["conditions"]) == ["not_free"]
    hub.add(server)


def test_code_that_does_not_fit_the_registry_does_not_start(hub):
    hub.apply(agent("writer", QUOTE))
    drifted = agent("writer", Contract("quote", 1, owner="a", schema=Even, reply=PRICE))

    with pytest.raises(SpineError, match="writer cannot run with this code"):
        drifted.start(url=hub.url, key=hub.key_for("writer"))


def test_a_running_handler_takes_a_new_version_that_it_can_read(hub):
    class Richer(Amount):
        currency: str

    second, seen = Contract("claim", 2, owner="a", schema=Richer), []
    reader, writer = agent("reader"), agent("writer", second)
    reader.on(CLAIM)(lambda claim, ctx: seen.append((claim, ctx.message.contract)))
    hub.add(reader)
    hub.add(writer)

    writer.publish(second, Richer(cents=1, currency="EUR"))
    hub.idle(PATIENCE)

    assert seen == [(ONE, "claim@2")]


def test_each_kind_of_validator_is_declared_as_a_refinement():
    class Checked(BaseModel):
        before: Annotated[int, BeforeValidator(abs)]
        wrapped: list[Annotated[int, WrapValidator(lambda value, inner: inner(value))]]
        plain: Annotated[int, PlainValidator(abs, json_schema_input_type=int)]
        stated: Annotated[int, Field(gt=0)]

    assert manifest_of(of(Checked))["contracts"][0]["refinements"] == ["/before", "/plain", "/wrapped/*"]
