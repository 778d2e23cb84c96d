"""Answers each sample with what Python made of it, after it has had TypeScript echo one of its own."""

from datetime import datetime, timedelta, timezone

from pydantic import AwareDatetime, BaseModel

from shared_spine import Agent, Context, Contract


class Sample(BaseModel):
    floats: list[float]
    texts: list[str]
    times: list[AwareDatetime]


class Seen(BaseModel):
    sample: Sample
    reprs: list[str]


# TypeScript registers these two.
ECHOED = Contract("echoed", 1, schema=Sample)
ECHO = Contract("echo", 1, schema=Sample, reply=ECHOED)
SEEN = Contract("seen", 1, owner="py", schema=Seen)
LOOK = Contract("look", 1, owner="py", schema=Sample, reply=SEEN)

OWN = Sample(
    floats=[0.1 + 0.2, 1.0, 1e15, 1e22, 1e-7, 1.7976931348623157e308],
    texts=["👩‍👩‍👧", "a\0b", "\udc00"],
    times=[datetime(2027, 3, 31, 17, 0, 0, 123456, timezone(timedelta(hours=5, minutes=30)))],
)

python = Agent("python", team="py", sends=[ECHO])


@python.on(LOOK)
def look(sample: Sample, ctx: Context) -> Seen:
    assert ctx.request("echo 🔥\0", ECHO, OWN) == OWN
    return Seen(sample=sample, reprs=[ascii(each) for each in (*sample.floats, *sample.texts, *map(str, sample.times))])


print("This must stay out of what `spine apply --json` prints.")
python.run()
