"""A pytest plugin that shares test files among workers: each takes the next that is still free."""

import os
from itertools import groupby, pairwise
from pathlib import Path

import pytest
from once import run_folder

# These folders have the longest files. They go first, so that the workers end together.
FIRST = ("engines", "pictures")
# The long files of the other folders come next.
LONG = ("test_cli.", "test_edits", "test_life", "test_released.", "test_studio", "test_ui")


def is_mine(file):
    claim, worker = run_folder() / f"{file.parent.name}-{file.name}", Path(str(os.getpid()))
    try:
        claim.symlink_to(worker)
    except FileExistsError:
        return claim.readlink() == worker
    return True


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(
        key=lambda item: (item.path.parent.name not in FIRST, not item.path.name.startswith(LONG))
    )


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """As pytest's own loop, but each file is torn down whole, since any other may come next."""
    if session.testsfailed or session.config.option.collectonly:
        return None
    for file, items in groupby(session.items, lambda item: item.path):
        if is_mine(file):
            for item, following in pairwise([*items, None]):
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
                if session.shouldfail:
                    raise session.Failed(session.shouldfail)
    return True
