"""What mypy must accept and refuse. In strict mode, an ignore that is not needed is an error."""

from typing import Any, assert_type

from pydantic import BaseModel

from shared_spine import Agent, AsyncContext, Branch, Context, Contract, Joined, ReadVersion, tool


class Question(BaseModel):
    text: str


class Answer(BaseModel):
    score: float


ANSWER = Contract("answer", 1, owner="a", schema=Answer)
QUESTION = Contract("question", 1, owner="a", schema=Question, reply=ANSWER, lease="5s")
agent = Agent("a", team="a", sends=[QUESTION])

assert_type(ANSWER, Contract[Answer, None])
assert_type(QUESTION, Contract[Question, Answer])
Contract("a", 1, owner="a", schema=Answer, leese="5s")  # type: ignore[call-overload]


@agent.on(QUESTION)
def blocks(question: Question, ctx: Context) -> Answer:
    assert_type(ctx.request("step", QUESTION, question), Answer)
    assert_type(ctx.join("step", {"one": Branch(QUESTION, question)}, deadline="1m"), Joined[Answer])
    assert_type(ctx.records.read("name", ANSWER), ReadVersion[Answer] | None)
    assert_type(ctx.records.read("name"), ReadVersion[Any] | None)
    ctx.emit(ANSWER, question)  # type: ignore[misc]
    ctx.publish("step", QUESTION, question, too="b")  # type: ignore[call-arg]
    with ctx.lock("a") as token:
        return Answer(score=token)


@agent.on(QUESTION)
async def awaits(question: Question, ctx: AsyncContext) -> Answer:
    assert_type(await agent.aio.request(QUESTION, question), Answer)
    return await ctx.request("step", QUESTION, question)


@agent.on(QUESTION)  # type: ignore[arg-type]
def replies_wrongly(question: Question, ctx: Context) -> Question:
    return question


assert_type(agent.request(QUESTION, Question(text="")), Answer)
call = tool(QUESTION).parse("{}")
if call.ok:
    assert_type(call.payload, Question)
else:
    assert_type(call.error, str)
