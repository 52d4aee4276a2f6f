"""Where cvxpy does not install, the tests and the lessons' cells that need it are skipped."""

import sys
from importlib.util import find_spec

import pytest

WITHOUT_CVXPY = sys.version_info >= (3, 15) and not find_spec("cvxpy")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if WITHOUT_CVXPY and report.failed:
        tags = getattr(item, "cell", {}).get("metadata", {}).get("tags", [])
        if "cvxpy" in tags or "This needs cvxpy" in report.longreprtext:
            report.outcome, report.longrepr = "skipped", (str(item.path), 0, "cvxpy is not installed")
    return report
