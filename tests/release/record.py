"""Write `recorded/`. Copy this folder into a checkout of 52f85e4, and run from its `tests`:

python -m release.record
"""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from release import stats_calls
from release.harness import HERE, copy_project, cutline, figures, files_in, ids, read_page

# By figure id: readouts whose values were wrong or misleading, so that only their names are held.
NAME_ONLY = {
    "lda": ["error"],  # the covariances were pooled equally, whatever the prior
    "imbalance": ["tp", "fp", "fn", "tn"],  # rounded, and so at odds with the precision
    "lda-table": ["called"],  # the class that it counts could not be chosen
}
THEME_ID = re.compile(r"_|p[0-9a-f]{8}")
FOOTNOTE_ID = re.compile(r"fn(ref)?-\d+")


def describe(site):
    urls = sorted(url for url in files_in(site) if not url.startswith(("assets/", ".cutline/")))
    pages = {
        url: read_page(site / url)
        for url in urls
        if url.endswith(".html") and not url.startswith(("embed/", "handouts/"))
    }
    anchors = {
        url: sorted(name for name in ids(page) if not THEME_ID.match(name))
        for url, page in pages.items()
    }
    return {
        "urls": urls,
        "anchors": {url: names for url, names in anchors.items() if names},
        "figures": {url: found for url, page in pages.items() if (found := figures(page))},
    }


def describe_project(scratch):
    project = copy_project(scratch)
    cutline("build", project)
    record = describe(project / "site")
    for figure_id, names in NAME_ONLY.items():
        record["figures"]["en/gallery.html"][figure_id]["readouts"].update(dict.fromkeys(names))
    return record


def describe_course(scratch):
    cutline("build", HERE.parents[1], "--out", scratch / "course")
    record = describe(scratch / "course")
    for names in record["anchors"].values():
        names[:] = [name for name in names if not FOOTNOTE_ID.fullmatch(name)]
    for on_page in record["figures"].values():
        for figure in on_page.values():
            figure["readouts"] = sorted(figure["readouts"])
    return record


def as_json(value, indent=""):
    """JSON with one entry to a line, but with short lists kept whole."""
    whole, inner = json.dumps(value, ensure_ascii=False), indent + "  "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{as_json(key)}: {as_json(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and len(whole) > 140:
        lines = [inner + as_json(item, inner) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return whole


def main():
    with TemporaryDirectory() as scratch:
        records = {
            "project": describe_project(Path(scratch)),
            "course": describe_course(Path(scratch)),
            "stats": {name: np.asarray(v).tolist() for name, v in stats_calls.results().items()},
        }
    for name, record in records.items():
        (HERE / "recorded" / f"{name}.json").write_text(as_json(record) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
