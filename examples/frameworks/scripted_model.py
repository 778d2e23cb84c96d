"""Stands in for a model, so that the example needs no network. Its first call pays too much, and it repairs that."""

import json
from collections.abc import Sequence
from typing import Any

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool


class ScriptedModel(BaseChatModel):
    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, tools: Sequence[Any], **options: Any) -> Runnable[LanguageModelInput, AIMessage]:
        return self.bind(tools=[convert_to_openai_tool(each) for each in tools], **options)

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        turn = _next_turn(messages, options["tools"][0]["function"]["name"])
        return ChatResult(generations=[ChatGeneration(message=turn)])


def _next_turn(messages: list[BaseMessage], tool: str) -> AIMessage:
    claim, last = json.loads(messages[0].text), messages[-1]

    def call(cents: int) -> AIMessage:
        arguments = {"policy": claim["policy"], "cents": cents}
        return AIMessage("", tool_calls=[{"id": f"call-{len(messages)}", "name": tool, "args": arguments}])

    if not isinstance(last, ToolMessage):
        return call(claim["cents"])
    print(f"The model is told: {last.text}", flush=True)
    return call(100_000) if "- /cents:" in last.text else AIMessage("Done.")
