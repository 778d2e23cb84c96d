"""What the holder of a task says to its requester before the reply."""

import uuid

from ._attempt import Attempt
from ._protocol.errors import SpineError
from ._task_watch import TaskWatch

_PROGRESS = "mutation Progress($lease: ID!, $id: ID!, $text: String!) { progress(lease: $lease, id: $id, text: $text) }"
_ASK = "mutation Ask($lease: ID!, $id: ID!, $text: String!) { ask(lease: $lease, id: $id, text: $text) }"


async def report_progress(attempt: Attempt, text: str) -> None:
    await attempt.connection.query(_PROGRESS, lease=attempt.lease.id, id=str(uuid.uuid4()), text=text)


async def ask(attempt: Attempt, step: str, text: str) -> str:
    """The hub records a question once under its id, so a later attempt finds the first one's, and its answer."""
    task = attempt.message.id
    with attempt.step(step):
        question = attempt.uuid_for("question", step)
        position = await attempt.connection.query(_ASK, lease=attempt.lease.id, id=question, text=text)
    watch = TaskWatch(attempt.connection, task, position, is_patient=True)
    async with attempt.waiting():
        while True:
            news = await watch.next()
            if news.ending:
                raise SpineError("TASK_CLOSED", f"{task} has ended as {news.ending['state']}.")
            for update in news.updates:
                if (update["kind"], update["id"]) == ("ANSWER", question):
                    return update["text"] or ""
