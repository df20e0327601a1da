"""Markers for tests that need another program. They skip where it is missing; with CI=true any skip is a failure."""

import os
import shutil

import pytest

PROGRAMS = {
    "tesseract": ("tesseract",),
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
}


def find_program(name):
    return next(filter(None, map(shutil.which, PROGRAMS[name])), None)


@pytest.fixture(scope="session")
def chromium_path():
    return find_program("chromium")


@pytest.fixture(scope="module")
def browser(chromium_path, pytestconfig):
    from tests.browser import chromium, firefox  # here, so that other tests import neither Playwright nor the server

    other = pytestconfig.getoption("firefox")
    with firefox(shutil.which(other)) if other else chromium(chromium_path) as browser:
        yield browser


def pytest_addoption(parser):
    parser.addoption("--firefox", metavar="COMMAND", help="run the browser tests in this Firefox instead of Chromium")


def pytest_configure(config):
    for name in PROGRAMS:
        config.addinivalue_line("markers", f"{name}: needs {name} on PATH")


def pytest_collection_modifyitems(items):
    for name in PROGRAMS:
        if find_program(name) is None:
            for item in items:
                if item.get_closest_marker(name):
                    item.add_marker(pytest.mark.skip(reason=f"{name} is not on PATH"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


def fail_if_skipped_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"CI must run every test. {report.longrepr[2]}"
    return report
