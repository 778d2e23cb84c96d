"""What `spine apply` registers: each agent here, with the contracts that it sends and reads."""

from agent import worker
from contracts import REQUEST
from shared_spine import Agent

__all__ = ["caller", "worker"]

# Stands in for whoever will ask for the work.
caller = Agent("my-agent-caller", team="my-team", sends=[REQUEST])
