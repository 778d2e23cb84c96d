"""The requester's side of a task, from the receipt to the verified reply."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from . import _tracing as tracing
from ._composition import SendOptions
from ._connection import Connection
from ._contract import Contract
from ._options import require_known
from ._outbox import Receipt
from ._protocol.errors import SpineError, has_code, quote
from ._sides import Side, spawn
from ._signal import Signal
from ._task_watch import TaskWatch
from ._verifier import Verified, Verifier

Reply = TypeVar("Reply")
Outcome: TypeAlias = Literal["FAILED", "DECLINED", "TIMED_OUT", "CANCELLED", "REFUSED", "ERASED"]

_ANSWER = """mutation Answer($task: ID!, $question: ID!, $text: String!) {
  answer(task: $task, question: $question, text: $text)
}"""
_CANCEL = "mutation Cancel($id: ID!, $reason: String!) { cancel(id: $id, reason: $reason) }"


class RequestOptions(SendOptions, total=False):
    on_progress: Callable[[str], object] | None
    """Gets each note of progress, in order. After a crash it gets them again from the first."""
    on_question: Callable[[str], str | Awaitable[str]] | None
    """Answers a question of the holder's. Without it, a question cancels the task."""


class TaskError(Exception):
    """A task that ended without completing."""

    def __init__(self, contract: str, task: str, state: Outcome, reason: str, reply: Any = None) -> None:
        super().__init__(contract, task, state, reason)
        self.contract = contract
        self.task = task
        """The task's id."""
        self.state = state
        """REFUSED is for a branch of a join, and ERASED for a reply that has been erased since."""
        self.reason = reason
        self.reply = reply
        """What the holder had when the run's budget ran out. It fits the schema, and fails a condition."""

    def __str__(self) -> str:
        return f"The task {self.task} ({self.contract}) ended as {self.state}: {self.reason}"


class Ending(NamedTuple):
    task: str
    state: Outcome | Literal["COMPLETED"]
    reason: str
    reply: Verified | None


@dataclass(frozen=True)
class Requester:
    connection: Connection
    verifier: Verifier
    side: Side
    """Where the callbacks run."""
    is_patient: bool


class Request(Generic[Reply]):
    def __init__(self, requester: Requester, task: Contract[Any, Reply], options: RequestOptions) -> None:
        require_known(options, RequestOptions)
        self._requester = requester
        self._task = task
        self._reply = task.require_reply()
        rest = options.copy()
        self._on_progress = rest.pop("on_progress", None)
        self._on_question = rest.pop("on_question", None)
        self.send_options: SendOptions = rest

    async def follow(self, receipt: Receipt) -> Ending:
        """On the hub's loop, waits until the task has ended."""
        requester = self._requester
        watch = TaskWatch(requester.connection, receipt.id, receipt.position, is_patient=requester.is_patient)
        ended = await self._until_ended(watch, receipt.id)
        state, sent = ended["state"], ended["reply"]
        if state == "COMPLETED" and sent and sent["erased"]:
            return Ending(receipt.id, "ERASED", "Its reply has been erased.", None)
        reply = None
        if sent and not sent["erased"]:
            reply = await watch.persisting(lambda: requester.verifier.verify(sent, sent["seal"], self._reply.name))
            if reply.header.get("replyTo") != receipt.id:
                raise SpineError("FORBIDDEN", f"{reply.header['id']} does not answer {receipt.id}.")
            tracing.remember(reply.header)
        return Ending(receipt.id, state, ended["reason"] or "No reason is on record.", reply)

    def conclude(self, ending: Ending, on_reply: Callable[[str], None] = lambda _: None) -> Reply:
        """On the requester's side, where its validators belong. `on_reply` gets the id of one that passes them."""
        payload: Any = None
        if ending.reply:
            payload = self._reply.parse(ending.reply.body["payload"])
            on_reply(ending.reply.header["id"])
        if ending.state != "COMPLETED":
            raise TaskError(self._task.ref, ending.task, ending.state, ending.reason, payload)
        if ending.reply is None:
            raise SpineError("REPLY_REQUIRED", f"The hub calls {ending.task} complete, and shows no reply to it.")
        reply: Reply = payload
        return reply

    async def _until_ended(self, watch: TaskWatch, task: str) -> Mapping[str, Any]:
        failed = Signal()
        unanswered: dict[str, str] = {}
        with ExitStack() as responses:
            async with failed.interrupting():
                while True:
                    news = await watch.next()
                    for update in news.updates:
                        await self._hear(update, unanswered)
                    if news.ending:
                        return news.ending
                    # Unless it is current, an earlier attempt's answer may be on the next page.
                    while news.is_current and unanswered:
                        question = next(iter(unanswered))
                        # Beside the watch: the deadline has to end this wait even if the answer never comes.
                        response = spawn(self._respond(watch, task, question, unanswered.pop(question), failed))
                        responses.callback(response.cancel)

    async def _hear(self, update: Mapping[str, Any], unanswered: dict[str, str]) -> None:
        if update["kind"] == "ANSWER":
            unanswered.pop(update["id"], None)
        elif update["kind"] == "QUESTION":
            unanswered[update["id"]] = update["text"] or ""
        elif update["kind"] == "PROGRESS" and self._on_progress and update["text"] is not None:
            await self._call(self._on_progress, update["text"])

    async def _respond(self, watch: TaskWatch, task: str, question: str, text: str, failed: Signal) -> None:
        query = self._requester.connection.query
        try:
            if self._on_question is None:
                reason = f"Its holder asked {quote(text)}, and the request has no `on_question`."
                await watch.persisting(lambda: query(_CANCEL, id=task, reason=reason))
                return
            answer = await self._call(self._on_question, text)
            if not isinstance(answer, str):
                raise TypeError(f"`on_question` must return a string, not {type(answer).__name__}.")
            await watch.persisting(lambda: query(_ANSWER, task=task, question=question, text=answer))
        except Exception as error:
            # Of a task that has closed, the watch is about to say how.
            if not has_code(error, "TASK_CLOSED"):
                failed.fire(error)

    async def _call(self, callback: Callable[[str], object], text: str) -> object:
        side = self._requester.side
        return await side.host(side.call(callback, text))
