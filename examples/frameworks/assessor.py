"""An agent on LangGraph. Its model turns a claim into a payout."""

from dataclasses import dataclass
from typing import Literal

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.runtime import Runtime
from pydantic import BaseModel, Field

from scripted_model import ScriptedModel
from shared_spine import Agent, Context, Contract, tool


class Claim(BaseModel):
    policy: str
    kind: Literal["water", "fire"]
    cents: int


class Payout(BaseModel):
    """Pays a claim."""

    policy: str
    cents: int = Field(gt=0, le=100_000)


# It has no owner here, since the intake team declares it in TypeScript.
CLAIM = Contract("claims.filed", 1, schema=Claim)
PAYOUT = Contract("claims.payout", 1, owner="risk", schema=Payout)

assessor = Agent("assessor", team="risk", sends=[PAYOUT])

pay = tool(PAYOUT)
model = ScriptedModel().bind_tools([{"name": pay.name, "description": pay.description, "parameters": pay.parameters}])


@dataclass
class Turn:
    ctx: Context


def think(state: MessagesState) -> MessagesState:
    return {"messages": [model.invoke(state["messages"])]}


def act(state: MessagesState, runtime: Runtime[Turn]) -> MessagesState:
    results: list[AnyMessage] = []
    for id, arguments in calls_in(state):
        call = pay.parse(arguments)
        if call.ok:
            runtime.context.ctx.emit(PAYOUT, call.payload)
        results.append(ToolMessage("Paid." if call.ok else call.error, tool_call_id=id))
    return {"messages": results}


def calls_in(state: MessagesState) -> list[tuple[str | None, object]]:
    last = state["messages"][-1]
    return [(call["id"], call["args"]) for call in last.tool_calls] if isinstance(last, AIMessage) else []


graph = (
    StateGraph(MessagesState, context_schema=Turn)
    .add_node(think)
    .add_node(act)
    .add_edge(START, "think")
    .add_conditional_edges("think", lambda state: "act" if calls_in(state) else END)
    .add_edge("act", "think")
    .compile()
)


@assessor.on(CLAIM)
def assess(claim: Claim, ctx: Context) -> None:
    graph.invoke({"messages": [HumanMessage(claim.model_dump_json())]}, context=Turn(ctx))
