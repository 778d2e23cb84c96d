"""The members of a manifest, as Python declares them. docs/manifest.md says what each means."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Literal, NotRequired, TypeAlias, TypedDict

from ._protocol.duration import Duration

ActionClass: TypeAlias = Literal["read", "write", "delete", "execute"]


class Circle(TypedDict, total=False):
    agents: Sequence[str]
    teams: Sequence[str]


class Deprecation(TypedDict):
    sunset: str | date
    replacement: NotRequired[str]


class Retry(TypedDict, total=False):
    attempts: int
    backoff: Duration


class Escalation(TypedDict, total=False):
    agent: str
    team: str


class RunBudget(TypedDict, total=False):
    hops: int
    messages: int
    time: Duration
    tokens: int
    cost: float
    stale_rounds: int


class Terms(TypedDict, total=False):
    conditions: Mapping[str, str]
    """What a reply must satisfy, as CEL over `request` and `reply`, by name."""
    lease: Duration
    timeout: Duration
    retry: Retry
    deadline: Duration
    escalate: Escalation
    action_class: ActionClass
    """The manifest's `class`."""
    ordered: bool
    retention: Duration
    budget: RunBudget
    require_reader: bool
    readers: Circle
    citations: Sequence[str]
    evaluators: Circle
    require_verdict: bool
    confirmations: int
    deprecated: Deprecation
