"""The contracts that most tests use, and ways to look at a hub."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from shared_spine import Agent, Contract
from shared_spine.testing import TestHub

T = TypeVar("T")

ROOT = Path(__file__).parents[3]
# This only ends a hang.
PATIENCE_S = 90
PATIENCE = f"{PATIENCE_S}s"
QUICKLY: Any = {"attempts": 3, "backoff": "1ms"}


class Amount(BaseModel):
    cents: int


CLAIM = Contract("claim", 1, owner="a", schema=Amount, retry=QUICKLY)
PAYOUT = Contract("payout", 1, owner="a", schema=Amount, require_reader=False)
PRICE = Contract("price", 1, owner="a", schema=Amount)
QUOTE = Contract("quote", 1, owner="a", schema=Amount, reply=PRICE, retry=QUICKLY)
ONE = Amount(cents=1)


def agent(name: str, *sends: Contract[Any, Any], **options: Any) -> Agent:
    return Agent(name, team="a", sends=sends, **options)


def until(look: Callable[[], T]) -> T:
    """The first answer that is true."""
    give_up_s, pause_s = time.monotonic() + PATIENCE_S, 0.02
    while not (found := look()):
        assert time.monotonic() < give_up_s, "It never happened."
        time.sleep(pause_s := min(2 * pause_s, 0.5))
    return found


def file_claim(hub: TestHub, *readers: Agent, **options: Any) -> str:
    """Starts the readers, and sends them a claim of one cent from `intake`."""
    intake = agent("intake", CLAIM)
    hub.add(intake, *readers)
    return intake.publish(CLAIM, ONE, **options).id


def look_at(hub: TestHub, id: str, fields: str) -> Any:
    return hub.query(f"query ($id: ID!) {{ message(id: $id) {{ {fields} }} }}", id=id)["message"]


def deliveries(hub: TestHub, id: str) -> list[tuple[str, int]]:
    """Each one's state, and the attempts that it has used."""
    return [
        (each["state"], each["attempts"]) for each in look_at(hub, id, "deliveries { state attempts }")["deliveries"]
    ]


def headers(hub: TestHub, contract: Contract[Any, Any]) -> list[Any]:
    events = hub.query('{ events(types: ["message.published"]) { data } }')["events"]
    return [json.loads(each["data"]["header"]) for each in events if each["data"]["contract"] == contract.ref]


def details(hub: TestHub) -> list[str | None]:
    """Why each dead letter is one, once the agents are done."""
    hub.idle(PATIENCE)
    return [letter.detail for letter in hub.dead_letters()]


def write_key(folder: Path, key: dict[str, str]) -> str:
    (file := folder / "agent.key.json").write_text(json.dumps(key))
    return str(file)
