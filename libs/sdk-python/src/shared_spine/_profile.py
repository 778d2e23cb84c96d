"""What an agent declares, and the manifest that follows from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ._contract import Contract, Reading, require_contract
from ._protocol.errors import SpineError


@dataclass(frozen=True)
class Job:
    """One handler, with what it reads."""

    reading: Reading[Any, Any]
    handle: Callable[..., Any]
    concurrency: int


@dataclass(frozen=True)
class Profile:
    name: str
    team: str
    sends: Mapping[str, Contract[Any, Any]]
    """By name@version, as are the jobs."""
    members: Mapping[str, Any]
    """The rest of its entry in the manifest."""
    jobs: dict[str, Job] = field(default_factory=dict)

    def sendable(self, contract: Contract[Any, Any], payload: object) -> Any:
        """The payload's JSON value, if the agent declared the contract and the payload satisfies it."""
        require_contract(contract)
        if contract.ref not in self.sends:
            raise SpineError("FORBIDDEN", f"{self.name} does not list {contract.ref} under `sends`.")
        return contract.shape.write(payload)

    def manifest_entry(self) -> dict[str, Any]:
        reads = [
            ref if job.reading.fields is None else {"contract": ref, "fields": job.reading.fields}
            for ref, job in self.jobs.items()
        ]
        return {"name": self.name, "team": self.team, "sends": list(self.sends), "reads": reads, **self.members}

    def contract_entries(self) -> list[dict[str, Any]]:
        used = [*self.sends.values(), *(job.reading.contract for job in self.jobs.values())]
        entries = [entry for contract in used for entry in contract.manifest_entries()]
        # This agent's copy of another team's contract may be old, and must not undo that team's terms.
        return [entry if entry["owner"] == self.team else {**entry, "ifAbsent": True} for entry in entries]


def manifest_from(profiles: Iterable[Profile], contracts: Iterable[Contract[Any, Any]]) -> dict[str, Any]:
    entries = [entry for contract in contracts for entry in contract.manifest_entries()]
    agents = []
    for profile in profiles:
        entries += profile.contract_entries()
        agents.append(profile.manifest_entry())
    owned = [{**entry, "ifAbsent": True} for entry in entries if "ifAbsent" not in entry]
    return {"contracts": _distinct(entry for entry in entries if entry not in owned), "agents": _distinct(agents)}


def _distinct(entries: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Entries of one name that differ are both kept, so that the hub names the conflict."""
    listed = list(entries)
    return [entry for index, entry in enumerate(listed) if listed.index(entry) == index]
