"""A real hub for the tests of an agent. pytest offers it as the fixture `hub`."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from ._agent import Agent, manifest_of
from ._connection import Connection
from ._contract import Contract, Reading
from ._credentials import Key
from ._duties import JudgeReplies
from ._protocol.duration import Duration, duration_ms
from ._protocol.keys import generate_key_file
from ._result import data_of
from ._sides import THREADS, finish

__all__ = ["DeadLetter", "Hold", "HubAddress", "TestHub", "serve"]

Payload = TypeVar("Payload")

_FIRST_POLL_S = 0.02
_LONGEST_POLL_S = 0.5
_STOP_TIMEOUT_S = 30

_CREATE = "mutation ($name: String!, $jwk: JSON!) { createNamespace(name: $name, adminJwk: $jwk) { name } }"
_APPLY = "mutation ($manifest: JSON!) { apply(manifest: $manifest) { warnings } }"
_ADD_KEY = "mutation ($name: String!, $jwk: JSON!) { addKey(principal: $name, jwk: $jwk) { kid } }"
_PUBLISHED = 'query ($after: Position) { events(after: $after, types: ["message.published"]) { position data } }'
_DELIVERIES = "query ($id: ID!) { message(id: $id) { deliveries { reader state holds } } }"
_DEAD_LETTERS = "{ deadLetters(first: 10000) { message { message_id: id contract } reader reason detail } }"


@dataclass(frozen=True)
class HubAddress:
    url: str
    admin_key: Key
    """Of an admin of the namespace `default`."""


@dataclass(frozen=True)
class DeadLetter:
    message_id: str
    contract: str
    reader: str | None
    reason: str
    detail: str | None


@dataclass(frozen=True)
class Hold:
    message_id: str
    contract: str
    reader: str | None
    holds: list[str]
    """Why it is held, such as `approval` or `suspect`."""


@contextmanager
def serve() -> Iterator[HubAddress]:
    """Runs `spine serve` on a free port and an embedded database, and leaves nothing behind."""
    # Never the process's own settings: a DATABASE_URL there may be a real one.
    env = {name: value for name, value in os.environ.items() if not name.startswith(("SPINE_", "DATABASE_URL"))}
    with tempfile.TemporaryDirectory(prefix="spine-") as folder:
        command = [*_spine_command(), "serve", "--port", "0", "--data", folder, "--json"]
        with subprocess.Popen(command, env=env | {"SPINE_LOG_LEVEL": "error"}, stdout=subprocess.PIPE) as process:
            try:
                started = _first_json(process)
                yield HubAddress(started["url"], started["adminKey"])
            finally:
                process.terminate()
                try:
                    process.wait(_STOP_TIMEOUT_S)
                finally:
                    process.kill()


def _spine_command() -> list[str]:
    if given := os.environ.get("SPINE_COMMAND"):
        return shlex.split(given)
    nearby = [str(folder / "node_modules" / ".bin") for folder in (Path.cwd(), *Path.cwd().parents)]
    if found := shutil.which("spine", path=os.pathsep.join([*nearby, *os.get_exec_path()])):
        return [found]
    raise RuntimeError("A test hub needs the `spine` command. Install the npm package, or set SPINE_COMMAND.")


def _first_json(process: subprocess.Popen[bytes]) -> Any:
    text = b""
    for line in process.stdout or ():
        text += line
        try:
            answer = json.loads(text)
        except ValueError:
            continue
        if "url" in answer:
            return answer
    raise RuntimeError(f"`spine serve` ended with status {process.wait()}, and started no hub. {text.decode()}")


class TestHub:
    """A new namespace on a running hub, so that tests share the hub and nothing else."""

    __test__ = False

    def __init__(self, address: HubAddress) -> None:
        self.url = address.url
        self.namespace = f"test-{uuid.uuid4().hex[:12]}"
        self.admin_key = generate_key_file(f"{self.namespace}/admin")
        founder = Connection(url=self.url, key=address.admin_key)
        finish(THREADS.hub(founder.once(_CREATE, name=self.namespace, jwk=_public_half(self.admin_key))))
        self._admin = Connection(url=self.url, key=self.admin_key)
        self._agents: list[Agent] = []

    def query(self, query: str, /, **variables: object) -> dict[str, Any]:
        """Runs a GraphQL operation with every role, and raises its first error."""
        return data_of(finish(THREADS.hub(self._admin.send(query, **variables))))

    def apply(self, *declarations: Agent | Contract[Any, Any] | Mapping[str, Any]) -> None:
        """Registers agents, contracts and manifests, such as one with policies, all in one change."""
        manifest = manifest_of(*(each for each in declarations if not isinstance(each, Mapping)))
        for given in (each for each in declarations if isinstance(each, Mapping)):
            for section, entries in given.items():
                manifest[section] = [*manifest.get(section, ()), *entries]
        self.query(_APPLY, manifest=manifest)

    def key_for(self, name: str) -> dict[str, str]:
        """Gives a registered principal a new key, and returns the content of its file."""
        key = generate_key_file(f"{self.namespace}/{name}")
        self.query(_ADD_KEY, name=name, jwk=_public_half(key))
        return key

    def add(self, *agents: Agent) -> None:
        """Registers agents with their contracts, gives each a key, and starts them against this hub."""
        self.apply(*agents)
        for agent in agents:
            agent.start(url=self.url, key=self.key_for(agent.name))
            self._agents.append(agent)

    def idle(self, timeout: Duration = "30s") -> list[Hold]:
        """Returns once every delivery is acked, dead or held until a person acts, and lists the held ones."""
        until_s = time.monotonic() + duration_ms("timeout", timeout, least_ms=0) / 1000
        settled: set[str] = set()
        pause_s = _FIRST_POLL_S
        while True:
            position = self._position()
            unsettled = list(self._unsettled(settled))
            busy = [(state, each) for state, each in unsettled if state != "HELD" or self._awaits_an_agent(each)]
            # The messages are read one by one, so the answer holds only if nothing happened meanwhile.
            if not busy and position == self._position():
                return [each for _, each in unsettled]
            if time.monotonic() >= until_s:
                queues = Counter(f"{d.contract} for {d.reader or 'any reader'} ({s.lower()})" for s, d in busy)
                counts = ", ".join(f"{count} of {queue}" for queue, count in queues.items())
                raise TimeoutError(f"The hub is not idle after {timeout}. Unsettled: {counts}.")
            time.sleep(pause_s)
            pause_s = min(2 * pause_s, _LONGEST_POLL_S)

    def payloads(self, reading: Reading[Payload, Any]) -> list[Payload]:
        """The payloads that were published under a contract, oldest first, without those that were erased."""
        ids = [message["id"] for message in self._published() if message["contract"] == reading.contract.ref]
        bodies = [self.query("query ($id: ID!) { message(id: $id) { body } }", id=id)["message"]["body"] for id in ids]
        return [reading.parse(json.loads(body)["payload"]) for body in bodies if body is not None]

    def dead_letters(self) -> list[DeadLetter]:
        return [DeadLetter(**letter.pop("message"), **letter) for letter in self.query(_DEAD_LETTERS)["deadLetters"]]

    def stop(self) -> None:
        """Stops the agents that were added."""
        while self._agents:
            self._agents.pop().stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _position(self) -> object:
        return self.query("{ namespace { position } }")

    def _published(self) -> Iterator[Mapping[str, Any]]:
        after = None
        while events := self.query(_PUBLISHED, after=after)["events"]:
            after = events[-1]["position"]
            yield from (event["data"] for event in events)

    def _unsettled(self, settled: set[str]) -> Iterator[tuple[str, Hold]]:
        """Each with its state. Adds to `settled` the messages that need no further look."""
        for message in self._published():
            if (id := message["id"]) not in settled:
                deliveries = self.query(_DELIVERIES, id=id)["message"]["deliveries"]
                waiting = [each for each in deliveries if each["state"] in ("HELD", "QUEUED", "LEASED")]
                yield from ((d["state"], Hold(id, message["contract"], d["reader"], d["holds"])) for d in waiting)
                if not waiting:
                    settled.add(id)

    def _awaits_an_agent(self, held: Hold) -> bool:
        duties = [duty for agent in self._agents for duty in agent._runner.duties.values()]
        tasks = [duty.task for duty in duties if isinstance(duty, JudgeReplies)]
        return "verdict" in held.holds and any(held.contract in (task.ref, task.require_reply().ref) for task in tasks)


def _public_half(key: Mapping[str, str]) -> dict[str, str]:
    return {member: key[member] for member in ("kty", "crv", "x")}
