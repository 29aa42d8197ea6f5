"""The CSS that applies to each element of an SVG, from its style sheets and its own `style`."""

from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

#: A property, its value, and whether that is `!important`.
_Declaration = tuple[str, str, bool]


class Styles:
    """`skipped` names the rules that cannot be moved onto elements."""

    def __init__(self, root: Element) -> None:
        self.skipped: list[str] = []
        matcher = cssselect2.Matcher()
        sheet = "\n".join(style.text or "" for style in root.iter("style"))
        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
            if rule.type == "at-rule":
                self.skipped.append(f"@{rule.at_keyword}")
            elif rule.type == "qualified-rule":
                self._add(rule, matcher)
        self._matched: dict[Element, list[_Declaration]] = {}
        for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            matches = matcher.match(wrapper)  # from the weakest to the strongest
            self._matched[wrapper.etree_element] = [one for *_, block in matches for one in block]

    def of(self, element: Element) -> dict[str, str]:
        found = [*self._matched[element], *_declarations(element.get("style", ""))]
        return {name: value for name, value, _ in sorted(found, key=lambda one: one[2])}

    def _add(self, rule: Any, matcher: Any) -> None:
        written = tinycss2.serialize(rule.prelude).strip()
        try:
            selectors = cssselect2.compile_selector_list(written)
        except cssselect2.SelectorError:
            self.skipped.append(written)
            return
        for selector in selectors:
            if selector.pseudo_element or selector.never_matches:
                self.skipped.append(written)
            else:
                matcher.add_selector(selector, _declarations(tinycss2.serialize(rule.content)))


@lru_cache(maxsize=1024)  # matplotlib repeats a few styles thousands of times
def _declarations(text: str) -> tuple[_Declaration, ...]:
    parsed = tinycss2.parse_blocks_contents(text, skip_comments=True)
    return tuple(
        (one.lower_name, tinycss2.serialize(one.value).strip(), one.important)
        for one in parsed
        if one.type == "declaration"
    )
