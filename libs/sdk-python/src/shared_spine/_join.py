"""Several requests under one deadline.

No timer runs here. Each branch is a task that the hub ends by the deadline, so a later attempt sees the same.
"""

import asyncio
from collections.abc import Awaitable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, Unpack

from . import _tracing as tracing
from ._attempt import Attempt
from ._composition import Outgoing
from ._contract import Contract, require_contract
from ._outbox import Receipt
from ._outputs import Outputs
from ._protocol.errors import SpineError
from ._request import Ending, Request, Requester, RequestOptions, TaskError
from ._sides import Work, spawn_shared

T = TypeVar("T")
Payload = TypeVar("Payload")
Reply = TypeVar("Reply")
Reply_co = TypeVar("Reply_co", covariant=True)

# Refusals that concern one branch, and that another attempt would meet again.
_BRANCH_FAULTS = (
    "BUDGET_EXCEEDED",
    "DEADLOCK",
    "SEAL_INVALID",
    "SEAL_EXPIRED",
    "DIGEST_MISMATCH",
    "CONTRACT_VIOLATION",
)


class Branch(Generic[Reply_co]):
    """One request of a join. It takes the options of any request, but for `deadline`."""

    def __init__(self, task: Contract[Payload, Reply_co], payload: Payload, **options: Unpack[RequestOptions]) -> None:
        require_contract(task)
        if "deadline" in options:
            raise TypeError("A branch has no `deadline` of its own. Give it to the join.")
        self.task: Contract[Any, Any] = task
        self.payload: object = payload
        self.options = options


@dataclass(frozen=True)
class Joined(Generic[Reply]):
    """Each branch is in exactly one of the two, under its name."""

    replies: dict[str, Reply]
    missing: dict[str, TaskError]


async def join(
    attempt: Attempt,
    outputs: Outputs,
    requester: Requester,
    step: str,
    branches: Mapping[str, Branch[Reply]],
    shared: RequestOptions,
) -> Joined[Reply]:
    requests: dict[str, Request[Reply]] = {}
    messages: dict[str, Outgoing] = {}
    # All are checked before any is sent, and then sent together, so that their deadlines start together.
    with ExitStack() as unsent:
        for name, branch in branches.items():
            if not isinstance(name, str) or not isinstance(branch, Branch):
                raise TypeError("A join takes a dict with a name for each Branch(task, payload).")
            requests[name] = Request(requester, branch.task, shared | branch.options)
            messages[name] = outputs.for_step([step, name], branch.task, branch.payload, requests[name].send_options)
            unsent.enter_context(tracing.ending(messages[name].span))
        unsent.pop_all()

    async def follow(request: Request[Reply], receipt: Receipt | SpineError) -> Ending | SpineError:
        return receipt if isinstance(receipt, SpineError) else await _or_fault(request.follow(receipt))

    async def send_and_wait() -> list[Ending | SpineError]:
        receipts = await _all(_or_fault(outputs.publish(message)) for message in messages.values())
        async with attempt.waiting():
            return await _all(map(follow, requests.values(), receipts))

    joined: Joined[Reply] = Joined({}, {})
    for name, ending in zip(requests, await requester.side.hub(send_and_wait()), strict=True):
        try:
            if isinstance(ending, SpineError):
                raise ending
            joined.replies[name] = requests[name].conclude(ending, outputs.replies.append)
        except TaskError as error:
            joined.missing[name] = error
        except SpineError as error:
            if error.code not in _BRANCH_FAULTS:
                raise
            joined.missing[name] = TaskError(branches[name].task.ref, messages[name].id, "REFUSED", str(error))
            joined.missing[name].__cause__ = error
    return joined


async def _or_fault(work: Awaitable[T]) -> T | SpineError:
    try:
        return await work
    except SpineError as error:
        if error.code not in _BRANCH_FAULTS:
            raise
        return error


async def _all(works: Iterable[Work[T]]) -> list[T]:
    """Where one fails, nobody is left to hear of the others, so they are cancelled."""
    tasks = [spawn_shared(work) for work in works]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
