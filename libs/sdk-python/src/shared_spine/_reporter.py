import logging
import re
import traceback

from ._protocol.errors import SpineError, cause_of

# Control characters, line separators, and the marks that reorder text on screen.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


class Reporter:
    """Logs what an agent survives, under `shared_spine.<agent>`."""

    def __init__(self, agent: str) -> None:
        self._agent = agent
        self._logger = logging.getLogger(f"shared_spine.{agent}")

    def warn(self, what: str, error: BaseException) -> None:
        """The line may quote someone else's text, so a terminal must show it and not obey it."""
        line = _escaped(f"{what}: {cause_of(error)}")
        # A refusal says all there is to say, and a fault in a user's code needs its traceback.
        trace = [] if isinstance(error, SpineError) else "".join(traceback.format_exception(error)).split("\n")
        if any(map(_UNSAFE.search, trace)):
            self._logger.warning("%s: %s\n%s", self._agent, line, "\n".join(map(_escaped, trace)))
        else:
            self._logger.warning("%s: %s", self._agent, line, exc_info=error if trace else None)


def _escaped(text: str) -> str:
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
