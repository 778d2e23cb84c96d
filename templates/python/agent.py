from contracts import REQUEST, Reply, Request
from shared_spine import Agent, Context, Decline

worker = Agent("my-agent", team="my-team")


# The request has been verified and parsed. What the handler returns is its reply. It may be an `async def` too.
@worker.on(REQUEST)
def count(request: Request, ctx: Context) -> Reply:
    words = request.text.split()
    if not words:
        raise Decline("There is nothing to count.")
    return Reply(words=sum(len(word) >= request.min_length for word in words))
