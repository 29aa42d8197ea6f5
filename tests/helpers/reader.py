"""A reader's browser tab, for the browser tests."""

from pathlib import Path

HELPERS = """
window.settled = async () => {
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
};
window.move = (input, index) => {
  input.value = index;
  input.dispatchEvent(new Event("input", { bubbles: true }));
};
window.viewsOf = (figure) => Bokeh.index.roots.filter((view) => figure.contains(view.el));
window.plotsOf = (figure) =>
  [...Bokeh.index.all_views()]
    .filter((view) => view.canvas_view && view.frame && figure.contains(view.root.el));
window.named = (figure, name) => viewsOf(figure)[0].model.document.get_model_by_name(name);
window.readouts = (figure) => Object.fromEntries(
  [...figure.querySelectorAll(".readouts output")].map((o) => [o.name, Number(o.dataset.value)]));
window.pixels = (figure) => {
  let hash = 0;
  for (const view of plotsOf(figure)) {
    const { canvas } = view.export("png");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    for (const word of new Int32Array(data.buffer)) hash = (Math.imul(hash, 31) + word) | 0;
  }
  return hash;
};
"""


class Reader:
    """Only URLs that start with one of `allowed`, or with the page's own, are let through."""

    def __init__(self, browser, where, allowed=(), width=1280, height=900, **options):
        def as_url(place):
            return place.as_uri() if isinstance(place, Path) else place

        self.errors, self.blocked, self.requests = [], [], []
        self._allowed = tuple(map(as_url, (where, *allowed)))
        self._context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self._context.add_init_script(HELPERS)
        self._context.route("**/*", self._route)
        self.page = self._context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on("console", self._console)
        self.page.goto(as_url(where))

    def _route(self, route):
        self.requests.append(url := route.request.url)
        if url.startswith(self._allowed):
            route.continue_()
        else:
            self.blocked.append(url)
            route.abort()

    def _console(self, message):
        # Chromium advises against reading pixels back, which `pixels` does.
        if message.type in ("error", "warning") and "willReadFrequently" not in message.text:
            self.errors.append(message.text)

    def figure(self, figure_id, within=None):
        """The figure, scrolled to and drawn."""
        figure = (within or self.page).locator(f'figure[id="{figure_id}"]')
        figure.scroll_into_view_if_needed()
        (within or self.page).locator(f'figure[id="{figure_id}"][data-ready]').wait_for()
        return figure

    def figures(self):
        ids = self.page.locator("figure[data-cutline]").evaluate_all("all => all.map(f => f.id)")
        return map(self.figure, ids)

    def close(self):
        self._context.close()


def move(figure, name, index):
    script = "async (input, index) => { move(input, index); await settled(); }"
    figure.locator(f'input[type="range"][name="{name}"]').evaluate(script, index)


def position(figure, name):
    return int(figure.locator(f'input[name="{name}"]:is([type="range"], :checked)').input_value())


def readouts(figure):
    return figure.evaluate("figure => readouts(figure)")


def pixels(figure):
    return figure.evaluate("async (figure) => { await settled(); return pixels(figure); }")
