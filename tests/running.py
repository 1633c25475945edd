"""Which tests run, on what clock, and that CI skips none."""

import gc
import os
from contextlib import nullcontext

import pytest
import time_machine
from django.conf import settings

from tests.dates import FIXED_NOW
from tests.stack import with_a_roomy_stack

LONGEST_FIRST = ("browser", "servers_in_use")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        is_heavy = {"browser", "start_server"} & {*item.fixturenames}
        if is_heavy and not item.get_closest_marker("story"):
            item.add_marker(pytest.mark.slow)
    if settings.ON_POSTGRESQL:
        config.hook.pytest_deselected(items=[item for item in items if not _tests_database(item)])
        items[:] = filter(_tests_database, items)
    yield
    # The longest go first, so that no worker is left alone with them at the end.
    items.sort(key=lambda item: [name not in item.fixturenames for name in LONGEST_FIRST])


def _tests_database(item):
    if item.get_closest_marker("sqlite_only"):
        return False
    return item.get_closest_marker("django_db") or {"db", "servers_in_use"} & {*item.fixturenames}


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    """Fix the clock, for the fixtures too. Real servers and browsers keep the machine's time."""
    has_real_clock = "servers_in_use" in item.fixturenames or item.get_closest_marker("real_clock")
    run = item.config.pluginmanager.get_plugin("runner").pytest_runtest_protocol
    with nullcontext() if has_real_clock else time_machine.travel(FIXED_NOW):
        return with_a_roomy_stack(run, item, nextitem)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    _refuse_skip_in_ci(report)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    report = yield
    _refuse_skip_in_ci(report)
    return report


def _refuse_skip_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skipped tests. {report.longrepr[-1]}"


def pytest_collection_finish():
    # All that is loaded by now stays, and walking it at each collection slows every test.
    gc.freeze()
    gc.set_threshold(50_000)
