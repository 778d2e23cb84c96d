import os
import re
from collections.abc import Sequence

from yarl import URL

_DEFAULT_URL = "http://127.0.0.1:4700"


class Hubs:
    """The addresses of the hubs that share one database. One is in use until it fails, and then the next."""

    def __init__(self, given: str | Sequence[str] | None) -> None:
        if given is None:
            given = os.environ.get("SPINE_URL") or _DEFAULT_URL
        listed = given if isinstance(given, str) else ",".join(given)
        self._urls = [_base_of(url.strip()) for url in listed.split(",")]
        self._index = 0

    def __len__(self) -> int:
        return len(self._urls)

    @property
    def current(self) -> str:
        return self._urls[self._index]

    def leave(self, url: str) -> None:
        """Many calls fail together, and only the first of them moves on."""
        if url == self.current:
            self._index = (self._index + 1) % len(self._urls)


def _base_of(url: str) -> str:
    try:
        parsed = URL(url)
    except ValueError:
        parsed = URL()
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise ValueError(f"The hub's URL must be like {_DEFAULT_URL}, not {url!r}. Check SPINE_URL.")
    return re.sub("(/graphql)?/*$", "", url)
