"""Where code runs.

All talk with the hub, and so every lease renewal, happens on one event loop in a thread of the SDK's own. A user's code
never runs there, so nothing that it blocks can cost a lease. It runs on a `Side`: plain threads, or an event loop.

What the SDK offers is written once, as coroutines that suspend only through their side. On `Threads` they never do:
they block instead, and `blocking` turns them into plain methods.
"""

import asyncio
import contextvars
import functools
import inspect
import os
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import CancelledError, Future, wait
from typing import Any, Concatenate, ParamSpec, Protocol, TypeAlias, TypeVar

from ._protocol.errors import cause_of

T = TypeVar("T")
P = ParamSpec("P")
Work: TypeAlias = Coroutine[Any, Any, T]

_WAKE_EVERY_S = 0.5


class BackgroundLoop:
    """An event loop in a daemon thread, which each process starts when it first needs it."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._starting = threading.Lock()
        # A forked child keeps its parent's loop, since closing that would unregister the parent's sockets.
        self._by_process: dict[int, asyncio.AbstractEventLoop] = {}

    def get(self) -> asyncio.AbstractEventLoop:
        process = os.getpid()
        if process not in self._by_process:
            with self._starting:
                if process not in self._by_process:
                    loop = asyncio.new_event_loop()
                    threading.Thread(target=loop.run_forever, name=self._name, daemon=True).start()
                    self._by_process[process] = loop
        return self._by_process[process]


HUB_LOOP = BackgroundLoop("spine-hub")
HANDLER_LOOP = BackgroundLoop("spine-handlers")

# An event loop holds its tasks only weakly.
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Work[T]) -> asyncio.Task[T]:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


def spawn_shared(work: Work[T]) -> asyncio.Task[T]:
    """For work that others await through `asyncio.shield`. They may all have gone by the time it fails."""
    task = spawn(work)
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    return task


class Side(Protocol):
    async def hub(self, work: Work[T]) -> T:
        """From this side, runs `work` on the hub's loop."""

    async def call(self, function: Callable[..., T | Awaitable[T]], *arguments: object) -> T:
        """On this side, calls a user's function."""

    async def uninterrupted(self, work: Work[T]) -> T:
        """On this side, takes `work` to its end even if the caller is cancelled."""

    async def host(self, work: Work[T]) -> T:
        """From the hub's loop, runs `work` on this side."""

    def pinned(self) -> "Side":
        """This side as its caller has it now, for calling back."""


class Threads:
    async def hub(self, work: Work[T]) -> T:
        future = asyncio.run_coroutine_threadsafe(work, HUB_LOOP.get())
        try:
            # Python runs a signal's handler in the main thread only, and the signal need not wake that.
            while not future.done():
                wait([future], _WAKE_EVERY_S)
            return future.result()
        finally:
            # After a KeyboardInterrupt, nobody is left to hear the outcome.
            future.cancel()

    async def call(self, function: Callable[..., T | Awaitable[T]], *arguments: object) -> T:
        result = function(*arguments)
        if not isinstance(result, Awaitable):
            return result
        if inspect.iscoroutine(result):
            result.close()
        name = getattr(function, "__qualname__", repr(function))
        raise TypeError(f"{name} returned an awaitable, which nothing here can await. Use `async def` throughout.")

    async def uninterrupted(self, work: Work[T]) -> T:
        return await work

    async def host(self, work: Work[T]) -> T:
        outcome: Future[T] = Future()
        outcome.set_running_or_notify_cancel()

        def run() -> None:
            try:
                outcome.set_result(finish(_contained(work)))
            except Exception as error:
                outcome.set_exception(error)

        # Not from a pool: the interpreter joins those at exit, so one stuck handler would outlast any drain.
        threading.Thread(target=contextvars.copy_context().run, args=(run,), name="spine-handler", daemon=True).start()
        return await asyncio.wrap_future(outcome)

    def pinned(self) -> Side:
        return self


class OnLoop:
    def __init__(self, loop: Callable[[], asyncio.AbstractEventLoop] = asyncio.get_running_loop) -> None:
        self._loop = loop

    async def hub(self, work: Work[T]) -> T:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, HUB_LOOP.get()))

    async def call(self, function: Callable[..., T | Awaitable[T]], *arguments: object) -> T:
        result = function(*arguments)
        # An `async def` may hand back a coroutine that it forgot to await, and that is the handler's work.
        while isinstance(result, Awaitable):
            result = await result
        return result

    async def uninterrupted(self, work: Work[T]) -> T:
        return await asyncio.shield(spawn_shared(work))

    async def host(self, work: Work[T]) -> T:
        try:
            return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(_contained(work), self._loop()))
        except asyncio.CancelledError as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise RuntimeError("The handler's task was cancelled.") from error

    def pinned(self) -> Side:
        loop = self._loop()
        return OnLoop(lambda: loop)


THREADS: Side = Threads()


def side_for(function: Callable[..., object], loop: Side) -> Side:
    is_async = inspect.iscoroutinefunction(function) or inspect.iscoroutinefunction(type(function).__call__)
    return loop if is_async else THREADS


async def _contained(work: Work[T]) -> T:
    """A `sys.exit` in a handler must fail its attempt, and not end the loop that it would pass through."""
    try:
        return await work
    except CancelledError as error:
        # On its way to the hub's loop it would turn into asyncio's own, and pass for a cancellation there.
        raise RuntimeError(cause_of(error)) from error
    except (Exception, GeneratorExit):
        raise
    except BaseException as error:
        if isinstance(error, asyncio.CancelledError) and _is_on_a_loop():
            raise
        raise RuntimeError(cause_of(error)) from error


def _is_on_a_loop() -> bool:
    try:
        return asyncio.get_running_loop().is_running()
    except RuntimeError:
        return False


def finish(work: Work[T]) -> T:
    """Runs a coroutine whose side is `Threads` to its end, in this thread."""
    try:
        work.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    work.close()
    raise RuntimeError("A blocking call tried to suspend.")


def blocking(method: Callable[Concatenate[Any, P], Work[T]]) -> Callable[Concatenate[Any, P], T]:
    """The blocking twin of a method, for a class that keeps the asynchronous object in `_twin`."""

    @functools.wraps(method)
    def call(self: Any, /, *arguments: P.args, **options: P.kwargs) -> T:
        return finish(method(self._twin, *arguments, **options))

    return call
