import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import LAN_NAME, LOOPBACK

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
UNWANTED_FEATURES = (
    # Playwright turns these off, in a list that ours replaces.
    "HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,AimEnabled,"
    "PreconnectToSearch,"
    # These start more processes for every phone, and make more work of every page.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,RenderDocument"
)
CHROMIUM_FLAGS = [
    f"--disable-features={UNWANTED_FEATURES}",
    "--disable-background-networking",
    "--disable-gpu",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_NAME} {LOOPBACK}, MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 15_000

# Turns a violation into an uncaught error, which is reported like any other.
THROW_ON_CSP_VIOLATION = """
document.addEventListener("securitypolicyviolation", (event) => {
  const place = `${event.sourceFile}:${event.lineNumber}`;
  throw new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI} at ${place}`);
});
"""


# Buttons ignore taps for their first 400 ms (static/js/glance.js).
SKIP_THE_GLANCE = """{
  const later = setTimeout;
  window.setTimeout = (act, ms, ...rest) => later(act, ms === 400 ? 0 : ms, ...rest);
}"""


@pytest.fixture(scope="package")
def browser():
    """Closed before any other package's tests: the ORM will not run beside Playwright's loop."""
    candidates = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else CHROMIUM_NAMES
    program = next(filter(None, map(shutil.which, candidates)), None)
    if not program:
        pytest.skip("Needs Chromium: `apt install chromium`, or set CHROMIUM to Chrome's path.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def page_errors():
    """Uncaught errors and CSP violations on any phone. One left in this list fails the test."""
    errors = []
    yield errors
    if errors:
        pytest.fail("\n".join(errors), pytrace=False)


@pytest.fixture
def phone(request, browser, page_errors):
    """Open pages that share no cookies. Keywords go to Playwright's `new_context`."""
    contexts, in_a_hurry = [], request.node.get_closest_marker("in_a_hurry")
    motion = {"reduced_motion": "reduce"} if in_a_hurry else {}

    def open_phone(**options):
        context = browser.new_context(**PHONE | motion | options)
        if in_a_hurry:
            context.add_init_script(SKIP_THE_GLANCE)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(THROW_ON_CSP_VIOLATION)
        context.on(
            "weberror", lambda event: page_errors.append(event.error.stack or event.error.message)
        )
        return context.new_page()

    yield open_phone
    for context in contexts:
        context.close()
