import pytest

from contracts import REQUEST, Reply, Request
from manifest import caller, worker
from shared_spine import TaskError
from shared_spine.testing import TestHub


# The fixture `hub` is an empty namespace on a real hub.
@pytest.fixture(autouse=True)
def _agents(hub: TestHub) -> None:
    hub.add(worker, caller)


def test_it_counts_the_words_of_a_request() -> None:
    assert caller.request(REQUEST, Request(text="hello there")) == Reply(words=2)


def test_it_declines_a_request_with_no_words() -> None:
    with pytest.raises(TaskError) as raised:
        caller.request(REQUEST, Request(text=" "))
    assert raised.value.state == "DECLINED"
