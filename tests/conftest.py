import os

import pytest
from hypothesis import settings

settings.register_profile("course", derandomize=True, max_examples=50, deadline=None, database=None)
settings.register_profile("thorough", settings.get_profile("course"), max_examples=1500)
settings.load_profile("course")


@pytest.fixture
def lab_driver():
    """The browser's driver. Without a browser the test is skipped, but never in CI."""
    if not os.environ.get("CI"):
        pytest.importorskip("playwright", reason="playwright is not installed")
    import lab_driver

    if not lab_driver.BROWSER:
        missing("no Chromium on PATH or in $CHROMIUM")
    return lab_driver


@pytest.fixture
def firefox():
    import firefox_driver

    if not firefox_driver.BROWSER:
        missing("no Firefox on PATH or in $FIREFOX")
    with firefox_driver.firefox() as tab:
        yield tab


def missing(browser):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(browser)
