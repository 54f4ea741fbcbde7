import os
from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser

from tests.browser.jupyter import Lab, NoChromium, chromium, find_chromium, lab_in


# Not for the whole session: while Playwright is open it keeps an event loop running, which would upset other tests.
@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    try:
        find_chromium()
    except NoChromium as missing:
        if os.environ.get("CI") == "true":
            pytest.fail(f"{missing} With CI=true, browser tests may not be skipped.", pytrace=False)
        pytest.skip(str(missing))
    with chromium() as browser:
        yield browser


@pytest.fixture
def lab(browser: Browser) -> Iterator[Lab]:
    """JupyterLab on a copy of the committed notebooks."""
    with lab_in(browser) as lab:
        yield lab
