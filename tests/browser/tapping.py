"""Finds every kind of link and button that a seat can reach, and taps each once."""

import re
from collections import deque

from playwright.sync_api import Error

CONTROLS = "a[href], button, summary"
TAPPABLE = """(selector) => {
  const root = document.querySelector("dialog[open]") ?? document;
  return [...document.querySelectorAll(selector)].map((control) => {
    const isOutside = control.href && new URL(control.href).origin !== location.origin;
    const isOff = control.closest("[inert], :disabled, [aria-current]");
    const isShown = root.contains(control) && control.checkVisibility({ visibilityProperty: true });
    if (isOutside || isOff || !isShown) return null;
    const target = control.getAttribute("href") ?? control.getAttribute("formaction")
      ?? (control.type === "submit" ? control.form?.getAttribute("action") : control.innerText);
    return [control.tagName, target, control.name ?? "", ...Object.keys(control.dataset)].join(" ");
  });
}"""
# What a person could notice. A field that the browser refuses gets the focus.
LOOKS = """() => JSON.stringify([
  location.href, performance.timeOrigin, document.body.innerText,
  document.querySelectorAll("[open], :focus:invalid").length,
  [...document.querySelectorAll("[aria-pressed]")].map((button) => button.ariaPressed),
  window.hasSentOff,
])"""
IS_STILL = "!document.querySelector('.htmx-request, [aria-disabled=true], .offline:not([hidden])')"
_IDS = re.compile(r"(?<=/[dg]/)[\w-]+|(?<=/join/)[\w-]+|(?<=/)[io]?\d+(?=/)|(?<=/on/)\w+|\?\S*")
PATIENCE_MS = 8000


class Tapper:
    def __init__(self, guide):
        self.guide, self.page = guide, guide.page
        self.tapped, self.faults = set(), []
        self.page.on("dialog", lambda question: question.accept())
        self.page.on("download", self._note_departure)
        self.page.on("popup", lambda tab: (tab.close(), self._note_departure(tab)))
        self.page.on("response", self._check)

    def explore(self, scene):
        """`scene` sets a room up and returns a friend in it. It runs again if a tap spoils it."""
        self.scene, self.friend = scene, scene()
        ways = deque([()])
        while ways:
            way = ways.popleft()
            if not self._reach(way):
                continue
            kinds = [kind for kind in dict.fromkeys(self._kinds()) if kind]
            for number, kind in enumerate(kind for kind in kinds if kind not in self.tapped):
                # For the first, the page is there already.
                if number and not self._reach(way, kind):
                    continue
                self.tapped.add(kind)
                if not self.tap(kind):
                    self.faults.append(f"Dead: {kind}, by way of {way}")
                elif not kind.startswith("BUTTON"):
                    ways.append((*way, kind))

    def tap(self, kind, patience_ms=PATIENCE_MS):
        """Return whether anything came of it."""
        control = self.page.locator(CONTROLS).nth(self._kinds().index(kind))
        control.evaluate("button => { if (button.form?.text) button.form.text.value = 'Hello' }")
        before = self.page.evaluate(LOOKS)
        control.click()
        try:
            self.page.wait_for_function(
                f"old => ({LOOKS})() != old", arg=before, timeout=patience_ms
            )
        except Error:
            return False
        return True

    def _kinds(self):
        self.page.wait_for_load_state()
        self.page.wait_for_function(f"() => {IS_STILL}")
        return [kind and _IDS.sub("", kind) for kind in self.page.evaluate(TAPPABLE, CONTROLS)]

    def _reach(self, way, *kind):
        """False for a control that only an earlier tap had brought about."""
        if self._follow(way, *kind):
            return True
        self.friend = self.scene()
        return self._follow(way, *kind)

    def _follow(self, way, kind=None):
        if self.friend.get(self.friend.room).status_code != 200:
            return False
        self.guide.show(self.friend, "?again")
        is_there = all(step in self._kinds() and self.tap(step) for step in way)
        return is_there and (kind is None or kind in self._kinds())

    def _note_departure(self, _file_or_tab):
        self.page.evaluate("window.hasSentOff = true")

    def _check(self, response):
        if response.status >= 400 and response.status != 422:
            self.faults.append(f"{response.status}: {response.request.method} {response.url}")
