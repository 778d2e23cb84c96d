from collections import deque
from collections.abc import Callable


class Slots:
    """Lets so many handlers run at once. The hub cannot, since any number of waits may end together."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._resuming: deque[Callable[[], bool]] = deque()
        self._starting: deque[Callable[[], bool]] = deque()

    def ask(self, offer: Callable[[], bool], *, is_resuming: bool) -> None:
        """`offer` gets a slot, now or later, and says whether it still wants it. Work that has begun goes first."""
        (self._resuming if is_resuming else self._starting).append(offer)
        self._hand_out()

    def give(self) -> None:
        self._free += 1
        self._hand_out()

    def _hand_out(self) -> None:
        while self._free and (queue := self._resuming or self._starting):
            if queue.popleft()():
                self._free -= 1
