"""HTML that a library wrote for Jupyter's page, made fit for ours."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from cutline.charts import finding
from cutline.notes.slots import ID_PREFIX
from cutline.notes.writing.markup import escape

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

# A script fetches its library, or counts on an earlier output to have done so.
_FETCHES = re.compile(
    r"""["'`](?:https?:)?//[^"'`\s]*(?:\.m?js\b|/npm/)"""
    r"|\brequire(?:js)?\s*[(.]|\bPlotly\.|\bBokeh\b|\bvegaEmbed\b",
    re.IGNORECASE,
)
# Where Bokeh and HoloViews would draw, and their logos.
_PLACES = "[data-root-id], .bk-root, .bk-plotdiv, .plotdiv, .logo-block"
_SEEN = "img, svg, table, video, audio, iframe, canvas, input, button"
_COLOUR = re.compile(r"(?<![\w-])(?:color|background(?:-color|-image)?)\s*:", re.IGNORECASE)
# As libraries make them up. A plain word in a script may be anything.
_MADE_UP_ID = re.compile(r"T_[\w-]*|[\w-]*\d[\w-]*")
_MENTION = re.compile(r"""(?<=#)[\w-]++|(?<=["'])[\w-]++(?=["'])""")
#: The parser would drop the NULs of a slot, so these stand for them while it has the text.
_SLOT, _DOLLAR = "\ufdd0", "\ufdd1"


class ForeignHtml:
    """Parsed as a browser does it, so every element is closed. It has no comments."""

    def __init__(self, html: str) -> None:
        from selectolax.lexbor import LexborHTMLParser

        body = LexborHTMLParser("<body>" + html.replace(_SLOT, "").replace(_DOLLAR, "")).body
        assert body
        self._body = body
        for comment in [node for node in self._nodes(body) if node.is_comment_node]:
            comment.decompose()

    @property
    def html(self) -> str:
        return (self._body.inner_html or "").replace(_SLOT, "\0").replace(_DOLLAR, "&#36;")

    def text_of(self, selector: str = "body") -> str:
        return found.text() if (found := self._body.css_first(selector)) else ""

    def attributes_of(self, selector: str) -> dict[str, str | None] | None:
        """Those of the first such element."""
        return found.attributes if (found := self._body.css_first(selector)) else None

    def needs_script_from_elsewhere(self) -> bool:
        return any(
            re.match("(?:https?:)?//", script.attributes.get("src") or "")
            or _FETCHES.search(script.text())
            for script in self._body.css("script")
        )

    def take_charts(self) -> tuple[list[finding.Found], bool]:
        """Take out the charts and all that serves them. True if there was any of the latter."""
        found, served = [], False
        for script in self._body.css("script"):
            text = script.attributes.get("src") or script.text()
            found += (own := finding.in_script(text))
            if own or finding.is_loader(text):
                served = True
                script.decompose()
        logos = [logo.parent for logo in self._body.css("div > :is(.bk-notebook-logo, .bk-logo)")]
        for node in reversed([*filter(None, logos)] or self._body.css(_PLACES)):
            served = True
            node.decompose(recursive=False)
        if found:  # their boxes are sized for them, and a whole page styles its body
            for node in reversed(self._body.css("style, title, script, div")):
                if node.tag != "div" or not (node.text().strip() or node.css_first(_SEEN)):
                    node.decompose(recursive=False)
        return found, served

    def shows_something(self) -> bool:
        texts = (node for node in self._nodes(self._body) if node.is_text_node and node.parent)
        shown = (n for n in texts if n.parent and n.parent.tag not in ("script", "style", "title"))
        return bool(self._body.css_first(_SEEN)) or any(node.text().strip() for node in shown)

    def sets_colours(self) -> bool:
        """Then it counts on Jupyter's light page, unless it has a dark theme of its own."""
        sheets = [sheet.text() for sheet in self._body.css("style")]
        if any("prefers-color-scheme" in sheet for sheet in sheets):
            return False
        styles = (node.attributes["style"] or "" for node in self._body.css("[style]"))
        is_painted = self._body.css_first("font[color], [bgcolor]")
        return bool(is_painted) or any(map(_COLOUR.search, [*sheets, *styles]))

    def data_frame(self) -> "LexborNode | None":
        """The table of pandas or Polars, if that is all but for styles and Colab's buttons."""
        tables = self._body.css("table")
        is_alone = len(tables) == 1 and not self._body.css_first("img, a, h1, h2, h3, h4, h5, h6")
        return tables[0] if is_alone and tables[0].css_matches("table.dataframe") else None

    def written_frame(self, table: "LexborNode", with_math: Callable[[str], str]) -> str:
        """In the page's own style. `with_math` is given the HTML of each text with a dollar."""
        for row in table.css('tr[style="text-align: right;"]'):
            del row.attrs["style"]
        formulas = []
        for node in [node for node in self._nodes(table) if node.is_text_node]:
            text = node.text_content or ""
            if "$" in text:
                formulas.append(with_math(escape(text)))
                node.replace_with(_SLOT)
            elif text.isspace() and node.parent and node.parent.tag not in ("td", "th"):
                node.decompose()
        plain = (table.inner_html or "").split(_SLOT)
        rows = "".join(map(str.__add__, plain, [*formulas, ""]))
        size = self._body.css_first("table + p, small")
        caption = f"<p>{escape(size.text())}</p>" if size else ""
        frame = f'<table class="dataframe">{rows}</table>'
        return f'<div class="scroll" tabindex="0">{frame}</div>{caption}'

    def drop_icon_font(self) -> None:
        """matplotlib's player fetches a font for its buttons. The theme has signs for them."""
        if self._body.css_first(".anim-buttons"):
            for link in self._body.css('link[href*="font-awesome"]'):
                link.decompose()

    def prefix_ids(self) -> None:
        """Where notes share a document their ids get a prefix, which styles and scripts need."""
        ids = {node.id for node in self._body.css("[id]") if _MADE_UP_ID.fullmatch(node.id or "")}
        prefix = ID_PREFIX.replace("\0", _SLOT)
        for code in self._body.css("script, style") if ids else ():
            text = _MENTION.sub(lambda name: prefix * (name[0] in ids) + name[0], code.text())
            if code.first_child:
                code.first_child.replace_with(text)

    def move_data_urls(self, slot_for: Callable[[str], str]) -> None:
        """IPython's Audio and Video write them. `slot_for` gives "" for one that is to stay."""
        for node in self._body.css('[src^="data:"]'):
            if slot := slot_for(node.attributes["src"] or ""):
                node.attrs["src"] = slot.replace("\0", _SLOT)

    def escape_dollars(self) -> None:
        """Those in its text, so that they start no formula."""
        for node in [node for node in self._nodes(self._body) if node.is_text_node]:
            is_code = node.parent and node.parent.tag in ("script", "style")
            if "$" in (text := node.text_content or "") and not is_code:
                node.replace_with(text.replace("$", _DOLLAR))

    @staticmethod
    def _nodes(root: "LexborNode") -> "list[LexborNode]":
        return list(root.traverse(include_text=True))
