import inspect
import re
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Protocol, Self, TypeVar, Unpack, overload

from ._async_agent import AsyncAgent
from ._connection import ConnectOptions
from ._context import AsyncContext, Context
from ._contract import Contract, Reading, require_contract
from ._duties import Duty, HearNotices, JudgeReplies, Notice, Submission
from ._options import in_hubs_words, require_known
from ._profile import Job, Profile, manifest_from
from ._protocol import limits
from ._protocol.duration import Duration, duration_ms
from ._protocol.names import NAME
from ._records import Records
from ._runner import Runner
from ._sides import HANDLER_LOOP, THREADS, OnLoop, blocking
from ._terms import Deprecation
from ._trust import Verdict
from ._verifier import SealPolicy

Payload = TypeVar("Payload")
Reply = TypeVar("Reply")
Listener = TypeVar("Listener", bound=Callable[[Notice], object])
Evaluator = Callable[[Submission[Payload, Reply]], Verdict | Awaitable[Verdict]]
Handler = Callable[[Payload, Context], Reply]
AsyncHandler = Callable[[Payload, AsyncContext], Awaitable[Reply]]


class _Registering(Protocol[Payload, Reply]):
    @overload
    def __call__(self, handle: AsyncHandler[Payload, Reply], /) -> AsyncHandler[Payload, Reply]: ...
    @overload
    def __call__(self, handle: Handler[Payload, Reply], /) -> Handler[Payload, Reply]: ...


class Agent:
    """An agent with its handlers. It connects when it first publishes or starts.

    Its methods block, and `agent.aio` has them as coroutines. It may send the contracts in `sends`, and what it reads
    follows from its handlers. `starts_runs`, `a2a`, `allow`, `delegates`, `untrusted`, `sanitises` and `deprecated`
    are the manifest's. `pinned_keys` has, for each sender named, the only key ids to accept, and with
    `accept_gateway=False` it refuses what the hub sealed for a gateway's caller. `drain_for` is how long a stop waits
    for running handlers.
    """

    def __init__(
        self,
        name: str,
        *,
        team: str,
        sends: Iterable[Contract[Any, Any]] = (),
        starts_runs: bool | None = None,
        a2a: bool | None = None,
        allow: Sequence[str] | None = None,
        delegates: Sequence[str] | None = None,
        untrusted: bool | None = None,
        sanitises: Iterable[Contract[Any, Any]] = (),
        deprecated: Deprecation | None = None,
        drain_for: Duration = "25s",
        pinned_keys: Mapping[str, Collection[str]] | None = None,
        accept_gateway: bool = True,
        **options: Unpack[ConnectOptions],
    ) -> None:
        require_known(options, ConnectOptions)
        if not re.fullmatch(NAME, name):
            raise ValueError(f"{name!r} cannot be an agent's name.")
        sends, sanitises = list(sends), list(sanitises)
        for contract in sends + sanitises:
            require_contract(contract)
        if any(isinstance(kids, str) for kids in (pinned_keys or {}).values()):
            raise TypeError("`pinned_keys` takes a list of key ids for each sender.")
        members = {
            "starts_runs": starts_runs,
            "a2a": a2a,
            "allow": allow,
            "delegates": delegates,
            "untrusted": untrusted,
            "sanitises": [contract.name for contract in sanitises] or None,
            "deprecated": deprecated,
        }
        profile = Profile(name, team, {contract.ref: contract for contract in sends}, in_hubs_words(members))
        policy = SealPolicy(pinned_keys or {}, accept_gateway)
        self.name = name
        self._runner = Runner(profile, options, policy, duration_ms("drain_for", drain_for, least_ms=0) / 1000)
        self._twin = AsyncAgent(self._runner, THREADS, OnLoop(HANDLER_LOOP.get))
        self.aio = AsyncAgent(self._runner, OnLoop(), OnLoop())
        """The same methods as coroutines. Started from here, its async handlers run on the caller's loop."""

    def __repr__(self) -> str:
        return f"<Agent {self.name}>"

    def on(self, reading: Reading[Payload, Reply], *, concurrency: int = 1) -> _Registering[Payload, Reply]:
        """Decorates the handler of a contract, a function or an `async def` that takes the payload and a context.

        Returning acks the message, and for a task gives the reply. Raising fails the attempt.
        """
        require_contract(reading, Reading)
        most = limits.LEASES_PER_CALL.max
        if not isinstance(concurrency, int) or not 1 <= concurrency <= most:
            raise ValueError(f"`concurrency` must be a whole number from 1 to {most}, not {concurrency!r}.")

        def register(handle: Any) -> Any:
            _require_function(handle, "payload", "ctx")
            self._add(self._runner.profile.jobs, reading.contract.ref, Job(reading, handle, concurrency))
            return handle

        return register

    def on_suspect(self, handle: Listener) -> Listener:
        """Decorates what is told, at least once, of each thing that this agent consumed and that is now in doubt."""
        _require_function(handle, "notice")
        self._take(HearNotices(handle))
        return handle

    def evaluate(
        self, task: Contract[Payload, Reply]
    ) -> Callable[[Evaluator[Payload, Reply]], Evaluator[Payload, Reply]]:
        """Decorates the judge of each reply that a task's contract holds for a verdict."""
        require_contract(task)

        def register(judge: Evaluator[Payload, Reply]) -> Evaluator[Payload, Reply]:
            _require_function(judge, "submission")
            self._take(JudgeReplies(task, judge))
            return judge

        return register

    @property
    def records(self) -> Records:
        """Records and memory, from outside a handler."""
        return Records(self._twin.records)

    publish = blocking(AsyncAgent.publish)
    request = blocking(AsyncAgent.request)
    approval_of = blocking(AsyncAgent.approval_of)
    judge = blocking(AsyncAgent.judge)
    retract = blocking(AsyncAgent.retract)
    run = blocking(AsyncAgent.run)
    start = blocking(AsyncAgent.start)
    stop = blocking(AsyncAgent.stop)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _take(self, duty: Duty) -> None:
        self._add(self._runner.duties, duty.subject, duty)

    def _add(self, handlers: dict[str, Any], subject: str, handler: object) -> None:
        self._runner.require_stopped("Add its handlers before it starts.")
        if subject in handlers:
            raise ValueError(f"{self.name} already has a handler for {subject}.")
        handlers[subject] = handler


def manifest_of(*declarations: Agent | Contract[Any, Any]) -> dict[str, Any]:
    """The manifest of these agents and contracts, with every contract that the agents send or read."""
    contracts = [each for each in declarations if not isinstance(each, Agent)]
    for contract in contracts:
        require_contract(contract)
    return manifest_from([each._runner.profile for each in declarations if isinstance(each, Agent)], contracts)


def _require_function(handle: Callable[..., object], *parameters: str) -> None:
    """A generator's body would never run, and its message would be acked all the same."""
    name = getattr(handle, "__qualname__", repr(handle))
    if inspect.isgeneratorfunction(handle) or inspect.isasyncgenfunction(handle):
        raise TypeError(f"{name} is a generator, and a handler must return.")
    try:
        inspect.signature(handle, follow_wrapped=False).bind(*parameters)
    except TypeError:
        raise TypeError(f"{name} must be a function that takes ({', '.join(parameters)}).") from None
    except ValueError:
        # A builtin need not say what it takes.
        return
