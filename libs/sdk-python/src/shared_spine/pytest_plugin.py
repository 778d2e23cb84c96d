"""Fixtures, which pytest finds by itself once the package is installed."""

import os
from collections.abc import Iterator

import pytest

from .testing import HubAddress, TestHub, serve


@pytest.fixture(scope="session")
def hub_address() -> Iterator[HubAddress]:
    """One hub for all tests: that of SPINE_TEST_URL and SPINE_TEST_KEY, or else one that is started here."""
    url, key = os.environ.get("SPINE_TEST_URL"), os.environ.get("SPINE_TEST_KEY")
    if url and key:
        yield HubAddress(url, key)
    elif url or key:
        pytest.fail("To test on a running hub, set both SPINE_TEST_URL and SPINE_TEST_KEY.", pytrace=False)
    else:
        with serve() as address:
            yield address


@pytest.fixture
def hub(hub_address: HubAddress) -> Iterator[TestHub]:
    """An empty namespace. The agents that are added to it stop with the test."""
    with TestHub(hub_address) as fresh:
        yield fresh
