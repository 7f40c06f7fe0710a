"""A pytest plugin that shares test files among workers: each takes the next that is still free."""

import os
from pathlib import Path

import pytest

# These share the exports and renders of references.py, so one worker takes them all. They are the
# longest share, so they come first.
TOGETHER = ("test_export*.py", "test_player*.py", "test_godot*.py", "test_web*.py")


def share_of(item):
    return "exports" if any(map(item.path.match, TOGETHER)) else item.path.name


def is_mine(share):
    claim, worker = Path(os.environ["GLADE_TEST_CLAIMS"], share), Path(str(os.getpid()))
    try:
        claim.symlink_to(worker)
    except FileExistsError:
        return claim.readlink() == worker
    return True


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: share_of(item) != "exports")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item):
    """A result keeps pytest from running the test."""
    return None if is_mine(share_of(item)) else True
