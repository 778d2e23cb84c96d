import os
import shlex
from collections.abc import Iterator

import pytest
from hypothesis import HealthCheck, settings
from proxy import Proxy
from scene import ROOT

from shared_spine.testing import TestHub

os.environ.setdefault("SPINE_COMMAND", shlex.join(["node", str(ROOT / "dist/apps/cli/main.js")]))

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def proxy(hub: TestHub) -> Iterator[Proxy]:
    with Proxy(hub.url) as running:
        yield running
