"""Browser profiles that pass from one test to the next. A used tab loads a page for half the work."""

from urllib.parse import urlsplit

PATIENCE = 60_000  # milliseconds; nothing here measures speed
PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
# Fades and spinners cost a frame each. An animation still runs once, for the guard against double clicks.
STILL = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { transition: none !important; animation-iteration-count: 1 !important }");
    document.adoptedStyleSheets.push(sheet);
}"""


class Profile:
    """One visitor's cookies and tabs."""

    def __init__(self, browser, locale):
        self.context, self.locale = browser.new_context(locale=locale, reduced_motion="reduce"), locale
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(STILL)
        self.context.on("request", self._note)
        self.viewport, self.outside, self._idle = PROJECTOR, [], []

    def _note(self, request):
        if urlsplit(request.url).hostname not in ("localhost", "127.0.0.1", None):
            self.outside.append(request.url)

    def new_page(self):
        page = self._idle.pop(0) if self._idle else self.context.new_page()
        page.set_viewport_size(self.viewport)
        return page

    def forget(self):
        """Leave nothing of this visitor. Returns the requests that were meant for another host."""
        for page in self.context.pages:
            if page.url != "about:blank":
                page.evaluate("localStorage.clear(); sessionStorage.clear()")
                page.goto("about:blank")
        self.context.clear_cookies()
        self._idle = list(self.context.pages)
        outside, self.outside = self.outside, []
        return outside
