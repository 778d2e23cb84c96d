import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import datetime

from opentelemetry.trace import INVALID_SPAN_CONTEXT

from ._connection import Connection
from ._leases import HeldLease
from ._protocol.errors import SpineError
from ._protocol.names import derived_uuid
from ._protocol.seal import Attester
from ._references import Reference
from ._signal import Signal
from ._slots import Slots


@dataclass(frozen=True, kw_only=True)
class Message:
    """The verified facts about the message that a handler was given, and the terms on which the hub delivered it."""

    id: str
    sender: str
    attested_by: Attester
    """Who vouches for the sender: its own key, or the hub for a caller of one of its gateways."""
    contract: str
    """name@version"""
    parents: Sequence[str]
    key: str | None
    """The business key. Outputs inherit it unless they give their own."""
    objective: str | None
    """What the sender wants, in its own words."""
    references: Mapping[str, Reference]
    """Its pointers to context, by label."""
    confidence: float | None
    """How sure its sender is, from 0 to 1."""
    deadline: datetime | None
    """When the hub gives up on it, by the hub's clock. A task always has one."""
    priority: int
    """From 0 to 9. It is no lower than that of the message whose handler sent it."""


class Attempt:
    """One run of a handler, as the parts of its context see it: its lease, its steps and its slot.

    Its coroutines belong to the hub's loop. The rest is for the handler's side, from any thread.
    """

    def __init__(
        self,
        message: Message,
        number: int,
        lease: HeldLease,
        connection: Connection,
        slots: Slots,
        on_idle: Callable[[], None],
    ) -> None:
        self.message = message
        self.number = number
        self.lease = lease
        self.connection = connection
        self.span = INVALID_SPAN_CONTEXT
        """Its `process` span, once that has begun."""
        self.ended = Signal()
        """Fires when the lease is aborted, and when the handler returns. Whatever polls on its behalf stops then."""
        self.guard = threading.RLock()
        """Held while the handler's side adds to what the ack waits for or carries."""
        self._slots = slots
        self._on_idle = on_idle
        self._steps: set[str] = set()
        self._unfinished: set[Future[None]] = set()
        self._is_open = True
        self._waits = 0
        self._has_slot = False
        self._slot_answered = asyncio.Event()
        self._slot_answered.set()

    @property
    def is_idle(self) -> bool:
        """Whether the handler is yet to return, and waits for something or for a slot."""
        return not self.ended.has_fired and not self._has_slot

    def require_open(self, what: str) -> None:
        """Otherwise a stray thread's work would be dropped in silence. `what` is as in "x can no longer be sent"."""
        if not self._is_open:
            raise RuntimeError(f"The handler of {self.message.id} has returned, so {what} from it.")

    def uuid_for(self, kind: str, name: str) -> str:
        """A UUID that every attempt of this agent at this message derives alike."""
        return derived_uuid([kind, self.message.id, self.connection.name, name])

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """Takes a name that no other step of this attempt has. If the block fails, the name is free again."""
        if not isinstance(name, str):
            raise TypeError("The first argument must be the step's name.")
        with self.guard:
            self.require_open(f"the step {name!r} can no longer be taken")
            if name in self._steps:
                raise SpineError("ID_CONFLICT", f"This handler already has a step named {name!r}.")
            self._steps.add(name)
        try:
            yield
        except BaseException:
            self._steps.discard(name)
            raise

    @contextmanager
    def finishing(self, what: str) -> Iterator[None]:
        """Keeps the ack or the nack back until the block has ended, even if the handler has not waited for it."""
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()
        with self.guard:
            self.require_open(what)
            self._unfinished.add(done)
        try:
            yield
        finally:
            with self.guard:
                self._unfinished.discard(done)
            done.set_result(None)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The block starts once the handler has a slot. After it, the delivery may be settled."""
        aborted = self.lease.aborted
        aborted.check()
        try:
            # A handler that runs on without its lease must not keep out the attempt that replaces it.
            with aborted.calling(self._end):
                async with self.ended.interrupting():
                    await self._take_slot(is_resuming=False)
                yield
        finally:
            with self.guard:
                self._is_open = False
                unfinished = list(self._unfinished)
            self._end()
            for work in unfinished:
                await asyncio.wrap_future(work)

    @asynccontextmanager
    async def waiting(self) -> AsyncIterator[None]:
        """Frees the handler's slot for the block, and ends the block as soon as the attempt has ended.

        As at the hub, a handler counts as waiting while any of its waits is open: a slot held between two replies might
        be what the second one needs.
        """
        self._waits += 1
        self.lease.is_resting = True
        self._give_slot()
        if self.is_idle:
            self._on_idle()
        try:
            async with self.ended.interrupting():
                yield
        finally:
            self._waits -= 1
            if self._waits == 0:
                async with self.ended.interrupting():
                    await self._take_slot(is_resuming=True)
                    await self.lease.confirmed()
                self.lease.is_resting = self._waits > 0

    async def _take_slot(self, *, is_resuming: bool) -> None:
        if self._slot_answered.is_set():
            self._slot_answered.clear()
            self._slots.ask(self._accept_slot, is_resuming=is_resuming)
        if self.is_idle and not is_resuming:
            self._on_idle()
        await self._slot_answered.wait()

    def _accept_slot(self) -> bool:
        self._has_slot = not self.ended.has_fired and self._waits == 0
        self._slot_answered.set()
        return self._has_slot

    def _give_slot(self) -> None:
        if self._has_slot:
            self._has_slot = False
            self._slots.give()

    def _end(self) -> None:
        self.ended.fire(self.lease.aborted.reason or RuntimeError(f"The handler of {self.message.id} has returned."))
        self._give_slot()
